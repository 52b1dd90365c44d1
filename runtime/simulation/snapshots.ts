import { bytesInChips, ESTIMATED_BYTES, SnapshotStore } from "../chip/embedding/snapshots";
import type { Observations } from "../measure/expectations";
import { bytesInDrawing } from "../screens/objects";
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
  const inScreens = world.devices.reduce(
    (sum, { setup, live }) => sum + (setup.typeName === "screen" ? bytesInDrawing(live.state) : 0),
    0,
  );
  return bytesInChips(runtime) + inScreens + world.jolt.bytes.length + ESTIMATED_BYTES.entity * entities;
}
