import { type BodyInfo, Slot } from "../../protocol/index";
import { localHeading } from "../math/aim";
import { Ang } from "../math/ang";
import { anglesFromAxes, Quat } from "../math/quat";
import { Vec } from "../math/vec";
import { host, parse, shared, stringify } from "./bridge";
import { type BodyEvent, watchBody } from "./events";
import type { Cancel } from "./handlers";
import { optionsToJson } from "./options";

/** @internal */
export const vecAt = (slot: number): Vec => new Vec(shared[slot], shared[slot + 1], shared[slot + 2]);

/**
 * @internal Reads a vector from the body window. The host first refills the window if the slot `window` holds another
 * body's id. build/quickjs/vector-sources.ts repeats this function, and the slots that `Body`'s methods pass to it.
 */
export function readVec(id: number, window: Slot, slot: Slot): Vec {
  if (shared[window] !== id) host.readBody(id);
  return new Vec(shared[slot], shared[slot + 1], shared[slot + 2]);
}

const infoOf = (id: number): BodyInfo => parse(host.describeBody(id));

/**
 * A rigid body. Its local frame has X forward, Y left and Z up, and the origin is where the scene places the body. The
 * `apply` methods take impulses, which act once, in this tick. `vel()` and `angVel()` show their effect at once.
 */
export class Body {
  /** @internal */
  declare readonly id: number;

  constructor(id: number) {
    this.id = id;
  }

  /** The position in the world frame, in units. */
  pos(): Vec {
    return readVec(this.id, Slot.Window, Slot.Pos);
  }

  /** The velocity of the centre of mass in the world frame, in units/s. */
  vel(): Vec {
    return readVec(this.id, Slot.MotionWindow, Slot.Vel);
  }

  /** The velocity of the centre of mass in the local frame, in units/s. */
  velL(): Vec {
    return this.toLocalAxis(this.vel());
  }

  /** The orientation in the world frame, in degrees. */
  angles(): Ang {
    return anglesFromAxes(this.forward(), vecAt(Slot.Left), vecAt(Slot.Up));
  }

  /** The orientation in the world frame, as a unit quaternion. */
  quat(): Quat {
    const { x: w, y: x, z: y } = readVec(this.id, Slot.Window, Slot.Quat);
    return new Quat(w, x, y, shared[Slot.Quat + 3]);
  }

  /**
   * The angular velocity about the local Y, Z and X axes, as `ang(pitch, yaw, roll)` in deg/s. These are not the rates
   * of change of `angles()`.
   */
  angVel(): Ang {
    const { x, y, z } = this.angVelVector();
    return new Ang(y, z, x);
  }

  /** The angular velocity about the local X, Y and Z axes, in deg/s, by the right-hand rule. */
  angVelVector(): Vec {
    return readVec(this.id, Slot.MotionWindow, Slot.AngVel);
  }

  /** The mass of this body alone, in kg, even if it is welded. `contraption().mass()` gives the total. */
  mass(): number {
    if (shared[Slot.Window] !== this.id) host.readBody(this.id);
    return shared[Slot.Mass];
  }

  /**
   * The moments of inertia about the local axes through the centre of mass. As in Expression 2, the unit is kg·m²,
   * which is 1550 kg·unit².
   */
  inertia(): Vec {
    return readVec(this.id, Slot.Window, Slot.Inertia);
  }

  /**
   * The centre of mass in the world frame, in units. For a hull, a mesh or a body of several shapes, this differs from
   * `pos()`.
   */
  massCenter(): Vec {
    return readVec(this.id, Slot.Window, Slot.MassCentre);
  }

  /** The local +X axis, as a unit vector in the world frame. */
  forward(): Vec {
    return readVec(this.id, Slot.Window, Slot.Forward);
  }

  /** The local −Y axis, as a unit vector in the world frame. */
  right(): Vec {
    return readVec(this.id, Slot.Window, Slot.Left).neg();
  }

  /** The local +Z axis, as a unit vector in the world frame. */
  up(): Vec {
    return readVec(this.id, Slot.Window, Slot.Up);
  }

  /** Converts a point from the world frame to the local frame, in units. */
  toLocal(point: Vec): Vec;
  /** Converts an orientation from the world frame to the local frame, in degrees. */
  toLocal(angles: Ang): Ang;
  toLocal(value: Vec | Ang): Vec | Ang {
    if (value instanceof Ang) return this.quat().conj().mul(value.toQuat()).toAngle();
    return this.toLocalAxis(value.sub(this.pos()));
  }

