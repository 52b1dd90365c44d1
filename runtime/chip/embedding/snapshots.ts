import type { ChipState } from "../chip";
import type { ChipRuntimeState } from "../chip-runtime";

/** A saved state. A snapshot exists only in memory, and can be restored any number of times. */
export interface Snapshot {
  readonly ticks: number;
  /** A high estimate of the memory that the snapshot holds, in bytes. */
  readonly bytes: number;
}

/** The approximate size of the objects for one chip, body or device, and of those for one port or log line. */
export const ESTIMATED_BYTES = { entity: 500, entry: 100 };

export function bytesInChips({ chips, shared = {} }: ChipRuntimeState): number {
  const inChip = ({ image, script, states, log }: ChipState): number => {
    const listItems = Object.values(states).reduce(
      (sum: number, state) => sum + (Array.isArray(state) ? state.length : 0),
      0,
    );
    const entries = script.ports.list.length + log.lines.length + 2 * listItems;
    const text = script.ports.list.reduce((sum, { value }) => sum + (typeof value === "string" ? value.length : 0), 0);
    return (image?.bytes.length ?? 0) + ESTIMATED_BYTES.entity + ESTIMATED_BYTES.entry * entries + 2 * text;
  };
  const inShared = Object.values(shared).reduce((sum, { bytes }) => sum + bytes, 0);
  return chips.reduce((sum, chip) => sum + inChip(chip), inShared);
}

/** Keeps the state behind each snapshot out of the embedder's reach. `setupDigest` identifies how the owner was created. */
export class SnapshotStore<State> {
  readonly #states = new WeakMap<Snapshot, { readonly setupDigest: string; readonly state: State }>();

  seal(ticks: number, bytes: number, setupDigest: string, state: State): Snapshot {
    const snapshot = Object.freeze({ ticks, bytes });
    this.#states.set(snapshot, { setupDigest, state });
    return snapshot;
  }

  open(snapshot: Snapshot, setupDigest: string): State {
    const sealed = this.#states.get(snapshot);
    if (!sealed)
      throw new TypeError(
        "restore takes an object that snapshot() returned. To store a simulation, use save() or recording().",
      );
    if (sealed.setupDigest !== setupDigest) throw new Error("The snapshot is of another scene, or has other options.");
    return sealed.state;
  }
}
