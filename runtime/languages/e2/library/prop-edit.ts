/** Propcore's changes to a body. For the chip they are made to its carrier. An edit is dear, so an idle one is skipped. */
import { Call } from "../../../protocol/index";
import { callHost, idOfBody } from "./bridge";
import { bytesAsText } from "./core-language";
import { type Entity, entityToken, physicsOf, tickStamp, unlessRefused, wantedBody, wantedEntity } from "./entity";
import { bodyStanding, isOthersBody, isPlayerBody } from "./entity-measures";
import { hologramRiders } from "./entity-parents";
import { complain } from "./errors";

const lastActions = new WeakMap<object, Map<string, number>>();

/** As in the game, no player can be changed, and each kind of change is made to an entity once a tick. */
export function mayChange(entity: Entity, action: string): boolean {
  if (!wantedEntity(entity)) return false;
  const own = physicsOf(entity);
  if (isOthersBody(own)) return complain("You do not own this entity!", false);
  if (own && isPlayerBody(own)) return complain("You cannot modify players", false);
  const stamps = lastActions.get(entityToken(entity)) ?? new Map();
  if (stamps.get(action) === tickStamp()) return complain("You can only perform one type of action per tick!", false);
  lastActions.set(entityToken(entity), stamps.set(action, tickStamp()));
  return true;
}

function changeProp(entity: Entity, action: string, change: (target: Body) => void): void {
  const target = mayChange(entity, action) && physicsOf(entity);
  if (target) unlessRefused(undefined, () => change(target));
}

/** A body that rides on a hologram is frozen and passes through things. It takes these settings when it gets off. */
export function setPropFlags(target: Body, flags: { frozen?: boolean; solid?: boolean; gravity?: boolean }): void {
  const { frozen, solid, gravity: falls } = flags;
  if (falls !== undefined && bodyStanding(target).gravity !== falls) target.setGravity(falls);
  const ride = hologramRiders.get(target);
  if (ride) {
    Object.assign(ride, { frozen: frozen ?? ride.frozen, solid: solid ?? ride.solid });
    return;
  }
  if (frozen !== undefined && target.isFrozen() !== frozen) target.setFrozen(frozen);
  if (solid !== undefined && bodyStanding(target).solid !== solid) target.setCollide(solid);
}

/**
 * Sets the mass, in kg, from 0.001 to 50,000.
 * @e2 entity:setMass(number)
 */
export function entitySetMass(entity: Entity, wanted: number): void {
  const target = wantedBody(entity);
  const mass = Number.isNaN(wanted) ? 50_000 : Math.min(Math.max(wanted, 0.001), 50_000);
  if (!target || target.mass() === mass) return;
  if (isPlayerBody(target)) complain("You cannot set the mass of a player", undefined);
  else unlessRefused(undefined, () => target.setMass(mass));
}

/**
 * `entity():setMass`, in short.
 * @e2 setMass(number)
 */
export function chipSetMass(mass: number): void {
  entitySetMass(true, mass);
}

/**
 * Fixes it in place, or with 0 lets it go.
 * @e2 entity:propFreeze(number)
 * @e2 entity:propStatic(number)
 */
export function propSetFrozen(entity: Entity, on: number): void {
  changeProp(entity, "freeze", (target) => setPropFlags(target, { frozen: on !== 0 }));
}

/**
 * Switches all its collisions off, or with 0 on.
 * @e2 entity:propNotSolid(number)
 */
export function propSetNotSolid(entity: Entity, on: number): void {
  changeProp(entity, "solid", (target) => setPropFlags(target, { solid: on === 0 }));
}

/**
 * Switches its gravity on, or with 0 off.
 * @e2 entity:propGravity(number)
 */
export function propSetGravity(entity: Entity, on: number): void {
  changeProp(entity, "gravity", (target) => setPropFlags(target, { gravity: on !== 0 }));
}

/**
 * Switches its drag on, or with 0 off.
 * @e2 entity:propDrag(number)
 */
export function propSetDrag(entity: Entity, on: number): void {
  changeProp(entity, "drag", (target) => bodyStanding(target).drag === (on !== 0) || target.setDrag(on !== 0));
}

/**
 * Sets its velocity in the world, in units/s.
 * @e2 entity:propSetVelocity(vector)
 * @e2 entity:propSetVelocityInstant(vector)
 */
export function propSetVel(entity: Entity, vel: Vec): void {
  changeProp(entity, "vel", (target) => target.isFrozen() || target.vel().distance(vel) === 0 || target.setVel(vel));
}

/**
 * Sets its spin about its own axes, in deg/s.
 * @e2 entity:propSetAngVelocity(vector)
 * @e2 entity:propSetAngVelocityInstant(vector)
 */
export function propSetSpin(entity: Entity, spin: Vec): void {
  changeProp(entity, "spin", (target) => {
    if (!target.isFrozen() && target.angVelVector().distance(spin) !== 0) target.setAngVelVector(spin);
  });
}

/**
 * Sets its moments about its own axes, in kg·m². None is made less than a 10,000th of the greatest.
 * @e2 entity:propInertia(vector)
 */
export function propSetInertia(entity: Entity, inertia: Vec): void {
  changeProp(entity, "inertia", (target) => {
    if (inertia.length() === 0 || target.inertia().distance(inertia) <= 1e-9 * inertia.length()) return;
    callHost(Call.EditBody, idOfBody(target), "inertia", inertia.x, inertia.y, inertia.z);
  });
}

const givenBuoyancy = new WeakMap<Body, number>();

/**
 * Sets the share, from 0 to 1, of the displaced water's weight that lifts it.
 * @e2 entity:propSetBuoyancy(number)
 */
export function propSetBuoyancy(entity: Entity, ratio: number): void {
  changeProp(entity, "buoyancy", (target) => {
    if (givenBuoyancy.get(target) === ratio) return;
    callHost(Call.EditBody, idOfBody(target), "buoyancy", Math.min(Math.max(ratio, 0), 1));
    givenBuoyancy.set(target, ratio);
  });
}

/**
 * Gives it the friction and bounce of one of the scene's materials, such as "ice" or "rubber". Its mass stays.
 * @e2 entity:propPhysicalMaterial(string)
 */
export function propSetMaterial(entity: Entity, material: string): void {
  const name = bytesAsText(material).toLowerCase();
  changeProp(entity, "material", (target) => {
    if (target.material() !== name) callHost(Call.EditBody, idOfBody(target), "material", name);
  });
}

/**
 * The name of its material.
 * @e2 entity:propPhysicalMaterial(): string
 */
export function propMaterial(entity: Entity): string {
  return wantedBody(entity)?.material() ?? "";
}

/**
 * Lets it pass through every body, though not the ground; or with 0, collide again.
 * @e2 entity:noCollideAll(number)
 * @e2 noCollideAll(entity, number)
 */
export function propSetWorldOnly(entity: Entity, on: number): void {
  const target = wantedBody(entity);
  if (!target || isPlayerBody(target) || bodyStanding(target).worldOnly === (on !== 0)) return;
  unlessRefused(undefined, () => callHost(Call.EditBody, idOfBody(target), "worldOnly", on === 0 ? 0 : 1));
}

/**
 * Does nothing: there is no duplicator, and no effect when a prop is spawned.
 * @e2 entity:propNoDupe(number)
 * @e2 entity:propMakePersistent(number)
 * @e2 propSpawnEffect(number)
 * @e2 enableConstraintUndo(number)
 */
export function propIgnored(): void {}
