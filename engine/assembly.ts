import type { Body, Motion } from "./body";
import { Gyroscopic } from "./dynamics/gyroscopic";
import type { Linkage } from "./dynamics/linkage";
import type { Rigid } from "./jolt/rigid";
import type { Leaf } from "./jolt/shapes";
import type { Space } from "./jolt/space";
import { type Limits, leavesOf, Makeup } from "./makeup";
import type { Pose } from "./math/pose";
import { type Quat, rotateInto, unrotateInto } from "./math/quat";
import { applyTurned, transformInPlace } from "./math/tensor";
import {
  add,
  addScaled,
  addScaledInto,
  clampLength,
  cross,
  dot,
  isZero,
  length,
  normalize,
  perpendicular,
  scale,
  scratch,
  sub,
  type Vec3,
  vec3,
  ZERO,
} from "./math/vec3";
import { addPushes, NO_PUSH, type Push, Tally } from "./tally";
import { gravityOn } from "./traits";

export { addPushes, NO_PUSH, type Push };

const SPIN = scratch();

/** What an assembly carries from tick to tick, besides Jolt's state. A snapshot holds it. */
export interface CarriedState {
  /** The length of its last step in seconds, or 0 if it took the world's own steps. */
  readonly lastInterval: number;
  /** The part of a slow turn that it has yet to make, as a rotation vector. */
  readonly missedTurn: Vec3;
  /** For how many ticks in a row it has gained speed, while slow enough to sleep. */
  readonly gainingTicks: number;
  /** Its velocity and spin in the last of those slow ticks. */
  readonly slowMotion: Pick<Motion, "vel" | "spin"> | undefined;
}

const FIRST_STATE: CarriedState = { lastInterval: 0, missedTurn: ZERO, gainingTicks: 0, slowMotion: undefined };

/** Bodies that move as one rigid piece. Its origin is their common mass centre. */
export class Assembly extends Makeup {
  readonly rigid: Rigid;
  /** The shapes that only sense, which the solver does not have. */
  readonly sensors: readonly Leaf[];
  readonly tally: Tally;
  /** Undefined if its spin never precesses. */
  readonly gyroscopic: Gyroscopic | undefined;
  /** Whether it can move, and has a link or a spring that takes substeps. The linkage is found when it is first needed. */
  isLinked = false;
  linkage: Linkage | undefined;
  /** The solver's steps in a tick that its joints need. */
  substeps = 1;
  /** Replaced by `carry`, and never changed. */
  carried = FIRST_STATE;
  readonly #space: Space;
  /** Whether it was awake as the last step began. */
  #wasAwake = false;
  #iterations = 0;

  /** Each member's `offset` must already place it in the new frame, which stands at `pose`. */
  constructor(space: Space, worldLimits: Limits, members: readonly Body[], pose: Pose, rigidId?: number) {
    super(members, worldLimits);
    this.#space = space;
    this.tally = new Tally(space);
    for (const body of members) body.assembly = this;
    const all = members.filter((body) => body.tangible).flatMap(leavesOf);
    this.sensors = all.filter(({ piece }) => piece.sensor);
    const leaves = all.filter(({ piece }) => !piece.sensor);
    const { mass, inertia, turns, limits } = this;
    const motion = this.pinned ? "pinned" : this.fixed ? "kinematic" : "free";
    this.rigid = space.add({ leaves, motion, pose, mass, inertia, turns, ...limits }, rigidId);
    this.gyroscopic = this.principalAxes && new Gyroscopic(this.rigid, this.principalAxes, limits.spinLimit);
  }

  /** The solver's iterations for any island that it is in; 0 for the world's. */
  get iterations(): number {
    return this.#iterations;
  }

  set iterations(count: number) {
    this.#iterations = count;
    this.rigid.setIterations(count);
  }

  /** What has been pushed since the last step. */
  get pending(): Push {
    return this.tally.pending;
  }

  /** What was pushed in the last step, to be drawn. */
  get lastPush(): Push {
    return this.tally.lastPush;
  }

  /** Awake; and within a step, awake as it began. */
  get astir(): boolean {
    return this.#space.stepping ? this.#wasAwake : this.rigid.awake;
  }

  /** It sleeps as it did a step ago, and nothing has acted on it since. */
  get undisturbed(): boolean {
    return this.tally.blank && !this.rigid.awake;
  }

  /** Goes on from the assembly that its first member was in. */
  succeed({ iterations, tally, carried }: Assembly): void {
    if (carried.lastInterval) this.carry({ lastInterval: carried.lastInterval });
    this.iterations = iterations;
    this.tally.remember({ pos: ZERO, vel: tally.velBefore, spin: tally.spinBefore });
  }

  carry(change: Partial<CarriedState>): void {
    const { lastInterval, missedTurn, gainingTicks, slowMotion } = this.carried;
    this.carried = { lastInterval, missedTurn, gainingTicks, slowMotion, ...change };
  }

  get pose(): Pose {
    return { pos: this.rigid.pos, rot: this.rigid.rot };
  }

  velocityAt(point: Vec3): Vec3 {
    return this.rigid.velocityAt(point);
  }

  /** The velocity that a point had as the last step began. */
  velocityBeforeAt(point: Vec3): Vec3 {
    return add(this.tally.velBefore, cross(this.tally.spinBefore, sub(point, this.rigid.pos)));
  }

  setVelocity(vel: Vec3, spin: Vec3): void {
    this.rigid.vel = clampLength(vel, this.limits.speedLimit);
    this.rigid.spin = clampLength(spin, this.limits.spinLimit);
  }

