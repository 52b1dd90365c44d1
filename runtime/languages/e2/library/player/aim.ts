/** A player's eye position and aim. */
import type { PlayerInfo } from "../../../../protocol/index";
import { idOfBody } from "../core/bridge";
import { softError } from "../core/errors";
import { Angle, type Entity, Vector } from "../core/values";
import { playerInfoOf } from "../entity/body-info";
import { entityBody, requireEntity } from "../entity/entity";
import { isPlayerEntity, standIn, warnOfStandIn } from "../entity/players";
import { entityAngles, entityForward } from "../entity/pose";
import { castTrace, type Trace } from "../ranger/cast";
import { traceEntity } from "../ranger/result";

/** Undefined for an entity that is not a player. */
export function playerState(entity: Entity): PlayerInfo | undefined {
  if (entity !== standIn) return isPlayerEntity(entity) ? playerInfoOf(entity as Body) : undefined;
  warnOfStandIn();
  return { eye: [-128, 0, 64], aim: [1, 0, 0], angles: [0, 0, 0], keys: [], onGround: true };
}

/** Whether the entity is a player. Any other entity is a soft error. */
export function requirePlayer(entity: Entity): boolean {
  return isPlayerEntity(entity) || (requireEntity(entity) && softError("Expected a Player but got an Entity!", false));
}

/**
 * The position of the player's eye, in the world frame.
 * @e2 entity:shootPos(): vector
 */
export function playerEyePos(entity: Entity): Vec {
  return requirePlayer(entity) ? new Vector(...(playerState(entity) as PlayerInfo).eye) : new Vector(0, 0, 0);
}

/**
 * The player's aim direction, as a unit vector in the world frame. For any other entity, the result is its forward
 * direction.
 * @e2 entity:eye(): vector
 */
export function playerAim(entity: Entity): Vec {
  const state = playerState(entity);
  return state ? new Vector(...state.aim) : entityForward(entity);
}

/**
 * A seated player's aim angles in the seat's frame, where straight ahead is a yaw of 90. For a player without a seat, the
 * result is `eyeAngles()`.
 * @e2 entity:eyeAnglesVehicle(): angle
 */
export function playerLocalEyeAngles(entity: Entity): Ang {
  const angles = playerState(entity)?.localAngles;
  return angles ? new Angle(...angles) : playerEyeAngles(entity);
}

/**
 * The player's aim angles in the world frame, in degrees. For any other entity, the result is its `angles()`.
 * @e2 entity:eyeAngles(): angle
 */
export function playerEyeAngles(entity: Entity): Ang {
  const state = playerState(entity);
  return state ? new Angle(...state.angles) : entityAngles(entity);
}

/**
 * The result of a ranger cast along the player's aim, for 32,768 units. It passes through the player's seat.
 * @e2 entity:eyeTrace(): ranger
 * @e2 entity:eyeTraceCursor(): ranger
 */
export function playerEyeTrace(entity: Entity): Trace | null {
  if (!isPlayerEntity(entity)) return null;
  const [from, body] = [playerEyePos(entity), entityBody(entity)];
  const ignored = body ? [idOfBody(body), playerState(entity)?.seat ?? idOfBody(body)] : [];
  return castTrace(from, playerAim(entity).mul(32_768).add(from), 0, ignored);
}

function requireEyeTrace(entity: Entity): Trace | null {
  return requirePlayer(entity) ? playerEyeTrace(entity) : null;
}

/**
 * The point that the player aims at, in the world frame.
 * @e2 entity:aimPos(): vector
 */
export function playerAimPos(entity: Entity): Vec {
  return requireEyeTrace(entity)?.pos ?? new Vector(0, 0, 0);
}

/**
 * The unit normal of the surface that the player aims at, in the world frame.
 * @e2 entity:aimNormal(): vector
 */
export function playerAimNormal(entity: Entity): Vec {
  return requireEyeTrace(entity)?.hitNormal ?? new Vector(0, 0, 0);
}

/**
 * The entity that the player aims at. For the ground, this is `world()`.
 * @e2 entity:aimEntity(): entity
 */
export function playerAimEntity(entity: Entity): Entity {
  const trace = requireEyeTrace(entity);
  return trace && traceEntity(trace);
}

/**
 * 1 if the player is standing on something. As in Garry's Mod, the result is 0 for a prop.
 * @e2 entity:isOnGround(): number
 */
export function playerIsOnGround(entity: Entity): number {
  return requireEntity(entity) && playerState(entity)?.onGround ? 1 : 0;
}
