import type { Body, Motion } from "./body";
import type { Rigid } from "./jolt/rigid";
import type { Leaf } from "./jolt/shapes";
import type { Space } from "./jolt/space";
import { addPacked, pack, unpack } from "./math/packed";
import { ORIGIN, type Pose, poseToWorld } from "./math/pose";
import {
  addTensors,
  applyTurned,
  applyTurnedInto,
  inertiaAboutOrigin,
  invert,
  type Tensor,
  traceOf,
} from "./math/tensor";
import { RADIANS_PER_DEGREE } from "./math/trig";
import {
  add,
  addScaled,
  clampLength,
  cross,
  dot,
  isZero,
  scale,
  scratch,
  sub,
  type Vec3,
  vec3,
  ZERO,
} from "./math/vec3";
import { gravityOn } from "./traits";

export interface Limits {
  /** units/s */
  readonly speedLimit: number;
  /** rad/s */
  readonly spinLimit: number;
}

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

const CHANGE = scratch();

/** A body's shapes, placed in its assembly's frame. */
const leavesOf = ({ id, settings, offset }: Body): Leaf[] =>
  settings.form.pieces.map((piece) => ({
    bodyId: id,
    piece,
    pose: offset === ORIGIN ? piece.pose : poseToWorld(offset, piece.pose),
  }));

/** Bodies' own limits replace the world's, and the lowest of them holds. */
function limitsOf(members: readonly Body[], world: Limits): Limits {
  const lowest = (key: keyof Limits, unit: number): number => {
    const own = members.flatMap(({ settings }) => settings[key] ?? []);
    return own.length ? own.reduce((a, b) => Math.min(a, b)) * unit : world[key];
  };
  return { speedLimit: lowest("speedLimit", 1), spinLimit: lowest("spinLimit", RADIANS_PER_DEGREE) };
}

/** Bodies that move as one rigid piece. Its origin is their common mass centre. */
export class Assembly {
  readonly rigid: Rigid;
  /** It never moves. */
  readonly pinned: boolean;
  /** No force moves it: it is pinned or kinematic. */
  readonly fixed: boolean;
  /** Whether a torque changes its spin. */
  readonly turns: boolean;
  readonly mass: number;
  /** In the assembly's frame, kg·unit². */
  readonly inertia: Tensor;
  readonly limits: Limits;
  /** The shapes that only sense, which the solver does not have. */
  readonly sensors: readonly Leaf[];
  /** The thinnest side of any shape, in units. */
  readonly thickness: number;
  /** The longest step that its bodies allow, in seconds. */
  readonly maxTimeStep: number;
  /** What was pushed in the last step, to be drawn. */
  lastPush = NO_PUSH;
  /** How it moved as the last step began, pushes left out. */
  velBefore = ZERO;
  spinBefore = ZERO;
  /** Where its mass centre was then, if it was awake. */
  posBefore = ZERO;
  /** Whether it was awake as the step under way began. Undefined between steps. */
  #awakeInStep: boolean | undefined;
  #iterations = 0;
  /** What has been pushed since the last step: the linear sum, then the angular. */
  readonly #pushes = new Float64Array(6);
  readonly #inverseInertia: Tensor;
  readonly #withOwnGravity: readonly Body[];
  /** Steady forces for the coming step, in kg·unit/s², and their torque. */
  #force = ZERO;
  #torque = ZERO;

  /** Each member's `offset` must already place it in the new frame, which stands at `pose`. */
  constructor(
    space: Space,
    worldLimits: Limits,
    readonly members: readonly Body[],
    pose: Pose = ORIGIN,
    rigidId?: number,
  ) {
    const massive = members.filter((body) => body.massive);
    const kinematic = massive.some(({ settings }) => settings.kinematic);
    this.pinned = members.some(
      ({ pinned, solid, settings }) => pinned || (solid && settings.form.immovable && !kinematic),
    );
    this.fixed = this.pinned || kinematic;
    this.turns = !this.fixed && !massive.some(({ settings }) => settings.fixedRotation);
    this.mass = massive.reduce((sum, body) => sum + body.settings.mass, 0);
    this.#withOwnGravity = massive.filter((body) => body.settings.gravity !== true);
    this.inertia = massive
      .map(({ settings, offset }) => inertiaAboutOrigin(settings.mass, settings.form.inertia, offset.pos, offset.rot))
      .reduce(addTensors);
    this.#inverseInertia = invert(this.inertia);
    this.limits = limitsOf(massive, worldLimits);
    this.thickness = members.reduce((least, { settings }) => Math.min(least, settings.form.thickness), Infinity);
    this.maxTimeStep = members.reduce((least, { settings }) => Math.min(least, settings.maxTimeStep ?? 1), 1);
    for (const body of members) body.assembly = this;
    const leaves = members.filter((body) => body.tangible).flatMap(leavesOf);
    this.sensors = leaves.filter(({ piece }) => piece.sensor);
    const { mass, inertia, turns } = this;
    this.rigid = space.add(
      {
        leaves: leaves.filter(({ piece }) => !piece.sensor),
        motion: this.pinned ? "pinned" : kinematic ? "kinematic" : "free",
        pose,
        mass,
        inertia,
        turns,
        ...this.limits,
      },
      rigidId,
    );
  }

