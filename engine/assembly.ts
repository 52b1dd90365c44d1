import type { Body, Motion } from "./body";
import type { Rigid } from "./jolt/rigid";
import type { Leaf } from "./jolt/shapes";
import type { Space } from "./jolt/space";
import { type Limits, leavesOf, Makeup } from "./makeup";
import { addPacked, pack, unpack } from "./math/packed";
import type { Pose } from "./math/pose";
import type { Quat } from "./math/quat";
import { applyTurned, applyTurnedInto } from "./math/tensor";
import {
  add,
  addScaled,
  addScaledInto,
  clampLength,
  cross,
  dot,
  isZero,
  length,
  type Scratch,
  scale,
  scratch,
  sub,
  type Vec3,
  vec3,
  ZERO,
} from "./math/vec3";
import { gravityOn } from "./traits";

/** A sum of pushes, in world axes. */
export interface Push {
  /** kg·unit/s */
  readonly linear: Vec3;
  /** kg·unit²/s, about the assembly's mass centre. */
  readonly angular: Vec3;
}

export const NO_PUSH: Push = { linear: ZERO, angular: ZERO };

export const addPushes = (a: Push, b: Push): Push => ({
  linear: add(a.linear, b.linear),
  angular: add(a.angular, b.angular),
});

// Where an assembly keeps its vectors. First come the sums for the coming step, and then what the last one began with.
const LINEAR = 0;
const ANGULAR = 3;
const FORCE = 6;
const TORQUE = 9;
const LAST_LINEAR = 12;
const LAST_ANGULAR = 15;
const VEL_BEFORE = 18;
const SPIN_BEFORE = 21;
const POS_BEFORE = 24;
const NUMBERS = 27;

const SUM = scratch();
const SPIN = scratch();

/** Bodies that move as one rigid piece. Its origin is their common mass centre. */
export class Assembly extends Makeup {
  readonly rigid: Rigid;
  /** The shapes that only sense, which the solver does not have. */
  readonly sensors: readonly Leaf[];
  readonly #space: Space;
  readonly #vectors = new Float64Array(NUMBERS);
  /** Whether it was awake as the last step began. */
  #wasAwake = false;
  /** Its vectors are all zero. */
  #blank = false;
  #iterations = 0;

