/** An entity's motion, and pushing it. For the chip these are its carrier's, in the carrier's frame. */
import { afterRefusal, type Entity, wantedBody } from "./entity";
import { Angle, Vector } from "./values";

/**
 * Its velocity in the world, in units/s.
 * @e2 entity:vel(): vector
 */
export function entityVel(entity: Entity): Vec {
  return wantedBody(entity)?.vel() ?? new Vector(0, 0, 0);
}

/**
 * Its velocity in its own frame, in units/s.
 * @e2 entity:velL(): vector
 */
export function entityVelL(entity: Entity): Vec {
  return wantedBody(entity)?.velL() ?? new Vector(0, 0, 0);
}

/**
 * Its rates of pitch, yaw and roll, in deg/s.
 * @e2 entity:angVel(): angle
 */
export function entityAngVel(entity: Entity): Ang {
  return wantedBody(entity)?.angVel() ?? new Angle(0, 0, 0);
}

/**
 * Its spin about its own axes, in deg/s.
 * @e2 entity:angVelVector(): vector
 */
export function entityAngVelVector(entity: Entity): Vec {
  return wantedBody(entity)?.angVelVector() ?? new Vector(0, 0, 0);
}

/**
 * Its mass, in kg.
 * @e2 entity:mass(): number
 */
export function entityMass(entity: Entity): number {
  return wantedBody(entity)?.mass() ?? 0;
}

/**
 * Its moments about its own axes, in kg·m².
 * @e2 entity:inertia(): vector
 */
export function entityInertia(entity: Entity): Vec {
  return wantedBody(entity)?.inertia() ?? new Vector(0, 0, 0);
}

/**
 * Its mass centre, in the world.
 * @e2 entity:massCenter(): vector
 */
export function entityMassCenter(entity: Entity): Vec {
  return wantedBody(entity)?.massCenter() ?? new Vector(0, 0, 0);
}

/**
 * 1 if it is frozen.
 * @e2 entity:isFrozen(): number
 */
export function entityIsFrozen(entity: Entity): number {
  return wantedBody(entity)?.isFrozen() ? 1 : 0;
}

/**
 * 1 if it is in water.
 * @e2 entity:isUnderWater(): number
 */
export function entityIsUnderWater(entity: Entity): number {
  return wantedBody(entity)?.isInWater() ? 1 : 0;
}

/**
 * 1 if it is burning.
 * @e2 entity:isOnFire(): number
 */
export function entityIsOnFire(entity: Entity): number {
  return wantedBody(entity)?.isOnFire() ? 1 : 0;
}

/**
 * 1 if it is asleep.
 * @e2 entity:isAsleep(): number
 */
export function entityIsAsleep(entity: Entity): number {
  return wantedBody(entity)?.isAsleep() ? 1 : 0;
}

/**
 * An impulse at the mass centre, in kg·units/s.
 * @e2 entity:applyForce(vector)
 */
export function entityApplyForce(entity: Entity, impulse: Vec): void {
  try {
    wantedBody(entity)?.applyForce(impulse);
  } catch (error) {
    afterRefusal(error, undefined);
  }
}

/**
 * `entity():applyForce`, in short.
 * @e2 applyForce(vector)
 */
export function chipApplyForce(impulse: Vec): void {
  entityApplyForce(true, impulse);
}

/**
 * An impulse at a point in the world.
 * @e2 entity:applyOffsetForce(vector, vector)
 */
export function entityApplyOffsetForce(entity: Entity, impulse: Vec, point: Vec): void {
  try {
    wantedBody(entity)?.applyOffsetForce(impulse, point);
  } catch (error) {
    afterRefusal(error, undefined);
  }
}

/**
 * `entity():applyOffsetForce`, in short.
 * @e2 applyOffsetForce(vector, vector)
 */
export function chipApplyOffsetForce(impulse: Vec, point: Vec): void {
  entityApplyOffsetForce(true, impulse, point);
}

/**
 * An angular impulse about the body's own axes.
 * @e2 entity:applyTorque(vector)
 */
export function entityApplyTorque(entity: Entity, impulse: Vec): void {
  try {
    wantedBody(entity)?.applyTorque(impulse);
  } catch (error) {
    afterRefusal(error, undefined);
  }
}

/**
 * `entity():applyTorque`, in short.
 * @e2 applyTorque(vector)
 */
export function chipApplyTorque(impulse: Vec): void {
  entityApplyTorque(true, impulse);
}

/**
 * An angular impulse, as pitch, yaw and roll.
 * @e2 entity:applyAngForce(angle)
 */
export function entityApplyAngForce(entity: Entity, impulse: Ang): void {
  try {
    wantedBody(entity)?.applyAngForce(impulse);
  } catch (error) {
    afterRefusal(error, undefined);
  }
}

/**
 * `entity():applyAngForce`, in short.
 * @e2 applyAngForce(angle)
 */
export function chipApplyAngForce(impulse: Ang): void {
  entityApplyAngForce(true, impulse);
}
