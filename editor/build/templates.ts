/** What the things that Build adds begin as. */
import type { Entry } from "./refactor/scene-references";

export const SHAPES = {
  box: { box: [48, 48, 12] },
  sphere: { sphere: 12 },
  cylinder: { cylinder: { radius: 12, height: 24 } },
  capsule: { capsule: { radius: 8, height: 40 } },
};

/** What a new part needs, or is more useful with. */
export const PART_STARTS: Readonly<Record<string, Entry>> = {
  constant: { value: 1 },
  keyboard: { key: "w" },
  ranger: { direction: [0, 0, -1] },
  thruster: { force: 100 },
  wheel: { direction: [0, 1, 0] },
};

/** Parts that stand in the world on their own. */
export const LOOSE_PARTS = ["player", "bouncyBall"];

/** A new item of each list that the forms can add to. */
export const ITEM_STARTS: Readonly<Record<string, Entry>> = {
  shapes: { box: [12, 12, 12] },
  water: { level: 48 },
  windAreas: { min: [-100, -100, 0], max: [100, 100, 200] },
};
