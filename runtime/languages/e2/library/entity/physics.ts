/** An entity's motion, and impulses on it. For the chip, these functions use its carrier and the carrier's frame. */
import { Slot } from "../../../../protocol/index";
import { host, type IdentifiedBody, readBodyVector } from "../core/bridge";
import { Angle, type Entity, Vector } from "../core/values";
import { chipCarrier, requireBody, softErrorFrom } from "./entity";

/** Controllers read and push their own carrier in every tick, so the functions here test for it before they make a call. */
function bodyVectorReader(window: Slot, slot: Slot): (entity: Entity) => Vec {
  return (entity) => {
    const target = ((entity === chipCarrier || entity === true) && chipCarrier) || requireBody(entity);
    return target ? readBodyVector((target as IdentifiedBody).id, window, slot) : new Vector(0, 0, 0);
  };
}

/**
 * The entity's velocity in the world frame, in units/s.
 * @e2 entity:vel(): vector
 * @e2 bone:vel(): vector
 */
export const entityVel = bodyVectorReader(Slot.MotionWindow, Slot.Vel);

/**
 * The entity's velocity in its local frame, in units/s.
 * @e2 entity:velL(): vector
 * @e2 bone:velL(): vector
 */
export function entityVelL(entity: Entity): Vec {
  return requireBody(entity)?.velL() ?? new Vector(0, 0, 0);
}

/**
 * The entity's pitch, yaw and roll rates, in deg/s.
 * @e2 entity:angVel(): angle
 * @e2 bone:angVel(): angle
 */
export function entityAngVel(entity: Entity): Ang {
  return requireBody(entity)?.angVel() ?? new Angle(0, 0, 0);
}

/**
 * The entity's angular velocity about its local axes, in deg/s.
 * @e2 entity:angVelVector(): vector
 * @e2 bone:angVelVector(): vector
 */
export const entityAngVelVector = bodyVectorReader(Slot.MotionWindow, Slot.AngVel);

/**
 * The entity's mass, in kg.
 * @e2 entity:mass(): number
 * @e2 bone:mass(): number
 */
export function entityMass(entity: Entity): number {
  const target = ((entity === chipCarrier || entity === true) && chipCarrier) || requireBody(entity);
  return target ? target.mass() : 0;
}

/**
 * The entity's moments of inertia about its local axes, in kg·m².
 * @e2 entity:inertia(): vector
 * @e2 bone:inertia(): vector
 */
export const entityInertia = bodyVectorReader(Slot.Window, Slot.Inertia);

/**
 * The entity's centre of mass, in the world frame.
 * @e2 entity:massCenter(): vector
 * @e2 bone:massCenter(): vector
 */
export const entityMassCenter = bodyVectorReader(Slot.Window, Slot.MassCentre);

/**
 * 1 if the entity is frozen.
 * @e2 entity:isFrozen(): number
 * @e2 bone:isFrozen(): number
 */
export function entityIsFrozen(entity: Entity): number {
  return requireBody(entity)?.isFrozen() ? 1 : 0;
}

/**
 * 1 if the entity is in water.
 * @e2 entity:isUnderWater(): number
 */
export function entityIsUnderWater(entity: Entity): number {
  return requireBody(entity)?.isInWater() ? 1 : 0;
}

/**
 * 1 if the entity is on fire.
 * @e2 entity:isOnFire(): number
 */
export function entityIsOnFire(entity: Entity): number {
  return requireBody(entity)?.isOnFire() ? 1 : 0;
}

/**
 * 1 if the entity's body is asleep.
 * @e2 entity:isAsleep(): number
 */
export function entityIsAsleep(entity: Entity): number {
  return requireBody(entity)?.isAsleep() ? 1 : 0;
}

/**
 * Applies an impulse at the entity's centre of mass. The impulse is in the world frame, in kg·units/s.
 * @e2 entity:applyForce(vector)
 * @e2 bone:applyForce(vector)
 */
export function entityApplyForce(entity: Entity, impulse: Vec): void {
  try {
    const target = ((entity === chipCarrier || entity === true) && chipCarrier) || requireBody(entity);
    if (target) host.applyForce((target as IdentifiedBody).id, impulse.x, impulse.y, impulse.z);
  } catch (error) {
    softErrorFrom(error, undefined);
  }
}

/**
 * Short for `entity():applyForce`.
 * @e2 applyForce(vector)
 */
export function chipApplyForce(impulse: Vec): void {
  entityApplyForce(true, impulse);
}

/**
 * Applies an impulse, in kg·units/s, at a point. Both vectors are in the world frame.
 * @e2 entity:applyOffsetForce(vector, vector)
 * @e2 bone:applyOffsetForce(vector, vector)
 */
export function entityApplyOffsetForce(entity: Entity, impulse: Vec, point: Vec): void {
  try {
    requireBody(entity)?.applyOffsetForce(impulse, point);
  } catch (error) {
    softErrorFrom(error, undefined);
  }
}

/**
 * Short for `entity():applyOffsetForce`.
 * @e2 applyOffsetForce(vector, vector)
 */
export function chipApplyOffsetForce(impulse: Vec, point: Vec): void {
  entityApplyOffsetForce(true, impulse, point);
}

/**
 * Applies an angular impulse about the entity's local axes, in kg·unit²/s.
 * @e2 entity:applyTorque(vector)
 * @e2 bone:applyTorque(vector)
 */
export function entityApplyTorque(entity: Entity, impulse: Vec): void {
  try {
    const target = ((entity === chipCarrier || entity === true) && chipCarrier) || requireBody(entity);
    if (target) host.applyTorque((target as IdentifiedBody).id, impulse.x, impulse.y, impulse.z);
  } catch (error) {
    softErrorFrom(error, undefined);
  }
}

/**
 * Short for `entity():applyTorque`.
 * @e2 applyTorque(vector)
 */
export function chipApplyTorque(impulse: Vec): void {
  entityApplyTorque(true, impulse);
}

/**
 * Applies an angular impulse, in kg·unit²/s. Pitch, yaw and roll are about the entity's local Y, Z and X axes.
 * @e2 entity:applyAngForce(angle)
 * @e2 bone:applyAngForce(angle)
 */
export function entityApplyAngForce(entity: Entity, impulse: Ang): void {
  try {
    requireBody(entity)?.applyAngForce(impulse);
  } catch (error) {
    softErrorFrom(error, undefined);
  }
}

/**
 * Short for `entity():applyAngForce`.
 * @e2 applyAngForce(angle)
 */
export function chipApplyAngForce(impulse: Ang): void {
  entityApplyAngForce(true, impulse);
}
