/** Recognising players, including the stand-in for an owner who has no player in the scene. */
import { warnOnce } from "../core/errors";
import { type Entity, Quaternion, Vector } from "../core/values";
import { isPlayerBody } from "./body-info";
import { entityBody, virtualEntities } from "./entity";

export function warnOfStandIn(): void {
  warnOnce(
    'The chip\'s owner has no player in this scene, so owner() is a stand-in at (-128, 0, 0) that faces +X and presses nothing. Add a part of the type "player" to move, aim and press keys.',
  );
}

/** If the chip's owner has no player, a virtual entity stands in. It never moves, faces +X and presses no keys. */
function createStandIn(): bigint {
  virtualEntities.set(-1n, {
    className: "player",
    name: "Player",
    model: "",
    parent: null,
    pos(): Vec {
      warnOfStandIn();
      return new Vector(-128, 0, 0);
    },
    quat: () => new Quaternion(1, 0, 0, 0),
    box: () => [new Vector(-16, -16, 0), new Vector(16, 16, 72)],
  });
  return -1n;
}

export const standIn = createStandIn();

export function isPlayerEntity(entity: Entity): boolean {
  if (entity === standIn) return true;
  const body = entity === true ? null : entityBody(entity);
  return body !== null && isPlayerBody(body);
}
