/**
 * Jolt turns a body at one steady spin for a whole step, but the spin of a real body precesses. So Jolt is given the
 * mean spin, which makes the true turn. After the step the body gets its true spin back, with what contacts and
 * joints have added.
 */
import type { Rigid } from "../jolt/rigid";
import type { PrincipalAxes } from "../math/principal-axes";
import { composeInto, copyQuat, rotateInto, scratchQuat, spinInto } from "../math/quat";
import { addScaledInto, clampLength, dot, isZero, sameVector, scaleInto, scratch, type Vec3 } from "../math/vec3";
import { rotateFreely } from "./free-rotation";

const TURN = scratchQuat();
const SPIN = scratch();

/** Near a whole revolution in one step, a turn no longer tells its axis. */
const MAX_TURN = 1.5 * Math.PI;

/** The gyroscopic term of one body whose principal moments differ. */
export class Gyroscopic {
  readonly #rot = scratchQuat();
  readonly #trueSpin = scratch();
  readonly #meanSpin = scratch();
  /** In the body's axes, if nothing acts on it in the step. */
  readonly #endSpin = scratch();
  #isInStep = false;

  constructor(
    private readonly rigid: Rigid,
    private readonly axes: PrincipalAxes,
    private readonly spinLimit: number,
  ) {}

  beforeStep(seconds: number): void {
    const { rigid } = this;
    const spin = rigid.peekSpin();
    this.#isInStep = !isZero(spin);
    if (!this.#isInStep) return;
    const rot = copyQuat(this.#rot, rigid.peekRotation());
    scaleInto(this.#trueSpin, spin, 1);
    const end = rotateFreely(this.axes, rot, spin, seconds);
    scaleInto(this.#endSpin, end.localSpin, 1);
    if (dot(spin, spin) * seconds * seconds < MAX_TURN * MAX_TURN)
      rigid.spin = clampLength(spinInto(SPIN, composeInto(TURN, end.rot, rot, -1), seconds), this.spinLimit);
    scaleInto(this.#meanSpin, rigid.peekSpin(), 1);
  }

  /** Between Jolt's step and `afterStep`: the true spin at the step's first pose, with all of the step's impulses. */
  peekSolvedSpin(): Vec3 {
    const spin = this.rigid.peekSpin();
    if (!this.#isInStep) return spin;
    return addScaledInto(SPIN, this.#trueSpin, addScaledInto(SPIN, spin, this.#meanSpin, -1), 1);
  }

  /** In place of `afterStep`, when something else has integrated the body. */
  cancel(): void {
    this.#isInStep = false;
  }

  /**
   * The spin is carried over in the body's axes. A contact can leave the body at another orientation than the free
   * rotation reaches, and a thin body would gain energy if it kept its angular momentum in world axes there.
   */
  afterStep(seconds: number): void {
    const { rigid } = this;
    if (!this.#isInStep || !rigid.awake) return;
    const isFree = sameVector(rigid.peekSpin(), this.#meanSpin);
    const local = isFree ? this.#endSpin : rotateFreely(this.axes, this.#rot, this.peekSolvedSpin(), seconds).localSpin;
    rigid.spin = clampLength(rotateInto(SPIN, rigid.peekRotation(), local), this.spinLimit);
    this.#isInStep = false;
  }
}