  /** Gives a member this velocity or spin, in place of what it has and of what was pushed. */
  redirect(body: Body, motion: Partial<Motion>): void {
    const { pos, vel, spin } = { ...this.motionAfter(body, this.pending), ...motion };
    this.tally.dropPushes();
    this.setVelocity(sub(vel, cross(spin, sub(pos, this.rigid.pos))), spin);
    this.rigid.wake();
  }

  /** The change of spin that an angular impulse makes, both in world axes. */
  spinFrom(angular: Vec3): Vec3 {
    const { x, y, z } = this.#peekSpinFrom(this.rigid.peekRotation(), angular);
    return vec3(x, y, z);
  }

  /** The angular impulse that changes the spin by this much, both in world axes. */
  twistFor(spin: Vec3): Push {
    return this.twist(applyTurned(this.inertia, this.rigid.rot, spin));
  }

  /** The speed that a unit impulse along `direction` gives the `point` where it acts, in 1/kg. */
  mobility(point: Vec3, direction: Vec3): number {
    if (this.fixed) return 0;
    const lever = this.rigid.peekMoment(point, direction);
    return 1 / this.mass + dot(lever, this.#peekSpinFrom(this.rigid.peekRotation(), lever));
  }

  /** The push of any finite impulse, at a world point or the mass centre, cut down to what the limits allow. */
  impulse(linear: Vec3, point?: Vec3): Push {
    const allowed = clampLength(linear, this.mass * this.limits.speedLimit);
    if (!point) return { linear: allowed, angular: ZERO };
    return { linear: allowed, angular: this.twist(cross(sub(point, this.rigid.pos), allowed)).angular };
  }

  /** The push of an angular impulse, cut down until it alone cannot exceed the spin limit. */
  twist(angular: Vec3): Push {
    const excess = length(this.#peekSpinFrom(this.rigid.peekRotation(), angular)) / this.limits.spinLimit;
    return { linear: ZERO, angular: excess > 1 ? scale(angular, 1 / excess) : angular };
  }

  /** Queues a push for the coming step. Unlike a force, it wakes the assembly and keeps it awake. */
  push(push: Push): void {
    if (!this.fixed) this.tally.push(push);
  }

  /** For use between the solver's steps, when the tick's pushes have been handed over. */
  applyImpulseNow(impulse: Vec3, point: Vec3): void {
    const { rigid } = this;
    if (this.fixed || !rigid.awake) return;
    this.setVelocity(
      addScaled(rigid.vel, impulse, 1 / this.mass),
      add(rigid.spin, this.spinFrom(rigid.peekMoment(point, impulse))),
    );
  }

  /** The most spin that a unit angular impulse across this local direction gives, in 1/(kg·unit²). */
  turnabilityAcross(direction: Vec3): number {
    if (!this.turns || isZero(direction)) return 0;
    const first = perpendicular(normalize(direction));
    const second = cross(normalize(direction), first);
    const entry = (p: Vec3, q: Vec3): number => dot(p, transformInPlace({ ...q }, this.inverseInertia));
    const [p, q, product] = [entry(first, first), entry(second, second), entry(first, second)];
    // The larger eigenvalue of the inverse inertia in that plane.
    return (p + q) / 2 + Math.sqrt(((p - q) * (p - q)) / 4 + product * product);
  }

  /** A force for the coming step, at a world point or the mass centre. A sleeping assembly ignores it. */
  addForce(force: Vec3, point?: Vec3): void {
    this.tally.addForce(force);
    if (point) this.tally.addTorque(this.rigid.peekMoment(point, force));
  }

  /** The velocity that the pushes and forces so far would give it by the end of the step. Gravity is left out. */
  comingVelocity(tickInterval: number): Vec3 {
    return addScaled(this.rigid.vel, this.tally.peekImpulse(tickInterval), 1 / this.mass);
  }

  /** How `body`, a member, would move if `push` took effect now. */
  motionAfter(body: Body, push: Push): Motion {
    if (this.fixed) return body.motion();
    const { pos, rot } = body.pose;
    const vel = clampLength(addScaled(this.rigid.vel, push.linear, 1 / this.mass), this.limits.speedLimit);
    const spin = clampLength(add(this.rigid.spin, this.spinFrom(push.angular)), this.limits.spinLimit);
    return { pos, rot, vel: add(vel, cross(spin, sub(pos, this.rigid.pos))), spin };
  }

  /**
   * Hands the tick's pushes and forces to the solver. Linear ones go as one force, summed in double
   * precision, so a hover drifts by nothing. Angular ones go as a change of spin before the step:
   * the step then turns the body by the new spin, so one push can cancel a tumble.
   */
  flush(now: Motion, gravity: number, tickRate: number): void {
    const { tally, rigid } = this;
    this.#wasAwake = true;
    tally.remember(now);
    if (this.fixed) {
      tally.restart();
      return;
    }
    if (this.withOwnGravity)
      for (const { settings, pos } of this.withOwnGravity)
        this.addForce(vec3(0, 0, (gravity - gravityOn(settings, gravity)) * settings.mass), pos);
    const twist = tally.peekTwist(1 / tickRate);
    if (!isZero(twist)) {
      const spin = addScaledInto(SPIN, now.spin, this.#peekSpinFrom(now.rot, twist), 1);
      rigid.spin = clampLength(spin, this.limits.spinLimit);
    }
    const force = tally.peekForce(tickRate);
    force.z -= gravity * this.mass;
    rigid.setForce(force);
    tally.restart();
  }

  /** In place of `flush`, for one that sleeps. */
  rest(): void {
    this.#wasAwake = false;
    this.tally.erase();
  }

  #peekSpinFrom(rot: Quat, angular: Vec3): Vec3 {
    if (!this.turns) return ZERO;
    unrotateInto(SPIN, rot, angular);
    return rotateInto(SPIN, rot, transformInPlace(SPIN, this.inverseInertia));
  }
}