  /** Each member's `offset` must already place it in the new frame, which stands at `pose`. */
  constructor(space: Space, worldLimits: Limits, members: readonly Body[], pose: Pose, rigidId?: number) {
    super(members, worldLimits);
    this.#space = space;
    for (const body of members) body.assembly = this;
    const all = members.filter((body) => body.tangible).flatMap(leavesOf);
    this.sensors = all.filter(({ piece }) => piece.sensor);
    const leaves = all.filter(({ piece }) => !piece.sensor);
    const { mass, inertia, turns, limits } = this;
    const motion = this.pinned ? "pinned" : this.fixed ? "kinematic" : "free";
    this.rigid = space.add({ leaves, motion, pose, mass, inertia, turns, ...limits }, rigidId);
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
    return { linear: unpack(this.#vectors, LINEAR), angular: unpack(this.#vectors, ANGULAR) };
  }

  set pending({ linear, angular }: Push) {
    pack(this.#vectors, LINEAR, linear);
    pack(this.#vectors, ANGULAR, angular);
    this.#blank = false;
  }

  get pushed(): boolean {
    for (let i = LINEAR; i < FORCE; i++) if (this.#vectors[i] !== 0) return true;
    return false;
  }

  /** What was pushed in the last step, to be drawn. */
  get lastPush(): Push {
    return { linear: unpack(this.#vectors, LAST_LINEAR), angular: unpack(this.#vectors, LAST_ANGULAR) };
  }

  /** How it moved as the last step began, pushes left out. */
  get velBefore(): Vec3 {
    return unpack(this.#vectors, VEL_BEFORE);
  }

  get spinBefore(): Vec3 {
    return unpack(this.#vectors, SPIN_BEFORE);
  }

  /** Where its mass centre was then, if it was awake. */
  get posBefore(): Vec3 {
    return unpack(this.#vectors, POS_BEFORE);
  }

  /** Awake; and within a step, awake as it began. */
  get astir(): boolean {
    return this.#space.stepping ? this.#wasAwake : this.rigid.awake;
  }

  /** It sleeps as it did a step ago, and nothing has acted on it since. */
  get undisturbed(): boolean {
    return this.#blank && !this.rigid.awake;
  }

  /** Goes on from the assembly that its first member was in. */
  succeed(former: Assembly): void {
    this.iterations = former.iterations;
    pack(this.#vectors, VEL_BEFORE, former.velBefore);
    pack(this.#vectors, SPIN_BEFORE, former.spinBefore);
  }

  get pose(): Pose {
    return { pos: this.rigid.pos, rot: this.rigid.rot };
  }

  velocityAt(point: Vec3): Vec3 {
    return add(this.rigid.vel, cross(this.rigid.spin, sub(point, this.rigid.pos)));
  }

  /** The velocity that a point had as the last step began. */
  velocityBeforeAt(point: Vec3): Vec3 {
    return add(this.velBefore, cross(this.spinBefore, sub(point, this.rigid.pos)));
  }

  setVelocity(vel: Vec3, spin: Vec3): void {
    this.rigid.vel = clampLength(vel, this.limits.speedLimit);
    this.rigid.spin = clampLength(spin, this.limits.spinLimit);
  }

  /** Gives a member this velocity or spin, in place of what it has and of what was pushed. */
  redirect(body: Body, motion: Partial<Motion>): void {
    const { pos, vel, spin } = { ...this.motionAfter(body, this.pending), ...motion };
    this.pending = NO_PUSH;
    this.setVelocity(sub(vel, cross(spin, sub(pos, this.rigid.pos))), spin);
    this.rigid.wake();
  }

  /** The change of spin that an angular impulse makes, both in world axes. */
  spinFrom(angular: Vec3): Vec3 {
    return this.turns ? applyTurned(this.inverseInertia, this.rigid.peekRotation(), angular) : ZERO;
  }

  /** The angular impulse that changes the spin by this much, both in world axes. */
  twistFor(spin: Vec3): Push {
    return this.twist(applyTurned(this.inertia, this.rigid.rot, spin));
  }

  /** The speed that a unit impulse along `direction` gives the `point` where it acts, in 1/kg. */
  mobility(point: Vec3, direction: Vec3): number {
    if (this.fixed) return 0;
    const lever = cross(sub(point, this.rigid.pos), direction);
    return 1 / this.mass + dot(lever, this.spinFrom(lever));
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
    if (this.fixed) return;
    addPacked(this.#vectors, LINEAR, push.linear);
    addPacked(this.#vectors, ANGULAR, push.angular);
    this.#blank = false;
  }

  /** A force for the coming step, at a world point or the mass centre. A sleeping assembly ignores it. */
  addForce(force: Vec3, point?: Vec3): void {
    addPacked(this.#vectors, FORCE, force);
    if (point) this.addTorque(cross(sub(point, this.rigid.pos), force));
    this.#blank = false;
  }

  addTorque(torque: Vec3): void {
    addPacked(this.#vectors, TORQUE, torque);
    this.#blank = false;
  }

  /** The velocity that the pushes and forces so far would give it by the end of the step. Gravity is left out. */
  comingVelocity(tickInterval: number): Vec3 {
    return addScaled(this.rigid.vel, this.#peekSum(LINEAR, FORCE, tickInterval), 1 / this.mass);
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
   * as a torque they would land after the gyroscopic term, and could never cancel a tumble.
   */
  flush(now: Motion, gravity: number, tickRate: number): void {
    const vectors = this.#vectors;
    this.#wasAwake = true;
    this.#blank = false;
    pack(vectors, POS_BEFORE, now.pos);
    pack(vectors, VEL_BEFORE, now.vel);
    pack(vectors, SPIN_BEFORE, now.spin);
    if (!this.fixed) {
      if (this.withOwnGravity)
        for (const { settings, pos } of this.withOwnGravity)
          this.addForce(vec3(0, 0, (gravity - gravityOn(settings, gravity)) * settings.mass), pos);
      const twist = this.#peekSum(ANGULAR, TORQUE, 1 / tickRate);
      if (!isZero(twist)) {
        const spin = addScaledInto(SPIN, now.spin, this.#peekSpinFrom(now.rot, twist), 1);
        this.rigid.spin = clampLength(spin, this.limits.spinLimit);
      }
      const force = this.#peekSum(FORCE, LINEAR, tickRate);
      force.z -= gravity * this.mass;
      this.rigid.setForce(force);
    }
    for (let i = LINEAR; i < FORCE; i++) vectors[LAST_LINEAR + i] = vectors[i];
    for (let i = LINEAR; i < LAST_LINEAR; i++) vectors[i] = 0;
  }

  /** In place of `flush`, for one that sleeps. */
  rest(): void {
    this.#wasAwake = false;
    this.#blank = true;
    this.#vectors.fill(0);
  }

  /** One of its vectors plus another times `factor`, in a temporary. */
  #peekSum(one: number, other: number, factor: number): Scratch {
    const vectors = this.#vectors;
    SUM.x = vectors[one] + vectors[other] * factor;
    SUM.y = vectors[one + 1] + vectors[other + 1] * factor;
    SUM.z = vectors[one + 2] + vectors[other + 2] * factor;
    return SUM;
  }

  #peekSpinFrom(rot: Quat, angular: Vec3): Vec3 {
    return this.turns ? applyTurnedInto(SPIN, this.inverseInertia, rot, angular) : ZERO;
  }
}
