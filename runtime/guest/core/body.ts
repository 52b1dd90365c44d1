import { type BodyInfo, Slot } from "../../protocol/index";
import { localHeading } from "../math/aim";
import { Ang } from "../math/ang";
import { anglesFromAxes, Quat } from "../math/quat";
import { Vec } from "../math/vec";
import { host, parse, shared } from "./bridge";
import { asJson } from "./building";
import { type BodyEvent, watchBody } from "./events";
import type { Cancel } from "./handlers";

/** @internal */
export const vecAt = (slot: number): Vec => new Vec(shared[slot], shared[slot + 1], shared[slot + 2]);

/** A vector from the body window, which is first moved to this body if `window` shows another. */
function read(id: number, window: Slot, slot: Slot): Vec {
  if (shared[window] !== id) host.readBody(id);
  return new Vec(shared[slot], shared[slot + 1], shared[slot + 2]);
}

const infoOf = (id: number): BodyInfo => parse(host.describeBody(id));

/**
 * A rigid body. Its local frame has X forward, Y left and Z up, and its origin where the scene puts it.
 * Pushes are impulses: they act once, in this tick. They show at once in `vel()` and `angVel()`.
 */
export class Body {
  /** @internal */
  declare readonly id: number;

  constructor(id: number) {
    this.id = id;
  }

  /** Position in the world, in units. */
  pos(): Vec {
    return read(this.id, Slot.Window, Slot.Pos);
  }

  /** Velocity of the mass centre in the world frame, in units/s. */
  vel(): Vec {
    return read(this.id, Slot.MotionWindow, Slot.Vel);
  }

  /** Velocity of the mass centre in the local frame, in units/s. */
  velL(): Vec {
    return this.toLocalAxis(this.vel());
  }

  /** Orientation in the world, in degrees. */
  angles(): Ang {
    return anglesFromAxes(this.forward(), vecAt(Slot.Left), vecAt(Slot.Up));
  }

  /** Orientation in the world, as a unit quaternion. */
  quat(): Quat {
    const { x: w, y: x, z: y } = read(this.id, Slot.Window, Slot.Quat);
    return new Quat(w, x, y, shared[Slot.Quat + 3]);
  }

  /** Spin about the local Y, Z and X axes, as `ang(pitch, yaw, roll)` in deg/s. These are not the rates of `angles()`. */
  angVel(): Ang {
    const { x, y, z } = this.angVelVector();
    return new Ang(y, z, x);
  }

  /** Spin about the local X, Y and Z axes, in deg/s, right-handed. */
  angVelVector(): Vec {
    return read(this.id, Slot.MotionWindow, Slot.AngVel);
  }

  /** Mass in kg: this body's own, even if it is welded. `contraption()` has the totals. */
  mass(): number {
    if (shared[Slot.Window] !== this.id) host.readBody(this.id);
    return shared[Slot.Mass];
  }

  /**
   * Moments of inertia about the local axes through the mass centre, in kg·m². That is 1550 times
   * smaller than in kg·unit², as in Expression 2.
   */
  inertia(): Vec {
    return read(this.id, Slot.Window, Slot.Inertia);
  }

  /** The mass centre in the world, in units. It differs from `pos()` for a body of several shapes, a hull or a mesh. */
  massCenter(): Vec {
    return read(this.id, Slot.Window, Slot.MassCentre);
  }

  /** Local +X, as a unit vector in the world. */
  forward(): Vec {
    return read(this.id, Slot.Window, Slot.Forward);
  }

  /** Local −Y, as a unit vector in the world. */
  right(): Vec {
    return read(this.id, Slot.Window, Slot.Left).neg();
  }

  /** Local +Z, as a unit vector in the world. */
  up(): Vec {
    return read(this.id, Slot.Window, Slot.Up);
  }

