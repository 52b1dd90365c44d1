import { checkKeys } from "./checks";
import { dot, type Matrix } from "./matrices";
import { checkList, checkMatrix, indexesOfStates, listOr, shortestTurn } from "./state-space";

/** The keys that state feedback reads from the JSON that `tickchip lqr --json` prints. */
export interface FeedbackDesign {
  /** The gain, in the signals' own units: a row for each input, and a column for each state. */
  K: readonly (readonly number[])[];
  /** The states at the equilibrium, in their own units. Default: zeros. */
  x0?: readonly number[];
  /** The inputs that hold the equilibrium, in their own units. Default: zeros. */
  u0?: readonly number[];
  /** The states' names. */
  states?: readonly string[];
}

/** The limits of state feedback's outputs, and its angles. */
export interface StateFeedbackOptions {
  /** The minimum of each of the model's inputs, in its own unit. */
  min?: readonly number[];
  /** The maximum of each of the model's inputs, in its own unit. */
  max?: readonly number[];
  /** The names of the states that are angles in degrees and wrap around. Their errors take the shorter direction. */
  wrap?: readonly string[];
}

/** A controller with the law u = u0 − K·(x − x0). */
export class StateFeedback {
  readonly #gain: Matrix;
  readonly #x0: readonly number[];
  readonly #u0: readonly number[];
  readonly #min: readonly number[];
  readonly #max: readonly number[];
  readonly #angles: readonly number[];

  constructor(design: FeedbackDesign, options: StateFeedbackOptions) {
    checkKeys(options, "min max wrap");
    this.#gain = checkMatrix(design?.K, "K", "state");
    const inputs = this.#gain.length;
    this.#x0 = listOr(0, design.x0, "x0", this.#gain[0].length, "state");
    this.#u0 = listOr(0, design.u0, "u0", inputs, "input");
    this.#min = listOr(-Infinity, options.min, "min", inputs, "input");
    this.#max = listOr(Infinity, options.max, "max", inputs, "input");
    if (this.#min.some((min, j) => min > this.#max[j])) throw new RangeError("min must be no greater than max");
    this.#angles = indexesOfStates(design.states, options.wrap ?? [], "wrap");
  }

  /**
   * Takes the states in the design's order, and returns the inputs. All are in the signals' own units, and are not
   * deviations. `target` takes the place of `x0`.
   */
  update(state: readonly number[], target?: readonly number[]): number[] {
    const { length } = this.#x0;
    const goal = target === undefined ? this.#x0 : checkList(target, "The target", length, "state");
    const error = checkList(state, "The state", length, "state").map((x, i) => x - goal[i]);
    for (const i of this.#angles) error[i] = shortestTurn(error[i]);
    return this.#gain.map((row, j) => Math.max(this.#min[j], Math.min(this.#max[j], this.#u0[j] - dot(row, error))));
  }
}

/** Creates a state feedback controller from the JSON that `tickchip lqr --json` prints, in the signals' own units. */
export function stateFeedback(design: FeedbackDesign, options: StateFeedbackOptions = {}): StateFeedback {
  return new StateFeedback(design, options);
}
