import type { Linkage } from "../dynamics/linkage";
import { GyroscopicTerm } from "../jolt/gyroscopic";
import type { JoltBody } from "../jolt/jolt-body";
import type { JoltWorld } from "../jolt/jolt-world";
import type { LeafShape } from "../jolt/shape-cache";
import type { Pose } from "../math/pose";
import { type Quat, rotateInto, unrotateInto } from "../math/quat";
import { applyRotated, transformInPlace } from "../math/tensor";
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
} from "../math/vec3";
import type { Body, Motion } from "./body";
import { addImpulses, ForceAccumulator, type Impulse, ZERO_IMPULSE } from "./force-accumulator";
import { leavesOf, MassProperties, type VelocityLimits } from "./mass-properties";
import { gravityOn } from "./traits";

export { addImpulses, type Impulse, ZERO_IMPULSE };

const SPIN = scratch();

/** What an assembly carries from tick to tick, besides Jolt's state. A snapshot holds it. */
export interface StepHistory {
  /** The length of its last step in seconds, or 0 if it took the world's own steps. */
  readonly lastInterval: number;
  /** The part of a slow turn that it has yet to make, as a rotation vector. */
  readonly residualRotation: Vec3;
  /** For how many ticks in a row it has gained speed, while slow enough to sleep. */
  readonly gainingTicks: number;
  /** Its velocity and spin in the last of those slow ticks. */
  readonly slowMotion: Pick<Motion, "vel" | "angVel"> | undefined;
}

const FIRST_STATE: StepHistory = { lastInterval: 0, residualRotation: ZERO, gainingTicks: 0, slowMotion: undefined };

/** Bodies that move as one rigid piece. Its origin is their common mass centre. */
export class Assembly extends MassProperties {
  readonly joltBody: JoltBody;
  /** The shapes that only sense, which the solver does not have. */
  readonly sensors: readonly LeafShape[];
  readonly accumulator: ForceAccumulator;
  /** Undefined if its spin never precesses. */
  readonly gyroscopic: GyroscopicTerm | undefined;
  /** Whether it can move, and has a link or a spring that takes substeps. The linkage is found when it is first needed. */
  isConstrained = false;
  linkage: Linkage | undefined;
  /** The solver's steps in a tick that its joints need. */
  substeps = 1;
  /** Replaced by `carry`, and never changed. */
  history = FIRST_STATE;
  readonly #space: JoltWorld;
  /** Whether it was awake as the last step began. */
  #wasAwake = false;
  #iterations = 0;

  /** Each member's `offset` must already place it in the new frame, which stands at `pose`. */
  constructor(space: JoltWorld, worldLimits: VelocityLimits, members: readonly Body[], pose: Pose, rigidId?: number) {
    super(members, worldLimits);
    this.#space = space;
    this.accumulator = new ForceAccumulator(space);
    for (const body of members) body.assembly = this;
    const all = members.filter((body) => body.isCollidable).flatMap(leavesOf);
    this.sensors = all.filter(({ collider: piece }) => piece.sensor);
    const leaves = all.filter(({ collider: piece }) => !piece.sensor);
    const { mass, inertia, canRotate: turns, limits } = this;
    const motion = this.isStatic ? "pinned" : this.hasInfiniteMass ? "kinematic" : "free";
    this.joltBody = space.add({ leaves, motion, pose, mass, inertia, canRotate: turns, ...limits }, rigidId);
    this.gyroscopic = this.principalAxes && new GyroscopicTerm(this.joltBody, this.principalAxes, limits.spinLimit);
  }

  /** The solver's iterations for any island that it is in; 0 for the world's. */
  get iterations(): number {
    return this.#iterations;
  }

  set iterations(count: number) {
    this.#iterations = count;
    this.joltBody.setIterations(count);
  }

  /** What has been pushed since the last step. */
  get pendingImpulse(): Impulse {
    return this.accumulator.pending;
  }

  /** What was pushed in the last step, to be drawn. */
  get lastImpulse(): Impulse {
    return this.accumulator.lastPush;
  }

