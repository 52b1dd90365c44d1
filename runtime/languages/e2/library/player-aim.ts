/** Where a player looks, and what it presses. */
import type { PlayerInfo } from "../../../protocol/index";
import { idOfBody } from "./bridge";
import { type Entity, physicsOf, wantedEntity } from "./entity";
import { playerFactsOf } from "./entity-measures";
import { entityAngles, entityForward } from "./entity-pose";
import { complain } from "./errors";
import { isPlayerEntity, standIn, warnOfStandIn } from "./player-owner";
import { castTrace, type Trace } from "./ranger-cast";
import { traceEntity } from "./ranger-result";
import { Angle, Vector } from "./values";

/** Nothing, for what is no player. */
export function stanceOf(entity: Entity): PlayerInfo | undefined {
  if (entity !== standIn) return isPlayerEntity(entity) ? playerFactsOf(entity as Body) : undefined;
  warnOfStandIn();
  return { eye: [-128, 0, 64], aim: [1, 0, 0], angles: [0, 0, 0], keys: {}, onGround: true };
}

/** Whether it is a player, where it is a misuse for it not to be. */
export function wantedPlayer(entity: Entity): boolean {
  return isPlayerEntity(entity) || (wantedEntity(entity) && complain("Expected a Player but got an Entity!", false));
}

/**
 * A player's eye, in the world.
 * @e2 entity:shootPos(): vector
 */
export function playerEyePos(entity: Entity): Vec {
  return wantedPlayer(entity) ? new Vector(...(stanceOf(entity) as PlayerInfo).eye) : new Vector(0, 0, 0);
}

/**
 * The direction in which a player looks, or any other entity's forward.
 * @e2 entity:eye(): vector
 */
export function playerAim(entity: Entity): Vec {
  const stance = stanceOf(entity);
  return stance ? new Vector(...stance.aim) : entityForward(entity);
}

/**
 * The angles at which a player looks, or any other entity's own.
 * @e2 entity:eyeAngles(): angle
 * @e2 entity:eyeAnglesVehicle(): angle
 */
export function playerEyeAngles(entity: Entity): Ang {
  const stance = stanceOf(entity);
  return stance ? new Angle(...stance.angles) : entityAngles(entity);
}

/**
 * A ranger along a player's aim, 32,768 units long.
 * @e2 entity:eyeTrace(): ranger
 * @e2 entity:eyeTraceCursor(): ranger
 */
export function playerEyeTrace(entity: Entity): Trace | null {
  if (!isPlayerEntity(entity)) return null;
  const [from, own] = [playerEyePos(entity), physicsOf(entity)];
  return castTrace(from, playerAim(entity).mul(32_768).add(from), 0, own ? [idOfBody(own)] : []);
}

function wantedEyeTrace(entity: Entity): Trace | null {
  return wantedPlayer(entity) ? playerEyeTrace(entity) : null;
}

/**
 * The point that a player looks at.
 * @e2 entity:aimPos(): vector
 */
export function playerAimPos(entity: Entity): Vec {
  return wantedEyeTrace(entity)?.pos ?? new Vector(0, 0, 0);
}

/**
 * The normal of the surface that a player looks at.
 * @e2 entity:aimNormal(): vector
 */
export function playerAimNormal(entity: Entity): Vec {
  return wantedEyeTrace(entity)?.hitNormal ?? new Vector(0, 0, 0);
}

/**
 * The body that a player looks at, or the world.
 * @e2 entity:aimEntity(): entity
 */
export function playerAimEntity(entity: Entity): Entity {
  const trace = wantedEyeTrace(entity);
  return trace && traceEntity(trace);
}

/**
 * 1 for a player that stands on something. As in the game, it is 0 for a prop.
 * @e2 entity:isOnGround(): number
 */
export function playerIsOnGround(entity: Entity): number {
  return wantedEntity(entity) && stanceOf(entity)?.onGround ? 1 : 0;
}
