/** Primitive shapes that approximate Garry's Mod's models. Each shape is solid, and centred on its origin. */

import { propModelOf } from "../../../../protocol/prop-models";
import { warnOnce } from "../core/errors";
import { Vector } from "../core/values";

function shapeOfDimensions([a, b, c]: number[]): SpawnOptions {
  if (c) return { box: new Vector(a, b, c) };
  return b ? { cylinder: { radius: a, height: b } } : { sphere: a };
}

const EXPLOSIVE_MODELS =
  /(oildrum001_explosive|gascan001a|propane_?(tank|canister)001a|ww2bomb|amraam|mk-82|torpedo|flakshell_big)\.mdl$/;

/** Undefined for a model that does not explode when it breaks. All explosive models have an oil drum's blast. */
export function blastOfModel(model: string): { damage: number; radius: number } | undefined {
  return EXPLOSIVE_MODELS.test(model) ? { damage: 120, radius: 256 } : undefined;
}

/** The shape, mass and material for a model's path. */
export function spawnOptionsOfModel(model: string): SpawnOptions {
  const known = propModelOf(model);
  if (known) return { ...shapeOfDimensions(known.dimensions), material: known.material, mass: known.mass };
  warnOnce(
    `Tickchip has no shape for the model "${model.slice(0, 200)}". A cube of 24 units and 30 kg stands in for it.`,
  );
  return { box: new Vector(24, 24, 24), mass: 30 };
}
