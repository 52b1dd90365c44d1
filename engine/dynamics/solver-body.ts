import type { Assembly } from "../body/assembly";
import { rotateFreely } from "../math/free-rotation";
import { zeros } from "../math/packed";
import type { Motion } from "../math/pose";
import { composeInto, copyQuat, fromAngVelInto, rotateInto, scratchQuat, unrotateInto } from "../math/quat";
import { rotateTensorInto, transformInPlace } from "../math/tensor";
import { addScaledInto, type Scratch, scaleInto, scratch, type Vec3, ZERO } from "../math/vec3";

const TURN = scratchQuat();

/** A pose and a velocity that are changed in place. */
class MutableMotion implements Motion {
  readonly pos = scratch();
  readonly rot = scratchQuat();
  readonly vel = scratch();
  readonly angVel = scratch();

  copy({ pos, rot, vel, angVel: spin }: Motion): void {
    scaleInto(this.pos, pos, 1);
    copyQuat(this.rot, rot);
    scaleInto(this.vel, vel, 1);
    scaleInto(this.angVel, spin, 1);
  }
}

/** A machine's copy of one assembly's motion, in double precision. Without an assembly it is the world. */
export class SolverBody {
  /** As the solver's step began; after that step, with the step's impulses in its velocity. */
  readonly start = new MutableMotion();
  /** At the start of the current substep. Impulses act here. */
  readonly now = new MutableMotion();
  /** Where `now` drifts to in the substep. */
  readonly next = new MutableMotion();
  /** What the step's force on the mass centre gives, in units/s². */
  readonly acceleration = scratch();
  /** The velocity that was taken from the body before the solver's step, and is given back after it. */
  readonly bias = { vel: scratch(), spin: scratch() };
  /** Whether impulses move it. */
  readonly isDynamic: boolean;
  /** The inverse mass and the inverse inertia are multiplied by this. */
  weight = 1;
  /** The square of the frequency, in rad/s, at which its joints' tension would make it vibrate. */
  tensionStiffness = 0;

  readonly #inverseInertia = zeros(9);

  constructor(readonly assembly: Assembly | undefined) {
    this.isDynamic = assembly !== undefined && !assembly.hasInfiniteMass;
  }

  get inverseMass(): number {
    return this.isDynamic ? this.weight / (this.assembly as Assembly).mass : 0;
  }

  /** Turns its inverse inertia to world axes, for the current pose and `weight`. */
  orient(): void {
    const { assembly } = this;
    if (!assembly?.canRotate) return;
    rotateTensorInto(this.#inverseInertia, assembly.inverseInertia, this.now.rot, this.weight);
  }

  /** The change of spin that an angular impulse makes at the pose of the last `orient`, both in world axes. */
  spinFromInto(out: Scratch, angular: Vec3): Vec3 {
    scaleInto(out, angular, 1);
    return transformInPlace(out, this.#inverseInertia);
  }

  /** The angular momentum about its mass centre that a spin would give it, both in world axes. */
  momentumInto(out: Scratch, spin: Vec3): Vec3 {
    const { assembly } = this;
    if (!assembly?.canRotate) return scaleInto(out, ZERO, 1);
    unrotateInto(out, this.now.rot, spin);
    return rotateInto(out, this.now.rot, transformInPlace(out, assembly.flatInertia));
  }

  accelerate(seconds: number): void {
    addScaledInto(this.now.vel, this.now.vel, this.acceleration, seconds);
  }

  /** Sets `next` to where it goes with nothing acting on it. */
  drift(seconds: number): void {
    const axes = this.assembly?.principalAxes;
    if (!axes) {
      this.driftSteadily(seconds);
      return;
    }
    const { now, next } = this;
    const end = rotateFreely(axes, now.rot, now.angVel, seconds);
    addScaledInto(next.pos, now.pos, now.vel, seconds);
    scaleInto(next.vel, now.vel, 1);
    rotateInto(next.angVel, copyQuat(next.rot, end.rot), end.localSpin);
  }

  /** The same with a spin that does not precess. */
  driftSteadily(seconds: number): void {
    const { now, next } = this;
    addScaledInto(next.pos, now.pos, now.vel, seconds);
    composeInto(next.rot, fromAngVelInto(TURN, now.angVel, seconds), now.rot);
    scaleInto(next.vel, now.vel, 1);
    scaleInto(next.angVel, now.angVel, 1);
  }
}
