import type { World } from "../../../engine/world/world";
import type { ChipRuntime } from "../../chip/chip-runtime";
import type { Scene } from "../../scene/schema/scene";
import type { WorldExtension } from "../../world/extension";

/** The part of a running scene that the build stage adds to. */
export interface BuildTarget {
  readonly world: World;
  readonly worldExtension: WorldExtension;
  readonly runtime: ChipRuntime;
  readonly rules: Scene["world"];
  removeOrphans(): void;
}
