/**
 * Propcore's edits to a body. For the chip, they apply to its carrier. An edit costs much fuel, so no-ops are skipped.
 */
import { host, idOfBody } from "../core/bridge";
import { softError } from "../core/errors";
import { decodeUtf8 } from "../core/utf8";
import type { Entity } from "../core/values";
import { bodyPhysicsInfo, isForeignBody, isPlayerBody } from "../entity/body-info";
import { entityBody, entityWeakKey, requireBody, requireEntity, tickStamp, trySoftly } from "../entity/entity";
import { hologramChildren } from "../entity/parents";

const lastActions = new WeakMap<object, Map<string, number>>();

export function mayChange(entity: Entity): boolean {
  if (!requireEntity(entity)) return false;
  return !isForeignBody(entityBody(entity)) || softError("You do not own this entity!", false);
}

/** As in Wiremod, a player cannot be edited, and each kind of edit applies to an entity at most once per tick. */
export function mayEdit(entity: Entity, action: string): boolean {
  if (!mayChange(entity)) return false;
  const body = entityBody(entity);
  if (body && isPlayerBody(body)) return softError("You cannot modify players", false);
  const stamps = lastActions.get(entityWeakKey(entity)) ?? new Map();
  if (stamps.get(action) === tickStamp()) return softError("You can only perform one type of action per tick!", false);
  lastActions.set(entityWeakKey(entity), stamps.set(action, tickStamp()));
  return true;
}

function editProp(entity: Entity, action: string, edit: (target: Body) => void): void {
  const target = mayEdit(entity, action) && entityBody(entity);
  if (target) trySoftly(undefined, () => edit(target));
}

/** A body parented to a hologram stays frozen and non-solid. Those two flags take effect when it is unparented. */
export function setPropFlags(target: Body, flags: { frozen?: boolean; solid?: boolean; gravity?: boolean }): void {
  const { frozen, solid, gravity: hasGravity } = flags;
  if (hasGravity !== undefined && bodyPhysicsInfo(target).gravity !== hasGravity) target.setGravity(hasGravity);
  const attachment = hologramChildren.get(target);
  if (attachment) {
    Object.assign(attachment, { frozen: frozen ?? attachment.frozen, solid: solid ?? attachment.solid });
    return;
  }
  if (frozen !== undefined && target.isFrozen() !== frozen) target.setFrozen(frozen);
  if (solid !== undefined && bodyPhysicsInfo(target).solid !== solid) target.setCollide(solid);
}

/**
 * Sets the entity's mass, in kg. The mass is clamped to the range from 0.001 to 50,000.
 * @e2 entity:setMass(number)
 * @e2 bone:setMass(number)
 */
export function entitySetMass(entity: Entity, kg: number): void {
  const target = requireBody(entity);
  const mass = Number.isNaN(kg) ? 50_000 : Math.min(Math.max(kg, 0.001), 50_000);
  if (!target || target.mass() === mass) return;
  if (isPlayerBody(target)) softError("You cannot set the mass of a player", undefined);
  else trySoftly(undefined, () => target.setMass(mass));
}

/**
 * Short for `entity():setMass`.
 * @e2 setMass(number)
 */
export function chipSetMass(mass: number): void {
  entitySetMass(true, mass);
}

/**
 * Freezes the entity with a nonzero argument, or unfreezes it with 0.
 * @e2 entity:propFreeze(number)
 * @e2 entity:ragdollFreeze(number)
 */
export function propSetFrozen(entity: Entity, on: number): void {
  editProp(entity, "freeze", (target) => setPropFlags(target, { frozen: on !== 0 }));
}

/**
 * As `propFreeze`. A player can still pick the entity up.
 * @e2 entity:propStatic(number)
 */
export function propSetStatic(entity: Entity, on: number): void {
  editProp(entity, "static", (target) => setPropFlags(target, { frozen: on !== 0 }));
}

/**
 * With a nonzero argument, stops the entity and puts it to sleep until something pushes or touches it. 0 wakes the entity.
 * @e2 entity:propSleep(number)
 */
export function propSetAsleep(entity: Entity, on: number): void {
  editProp(entity, "sleep", (target) => host.setAsleep(idOfBody(target), on !== 0));
}

/**
 * Switches all of the entity's collisions off with a nonzero argument, or on with 0.
 * @e2 entity:propNotSolid(number)
 */
export function propSetNotSolid(entity: Entity, on: number): void {
  editProp(entity, "solid", (target) => setPropFlags(target, { solid: on === 0 }));
}

/**
 * Switches the entity's gravity on with a nonzero argument, or off with 0.
 * @e2 entity:propGravity(number)
 */
export function propSetGravity(entity: Entity, on: number): void {
  editProp(entity, "gravity", (target) => setPropFlags(target, { gravity: on !== 0 }));
}

/**
 * Switches the entity's drag on with a nonzero argument, or off with 0.
 * @e2 entity:propDrag(number)
 * @e2 bone:setDrag(number)
 */
export function propSetDrag(entity: Entity, on: number): void {
  editProp(entity, "drag", (target) => bodyPhysicsInfo(target).drag === (on !== 0) || target.setDrag(on !== 0));
}

