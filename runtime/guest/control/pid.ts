import { tickInterval } from "../core/clock";
import { persist } from "../core/persist";
import { checkFinite, checkKeys, checkNonNegative, checkStateName } from "./checks";
import { smoothingFactor } from "./filters";

/** The gains of a PD controller. */
export interface Gains {
  /** The proportional gain: output per unit of error. */
  kp: number;
  /** The derivative gain: output per unit/s of the measurement's rate, opposing that rate. */
  kd: number;
}

/** A PID controller's gains and limits. An omitted gain is 0, and an omitted limit does not apply. */
export interface PidOptions {
  /** The proportional gain: output per unit of error. */
  kp?: number;
  /** The integral gain: output per unit·s of accumulated error. */
  ki?: number;
  /** The derivative gain: output per unit/s of the measurement's rate, opposing that rate. */
  kd?: number;
  /** The minimum output. */
  min?: number;
  /** The maximum output. */
  max?: number;
  /** The cut-off of a low-pass filter on the derivative term, in Hz. */
  filter?: number;
  /** For an angle, the size of a full turn, such as 360 for degrees. The error then takes the shorter direction. */
  wrap?: number;
}

/** Optional inputs to one update of a PID controller. */
export interface PidInputs {
  /** The measurement's rate in units/s, if a sensor provides it. Default: computed from the last two measurements. */
  rate?: number;
  /** A term that is added to the output before the limits apply, such as a weight to support. */
  feedforward?: number;
  /** Seconds since the last update. Default: one tick. */
  dt?: number;
}

const NO_INPUTS: PidInputs = {};

/** A PID controller. The derivative term acts on the measurement, so a change of target causes no derivative kick. */
export class Pid {
  readonly #options: Required<PidOptions>;
  readonly #state: { integral: number; rate: number; last: number | null };

  constructor(name: string, options: PidOptions) {
    checkKeys(options, "kp ki kd min max filter wrap");
    const { kp = 0, ki = 0, kd = 0, min = -Infinity, max = Infinity, filter = Infinity, wrap = 0 } = options;
    if (!(min <= max)) throw new RangeError("min must be a number no greater than max");
    const gains = { kp: checkFinite(kp, "kp"), ki: checkFinite(ki, "ki"), kd: checkFinite(kd, "kd") };
    this.#options = {
      ...gains,
      min,
      max,
      filter: checkNonNegative(filter, "filter"),
      wrap: checkNonNegative(wrap, "wrap"),
    };
    this.#state = persist(checkStateName(name), { integral: 0, rate: 0, last: null });
    if (ki === 0) this.#state.integral = 0;
  }

  /** The integral term. It is stored in the output's unit, so changing `ki` causes no jump in the output. */
  get integral(): number {
    return this.#state.integral;
  }

  /**
   * Returns the output, in your own unit. While the output is at a limit, the integral does not grow towards that
   * limit.
   */
  update(target: number, measured: number, inputs: PidInputs = NO_INPUTS): number {
    const { kp, ki, kd, min, max, filter, wrap } = this.#options;
    const { feedforward = 0, dt = tickInterval() } = inputs;
    const state = this.#state;
    let error = target - measured;
    let change = state.last === null ? 0 : measured - state.last;
    if (wrap) {
      error -= wrap * Math.round(error / wrap);
      change -= wrap * Math.round(change / wrap);
    }
    const rate = inputs.rate ?? (dt > 0 ? change / dt : state.rate);
    if (!Number.isFinite(error + rate + feedforward + dt) || dt < 0)
      throw new TypeError(`A PID needs finite numbers, and got ${target}, ${measured} and ${JSON.stringify(inputs)}`);
    state.rate =
      filter === Infinity || state.last === null
        ? rate
        : state.rate + (rate - state.rate) * smoothingFactor(filter, dt);
    if (dt > 0 || state.last === null) state.last = measured;
    const withoutIntegral = feedforward + kp * error - kd * state.rate;
    const increment = ki * error * dt;
    state.integral +=
      increment > 0
        ? Math.min(increment, Math.max(0, max - withoutIntegral - state.integral))
        : Math.max(increment, Math.min(0, min - withoutIntegral - state.integral));
    return Math.max(min, Math.min(max, withoutIntegral + state.integral));
  }

  /** Clears the integral, the last measurement and the filtered rate, whatever their units. */
  reset(): void {
    Object.assign(this.#state, { integral: 0, rate: 0, last: null });
  }
}

/** Creates a PID controller, in your own units. Its state is stored under `name`, and survives a hot reload. */
export function pid(name: string, options: PidOptions): Pid {
  return new Pid(name, options);
}

/**
 * Returns the PD gains that give a free mass this natural frequency, in Hz, and this damping ratio. A ratio of 1 is the
 * fastest with no overshoot. The controller's output is an acceleration, or a force if you give a `mass` in kg.
 */
export function gains(frequency: number, dampingRatio = 1, mass = 1): Gains {
  const omega = 2 * Math.PI * checkNonNegative(frequency, "The frequency");
  return {
    kp: checkFinite(mass, "The mass") * omega * omega,
    kd: 2 * checkNonNegative(dampingRatio, "The damping ratio") * mass * omega,
  };
}
