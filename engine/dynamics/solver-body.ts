import type { Assembly } from "../body/assembly";
import { rotateFreely } from "../math/free-rotation";
import { zeros } from "../math/packed";
import type { Motion } from "../math/pose";
import { composeInto, copyQuat, fromAngVelInto, rotateInto, scratchQuat, unrotateInto } from "../math/quat";
import { rotateTensorInto, transformInPlace } from "../math/tensor";
import { addScaledInto, type Scratch, scaleInto, scratch, type Vec3, ZERO } from "../math/vec3";

const DELTA = scratchQuat();

class MutableMotion implements Motion {
  readonly pos = scratch();
  readonly rot = scratchQuat();
  readonly vel = scratch();
  readonly angVel = scratch();

  copy({ pos, rot, vel, angVel }: Motion): void {
    scaleInto(this.pos, pos, 1);
    copyQuat(this.rot, rot);
    scaleInto(this.vel, vel, 1);
    scaleInto(this.angVel, angVel, 1);
  }
}

/**
 * A mechanism's copy of one assembly's motion, in double precision. Without an assembly, it represents the static
 * world.
 */
export class SolverBody {
  /** The state before Jolt's step. After that step, the velocity also includes the step's impulses. */
  readonly start = new MutableMotion();
  /** The state at the start of the current RATTLE substep. Impulses are applied here. */
  readonly now = new MutableMotion();
  /** The state that `now` drifts to by the end of the substep. */
  readonly next = new MutableMotion();
  /** The acceleration from the step's force on the centre of mass, in units/s². */
  readonly acceleration = scratch();
  /** The velocity that is subtracted before Jolt's step, and added back after it. */
  readonly bias = { vel: scratch(), angVel: scratch() };
  readonly isDynamic: boolean;
  /** Scales the inverse mass and the inverse inertia. */
  weight = 1;
  /** The squared frequency, in (rad/s)², at which the tension in the body's joints would make it vibrate. */
  tensionStiffness = 0;

  readonly #inverseInertia = zeros(9);

  constructor(readonly assembly: Assembly | undefined) {
    this.isDynamic = assembly !== undefined && !assembly.hasInfiniteMass;
  }

  get inverseMass(): number {
    return this.isDynamic ? this.weight / (this.assembly as Assembly).mass : 0;
  }

  /** Computes the inverse inertia in world axes, for the current pose and `weight`. */
  updateInverseInertia(): void {
    const { assembly } = this;
    if (!assembly?.canRotate) return;
    rotateTensorInto(this.#inverseInertia, assembly.inverseInertia, this.now.rot, this.weight);
  }

  /** The change in angular velocity from an angular impulse, both in world axes. Call `updateInverseInertia` first. */
  applyInverseInertiaInto(out: Scratch, angular: Vec3): Vec3 {
    scaleInto(out, angular, 1);
    return transformInPlace(out, this.#inverseInertia);
  }

  /** The angular momentum about the centre of mass for an angular velocity, both in world axes. */
  momentumInto(out: Scratch, angVel: Vec3): Vec3 {
    const { assembly } = this;
    if (!assembly?.canRotate) return scaleInto(out, ZERO, 1);
    unrotateInto(out, this.now.rot, angVel);
    return rotateInto(out, this.now.rot, transformInPlace(out, assembly.flatInertia));
  }

  accelerate(seconds: number): void {
    addScaledInto(this.now.vel, this.now.vel, this.acceleration, seconds);
  }

  /** Sets `next` to the result of force-free motion from `now`. */
  drift(seconds: number): void {
    const axes = this.assembly?.principalAxes;
    if (!axes) {
      this.driftWithoutPrecession(seconds);
      return;
    }
    const { now, next } = this;
    const end = rotateFreely(axes, now.rot, now.angVel, seconds);
    addScaledInto(next.pos, now.pos, now.vel, seconds);
    scaleInto(next.vel, now.vel, 1);
    rotateInto(next.angVel, copyQuat(next.rot, end.rot), end.localAngVel);
  }

  /** Like `drift`, but with a constant angular velocity. */
  driftWithoutPrecession(seconds: number): void {
    const { now, next } = this;
    addScaledInto(next.pos, now.pos, now.vel, seconds);
    composeInto(next.rot, fromAngVelInto(DELTA, now.angVel, seconds), now.rot);
    scaleInto(next.vel, now.vel, 1);
    scaleInto(next.angVel, now.angVel, 1);
  }
}
