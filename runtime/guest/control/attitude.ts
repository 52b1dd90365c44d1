import { type Body, body } from "../core/body";
import { tickInterval } from "../core/clock";
import { contraption } from "../core/contraption";
import { Ang } from "../math/ang";
import type { Quat } from "../math/quat";
import { RADIANS } from "../math/scalar";
import { Vec } from "../math/vec";
import { checkFinite, checkKeys, checkNonNegative } from "./checks";

/** An attitude controller's settings. `gains` returns suitable values for `kp` and `kd`. */
export interface AttitudeOptions {
  /** The proportional gain: deg/s² per degree of error. */
  kp: number;
  /** The derivative gain: deg/s² per deg/s of angular velocity. */
  kd: number;
  /** The maximum commanded turn rate, in deg/s. */
  maxSpin?: number;
  /** The body to turn. Default: the body that carries the chip. */
  body?: Body;
  /** The moments of inertia, in kg·m² about the body's local axes. Default: the inertia of the whole contraption. */
  inertia?: Vec;
}

/** Converts kg·m²·deg/s² to kg·unit²·rad/s². */
const TO_TORQUE = RADIANS / (0.0254 * 0.0254);

/**
 * Turns a body to an orientation by the shortest rotation. It uses quaternions, so it also works upside down and at a
 * pitch of ±90°.
 */
export class AttitudeController {
  readonly #options: AttitudeOptions;
  readonly #body: Body;

  constructor(options: AttitudeOptions) {
    checkKeys(options, "kp kd maxSpin body inertia");
    const { kp, kd, maxSpin = Infinity } = options;
    this.#options = {
      ...options,
      kp: checkFinite(kp, "kp"),
      kd: checkFinite(kd, "kd"),
      maxSpin: checkNonNegative(maxSpin, "maxSpin"),
    };
    this.#body = options.body ?? body();
  }

  /** The remaining rotation to a world orientation, as a local axis times the angle in degrees. */
  error(target: Quat | Ang): Vec {
    return this.#body
      .quat()
      .conj()
      .mul(target instanceof Ang ? target.toQuat() : target)
      .rotationVector();
  }

  /**
   * Returns the local torque to apply, in kg·unit²/s², as a mixer takes it. `spin` is the target's angular velocity, in
   * local deg/s.
   */
  torque(target: Quat | Ang, spin?: Vec): Vec {
    const { kp, kd, maxSpin, inertia } = this.#options;
    const angVel = this.#body.angVelVector();
    const proportional = this.error(target).mul(kp);
    const angAccel = (kd > 0 ? proportional.clampLength((maxSpin as number) * kd) : proportional).sub(
      (spin ? angVel.sub(spin) : angVel).mul(kd),
    );
    const rows = inertia ? undefined : contraption(this.#body).inertiaTensor();
    const timesInertia = (v: Vec): Vec =>
      rows ? new Vec(rows[0].dot(v), rows[1].dot(v), rows[2].dot(v)) : v.mul(inertia as Vec);
    // Euler's equation: τ = I·α + ω × I·ω.
    return timesInertia(angAccel)
      .add(angVel.cross(timesInertia(angVel)).mul(RADIANS))
      .mul(TO_TORQUE);
  }

  /** Applies the local torque from `torque()` for one tick. */
  hold(target: Quat | Ang, spin?: Vec): void {
    this.#body.applyTorque(this.torque(target, spin).mul(tickInterval()));
  }
}

/** Creates an attitude controller, which works in degrees. The same gains give the same response for any inertia. */
export function attitude(options: AttitudeOptions): AttitudeController {
  return new AttitudeController(options);
}
