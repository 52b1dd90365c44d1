import { type Body, type Motion, momentsOf } from "./body";
import type { Rigid } from "./jolt/rigid";
import type { Space } from "./jolt/space";
import { ORIGIN, type Pose } from "./math/pose";
import { rotate, unrotate } from "./math/quat";
import { addTensors, apply, inertiaAboutOrigin, invert, type Tensor } from "./math/tensor";
import { add, addScaled, clampLength, cross, dot, isZero, scale, sub, type Vec3, vec3, ZERO } from "./math/vec3";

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

/** Bodies that move as one rigid piece. Its origin is their common mass centre. */
export class Assembly {
  readonly rigid: Rigid;
  readonly fixed: boolean;
  readonly mass: number;
  /** In the assembly's frame, kg·unit². */
  readonly inertia: Tensor;
  /** What has been pushed since the last step. */
  pending = NO_PUSH;
  readonly #inverseInertia: Tensor;
  readonly #weightless: readonly Body[];
  /** Steady forces for the coming step, in kg·unit/s², and their torque. */
  #force = ZERO;
  #torque = ZERO;

  /** Each member's `offset` must already place it in the new frame, which stands at `pose`. */
  constructor(
    space: Space,
    private readonly limits: Limits,
    readonly members: readonly Body[],
    pose: Pose = ORIGIN,
    rigidId?: number,
  ) {
    const massive = members.filter((body) => body.massive);
    this.fixed = members.some((body) => body.pinned);
    this.mass = massive.reduce((sum, body) => sum + body.settings.mass, 0);
    this.#weightless = massive.filter((body) => body.settings.gravity === false);
    this.inertia = massive
      .map(({ settings, offset }) => inertiaAboutOrigin(settings.mass, momentsOf(settings), offset.pos, offset.rot))
      .reduce(addTensors);
    this.#inverseInertia = invert(this.inertia);
    const pieces = members
      .filter((body) => body.solid)
      .map(({ id, settings, offset }) => ({ bodyId: id, shape: settings.shape, pose: offset }));
    const { fixed, mass, inertia } = this;
    const { speedLimit, spinLimit } = limits;
    this.rigid = space.add({ pieces, pose, fixed, mass, inertia, speedLimit, spinLimit }, rigidId);
    for (const body of members) body.assembly = this;
  }

  /** No unit angular impulse changes the spin by more than this, in 1/(kg·unit²). */
  get turnability(): number {
    return this.#inverseInertia[0].x + this.#inverseInertia[1].y + this.#inverseInertia[2].z;
  }

  get pose(): Pose {
    return { pos: this.rigid.pos, rot: this.rigid.rot };
  }

  velocityAt(point: Vec3): Vec3 {
    return add(this.rigid.vel, cross(this.rigid.spin, sub(point, this.rigid.pos)));
  }

  setVelocity(vel: Vec3, spin: Vec3): void {
    this.rigid.vel = clampLength(vel, this.limits.speedLimit);
    this.rigid.spin = clampLength(spin, this.limits.spinLimit);
  }

  /** The change of spin that an angular impulse makes, both in world axes. */
  spinFrom(angular: Vec3): Vec3 {
    if (this.fixed) return ZERO;
    const { rot } = this.rigid;
    return rotate(rot, apply(this.#inverseInertia, unrotate(rot, angular)));
  }

  /** The angular impulse that changes the spin by this much, both in world axes. */
  twistFor(spin: Vec3): Push {
    const { rot } = this.rigid;
    return this.twist(rotate(rot, apply(this.inertia, unrotate(rot, spin))));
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
    const change = this.spinFrom(angular);
    const excess = Math.sqrt(dot(change, change)) / this.limits.spinLimit;
    return { linear: ZERO, angular: excess > 1 ? scale(angular, 1 / excess) : angular };
  }

  /** Queues a push for the coming step. Unlike a force, it wakes the assembly and keeps it awake. */
  push(push: Push): void {
    if (!this.fixed) this.pending = addPushes(this.pending, push);
  }

  /** A force for the coming step, at a world point or the mass centre. A sleeping assembly ignores it. */
  addForce(force: Vec3, point?: Vec3): void {
    this.#force = add(this.#force, force);
    if (point) this.#torque = add(this.#torque, cross(sub(point, this.rigid.pos), force));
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
    if (!isZero(linear) || !isZero(angular)) this.rigid.wake();
    if (this.rigid.awake) {
      for (const body of this.#weightless) this.addForce(vec3(0, 0, gravity * body.settings.mass), body.pos);
      const twist = addScaled(angular, this.#torque, 1 / tickRate);
      if (!isZero(twist)) this.rigid.spin = this.#spinAfter(twist);
      const { x, y, z } = addScaled(this.#force, linear, tickRate);
      this.rigid.setForce(vec3(x, y, z - gravity * this.mass));
    }
    this.pending = NO_PUSH;
    this.#force = ZERO;
    this.#torque = ZERO;
  }

  #spinAfter(angular: Vec3): Vec3 {
    return clampLength(add(this.rigid.spin, this.spinFrom(angular)), this.limits.spinLimit);
  }
}
