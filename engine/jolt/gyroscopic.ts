/**
 * Jolt turns a body at one steady spin for a whole step, but the spin of a real body precesses.
 *
 * A body in free flight is given the mean spin that makes its true turn, which spares moving it afterwards. Contacts
 * and links must see the true spin, so a body that has either is turned the rest of the way after the step.
 */

import { rotateFreely } from "../math/free-rotation";
import { pack, unpackInto, zeros } from "../math/packed";
import type { PrincipalAxes } from "../math/principal-axes";
import { composeInto, fromAngVelInto, type Quat, rotateInto, scratchQuat, toAngVelInto } from "../math/quat";
import { clampLength, dot, isZero, sameVector, scratch, type Vec3 } from "../math/vec3";
import type { JoltBody } from "./jolt-body";

const TURN = scratchQuat();
const ROT = scratchQuat();
const SPIN = scratch();

/** In radians a step. Near a whole revolution, a turn no longer tells its axis. */
const MAX_MEAN_TURN = 1.5 * Math.PI;
/** A body with a contact or a link that turns less than this in a step has no gyroscopic term worth its cost. */
const MIN_TURN = 1e-3;

// Where the rotation and the spin at the step's start are kept, and the spin in the body's axes after a free step.
const START_ROT = { w: 0, vector: 1 };
const START_SPIN = 4;
const END_SPIN = 7;
const BLANK: readonly number[] = zeros(10);

/** Which spin Jolt has in the current step. */
enum Phase {
  /** Jolt's result stands as it is. */
  Done,
  MeanSpin,
  TrueSpin,
}

/** The gyroscopic term of one body whose principal moments differ. */
export class GyroscopicTerm {
  #phase = Phase.Done;
  readonly #numbers = BLANK.slice();

  constructor(
    private readonly rigid: JoltBody,
    private readonly axes: PrincipalAxes,
    private readonly spinLimit: number,
  ) {
    rigid.contactObserver = this;
  }

  beforeStep(seconds: number, isLinked: boolean): void {
    const { rigid } = this;
    const spin = rigid.peekAngVel();
    const rot = rigid.peekRotation();
    const numbers = this.#numbers;
    numbers[START_ROT.w] = rot.w;
    pack(numbers, START_ROT.vector, rot);
    pack(numbers, START_SPIN, spin);
    this.#phase = Phase.TrueSpin;
    if (isLinked || isZero(spin) || dot(spin, spin) * seconds * seconds > MAX_MEAN_TURN * MAX_MEAN_TURN) return;
    const end = rotateFreely(this.axes, rot, spin, seconds);
    pack(numbers, END_SPIN, end.localSpin);
    rigid.angVel = clampLength(toAngVelInto(SPIN, composeInto(TURN, end.rot, rot, -1), seconds), this.spinLimit);
    this.#phase = Phase.MeanSpin;
  }

  /** Jolt reports a contact before it solves it. It finds a fast body's contacts only after it has turned the body. */
  onContact(): void {
    const { rigid } = this;
    if (this.#phase === Phase.Done) return;
    const hasTurned = !sameVector(rigid.peekRotation(), this.#peekStartRotation());
    if (this.#phase === Phase.MeanSpin) {
      if (hasTurned) this.#setLocalSpin(unpackInto(SPIN, this.#numbers, END_SPIN));
      else rigid.angVel = unpackInto(SPIN, this.#numbers, START_SPIN);
    }
    this.#phase = hasTurned ? Phase.Done : Phase.TrueSpin;
  }

  /** In place of `afterStep`, when a machine has moved the body. */
  cancel(): void {
    this.#phase = Phase.Done;
  }

  /** With `keepsPose` only the spin precesses, so that the joints which Jolt has closed stay shut. */
  afterStep(seconds: number, keepsPose: boolean): void {
    const { rigid } = this;
    const phase = this.#phase;
    this.#phase = Phase.Done;
    if (phase === Phase.Done || !rigid.awake) return;
    if (phase === Phase.MeanSpin) {
      this.#setLocalSpin(unpackInto(SPIN, this.#numbers, END_SPIN));
      return;
    }
    const spin = rigid.peekAngVel();
    if (dot(spin, spin) * seconds * seconds < MIN_TURN * MIN_TURN) return;
    const start = this.#peekStartRotation();
    const end = rotateFreely(this.axes, start, spin, seconds);
    if (!keepsPose) {
      // What Jolt has turned it beyond its steady spin has pushed it out of an overlap, and is kept.
      const steady = composeInto(ROT, fromAngVelInto(TURN, spin, seconds), start);
      const correction = composeInto(TURN, rigid.peekRotation(), steady, -1);
      rigid.moveTo({ pos: rigid.pos, rot: composeInto(ROT, correction, end.rot) });
    }
    this.#setLocalSpin(end.localSpin);
  }

  #peekStartRotation(): Quat {
    ROT.w = this.#numbers[START_ROT.w];
    unpackInto(ROT, this.#numbers, START_ROT.vector);
    return ROT;
  }

  /** A spin is carried over in the body's axes, which keeps its energy whatever orientation the body has reached. */
  #setLocalSpin(local: Vec3): void {
    this.rigid.angVel = clampLength(rotateInto(SPIN, this.rigid.peekRotation(), local), this.spinLimit);
  }
}
