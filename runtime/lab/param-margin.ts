/**
 * Tests whether param values still meet the expectations when they are all slightly wrong. Each test is a perturbation,
 * which moves every param up or down by the same fraction.
 */
import { clamp } from "../../engine/math/units";
import type { ParamValues, Score } from "./evaluation";

/** The fraction by which the tuned params may change, unless the user asks for another. */
export const DEFAULT_PARAM_MARGIN = 0.05;

/** Every candidate is screened with this many of the perturbations that have failed most recently. */
const MAX_ACTIVE = 3;

interface ParamRange {
  readonly signal: string;
  readonly min: number;
  readonly max: number;
}

/**
 * The rows of a Hadamard matrix, and their negatives: fewer than 4·count sign patterns in place of all 2^count. Any three
 * params get every combination of signs. The patterns' convex hull also has the full change of each param alone.
 */
export function signPatterns(count: number): number[][] {
  let rows = [[1]];
  while (rows.length < count)
    rows = rows.flatMap((row) => [1, -1].map((sign) => [...row, ...row.map((x) => sign * x)]));
  return rows.flatMap((row) => [1, -1].map((sign) => row.slice(0, count).map((x) => sign * x)));
}

/** The **fragility** of a set of values is the worst penalty of its perturbations. With 0, the values have the margin. */
export class ParamMargin {
  readonly #patterns: readonly (readonly number[])[];
  /** The indexes of the patterns that screen a candidate, newest first. */
  #active: number[] = [];
  /** The penalties that are known, by the pattern's index. */
  readonly #penalties = new WeakMap<ParamValues, Map<number, number>>();

  constructor(
    readonly fraction: number,
    private readonly params: readonly ParamRange[],
    private readonly evaluate: (values: ParamValues) => Promise<Score>,
  ) {
    this.#patterns = fraction > 0 ? signPatterns(params.length) : [];
  }

  /** The largest number, unless every perturbation of these values has been tested. */
  fragilityOf(values: ParamValues): number {
    const isTested = (this.#penalties.get(values)?.size ?? 0) === this.#patterns.length;
    return isTested ? this.#worstOf(values, [...this.#patterns.keys()]) : Number.MAX_VALUE;
  }

  /** A lower bound on the fragility, from the few perturbations that are most likely to fail. */
  async screen(values: ParamValues): Promise<number> {
    const active = this.#active;
    await this.#test(values, active);
    return this.#worstOf(values, active);
  }

  /** Tests every perturbation. The worst one that fails will screen later candidates. */
  async check(values: ParamValues): Promise<void> {
    const all = [...this.#patterns.keys()];
    await this.#test(values, all);
    const fragility = this.#worstOf(values, all);
    if (fragility === this.#worstOf(values, this.#active)) return;
    const worst = all.findIndex((i) => this.#worstOf(values, [i]) === fragility);
    this.#active = [worst, ...this.#active].slice(0, MAX_ACTIVE);
  }

  #worstOf(values: ParamValues, indexes: readonly number[]): number {
    return Math.max(0, ...indexes.map((i) => this.#penalties.get(values)?.get(i) ?? 0));
  }

  async #test(values: ParamValues, indexes: readonly number[]): Promise<void> {
    const known = this.#penalties.get(values) ?? new Map<number, number>();
    this.#penalties.set(values, known);
    const missing = indexes.filter((i) => !known.has(i));
    const scores = await Promise.all(missing.map((i) => this.evaluate(this.#perturbed(values, this.#patterns[i]))));
    for (const [k, i] of missing.entries()) known.set(i, scores[k].penalty);
  }

  /** A param with a narrow range, such as 999 to 1001, changes by a fraction of that range. */
  #perturbed(values: ParamValues, signs: readonly number[]): ParamValues {
    return Object.fromEntries(
      this.params.map(({ signal, min, max }, i) => {
        const change = this.fraction * Math.min(Math.abs(values[signal]), max - min);
        return [signal, clamp(values[signal] + signs[i] * change, min, max)];
      }),
    );
  }
}