  /** Awake; and within a step, awake as it began. */
  get awakeThisTick(): boolean {
    return this.#space.stepping ? this.#wasAwake : this.joltBody.awake;
  }

  /** It sleeps as it did a step ago, and nothing has acted on it since. */
  get isIdle(): boolean {
    return this.accumulator.blank && !this.joltBody.awake;
  }

  /** Goes on from the assembly that its first member was in. */
  inheritFrom({ iterations, accumulator: tally, history: carried }: Assembly): void {
    if (carried.lastInterval) this.updateHistory({ lastInterval: carried.lastInterval });
    this.iterations = iterations;
    this.accumulator.remember({ pos: ZERO, vel: tally.velBefore, angVel: tally.angVelBefore });
  }

  updateHistory(change: Partial<StepHistory>): void {
    const { lastInterval, residualRotation: missedTurn, gainingTicks, slowMotion } = this.history;
    this.history = { lastInterval, residualRotation: missedTurn, gainingTicks, slowMotion, ...change };
  }

  get pose(): Pose {
    return { pos: this.joltBody.pos, rot: this.joltBody.rot };
  }

  velocityAt(point: Vec3): Vec3 {
    return this.joltBody.velocityAt(point);
  }

  /** The velocity that a point had as the last step began. */
  velocityBeforeAt(point: Vec3): Vec3 {
    return add(this.accumulator.velBefore, cross(this.accumulator.angVelBefore, sub(point, this.joltBody.pos)));
  }

  setVelocity(vel: Vec3, spin: Vec3): void {
    this.joltBody.vel = clampLength(vel, this.limits.speedLimit);
    this.joltBody.angVel = clampLength(spin, this.limits.spinLimit);
  }

  /** Gives a member this velocity or spin, in place of what it has and of what was pushed. */
  overrideVelocity(body: Body, motion: Partial<Motion>): void {
    const { pos, vel, angVel: spin } = { ...this.motionAfter(body, this.pendingImpulse), ...motion };
    this.accumulator.dropPushes();
    this.setVelocity(sub(vel, cross(spin, sub(pos, this.joltBody.pos))), spin);
    this.joltBody.wake();
  }

  /** The change of spin that an angular impulse makes, both in world axes. */
  angVelChangeFrom(angular: Vec3): Vec3 {
    const { x, y, z } = this.#peekSpinFrom(this.joltBody.peekRotation(), angular);
    return vec3(x, y, z);
  }

  /** The angular impulse that changes the spin by this much, both in world axes. */
  angularImpulseFor(spin: Vec3): Impulse {
    return this.clampedAngularImpulse(applyRotated(this.inertia, this.joltBody.rot, spin));
  }