  /** No unit angular impulse changes the spin by more than this, in 1/(kg·unit²). */
  get turnability(): number {
    return this.turns ? traceOf(this.#inverseInertia) : 0;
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
    return { linear: unpack(this.#pushes, 0), angular: unpack(this.#pushes, 3) };
  }

  set pending({ linear, angular }: Push) {
    pack(this.#pushes, 0, linear);
    pack(this.#pushes, 3, angular);
  }

  /** Whether a script made any of it. */
  get spawned(): boolean {
    return this.members.some(({ settings }) => settings.spawned);
  }

  /** Awake; and within a step, awake as it began. */
  get astir(): boolean {
    return this.#awakeInStep ?? this.rigid.awake;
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
    return this.turns ? applyTurned(this.#inverseInertia, this.rigid.rot, angular) : ZERO;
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
    const change = this.turns
      ? applyTurnedInto(CHANGE, this.#inverseInertia, this.rigid.peekRotation(), angular)
      : ZERO;
    const excess = Math.sqrt(dot(change, change)) / this.limits.spinLimit;
    return { linear: ZERO, angular: excess > 1 ? scale(angular, 1 / excess) : angular };
  }

  /** Queues a push for the coming step. Unlike a force, it wakes the assembly and keeps it awake. */
  push(push: Push): void {
    if (this.fixed) return;
    addPacked(this.#pushes, 0, push.linear);
    addPacked(this.#pushes, 3, push.angular);
  }

  /** A force for the coming step, at a world point or the mass centre. A sleeping assembly ignores it. */
  addForce(force: Vec3, point?: Vec3): void {
    this.#force = add(this.#force, force);
    if (point) this.#torque = add(this.#torque, cross(sub(point, this.rigid.pos), force));
  }

  addTorque(torque: Vec3): void {
    this.#torque = add(this.#torque, torque);
  }

  /** The velocity that the pushes and forces so far would give it by the end of the step. Gravity is left out. */
  comingVelocity(tickInterval: number): Vec3 {
    return addScaled(this.rigid.vel, addScaled(this.pending.linear, this.#force, tickInterval), 1 / this.mass);
  }

  /** Wakes it, if it has been pushed. */
  heedPushes(): void {
    if (!isZero(this.pending.linear) || !isZero(this.pending.angular)) this.rigid.wake();
  }

  /** How `body`, a member, would move if `push` took effect now. */
  motionAfter(body: Body, push: Push): Motion {
    if (this.fixed) return body.motion();
    const { pos, rot } = body.pose;
    const vel = clampLength(addScaled(this.rigid.vel, push.linear, 1 / this.mass), this.limits.speedLimit);
    const spin = this.#spinAfter(push.angular);
    return { pos, rot, vel: add(vel, cross(spin, sub(pos, this.rigid.pos))), spin };
  }

  /**
   * Hands the tick's pushes and forces to the solver. Linear ones go as one force, summed in double
   * precision, so a hover drifts by nothing. Angular ones go as a change of spin before the step:
   * as a torque they would land after the gyroscopic term, and could never cancel a tumble.
   */
  flush(gravity: number, tickRate: number): void {
    const { linear, angular } = this.pending;
    this.heedPushes();
    this.#awakeInStep = this.rigid.awake;
    if (this.#awakeInStep) this.posBefore = this.rigid.pos;
    this.velBefore = this.#awakeInStep ? this.rigid.vel : ZERO;
    this.spinBefore = this.#awakeInStep ? this.rigid.spin : ZERO;
    if (this.#awakeInStep && !this.fixed) {
      for (const { settings, pos } of this.#withOwnGravity)
        this.addForce(vec3(0, 0, (gravity - gravityOn(settings, gravity)) * settings.mass), pos);
      const twist = addScaled(angular, this.#torque, 1 / tickRate);
      if (!isZero(twist)) this.rigid.spin = this.#spinAfter(twist);
      const { x, y, z } = addScaled(this.#force, linear, tickRate);
      this.rigid.setForce(vec3(x, y, z - gravity * this.mass));
    }
    this.lastPush = this.pending;
    this.pending = NO_PUSH;
    this.#force = ZERO;
    this.#torque = ZERO;
  }

  endStep(): void {
    this.#awakeInStep = undefined;
  }

  #spinAfter(angular: Vec3): Vec3 {
    return clampLength(add(this.rigid.spin, this.spinFrom(angular)), this.limits.spinLimit);
  }
}
