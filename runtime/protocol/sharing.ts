/** The JSON in which E2 chips exchange values, through gTables and messages. */

/**
 * A finite number, a byte string, or a type's name followed by the value's fields. The one field of an array or a table
 * is the id of a `SharedCollection`.
 */
export type SharedValue = number | string | [type: string, ...fields: (number | string)[]];

/** The items of an array or a table. Without `keys`, an item's key is its index, and null is a gap. */
export type SharedCollection = [items: (SharedValue | null)[], keys?: (number | string)[]];

/** A value with a copy of each collection that it reaches. Without the copies, the ids are the reading owner's own. */
export type SharedCopy = [value: SharedValue, collections?: [id: number, SharedCollection][]];

/** The first character of a gTable's name. A locked table is named after a checksum of its script. */
export const enum TableScope {
  Owner,
  Public,
  LockedOwner,
  LockedPublic,
}

/** A message is one of E2's signals, a data signal or a remote event. */
export const enum MessageKind {
  E2Signal,
  DataSignal,
  RemoteEvent,
}

/** Something that a chip listens to. */
export type Topic =
  | [kind: "e2Signal", scope: number, group: string, name: string]
  | [kind: "dataSignals" | "dataSignalsOfAnyOwner" | "remoteEvents"]
  | [kind: "dataGroup", group: string];

/** The guest sends this. The receiver gets it, together with the sender's chip number. */
export type MessageHeader = [kind: MessageKind, group: string, name: string, scope: number, checksum: number];

export type ReceivedMessage = [header: MessageHeader, sender: number, payload: SharedCopy];

/** A chip's number lies between these two, and a body's id is lower. */
export const enum ChipNumber {
  First = 0x2000_0000,
  Last = 0x3fff_fffe,
}

/** The pose is in the carrier's frame. `otherOwner` is absent if the chip has the asking chip's owner. */
export interface ChipInfo {
  readonly carrier: number;
  readonly pos: [x: number, y: number, z: number];
  readonly quat: [w: number, x: number, y: number, z: number];
  readonly otherOwner?: string;
}