  /** Converts a point from the local frame to the world frame, in units. */
  toWorld(point: Vec): Vec;
  /** Converts an orientation from the local frame to the world frame, in degrees. */
  toWorld(angles: Ang): Ang;
  toWorld(value: Vec | Ang): Vec | Ang {
    if (value instanceof Ang) return this.quat().mul(value.toQuat()).toAngle();
    return this.toWorldAxis(value).add(this.pos());
  }

  /** Rotates a direction from the world frame to the local frame. Its length and unit do not change. */
  toLocalAxis(direction: Vec): Vec {
    return new Vec(this.forward().dot(direction), vecAt(Slot.Left).dot(direction), vecAt(Slot.Up).dot(direction));
  }

  /** Rotates a direction from the local frame to the world frame. Its length and unit do not change. */
  toWorldAxis(direction: Vec): Vec {
    const { x, y, z } = direction;
    return this.forward().mul(x).add(vecAt(Slot.Left).mul(y)).add(vecAt(Slot.Up).mul(z));
  }

  /**
   * The angle from local forward to a world point, in degrees. Positive is to the **right**, which is the opposite sign
   * to yaw.
   */
  bearing(point: Vec): number {
    return this.heading(point).yaw;
  }

  /**
   * The angle from the local XY plane to a world point, in degrees. Positive is **up**, which is the opposite sign to
   * pitch.
   */
  elevation(point: Vec): number {
    return this.heading(point).pitch;
  }

  /** The direction of a world point from local forward, as `ang(elevation, bearing, 0)` in degrees. */
  heading(point: Vec): Ang {
    return localHeading(this.toLocal(point));
  }

  /**
   * Applies an impulse at the centre of mass, in the world frame and in kg·unit/s. The velocity changes by `impulse /
   * mass()`. For a constant force F, pass `F / tickRate()` in every tick.
   */
  applyForce(impulse: Vec): void {
    host.applyForce(this.id, impulse.x, impulse.y, impulse.z);
  }

  /**
   * Applies a world-frame impulse, in kg·unit/s, at a **world** point. An impulse that is off the centre of mass also
   * changes the angular velocity.
   */
  applyOffsetForce(impulse: Vec, point: Vec): void {
    host.applyOffsetForce(this.id, impulse.x, impulse.y, impulse.z, point.x, point.y, point.z);
  }

  /**
   * Applies an angular impulse in the **local** frame, in kg·unit²/s. The angular velocity changes by `0.036965 ·
   * impulse / inertia()` deg/s, so the impulse `angVelVector().mul(inertia()).mul(-27.053)` stops the rotation.
   */
  applyTorque(impulse: Vec): void {
    host.applyTorque(this.id, impulse.x, impulse.y, impulse.z);
  }

  /**
   * Like `applyTorque`, but takes `ang(pitch, yaw, roll)`: the components about the local Y, Z and X axes, in
   * kg·unit²/s.
   */
  applyAngForce(impulse: Ang): void {
    host.applyTorque(this.id, impulse.roll, impulse.pitch, impulse.yaw);
  }

  /** Sets the position in the world frame, in units. Bodies that are welded to this one follow when the run ends. */
  setPos(pos: Vec): void {
    host.setPos(this.id, pos.x, pos.y, pos.z);
  }

  /**
   * Sets the orientation in the world frame, in degrees. Bodies that are welded to this one follow when the run ends.
   */
  setAngles(angles: Ang): void {
    host.setAngles(this.id, angles.pitch, angles.yaw, angles.roll);
  }

  /** Sets the velocity in the world frame, in units/s. */
  setVel(vel: Vec): void {
    host.setVel(this.id, vel.x, vel.y, vel.z);
  }

  /** Sets the angular velocity about the local axes, in deg/s. */
  setAngVelVector(spin: Vec): void {
    host.setAngVel(this.id, spin.x, spin.y, spin.z);
  }

  /** Sets the mass in kg, clamped to 0.001–50,000. The inertia scales in proportion. */
  setMass(mass: number): void {
    host.setMass(this.id, mass);
  }

  /** Freezes the body in place, or unfreezes it. */
  setFrozen(frozen: boolean): void {
    host.setFrozen(this.id, Boolean(frozen));
  }

  /** Switches gravity on or off for this body. */
  setGravity(on: boolean): void {
    host.setGravity(this.id, Boolean(on));
  }

  /** Switches the body's drag in air and water on or off. */
  setDrag(on: boolean): void {
    host.setDrag(this.id, Boolean(on));
  }

  /** Switches all of the body's collisions on or off. While they are off, rangers pass through the body too. */
  setCollide(on: boolean): void {
    host.setCollide(this.id, Boolean(on));
  }

