import { bytesInChips, ESTIMATED_BYTES, SnapshotStore } from "../chip/embedding/snapshots";
import type { Observations } from "../measure/expectations";
import type { LiveState } from "./live-scene";
import type { JournalEntry } from "./recording";
import type { ReplayPosition } from "./replay";

export interface SimulationState {
  readonly live: LiveState;
  readonly observations: Observations;
  readonly journal: JournalEntry | undefined;
  readonly replay: ReplayPosition | undefined;
}

export const snapshots = new SnapshotStore<SimulationState>();

export function bytesIn({ world, runtime }: LiveState): number {
  const entities = world.bodies.length + world.devices.length + world.contacts.pairs.length;
  return bytesInChips(runtime) + world.jolt.bytes.length + ESTIMATED_BYTES.entity * entities;
}