  /** A world point in the local frame, in units. */
  toLocal(point: Vec): Vec;
  /** A world orientation in the local frame, in degrees. */
  toLocal(angles: Ang): Ang;
  toLocal(value: Vec | Ang): Vec | Ang {
    if (value instanceof Ang) return this.quat().conj().mul(value.toQuat()).toAngle();
    return this.toLocalAxis(value.sub(this.pos()));
  }

  /** A local point in the world, in units. */
  toWorld(point: Vec): Vec;
  /** A local orientation in the world, in degrees. */
  toWorld(angles: Ang): Ang;
  toWorld(value: Vec | Ang): Vec | Ang {
    if (value instanceof Ang) return this.quat().mul(value.toQuat()).toAngle();
    return this.toWorldAxis(value).add(this.pos());
  }

  /** A world direction in the local frame. Its length and unit are kept. */
  toLocalAxis(direction: Vec): Vec {
    return new Vec(this.forward().dot(direction), vecAt(Slot.Left).dot(direction), vecAt(Slot.Up).dot(direction));
  }

  /** A local direction in the world. Its length and unit are kept. */
  toWorldAxis(direction: Vec): Vec {
    const { x, y, z } = direction;
    return this.forward().mul(x).add(vecAt(Slot.Left).mul(y)).add(vecAt(Slot.Up).mul(z));
  }

  /** Degrees from local forward to a world point, positive to the **right**: the opposite sign to yaw. */
  bearing(point: Vec): number {
    return this.heading(point).yaw;
  }

  /** Degrees from the local level to a world point, positive **up**: the opposite sign to pitch. */
  elevation(point: Vec): number {
    return this.heading(point).pitch;
  }

  /** `ang(elevation, bearing, 0)` of a world point, in degrees from local forward. */
  heading(point: Vec): Ang {
    return localHeading(this.toLocal(point));
  }

  /**
   * Pushes the mass centre with a world impulse, in kg·unit/s: the velocity changes by `impulse / mass()`.
   * For a steady force F, pass `F / tickRate()` every tick.
   */
  applyForce(impulse: Vec): void {
    host.applyForce(this.id, impulse.x, impulse.y, impulse.z);
  }

  /** Pushes with a world impulse, in kg·unit/s, at a **world** point. Off the mass centre, it also spins the body. */
  applyOffsetForce(impulse: Vec, point: Vec): void {
    host.applyOffsetForce(this.id, impulse.x, impulse.y, impulse.z, point.x, point.y, point.z);
  }

  /**
   * Twists with a **local** angular impulse, in kg·unit²/s: the spin changes by `0.036965 · impulse / inertia()`
   * deg/s. So `angVelVector().mul(inertia()).mul(-27.053)` stops a spin.
   */
  applyTorque(impulse: Vec): void {
    host.applyTorque(this.id, impulse.x, impulse.y, impulse.z);
  }

  /** `applyTorque` with its local components as `ang(pitch, yaw, roll)`: about Y, Z and X, in kg·unit²/s. */
  applyAngForce(impulse: Ang): void {
    host.applyTorque(this.id, impulse.roll, impulse.pitch, impulse.yaw);
  }

  /** Moves it to a world position, in units. What is welded to it follows when the run ends. */
  setPos(pos: Vec): void {
    host.setPos(this.id, pos.x, pos.y, pos.z);
  }

  /** Turns it to a world orientation, in degrees. What is welded to it follows when the run ends. */
  setAngles(angles: Ang): void {
    host.setAngles(this.id, angles.pitch, angles.yaw, angles.roll);
  }

  /** Sets its world velocity, in units/s. */
  setVel(vel: Vec): void {
    host.setVel(this.id, vel.x, vel.y, vel.z);
  }

  /** Sets its spin about its local axes, in deg/s. */
  setAngVelVector(spin: Vec): void {
    host.setAngVel(this.id, spin.x, spin.y, spin.z);
  }

  /** Sets its mass in kg, clamped to 0.001–50,000. Its inertia scales with it. */
  setMass(mass: number): void {
    host.setMass(this.id, mass);
  }

