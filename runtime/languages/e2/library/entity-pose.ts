/** Where an entity is, and its frame. */
import { chipCarrier, type Entity, phantoms, wantedBody } from "./entity";
import { isPlayerBody, PLAYER_FEET, playerFactsOf } from "./entity-measures";
import { Angle, Quaternion, Vector } from "./values";

/** In the carrier's frame; or in the world's, without one. */
export const chipMount = { pos: new Vector(0, 0, 0), quat: new Quaternion(1, 0, 0, 0), isAtOrigin: true };

const carrierIsPlayer = chipCarrier !== null && isPlayerBody(chipCarrier);

/** The body that has just the entity's frame, if one has. It answers much faster than the general way. */
function frameBody(entity: Entity): Body | null {
  if (entity === chipCarrier || (entity === true && chipMount.isAtOrigin)) return carrierIsPlayer ? null : chipCarrier;
  return typeof entity === "object" && entity?.isValid() && !isPlayerBody(entity) ? entity : null;
}

/**
 * Its origin, in the world. A player's is at its feet.
 * @e2 entity:pos(): vector
 */
export function entityPos(entity: Entity): Vec {
  const frame = frameBody(entity);
  if (frame) return frame.pos();
  if (entity === true) return chipCarrier?.toWorld(chipMount.pos) ?? chipMount.pos.mul(1);
  const own = wantedBody(entity);
  if (own) return own.pos().add(PLAYER_FEET);
  return phantoms.get(entity as bigint)?.pos() ?? new Vector(0, 0, 0);
}

/**
 * Its orientation. A player's is the yaw of its aim.
 * @e2 quat(entity): quaternion
 */
export function entityQuat(entity: Entity): Quat {
  const frame = frameBody(entity);
  if (frame) return frame.quat();
  if (entity === true) return chipCarrier?.quat().mul(chipMount.quat) ?? chipMount.quat.mul(1);
  const own = wantedBody(entity);
  if (own) return new Angle(0, playerFactsOf(own).angles[1], 0).toQuat();
  return phantoms.get(entity as bigint)?.quat() ?? new Quaternion(0, 0, 0, 0);
}

/** A rotation that can be used, unlike the zero that stands for no entity. */
function entityTurn(entity: Entity): Quat | undefined {
  const turn = entityQuat(entity);
  return turn.dot(turn) > 0 ? turn : undefined;
}

/**
 * Its pitch, yaw and roll.
 * @e2 entity:angles(): angle
 */
export function entityAngles(entity: Entity): Ang {
  return frameBody(entity)?.angles() ?? entityTurn(entity)?.toAngle() ?? new Angle(0, 0, 0);
}

/**
 * Its forward direction, in the world.
 * @e2 entity:forward(): vector
 */
export function entityForward(entity: Entity): Vec {
  return frameBody(entity)?.forward() ?? entityTurn(entity)?.forward() ?? new Vector(0, 0, 0);
}

/**
 * Its right direction, in the world.
 * @e2 entity:right(): vector
 */
export function entityRight(entity: Entity): Vec {
  return frameBody(entity)?.right() ?? entityTurn(entity)?.right() ?? new Vector(0, 0, 0);
}

/**
 * Its up direction, in the world.
 * @e2 entity:up(): vector
 */
export function entityUp(entity: Entity): Vec {
  return frameBody(entity)?.up() ?? entityTurn(entity)?.up() ?? new Vector(0, 0, 0);
}

/**
 * A direction in its frame, as one in the world.
 * @e2 entity:toWorldAxis(vector): vector
 */
export function entityAxisOut(entity: Entity, direction: Vec): Vec {
  return frameBody(entity)?.toWorldAxis(direction) ?? entityTurn(entity)?.rotate(direction) ?? new Vector(0, 0, 0);
}

/**
 * A direction in the world, as one in its frame.
 * @e2 entity:toLocalAxis(vector): vector
 */
export function entityAxisIn(entity: Entity, direction: Vec): Vec {
  return (
    frameBody(entity)?.toLocalAxis(direction) ?? entityTurn(entity)?.conj().rotate(direction) ?? new Vector(0, 0, 0)
  );
}

/**
 * A point in its frame, as one in the world.
 * @e2 entity:toWorld(vector): vector
 */
export function entityPointOut(entity: Entity, point: Vec): Vec {
  return entityAxisOut(entity, point).add(entityPos(entity));
}

/**
 * A point in the world, as one in its frame.
 * @e2 entity:toLocal(vector): vector
 */
export function entityPointIn(entity: Entity, point: Vec): Vec {
  return entityAxisIn(entity, point.sub(entityPos(entity)));
}

/**
 * Angles in its frame, as angles in the world.
 * @e2 entity:toWorld(angle): angle
 */
export function entityAnglesOut(entity: Entity, angles: Ang): Ang {
  return entityTurn(entity)?.mul(angles.toQuat()).toAngle() ?? new Angle(0, 0, 0);
}

/**
 * Angles in the world, as angles in its frame.
 * @e2 entity:toLocal(angle): angle
 */
export function entityAnglesIn(entity: Entity, angles: Ang): Ang {
  return entityTurn(entity)?.conj().mul(angles.toQuat()).toAngle() ?? new Angle(0, 0, 0);
}

/**
 * Degrees from its forward direction to a point, about its up; positive is to the right.
 * @e2 entity:bearing(vector): number
 */
export function entityBearing(entity: Entity, point: Vec): number {
  return entityTurn(entity) ? bearing(entityPos(entity), entityAngles(entity), point) : 0;
}

/**
 * Degrees by which a point is above its level plane.
 * @e2 entity:elevation(vector): number
 */
export function entityElevation(entity: Entity, point: Vec): number {
  return entityTurn(entity) ? elevation(entityPos(entity), entityAngles(entity), point) : 0;
}

/**
 * The elevation and bearing of a point, as pitch and yaw.
 * @e2 entity:heading(vector): angle
 */
export function entityHeading(entity: Entity, point: Vec): Ang {
  return entityTurn(entity) ? heading(entityPos(entity), entityAngles(entity), point) : new Angle(0, 0, 0);
}
