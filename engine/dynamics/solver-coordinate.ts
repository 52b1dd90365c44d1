import type { Device } from "../device/device";
import { type Motion, type Pose, poseToWorld } from "../math/pose";
import { compose, inverse, rotate } from "../math/quat";
import { atan2 } from "../math/trig";
import { unwrap } from "../math/units";
import { addScaledInto, cross, dot, scratch, sub, type Vec3, Z, ZERO } from "../math/vec3";
import type { SolverBody } from "./solver-body";

const RESPONSE = scratch();

/**
 * The angle in radians, or the travel in units, of a hinge's or a slider's first end relative to its second. Its Jacobian
 * has the same form as a `Row`'s.
 */
export class SolverCoordinate {
  /** The mean rate over the step, from the last `measure`. */
  meanRate = 0;
  readonly #isAngular: boolean;
  /** Relative to each assembly's centre of mass. */
  readonly #frames: readonly Pose[];
  #linear = ZERO;
  #angularA = ZERO;
  #angularB = ZERO;

  constructor(
    { type, a: bodyA, b: bodyB, frameA, frameB }: Device,
    private readonly a: SolverBody,
    private readonly b: SolverBody,
  ) {
    this.#isAngular = type.coordinate?.name === "angle";
    this.#frames = [
      bodyA ? poseToWorld(bodyA.offset, frameA) : frameA,
      bodyB ? poseToWorld(bodyB.offset, frameB) : frameB,
    ];
  }

  /** Sets the Jacobian at the bodies' `now` poses. */
  linearise(): void {
    const { a, b } = this;
    const end = poseToWorld(a.now, this.#frames[0]);
    const axis = rotate(end.rot, Z);
    this.#linear = this.#isAngular ? ZERO : axis;
    this.#angularA = this.#isAngular ? axis : cross(sub(end.pos, a.now.pos), axis);
    this.#angularB = this.#isAngular ? axis : cross(sub(end.pos, b.now.pos), axis);
  }

  rate(which: "now" | "bias" = "now"): number {
    const [a, b] = [this.a[which], this.b[which]];
    const linear = this.#linear;
    return dot(linear, a.vel) - dot(linear, b.vel) + dot(this.#angularA, a.angVel) - dot(this.#angularB, b.angVel);
  }

  /** The value at the bodies' `start` poses. An angle is known only up to whole revolutions. */
  get startValue(): number {
    return this.#valueAt(this.a.start, this.b.start);
  }

  /** Sets `meanRate` for a step from the bodies' `start` to their `now`. */
  measure(seconds: number): void {
    const { a, b } = this;
    const change = this.#valueAt(a.now, b.now) - this.startValue;
    this.meanRate =
      (this.#isAngular ? unwrap(change, this.#spinAt(a.now, b.now) * seconds, 2 * Math.PI) : change) / seconds;
  }

  /** The change of rate per unit impulse if no joint held the bodies. Call this after the system's `factor`. */
  unconstrainedResponse(): number {
    const { a, b } = this;
    const rotational = (body: SolverBody, angular: Vec3): number =>
      body.isDynamic ? dot(angular, body.applyInverseInertiaInto(RESPONSE, angular)) : 0;
    const translational = this.#isAngular ? 0 : a.inverseMass + b.inverseMass;
    return translational + rotational(a, this.#angularA) + rotational(b, this.#angularB);
  }

  /** Changes the bodies' `now` velocities. Call this after the system's `factor`. */
  applyImpulse(impulse: number): void {
    this.#push(this.a, this.#angularA, impulse);
    this.#push(this.b, this.#angularB, -impulse);
  }

  #push(body: SolverBody, angular: Vec3, impulse: number): void {
    if (!body.isDynamic) return;
    const { vel, angVel } = body.now;
    addScaledInto(vel, vel, this.#linear, impulse * body.inverseMass);
    addScaledInto(angVel, angVel, body.applyInverseInertiaInto(RESPONSE, angular), impulse);
  }

  #valueAt(a: Pose, b: Pose): number {
    const [first, second] = [poseToWorld(a, this.#frames[0]), poseToWorld(b, this.#frames[1])];
    if (!this.#isAngular) return dot(sub(first.pos, second.pos), rotate(first.rot, Z));
    const { w, z } = compose(inverse(second.rot), first.rot);
    return 2 * atan2(z, w);
  }

  #spinAt(a: Motion, b: Motion): number {
    return dot(sub(a.angVel, b.angVel), rotate(compose(a.rot, this.#frames[0].rot), Z));
  }
}
