/**
 * Jolt rotates a body at one constant angular velocity for a whole step, but a real body's angular velocity precesses.
 *
 * A body in free flight is given the mean angular velocity that produces its true rotation, which avoids moving it
 * afterwards. Contacts and constraints must see the true angular velocity, so a body that has either is rotated the
 * rest of the way after the step.
 */

import { rotateFreely } from "../math/free-rotation";
import { pack, unpackInto, zeros } from "../math/packed";
import type { PrincipalAxes } from "../math/principal-axes";
import { composeInto, fromAngVelInto, type Quat, rotateInto, scratchQuat, toAngVelInto } from "../math/quat";
import { clampLength, dot, isZero, sameVector, scratch, type Vec3 } from "../math/vec3";
import type { JoltBody } from "./jolt-body";

const DELTA = scratchQuat();
const ROT = scratchQuat();
const ANG_VEL = scratch();

/** In radians per step. Near a full revolution, a rotation's axis becomes ill-defined. */
const MAX_MEAN_ANGLE = 1.5 * Math.PI;
/** For a body with a contact or a constraint, the gyroscopic term is skipped below this many radians per step. */
const MIN_ANGLE = 1e-3;

// Offsets into `#numbers`: the rotation and angular velocity at the start of the step, and the local angular velocity
// after a torque-free step.
const START_ROT = { w: 0, vector: 1 };
const START_ANG_VEL = 4;
const END_ANG_VEL = 7;
const BLANK: readonly number[] = zeros(10);

/** Which angular velocity Jolt has been given for the current step. */
enum Phase {
  /** Jolt's result needs no correction. */
  Done,
  MeanAngVel,
  TrueAngVel,
}

/** The gyroscopic term of one body whose principal moments differ. */
export class GyroscopicTerm {
  #phase = Phase.Done;
  readonly #numbers = BLANK.slice();

  constructor(
    private readonly body: JoltBody,
    private readonly axes: PrincipalAxes,
    private readonly spinLimit: number,
  ) {
    body.contactObserver = this;
  }

  beforeStep(seconds: number, isConstrained: boolean): void {
    const { body } = this;
    const angVel = body.peekAngVel();
    const rot = body.peekRotation();
    const numbers = this.#numbers;
    numbers[START_ROT.w] = rot.w;
    pack(numbers, START_ROT.vector, rot);
    pack(numbers, START_ANG_VEL, angVel);
    this.#phase = Phase.TrueAngVel;
    if (isConstrained || isZero(angVel) || dot(angVel, angVel) * seconds * seconds > MAX_MEAN_ANGLE * MAX_MEAN_ANGLE)
      return;
    const end = rotateFreely(this.axes, rot, angVel, seconds);
    pack(numbers, END_ANG_VEL, end.localAngVel);
    body.angVel = clampLength(toAngVelInto(ANG_VEL, composeInto(DELTA, end.rot, rot, -1), seconds), this.spinLimit);
    this.#phase = Phase.MeanAngVel;
  }

  /**
   * Jolt reports a contact before solving it. For a fast body, Jolt finds contacts only after it has rotated the body.
   */
  onContact(): void {
    const { body } = this;
    if (this.#phase === Phase.Done) return;
    const hasRotated = !sameVector(body.peekRotation(), this.#peekStartRotation());
    if (this.#phase === Phase.MeanAngVel) {
      if (hasRotated) this.#setLocalAngVel(unpackInto(ANG_VEL, this.#numbers, END_ANG_VEL));
      else body.angVel = unpackInto(ANG_VEL, this.#numbers, START_ANG_VEL);
    }
    this.#phase = hasRotated ? Phase.Done : Phase.TrueAngVel;
  }

  /** Replaces `afterStep` when a `Mechanism` has moved the body. */
  cancel(): void {
    this.#phase = Phase.Done;
  }

  /** With `keepsPose`, only the angular velocity precesses, so that the joints that Jolt has solved stay closed. */
  afterStep(seconds: number, keepsPose: boolean): void {
    const { body } = this;
    const phase = this.#phase;
    this.#phase = Phase.Done;
    if (phase === Phase.Done || !body.awake) return;
    if (phase === Phase.MeanAngVel) {
      this.#setLocalAngVel(unpackInto(ANG_VEL, this.#numbers, END_ANG_VEL));
      return;
    }
    const angVel = body.peekAngVel();
    if (dot(angVel, angVel) * seconds * seconds < MIN_ANGLE * MIN_ANGLE) return;
    const start = this.#peekStartRotation();
    const end = rotateFreely(this.axes, start, angVel, seconds);
    if (!keepsPose) {
      // Any rotation beyond that of the constant angular velocity is Jolt's penetration correction, and is kept.
      const steady = composeInto(ROT, fromAngVelInto(DELTA, angVel, seconds), start);
      const correction = composeInto(DELTA, body.peekRotation(), steady, -1);
      body.moveTo({ pos: body.pos, rot: composeInto(ROT, correction, end.rot) });
    }
    this.#setLocalAngVel(end.localAngVel);
  }

  #peekStartRotation(): Quat {
    ROT.w = this.#numbers[START_ROT.w];
    unpackInto(ROT, this.#numbers, START_ROT.vector);
    return ROT;
  }

  /** The angular velocity is transferred in the body's axes, which preserves its energy at any final orientation. */
  #setLocalAngVel(local: Vec3): void {
    this.body.angVel = clampLength(rotateInto(ANG_VEL, this.body.peekRotation(), local), this.spinLimit);
  }
}
