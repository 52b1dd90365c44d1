/** Writes the gTables and the chips' waiting messages to the portable layer, and reads them back. */
import type { Chip } from "../chip/chip";
import type { ChipRuntime } from "../chip/chip-runtime";
import { INITIAL_STATES, type SharedStates, type SliceStates, withState } from "../chip/extension";
import { HostCallError } from "../sandbox/fault";
import { GLOBAL_TABLES } from "../sharing/global-tables";
import { EMPTY_MAILBOX } from "../sharing/mailbox";
import { MESSAGES } from "../sharing/messages";
import { PUBLIC_SPACE, type StoreState, spaceOfOwner, TableStore } from "../sharing/table-store";
import { referenceOfValue, referencesOfCollection } from "../sharing/values";
import type { JsonLocation } from "../text/json-location";
import type { CommonLayer, SavedChip } from "./schema";

export function writeGlobalTables(runtime: ChipRuntime): CommonLayer["globalTables"] {
  const state = runtime.saveShared()?.[GLOBAL_TABLES] as StoreState | undefined;
  if (!state) return undefined;
  const items = [...state.spaces].flatMap(([space, tables]) =>
    [...tables].flatMap(([table, inTable]) =>
      Array.from(inTable, ([key, { owner, text }]) => ({
        isPublic: space === PUBLIC_SPACE,
        table,
        key,
        owner,
        value: text,
      })),
    ),
  );
  const collections = [...state.heaps].flatMap(([owner, heap]) =>
    Array.from(heap.collections, ([id, { text }]) => ({ owner, id, value: text })),
  );
  return { items, collections };
}

/** Throws `SceneError`. */
export function readGlobalTables({ globalTables }: CommonLayer, root: JsonLocation): SharedStates | undefined {
  if (!globalTables) return undefined;
  const store = new TableStore();
  const check = <T>(list: string, index: number, read: () => T): T => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof HostCallError)) throw error;
      return root.child("globalTables", list, index, "value").fail(`${error.message}.`);
    }
  };
  // A reference may name a collection that was never stored, and its id must not be given out again.
  const reserve = (owner: string, ids: readonly number[]): void => {
    for (const id of ids) store.reserveIds(owner, id);
  };
  for (const [i, { isPublic, table, key, owner, value }] of globalTables.items.entries()) {
    const reference = check("items", i, () => referenceOfValue(value));
    store.setItem(isPublic ? PUBLIC_SPACE : spaceOfOwner(owner), table, key, { owner, text: value, reference });
    reserve(owner, [reference ?? 0]);
  }
  for (const [i, { owner, id, value }] of globalTables.collections.entries()) {
    const references = check("collections", i, () => referencesOfCollection(value));
    store.setCollection(owner, id, { text: value, references, version: 0 });
    reserve(owner, [id, ...references]);
  }
  const state = store.save();
  return state && { [GLOBAL_TABLES]: state };
}

export function writeMessages(chip: Chip): SavedChip["messages"] {
  const { own, foreign } = chip.stateOf(MESSAGES);
  const messages = [...own, ...foreign].map(({ owner, text }) => ({ owner, text }));
  return messages.length ? messages : undefined;
}

/** Each message is due in the first tick. */
export function statesWithMessages({ messages, owner }: SavedChip): SliceStates {
  if (!messages) return INITIAL_STATES;
  const all = messages.map((message) => ({ ...message, due: 0 }));
  const [own, foreign] = [all.filter((each) => each.owner === owner), all.filter((each) => each.owner !== owner)];
  return withState(INITIAL_STATES, MESSAGES, { ...EMPTY_MAILBOX, own, foreign });
}
