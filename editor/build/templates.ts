/** The initial settings of the entities that the Build panel adds. */
import type { JsonObject } from "../../runtime/scene/index";

export const BODY_TEMPLATES = {
  box: { box: [48, 48, 12] },
  sphere: { sphere: 12 },
  cylinder: { cylinder: { radius: 12, height: 24 } },
  capsule: { capsule: { radius: 8, height: 40 } },
};

/**
 * Settings that a new part requires, or that are more useful than the defaults. A part is mounted on a body unless its
 * template unsets `on`.
 */
export const PART_TEMPLATES: Readonly<Record<string, JsonObject>> = {
  bouncyBall: { on: undefined },
  gate: { action: "+" },
  constant: { value: 1 },
  keyboard: { key: "w" },
  player: { on: undefined },
  ranger: { direction: [0, 0, -1] },
  seat: { yaw: -90 },
  thruster: { force: 100 },
  wheel: { direction: [0, 1, 0] },
  wireHoverball: { sphere: 6 },
  wireRanger: { direction: [0, 0, -1] },
  wireTargetFinder: { props: true },
  wireThruster: { force: 100, direction: [0, 0, -1] },
  wireWheel: { direction: [0, 1, 0], cylinder: { radius: 15, height: 8 } },
};
