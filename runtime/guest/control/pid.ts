import { tickInterval } from "../core/clock";
import { persist } from "../core/persist";
import { blend, finite, notNegative, onlyKeys, stateKey } from "./settings";

/** A spring's and a damper's gains. */
export interface Gains {
  /** Output for each unit of error. */
  kp: number;
  /** Output against each unit/s of the measurement's rate. */
  kd: number;
}

/** A PID controller's gains and limits. What is left out is 0, or has no limit. */
export interface PidOptions {
  /** Output for each unit of error. */
  kp?: number;
  /** Output for each unit·s of error. */
  ki?: number;
  /** Output against each unit/s of the measurement's rate. */
  kd?: number;
  /** The least output. */
  min?: number;
  /** The most output. */
  max?: number;
  /** The cut-off of a low-pass filter on the rate, in Hz. */
  filter?: number;
  /** For an angle, a whole turn: 360 for degrees. The error then goes the short way round. */
  wrap?: number;
}

/** What else one update of a PID controller may be told. */
export interface PidInputs {
  /** The measurement's rate in units/s, if a sensor gives it. Without it, the last two measurements do. */
  rate?: number;
  /** Added to the output before the limits, such as the weight to be carried. */
  feedforward?: number;
  /** Seconds since the last update. Default: one tick. */
  dt?: number;
}

const NONE: PidInputs = {};

/** A PID controller. Its derivative is of the measurement, so a new target gives no kick. */
export class Pid {
  readonly #options: Required<PidOptions>;
  readonly #state: { integral: number; rate: number; last: number | null };

  constructor(name: string, options: PidOptions) {
    onlyKeys(options, "kp ki kd min max filter wrap");
    const { kp = 0, ki = 0, kd = 0, min = -Infinity, max = Infinity, filter = Infinity, wrap = 0 } = options;
    if (!(min <= max)) throw new RangeError("min must be a number no greater than max");
    const gains = { kp: finite(kp, "kp"), ki: finite(ki, "ki"), kd: finite(kd, "kd") };
    this.#options = { ...gains, min, max, filter: notNegative(filter, "filter"), wrap: notNegative(wrap, "wrap") };
    this.#state = persist(stateKey(name), { integral: 0, rate: 0, last: null });
    if (ki === 0) this.#state.integral = 0;
  }

  /** The integral term, in the output's unit, so that a change of `ki` gives no bump. */
  get integral(): number {
    return this.#state.integral;
  }

  /** The output, in your own unit. While it is at a limit, the integral does not wind further that way. */
  update(target: number, measured: number, inputs: PidInputs = NONE): number {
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
      filter === Infinity || state.last === null ? rate : state.rate + (rate - state.rate) * blend(filter, dt);
    if (dt > 0 || state.last === null) state.last = measured;
    const rest = feedforward + kp * error - kd * state.rate;
    const step = ki * error * dt;
    state.integral +=
      step > 0
        ? Math.min(step, Math.max(0, max - rest - state.integral))
        : Math.max(step, Math.min(0, min - rest - state.integral));
    return Math.max(min, Math.min(max, rest + state.integral));
  }

  /** Forgets the integral, the last measurement and the filtered rate, whatever their units. */
  reset(): void {
    Object.assign(this.#state, { integral: 0, rate: 0, last: null });
  }
}

/** Makes a PID controller, in your own units. Its state survives a hot reload under `name`. */
export function pid(name: string, options: PidOptions): Pid {
  return new Pid(name, options);
}

/**
 * The gains that make a free mass a spring of this natural frequency in Hz, and this damping ratio: 1 is
 * the quickest that does not overshoot. They give an acceleration, or with a `mass` in kg, a force.
 */
export function gains(frequency: number, dampingRatio = 1, mass = 1): Gains {
  const omega = 2 * Math.PI * notNegative(frequency, "The frequency");
  return {
    kp: finite(mass, "The mass") * omega * omega,
    kd: 2 * notNegative(dampingRatio, "The damping ratio") * mass * omega,
  };
}