  /** Fixes it in place, or lets it go. */
  setFrozen(frozen: boolean): void {
    host.setFrozen(this.id, Boolean(frozen));
  }

  /** Switches the world's gravity on or off for it. */
  setGravity(on: boolean): void {
    host.setGravity(this.id, Boolean(on));
  }

  /** Switches its drag in air and water on or off. */
  setDrag(on: boolean): void {
    host.setDrag(this.id, Boolean(on));
  }

  /** Switches all its collisions on or off. Rangers pass through a body that has none. */
  setCollide(on: boolean): void {
    host.setCollide(this.id, Boolean(on));
  }

  /** Takes a kinematic body to a world position in units, and perhaps to angles in degrees, at a steady speed. Without `seconds`, it takes one tick. */
  moveTo(pos: Vec, options?: { angles?: Ang; seconds?: number }): void {
    host.moveKinematicBody(this.id, asJson({ ...options, pos }));
  }

  /** Takes this much of its health. With none left, it is removed as the tick ends. */
  damage(amount: number): void {
    host.damageBody(this.id, amount);
  }

  /** Sets it on fire for so many seconds. 0 puts it out. */
  ignite(seconds: number): void {
    host.igniteBody(this.id, seconds);
  }

  /** Calls `handler` in the tick after the event, before timers and `onTick`. A chip may listen to 64 bodies. */
  on(event: BodyEvent, handler: () => void): Cancel {
    return watchBody(this.id, event, handler);
  }

  /** Removes it, with its joints, parts, chips and wires. */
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

  /** Whose the body is; empty if the scene does not say. */
  owner(): string {
    return infoOf(this.id).owner;
  }

  /** Whether the body has the chip's owner. A chip may push and change only such bodies. */
  isMine(): boolean {
    return infoOf(this.id).mine;
  }

  /** Whether the body is fixed in place. Pushes do nothing to it. */
  isFrozen(): boolean {
    return infoOf(this.id).frozen;
  }

  /** Whether it is at rest and not being simulated. A push wakes it. */
  isAsleep(): boolean {
    return infoOf(this.id).asleep;
  }

  /** Whether it collides now. */
  collides(): boolean {
    return infoOf(this.id).collides;
  }

  /** Whether any of it was under water as the last step began. */
  isInWater(): boolean {
    return infoOf(this.id).wet;
  }

  /** Whether it is burning. */
  isOnFire(): boolean {
    return infoOf(this.id).burning;
  }

  /** The damage that it can still take. It is `Infinity` for a body that nothing destroys. */
  health(): number {
    return infoOf(this.id).health ?? Number.POSITIVE_INFINITY;
  }

  /** False once the body has been removed, after which every other method throws. */
  isValid(): boolean {
    if (shared[Slot.Window] !== this.id) host.tryReadBody(this.id);
    return shared[Slot.Window] === this.id;
  }

  /** `body("name")`. */
  toString(): string {
    return this.isValid() ? `body("${this.name()}")` : "a removed body";
  }
}

/** One object a body, so that `===` works. */
const known = new Map<number, Body>();
let sweepAt = 64;
let carrier: Body | null = null;

/** @internal */
export function bodyById(id: number): Body | null {
  if (!(id > 0)) return null;
  let found = known.get(id);
  if (found) return found;
  if (known.size >= sweepAt) {
    for (const [key, old] of known) if (!old.isValid()) known.delete(key);
    sweepAt = 2 * known.size + 64;
  }
  found = new Body(id);
  known.set(id, found);
  return found;
}

/** @internal */
export function setCarrier(id: number): void {
  carrier = bodyById(id);
}

/** The body that carries this chip, or the one with a given name. It throws if there is none. */
export function body(name?: string): Body {
  if (name !== undefined) return bodyById(host.findBody(name)) as Body;
  if (carrier) return carrier;
  throw new Error('This chip is on no body. Give it an "on" in the scene, or pass a body\'s name');
}
