import type { World } from "../../../engine/world/world";
import type { Chip, ChipHost } from "../../chip/chip";
import type { Signals } from "../../chip/signals";
import type { Wires } from "../../chip/wires";
import type { Scene } from "../../scene/schema/scene";

/** The part of a running scene that the build stage adds to. */
export interface BuildTarget extends ChipHost {
  readonly world: World;
  readonly chips: Map<string, Chip>;
  readonly signals: Signals;
  readonly wires: Wires;
  readonly rules: Scene["world"];
  removeOrphans(): void;
}
