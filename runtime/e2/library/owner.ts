import { type Entity, phantoms } from "./entity";
import { Quaternion, Vector } from "./values";

/** In a scene with no player, a phantom owns the chip. It stands still, faces +X and presses nothing. */
function makeStandIn(): bigint {
  const pose = { pos: () => new Vector(-128, 0, 0), quat: () => new Quaternion(1, 0, 0, 0) };
  phantoms.set(-1n, { className: "player", model: "", parent: null, ...pose });
  return -1n;
}

export const standIn = makeStandIn();

/**
 * The first player that has the chip's owner; or without one, a stand-in.
 * @e2 owner(): entity
 */
export function chipOwner(): Entity {
  return player()?.body ?? standIn;
}
