import { Skyline } from "./skyline";

/**
 * Minimises ½·xᵀ·A·x + bᵀ·x subject to lower ≤ x ≤ upper, for a dense positive definite A, by the primal active-set
 * method. Each iteration solves for the variables that are not at a bound. It then either stops at the first bound in its
 * way, or frees the variable that is held back the most.
 */
export class BoxQp {
  /** A, in row-major order. */
  readonly matrix: Float64Array;
  /** Holds b before `solve`, and the gradient A·x + b after it. */
  readonly gradient: Float64Array;
  /** The bounds must admit x = 0, where the search starts. */
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly solution: Float64Array;
  readonly #step: Float64Array;
  readonly #factors: Skyline;

  constructor(readonly size: number) {
    this.matrix = new Float64Array(size * size);
    this.gradient = new Float64Array(size);
    this.lower = new Float64Array(size);
    this.upper = new Float64Array(size);
    this.solution = new Float64Array(size);
    this.#step = new Float64Array(size);
    this.#factors = new Skyline(size);
  }

  solve(): void {
    const { size, solution, lower, upper } = this;
    solution.fill(0);
    const free: number[] = [];
    for (let i = 0; i < size; i++) if (lower[i] < 0 && upper[i] > 0) free.push(i);
    // Each iteration lowers the objective, so the last iterate is usable even if rounding prevents convergence.
    for (let iteration = 0; iteration < 4 * size + 4; iteration++) {
      const blocked = this.#descend(free);
      if (blocked >= 0) {
        free.splice(blocked, 1);
        continue;
      }
      const released = this.#mostHeldBack(free);
      if (released < 0) return;
      free.push(released);
    }
  }

  /** Moves towards the minimum over the free variables. Returns the position in `free` of one that hit a bound, or −1. */
  #descend(free: readonly number[]): number {
    const { size, matrix, gradient, solution, lower, upper } = this;
    const [step, factors] = [this.#step, this.#factors];
    factors.clear();
    for (const [k, i] of free.entries()) {
      const offset = factors.addRow(0);
      for (let j = 0; j <= k; j++) factors.values[offset + j] = matrix[i * size + free[j]];
      step[k] = -gradient[i];
    }
    factors.factor(0);
    factors.solve(step);
    let [fraction, blocked] = [1, -1];
    for (const [k, i] of free.entries()) {
      const reach = ((step[k] > 0 ? upper[i] : lower[i]) - solution[i]) / step[k];
      if (step[k] !== 0 && reach < fraction) [fraction, blocked] = [reach, k];
    }
    for (const [k, i] of free.entries()) {
      const change = fraction * step[k];
      solution[i] = k === blocked ? (step[k] > 0 ? upper[i] : lower[i]) : solution[i] + change;
      for (let j = 0; j < size; j++) gradient[j] += matrix[i * size + j] * change;
    }
    return blocked;
  }

  /** The variable at a bound whose release would lower the objective the most, or −1. */
  #mostHeldBack(free: readonly number[]): number {
    const { size, matrix, gradient, solution, lower, upper } = this;
    let [best, largest] = [-1, 0];
    for (let i = 0; i < size; i++) {
      const canDescend = gradient[i] > 0 ? solution[i] > lower[i] : solution[i] < upper[i];
      const gain = (gradient[i] * gradient[i]) / matrix[i * size + i];
      if (canDescend && gain > largest && !free.includes(i)) [best, largest] = [i, gain];
    }
    return best;
  }
}
