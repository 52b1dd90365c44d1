import { type Body, body } from "../core/body";
import { tickInterval } from "../core/clock";
import { contraption } from "../core/contraption";
import { Ang } from "../math/ang";
import type { Quat } from "../math/quat";
import { RADIANS } from "../math/scalar";
import { Vec } from "../math/vec";
import { finite, notNegative, onlyKeys } from "./settings";

/** An attitude controller's gains, as from `gains`. */
export interface AttitudeOptions {
  /** deg/s² for each degree of error. */
  kp: number;
  /** deg/s² against each deg/s of spin. */
  kd: number;
  /** The fastest that it asks to turn, in deg/s. */
  maxSpin?: number;
  /** The body to turn. Default: the chip's. */
  body?: Body;
  /** The moments to turn, in kg·m² about its local axes. Default: the inertia of its whole contraption. */
  inertia?: Vec;
}

/** From kg·m² and degrees to kg·unit² and radians. */
const TO_TORQUE = RADIANS / (0.0254 * 0.0254);

/** Turns a body to an orientation the shortest way, by quaternion, so that it works upside down and at the poles. */
export class AttitudeController {
  readonly #options: AttitudeOptions;
  readonly #body: Body;

  constructor(options: AttitudeOptions) {
    onlyKeys(options, "kp kd maxSpin body inertia");
    const { kp, kd, maxSpin = Infinity } = options;
    this.#options = {
      ...options,
      kp: finite(kp, "kp"),
      kd: finite(kd, "kd"),
      maxSpin: notNegative(maxSpin, "maxSpin"),
    };
    this.#body = options.body ?? body();
  }

  /** The turn that is left to a world orientation, as its local axis times its degrees. */
  error(target: Quat | Ang): Vec {
    return this.#body
      .quat()
      .conj()
      .mul(target instanceof Ang ? target.toQuat() : target)
      .rotationVector();
  }

  /** The steady local torque that it wants, in kg·unit²/s², as a mixer takes it. `spin` is the target's own, in local deg/s. */
  torque(target: Quat | Ang, spin?: Vec): Vec {
    const { kp, kd, maxSpin, inertia } = this.#options;
    const own = this.#body.angVelVector();
    const pull = this.error(target).mul(kp);
    const wanted = (kd > 0 ? pull.clampLength((maxSpin as number) * kd) : pull).sub(
      (spin ? own.sub(spin) : own).mul(kd),
    );
    const rows = inertia ? undefined : contraption(this.#body).inertiaTensor();
    const times = (v: Vec): Vec =>
      rows ? new Vec(rows[0].dot(v), rows[1].dot(v), rows[2].dot(v)) : v.mul(inertia as Vec);
    // Euler's equation: τ = I·α + ω × I·ω.
    return times(wanted)
      .add(own.cross(times(own)).mul(RADIANS))
      .mul(TO_TORQUE);
  }

  /** Applies that local torque for this tick. */
  hold(target: Quat | Ang, spin?: Vec): void {
    this.#body.applyTorque(this.torque(target, spin).mul(tickInterval()));
  }
}

/** Makes an attitude controller, which works in degrees. Its gains mean the same for any inertia. */
export function attitude(options: AttitudeOptions): AttitudeController {
  return new AttitudeController(options);
}
