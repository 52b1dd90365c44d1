import { tickInterval } from "../core/clock";
import { console } from "../core/log";
import { persist } from "../core/persist";
import { checkKeys, checkStateName } from "./checks";
import { steadyKalmanGain } from "./kalman-gain";
import { dot, type Matrix } from "./matrices";
import { checkList, checkMatrix, indexesOfStates, indexOfState, listOr, shortestTurn } from "./state-space";

/**
 * The keys that a Kalman filter reads from the JSON that `tickchip linearize --json` or `tickchip lqr --json` prints. Over
 * one tick, x′ = A·x + B·u + drift, where x and u are deviations from `x0` and `u0`.
 */
export interface KalmanModel {
  /** A row and a column for each state, in the signals' own units. */
  A: readonly (readonly number[])[];
  /** A row for each state and a column for each input, in the signals' own units. */
  B: readonly (readonly number[])[];
  /** The states at the operating point, in their own units. Default: zeros. */
  x0?: readonly number[];
  /** The inputs at the operating point, in their own units. Default: zeros. */
  u0?: readonly number[];
  /** The change of each state in one tick at the operating point, in its own unit. Default: zeros. */
  drift?: readonly number[];
  /** The states' names. */
  states?: readonly string[];
  /** The seconds of the model's tick. The chip gets a warning if its own tick has another length. */
  dt?: number;
}

/** A Kalman filter's measurements and noise. */
export interface KalmanOptions {
  /** What each measurement reads: a state's name, or a row of C, which has a factor for each state. */
  measured: readonly (string | readonly number[])[];
  /** The diagonal of Q: the variance that disturbances add to each state in one tick, in the square of its unit. */
  q: readonly number[];
  /** The diagonal of R: the variance of each measurement's noise, in the square of its unit. */
  r: readonly number[];
  /** The names of the measured states that are angles in degrees and wrap around. Their estimates do not wrap. */
  wrap?: readonly string[];
}

/** A steady-state Kalman filter, which estimates every state of a model from a few noisy measurements. */
export class KalmanFilter {
  readonly #model: { A: Matrix; B: Matrix; C: Matrix; x0: number[]; u0: number[]; drift: number[] };
  readonly #gain: Matrix;
  /** For each measurement, the index of the state that it reads, or −1 for a row of C. */
  readonly #sources: readonly number[];
  readonly #isAngle: readonly boolean[];
  /** The estimate is not a deviation, so it stays valid when a reload changes `x0`. */
  readonly #state: { estimate: number[] | null };

  constructor(name: string, model: KalmanModel, options: KalmanOptions) {
    checkStateName(name);
    checkKeys(options, "measured q r wrap");
    const A = checkMatrix(model?.A, "A", "state", model?.A?.length);
    const B = checkMatrix(model.B, "B", "input");
    const [n, measured] = [A.length, options?.measured];
    if (B.length !== n) throw new TypeError(`B must have one row for each state, ${n} in all, not ${B.length}`);
    if (!Array.isArray(measured) || measured.length === 0)
      throw new TypeError('A Kalman filter needs "measured": a list with a state\'s name for each measurement');
    this.#sources = measured.map((each) => (typeof each === "string" ? indexOfState(model.states, each) : -1));
    const C = this.#sources.map((source, k) =>
      source < 0 ? [...checkList(measured[k], `measured[${k}]`, n, "state")] : A.map((_, i) => Number(i === source)),
    );
    const angles = indexesOfStates(model.states, options.wrap ?? [], "wrap");
    this.#isAngle = this.#sources.map((source) => angles.includes(source));
    const [x0, drift] = [listOr(0, model.x0, "x0", n, "state"), listOr(0, model.drift, "drift", n, "state")];
    this.#model = { A, B, C, x0, u0: listOr(0, model.u0, "u0", B[0].length, "input"), drift };
    const [q, r] = [checkList(options.q, "q", n, "state"), checkList(options.r, "r", C.length, "measurement")];
    if (q.some((variance) => variance < 0)) throw new RangeError("Each variance in q must be 0 or more");
    if (r.some((variance) => variance <= 0)) throw new RangeError("Each variance in r must be above 0");
    const gain = steadyKalmanGain(A, C, q, r);
    if (!gain)
      throw new RangeError(
        "The Kalman filter has no steady state. Each motion that does not decay by itself must show in a measurement, and needs a variance above 0 in q",
      );
    this.#gain = gain;
    if (Math.abs((model.dt ?? tickInterval()) / tickInterval() - 1) > 0.01)
      console.warn(`The model of "${name}" has a tick of ${model.dt} s, but the chip has one of ${tickInterval()} s.`);
    this.#state = persist(name, { estimate: null as number[] | null });
    if (this.#state.estimate?.length !== n) this.reset();
  }

  /** The gain L, in the signals' own units: a row for each state, and a column for each measurement. */
  get gain(): number[][] {
    return this.#gain.map((row) => [...row]);
  }

  /**
   * Takes this tick's measurements and the inputs of the last tick, and returns the estimate of every state. Call this
   * once in each tick. All values are in the signals' own units, and are not deviations.
   */
  update(measurements: readonly number[], inputs: readonly number[]): number[] {
    const { A, B, C, x0, u0, drift } = this.#model;
    checkList(measurements, "The measurements", C.length, 'entry of "measured"');
    const u = checkList(inputs, "The inputs", u0.length, "input").map((value, j) => value - u0[j]);
    const x = this.#state.estimate?.map((value, i) => value - x0[i]);
    const predicted = x
      ? x0.map((value, i) => value + dot(A[i], x) + dot(B[i], u) + drift[i])
      : this.#firstEstimate(measurements);
    const innovation = C.map((row, k) => {
      const difference = measurements[k] - dot(row, predicted);
      return this.#isAngle[k] ? shortestTurn(difference) : difference;
    });
    this.#state.estimate = predicted.map((value, i) => value + dot(this.#gain[i], innovation));
    return [...this.#state.estimate];
  }

  /** Sets the last tick's estimate, in the states' own units. Without one, the filter restarts from the next measurements. */
  reset(estimate?: readonly number[]): void {
    const { length } = this.#gain;
    this.#state.estimate = estimate === undefined ? null : [...checkList(estimate, "The estimate", length, "state")];
  }

  /** A state that is measured starts at its reading, and any other at `x0`. */
  #firstEstimate(measurements: readonly number[]): number[] {
    return this.#model.x0.map((value, i) => {
      const k = this.#sources.indexOf(i);
      if (k < 0) return value;
      return this.#isAngle[k] ? value + shortestTurn(measurements[k] - value) : measurements[k];
    });
  }
}

/**
 * Creates a steady-state Kalman filter for the JSON that `tickchip linearize --json` prints, in the signals' own units.
 * Its estimate is stored under `name`, and survives a hot reload.
 */
export function kalmanFilter(name: string, model: KalmanModel, options: KalmanOptions): KalmanFilter {
  return new KalmanFilter(name, model, options);
}