  /** The speed that a unit impulse along `direction` gives the `point` where it acts, in 1/kg. */
  inverseMassAt(point: Vec3, direction: Vec3): number {
    if (this.hasInfiniteMass) return 0;
    const lever = this.joltBody.peekMoment(point, direction);
    return 1 / this.mass + dot(lever, this.#peekSpinFrom(this.joltBody.peekRotation(), lever));
  }

  /** The push of any finite impulse, at a world point or the mass centre, cut down to what the limits allow. */
  clampedImpulse(linear: Vec3, point?: Vec3): Impulse {
    const allowed = clampLength(linear, this.mass * this.limits.speedLimit);
    if (!point) return { linear: allowed, angular: ZERO };
    return {
      linear: allowed,
      angular: this.clampedAngularImpulse(cross(sub(point, this.joltBody.pos), allowed)).angular,
    };
  }

  /** The push of an angular impulse, cut down until it alone cannot exceed the spin limit. */
  clampedAngularImpulse(angular: Vec3): Impulse {
    const excess = length(this.#peekSpinFrom(this.joltBody.peekRotation(), angular)) / this.limits.spinLimit;
    return { linear: ZERO, angular: excess > 1 ? scale(angular, 1 / excess) : angular };
  }

  /** Queues a push for the coming step. Unlike a force, it wakes the assembly and keeps it awake. */
  addImpulse(push: Impulse): void {
    if (!this.hasInfiniteMass) this.accumulator.push(push);
  }

  /** For use between the solver's steps, when the tick's pushes have been handed over. */
  applyImpulseNow(impulse: Vec3, point: Vec3): void {
    const { joltBody: rigid } = this;
    if (this.hasInfiniteMass || !rigid.awake) return;
    this.setVelocity(
      addScaled(rigid.vel, impulse, 1 / this.mass),
      add(rigid.angVel, this.angVelChangeFrom(rigid.peekMoment(point, impulse))),
    );
  }

  /** The most spin that a unit angular impulse across this local direction gives, in 1/(kg·unit²). */
  maxInverseInertiaAcross(direction: Vec3): number {
    if (!this.canRotate || isZero(direction)) return 0;
    const first = perpendicular(normalize(direction));
    const second = cross(normalize(direction), first);
    const entry = (p: Vec3, q: Vec3): number => dot(p, transformInPlace({ ...q }, this.inverseInertia));
    const [p, q, product] = [entry(first, first), entry(second, second), entry(first, second)];
    // The larger eigenvalue of the inverse inertia in that plane.
    return (p + q) / 2 + Math.sqrt(((p - q) * (p - q)) / 4 + product * product);
  }

  /** A force for the coming step, at a world point or the mass centre. A sleeping assembly ignores it. */
  addForce(force: Vec3, point?: Vec3): void {
    this.accumulator.addForce(force);
    if (point) this.accumulator.addTorque(this.joltBody.peekMoment(point, force));
  }

  /** The velocity that the pushes and forces so far would give it by the end of the step. Gravity is left out. */
  predictVelocity(tickInterval: number): Vec3 {
    return addScaled(this.joltBody.vel, this.accumulator.peekImpulse(tickInterval), 1 / this.mass);
  }

  /** How `body`, a member, would move if `push` took effect now. */
  motionAfter(body: Body, push: Impulse): Motion {
    if (this.hasInfiniteMass) return body.motion();
    const { pos, rot } = body.pose;
    const vel = clampLength(addScaled(this.joltBody.vel, push.linear, 1 / this.mass), this.limits.speedLimit);
    const spin = clampLength(add(this.joltBody.angVel, this.angVelChangeFrom(push.angular)), this.limits.spinLimit);
    return { pos, rot, vel: add(vel, cross(spin, sub(pos, this.joltBody.pos))), angVel: spin };
  }

  /**
   * Hands the tick's pushes and forces to the solver. Linear ones go as one force, summed in double
   * precision, so a hover drifts by nothing. Angular ones go as a change of spin before the step:
   * the step then turns the body by the new spin, so one push can cancel a tumble.
   */
  submitForces(now: Motion, gravity: number, tickRate: number): void {
    const { accumulator: tally, joltBody: rigid } = this;
    this.#wasAwake = true;
    tally.remember(now);
    if (this.hasInfiniteMass) {
      tally.restart();
      return;
    }
    if (this.withOwnGravity)
      for (const { settings, pos } of this.withOwnGravity)
        this.addForce(vec3(0, 0, (gravity - gravityOn(settings, gravity)) * settings.mass), pos);
    const twist = tally.peekTwist(1 / tickRate);
    if (!isZero(twist)) {
      const spin = addScaledInto(SPIN, now.angVel, this.#peekSpinFrom(now.rot, twist), 1);
      rigid.angVel = clampLength(spin, this.limits.spinLimit);
    }
    const force = tally.peekForce(tickRate);
    force.z -= gravity * this.mass;
    rigid.setForce(force);
    tally.restart();
  }

  /** In place of `flush`, for one that sleeps. */
  skipStep(): void {
    this.#wasAwake = false;
    this.accumulator.erase();
  }

  #peekSpinFrom(rot: Quat, angular: Vec3): Vec3 {
    if (!this.canRotate) return ZERO;
    unrotateInto(SPIN, rot, angular);
    return rotateInto(SPIN, rot, transformInPlace(SPIN, this.inverseInertia));
  }
}
