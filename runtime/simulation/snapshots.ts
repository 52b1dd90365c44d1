import type { ChipState } from "../chip/chip";
import { stateIn } from "../chip/extension";
import { HOLOGRAMS } from "../drawing/holograms";
import type { Observations } from "../measure/expectations";
import type { LiveState } from "./live-scene";
import type { JournalEntry } from "./recording";
import type { ReplayPosition } from "./replay";

/** A simulation's saved state. A snapshot exists only in memory, and can be restored any number of times. */
export interface Snapshot {
  readonly ticks: number;
  /** A high estimate of the memory that the snapshot holds, in bytes. */
  readonly bytes: number;
}

interface SavedState {
  /** A digest of how the simulation was created. */
  readonly setupDigest: string;
  readonly live: LiveState;
  readonly observations: Observations;
  readonly journal: JournalEntry | undefined;
  readonly replay: ReplayPosition | undefined;
}

/** The approximate size of the objects for one body, device or contact, and of those for one port or log line. */
const BYTES = { entity: 500, entry: 100 };

function bytesIn({ world, runtime }: LiveState): number {
  const entities = world.bodies.length + world.devices.length + world.contacts.pairs.length;
  const inChip = ({ image, script, states, log }: ChipState): number =>
    (image?.bytes.length ?? 0) +
    BYTES.entity +
    BYTES.entry * (script.ports.list.length + 2 * stateIn(states, HOLOGRAMS).length + log.lines.length);
  return runtime.chips.reduce((sum, chip) => sum + inChip(chip), world.jolt.bytes.length + BYTES.entity * entities);
}

const savedStates = new WeakMap<Snapshot, SavedState>();

export function sealSnapshot(ticks: number, state: SavedState): Snapshot {
  const snapshot = Object.freeze({ ticks, bytes: bytesIn(state.live) });
  savedStates.set(snapshot, state);
  return snapshot;
}

export function openSnapshot(snapshot: Snapshot, setupDigest: string): SavedState {
  const state = savedStates.get(snapshot);
  if (!state)
    throw new TypeError("restore takes an object that snapshot() returned. To store a simulation, use recording().");
  if (state.setupDigest !== setupDigest) throw new Error("The snapshot is of another scene.");
  return state;
}