  /**
   * Moves a kinematic body at constant speed to a world position, in units. `angles` is an optional target orientation,
   * in degrees. The move lasts `seconds`, or one tick by default.
   */
  moveTo(pos: Vec, options?: { angles?: Ang; seconds?: number }): void {
    host.moveKinematicBody(this.id, optionsToJson({ ...options, pos }));
  }

  /** Subtracts `amount` from the body's health. A body with no health left is removed at the end of the tick. */
  damage(amount: number): void {
    host.damageBody(this.id, amount);
  }

  /** Sets the body on fire for `seconds`. A value of 0 puts the fire out. */
  ignite(seconds: number): void {
    host.igniteBody(this.id, seconds);
  }

  /**
   * Calls `handler` in the tick after the event, before timers and `onTick`. A chip may listen to at most 64 bodies.
   */
  on(event: BodyEvent, handler: () => void): Cancel {
    return watchBody(this.id, event, handler);
  }

  /** Removes the body, with its joints, parts, chips and wires. */
  remove(): void {
    host.removeBody(this.id);
  }

  /** The name that the scene gives the body. */
  name(): string {
    return infoOf(this.id).name;
  }

  /** The name of the body's material. */
  material(): string {
    return infoOf(this.id).material;
  }

  /** The body's owner, or an empty string if the scene gives none. */
  owner(): string {
    return infoOf(this.id).owner;
  }

  /** Whether the body has the same owner as the chip. A chip may push and change only those bodies. */
  isMine(): boolean {
    return infoOf(this.id).mine;
  }

  /** Whether the body is frozen in place. Impulses do not affect a frozen body. */
  isFrozen(): boolean {
    return infoOf(this.id).frozen;
  }

  /** Whether the body is asleep: at rest, and not being simulated. An impulse wakes it. */
  isAsleep(): boolean {
    return infoOf(this.id).asleep;
  }

  /** Whether the body's collisions are on. */
  collides(): boolean {
    return infoOf(this.id).collides;
  }

  /** Whether any part of the body was under water at the start of the last physics step. */
  isInWater(): boolean {
    return infoOf(this.id).wet;
  }

  /** Whether the body is burning. */
  isOnFire(): boolean {
    return infoOf(this.id).burning;
  }

  /** The remaining health, or `Infinity` for an indestructible body. */
  health(): number {
    return infoOf(this.id).health ?? Number.POSITIVE_INFINITY;
  }

  /** False once the body has been removed. Every other method then throws. */
  isValid(): boolean {
    if (shared[Slot.Window] !== this.id) host.tryReadBody(this.id);
    return shared[Slot.Window] === this.id;
  }

  /** The body as text: `body("name")`. */
  toString(): string {
    return this.isValid() ? `body("${this.name()}")` : "a removed body";
  }
}

/** Each body has one object, so that scripts can compare bodies with `===`. */
const bodyCache = new Map<number, Body>();
/** The cache size at which removed bodies are next evicted. */
let sweepAt = 64;
let carrier: Body | null = null;

/** @internal */
export function bodyById(id: number): Body | null {
  if (!(id > 0)) return null;
  let found = bodyCache.get(id);
  if (found) return found;
  if (bodyCache.size >= sweepAt) sweepBodyCache();
  found = new Body(id);
  bodyCache.set(id, found);
  return found;
}

/** @internal */
export function bodiesByIds(ids: readonly number[]): Body[] {
  const bodies: Body[] = [];
  const hadRoom = bodyCache.size < sweepAt;
  const sizeBefore = bodyCache.size;
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    let found = bodyCache.get(id);
    if (!found) {
      found = new Body(id);
      bodyCache.set(id, found);
    }
    bodies[i] = found;
  }
  // The new bodies are known to exist, so a large batch does not cause a sweep of itself.
  if (hadRoom) sweepAt = Math.max(sweepAt, 2 * ids.length);
  else if (bodyCache.size > sizeBefore) sweepBodyCache();
  return bodies;
}

function sweepBodyCache(): void {
  for (const id of parse(host.selectRemoved(stringify([...bodyCache.keys()])))) bodyCache.delete(id);
  sweepAt = 2 * bodyCache.size + 64;
}

/** @internal */
export function setCarrier(id: number): void {
  carrier = bodyById(id);
}

/**
 * The body with the given name or, without a name, the body that carries this chip. Throws if there is no such body.
 */
export function body(name?: string): Body {
  if (name !== undefined) return bodyById(host.findBody(name)) as Body;
  if (carrier) return carrier;
  throw new Error('This chip is on no body. Give it an "on" in the scene, or pass a body\'s name');
}
