/** An entity's position and orientation, and conversions between its local frame and the world frame. */
import { Slot } from "../../../../protocol/index";
import { type IdentifiedBody, readBodyVector } from "../core/bridge";
import { Angle, type Entity, Quaternion, Vector } from "../core/values";
import { isPlayerBody, PLAYER_FEET, playerInfoOf } from "./body-info";
import { chipCarrier, requireBody, virtualEntities } from "./entity";

/** The chip's pose in its carrier's frame, or in the world frame if it has no carrier. */
export const chipMount = { pos: new Vector(0, 0, 0), quat: new Quaternion(1, 0, 0, 0), isAtOrigin: true };

const carrierIsPlayer = chipCarrier !== null && isPlayerBody(chipCarrier);

/** The body whose frame equals the entity's frame, if there is one. Calling its methods is the fast path. */
function frameBody(entity: Entity): Body | null {
  if (entity === chipCarrier || (entity === true && chipMount.isAtOrigin)) return carrierIsPlayer ? null : chipCarrier;
  return typeof entity === "object" && entity?.isValid() && !isPlayerBody(entity) ? entity : null;
}

/**
 * The entity's origin, in the world frame. A player's origin is at its feet.
 * @e2 entity:pos(): vector
 * @e2 bone:pos(): vector
 */
export function entityPos(entity: Entity): Vec {
  const frame = frameBody(entity);
  if (frame) return readBodyVector((frame as IdentifiedBody).id, Slot.Window, Slot.Pos);
  if (entity === true) return chipCarrier?.toWorld(chipMount.pos) ?? chipMount.pos.mul(1);
  const body = requireBody(entity);
  if (body) return body.toWorld(PLAYER_FEET);
  return virtualEntities.get(entity as bigint)?.pos() ?? new Vector(0, 0, 0);
}

/**
 * The entity's orientation. A standing player's orientation has only the yaw of its aim.
 * @e2 quat(entity): quaternion
 */
export function entityQuat(entity: Entity): Quat {
  const frame = frameBody(entity);
  if (frame) return frame.quat();
  if (entity === true) return chipCarrier?.quat().mul(chipMount.quat) ?? chipMount.quat.mul(1);
  const body = requireBody(entity);
  if (body) return playerInfoOf(body).seat ? body.quat() : new Angle(0, playerInfoOf(body).angles[1], 0).toQuat();
  return virtualEntities.get(entity as bigint)?.quat() ?? new Quaternion(0, 0, 0, 0);
}

/** Undefined for an invalid entity, whose `entityQuat` is zero. */
function entityRotation(entity: Entity): Quat | undefined {
  const rotation = entityQuat(entity);
  return rotation.dot(rotation) > 0 ? rotation : undefined;
}

/**
 * The entity's pitch, yaw and roll, in degrees.
 * @e2 entity:angles(): angle
 * @e2 entity:ragdollGetAng(): angle
 * @e2 bone:angles(): angle
 */
export function entityAngles(entity: Entity): Ang {
  return frameBody(entity)?.angles() ?? entityRotation(entity)?.toAngle() ?? new Angle(0, 0, 0);
}

/**
 * The entity's forward direction, as a unit vector in the world frame.
 * @e2 entity:forward(): vector
 * @e2 bone:forward(): vector
 */
export function entityForward(entity: Entity): Vec {
  const frame = frameBody(entity);
  if (frame) return readBodyVector((frame as IdentifiedBody).id, Slot.Window, Slot.Forward);
  return entityRotation(entity)?.forward() ?? new Vector(0, 0, 0);
}

/**
 * The entity's right direction, as a unit vector in the world frame.
 * @e2 entity:right(): vector
 * @e2 bone:right(): vector
 */
export function entityRight(entity: Entity): Vec {
  return frameBody(entity)?.right() ?? entityRotation(entity)?.right() ?? new Vector(0, 0, 0);
}

/**
 * The entity's up direction, as a unit vector in the world frame.
 * @e2 entity:up(): vector
 * @e2 bone:up(): vector
 */
export function entityUp(entity: Entity): Vec {
  const frame = frameBody(entity);
  if (frame) return readBodyVector((frame as IdentifiedBody).id, Slot.Window, Slot.Up);
  return entityRotation(entity)?.up() ?? new Vector(0, 0, 0);
}

/**
 * Converts a direction from the entity's local frame to the world frame.
 * @e2 entity:toWorldAxis(vector): vector
 */
export function entityDirectionToWorld(entity: Entity, direction: Vec): Vec {
  return frameBody(entity)?.toWorldAxis(direction) ?? entityRotation(entity)?.rotate(direction) ?? new Vector(0, 0, 0);
}

/**
 * Converts a direction from the world frame to the entity's local frame.
 * @e2 entity:toLocalAxis(vector): vector
 */
export function entityDirectionToLocal(entity: Entity, direction: Vec): Vec {
  return (
    frameBody(entity)?.toLocalAxis(direction) ?? entityRotation(entity)?.conj().rotate(direction) ?? new Vector(0, 0, 0)
  );
}

/**
 * Converts a point from the entity's local frame to the world frame.
 * @e2 entity:toWorld(vector): vector
 * @e2 bone:toWorld(vector): vector
 */
export function entityPointToWorld(entity: Entity, point: Vec): Vec {
  return entityDirectionToWorld(entity, point).add(entityPos(entity));
}

/**
 * Converts a point from the world frame to the entity's local frame.
 * @e2 entity:toLocal(vector): vector
 * @e2 bone:toLocal(vector): vector
 */
export function entityPointToLocal(entity: Entity, point: Vec): Vec {
  return entityDirectionToLocal(entity, point.sub(entityPos(entity)));
}

/**
 * Converts an orientation from the entity's local frame to the world frame.
 * @e2 entity:toWorld(angle): angle
 */
export function entityAnglesToWorld(entity: Entity, angles: Ang): Ang {
  return entityRotation(entity)?.mul(angles.toQuat()).toAngle() ?? new Angle(0, 0, 0);
}

/**
 * Converts an orientation from the world frame to the entity's local frame.
 * @e2 entity:toLocal(angle): angle
 */
export function entityAnglesToLocal(entity: Entity, angles: Ang): Ang {
  return entityRotation(entity)?.conj().mul(angles.toQuat()).toAngle() ?? new Angle(0, 0, 0);
}

/**
 * The angle from the entity's forward direction to a world point, about its up axis, in degrees. Positive is to the
 * right.
 * @e2 entity:bearing(vector): number
 * @e2 bone:bearing(vector): number
 */
export function entityBearing(entity: Entity, point: Vec): number {
  return entityRotation(entity) ? bearing(entityPos(entity), entityAngles(entity), point) : 0;
}

/**
 * The angle of a world point above the entity's local XY plane, in degrees.
 * @e2 entity:elevation(vector): number
 * @e2 bone:elevation(vector): number
 */
export function entityElevation(entity: Entity, point: Vec): number {
  return entityRotation(entity) ? elevation(entityPos(entity), entityAngles(entity), point) : 0;
}

/**
 * An angle whose pitch is the point's `elevation` and whose yaw is its `bearing`.
 * @e2 entity:heading(vector): angle
 * @e2 bone:heading(vector): angle
 */
export function entityHeading(entity: Entity, point: Vec): Ang {
  return entityRotation(entity) ? heading(entityPos(entity), entityAngles(entity), point) : new Angle(0, 0, 0);
}