export function setBodyVel(target: Body, vel: Vec): void {
  if (!target.isFrozen() && target.vel().distance(vel) !== 0) target.setVel(vel);
}

function setBodyAngularVelocity(target: Body, angularVelocity: Vec): void {
  if (!target.isFrozen() && target.angVelVector().distance(angularVelocity) !== 0)
    target.setAngVelVector(angularVelocity);
}

/**
 * Sets the entity's velocity in the world frame, in units/s.
 * @e2 entity:propSetVelocity(vector)
 * @e2 bone:setVelocity(vector)
 */
export function propSetVel(entity: Entity, vel: Vec): void {
  editProp(entity, "vel", (target) => setBodyVel(target, vel));
}

/**
 * As `propSetVelocity`. A script may call each of the two once in a tick.
 * @e2 entity:propSetVelocityInstant(vector)
 * @e2 bone:setVelocityInstant(vector)
 */
export function propSetVelInstantly(entity: Entity, vel: Vec): void {
  editProp(entity, "instantVel", (target) => setBodyVel(target, vel));
}

/**
 * Sets the entity's angular velocity about its local axes, in deg/s.
 * @e2 entity:propSetAngVelocity(vector)
 * @e2 bone:setAngVelocity(vector)
 */
export function propSetAngularVelocity(entity: Entity, angularVelocity: Vec): void {
  editProp(entity, "spin", (target) => setBodyAngularVelocity(target, angularVelocity));
}

/**
 * As `propSetAngVelocity`. A script may call each of the two once in a tick.
 * @e2 entity:propSetAngVelocityInstant(vector)
 * @e2 bone:setAngVelocityInstant(vector)
 */
export function propSetAngularVelocityInstantly(entity: Entity, angularVelocity: Vec): void {
  editProp(entity, "instantSpin", (target) => setBodyAngularVelocity(target, angularVelocity));
}

/**
 * Sets the entity's moments of inertia about its local axes, in kg·m². Each moment is raised to at least 1/10,000 of
 * the largest.
 * @e2 entity:propInertia(vector)
 * @e2 bone:setInertia(vector)
 */
export function propSetInertia(entity: Entity, inertia: Vec): void {
  editProp(entity, "inertia", (target) => {
    if (inertia.length() === 0 || target.inertia().distance(inertia) <= 1e-9 * inertia.length()) return;
    host.setInertia(idOfBody(target), inertia.x, inertia.y, inertia.z);
  });
}

const buoyancyRatios = new WeakMap<Body, number>();

/**
 * Sets the entity's buoyancy ratio, from 0 to 1. The buoyant force is this fraction of the displaced water's weight.
 * @e2 entity:propSetBuoyancy(number)
 * @e2 bone:setBuoyancy(number)
 */
export function propSetBuoyancy(entity: Entity, ratio: number): void {
  editProp(entity, "buoyancy", (target) => {
    if (buoyancyRatios.get(target) === ratio) return;
    host.setBuoyancy(idOfBody(target), Math.min(Math.max(ratio, 0), 1));
    buoyancyRatios.set(target, ratio);
  });
}

/**
 * Sets the entity's friction and bounce to those of a scene material, such as "ice" or "rubber". The mass does not
 * change.
 * @e2 entity:propPhysicalMaterial(string)
 * @e2 bone:setPhysicalMaterial(string)
 */
export function propSetMaterial(entity: Entity, material: string): void {
  const name = decodeUtf8(material).toLowerCase();
  editProp(entity, "material", (target) => {
    if (target.material() !== name) host.setMaterial(idOfBody(target), name);
  });
}

/**
 * The name of the entity's physical material.
 * @e2 entity:propPhysicalMaterial(): string
 */
export function propMaterial(entity: Entity): string {
  return requireBody(entity)?.material() ?? "";
}

/**
 * With a nonzero argument, the entity passes through every body but still collides with the ground. 0 restores its
 * collisions.
 * @e2 entity:noCollideAll(number)
 * @e2 noCollideAll(entity, number)
 */
export function propSetWorldOnly(entity: Entity, on: number): void {
  const target = requireBody(entity);
  if (!target || isPlayerBody(target) || bodyPhysicsInfo(target).worldOnly === (on !== 0)) return;
  trySoftly(undefined, () => host.setWorldOnly(idOfBody(target), on !== 0));
}

/** The groups debris, debris trigger, in vehicle and world. */
const WORLD_ONLY_GROUPS = [1, 2, 10, 20];

/**
 * Sets the entity's collision group, from 0 to 20. The groups 1, 2, 10 and 20 act as `noCollideAll(1)`, and any other as
 * `noCollideAll(0)`.
 * @e2 entity:setCollisionGroup(number)
 */
export function propSetCollisionGroup(entity: Entity, group: number): void {
  if (group < 0 || group > 20) softError("Invalid collision group", undefined);
  else propSetWorldOnly(entity, WORLD_ONLY_GROUPS.includes(Math.trunc(group)) ? 1 : 0);
}

/**
 * Does nothing: there is no duplicator, and no effect when a prop is spawned.
 * @e2 entity:propNoDupe(number)
 * @e2 entity:propMakePersistent(number)
 * @e2 propSpawnEffect(number)
 * @e2 enableConstraintUndo(number)
 * @noEffect
 */
export function propNoOp(): void {}
