/**
 * Searches for the param values with the best score. The search depends only on its seed, not on how many evaluations
 * run in parallel.
 */
import { exp, log } from "../../engine/math/exp";
import { gaussianStream, uniformStream } from "../../engine/math/random";
import { clamp } from "../../engine/math/units";
import type { Report } from "../simulation/report";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";
import { CmaEs } from "./cma-es";
import { compareScores, type ParamValues, type Score } from "./evaluation";
import { ParamMargin } from "./param-margin";

export interface TunableParam {
  readonly signal: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
}

export interface Candidate<Result> {
  readonly values: ParamValues;
  readonly evaluation: Result;
}

export interface TuningProgress<Result> {
  readonly start: Candidate<Result>;
  readonly best: Candidate<Result>;
  /** The number of candidates so far. The perturbations that test a candidate's margin do not count. */
  readonly runs: number;
  /** The fraction by which the best values are known to be able to change, and still meet the expectations. */
  readonly margin: number;
}

export interface TuneOptions<Result> {
  readonly params: readonly TunableParam[];
  readonly seed: number;
  /** The maximum number of candidates, including the initial values. */
  readonly runs: number;
  /** The param margin to seek, as a fraction. The default is none. */
  readonly margin?: number;
  evaluate(values: ParamValues): Promise<Result>;
  onProgress?(tuning: TuningProgress<Result>): void;
  /** Aborting ends the search immediately, with the best result so far. */
  readonly signal?: AbortSignal;
}

const MAX_PARAMS = 50;

/** Values are rounded before evaluation, so that the printed and saved values are exactly those that were scored. */
const SIGNIFICANT_DIGITS = 4;

/**
 * Once the expectations are met, the search seeks the margin for this share of its runs. If that fails, it seeks
 * each of these shares of the margin in turn, and at last settles for none.
 */
const MARGIN_SHARE_OF_RUNS = 0.3;
const SMALLER_MARGINS = [0.5, 0.2];

/** Standard deviations in the unit cube: the initial one, and the one at which a search has converged. */
const INITIAL_DEVIATION = 0.25;
const CONVERGED_DEVIATION = 0.001;

/**
 * The params named in `only`, or all params if it is empty. A bound that the script omits is a factor of ten from the
 * param's value.
 */
export function tunableParamsOf({ chips }: Report, only: readonly string[] = []): TunableParam[] {
  const all = Object.entries(chips).flatMap(([chip, { params }]) =>
    Object.entries(params).map(([name, param]) => ({ signal: `${chip}.${name}`, ...param })),
  );
  if (all.length === 0)
    throw new InputError(
      'There is nothing to tune. Declare a value in a script with param("Kp", 40, { min: 1, max: 200 }), or in E2 with: Kp = 40 # @param 1 200',
    );
  const signals = all.map(({ signal }) => signal);
  const unknown = only.find((signal) => !signals.includes(signal));
  if (unknown !== undefined)
    throw new InputError(`There is no param ${quote(unknown)}. ${suggest(unknown, signals, { listAll: true })}`);
  const chosen = all.filter(({ signal }) => only.length === 0 || only.includes(signal));
  if (chosen.length > MAX_PARAMS)
    throw new InputError(`${chosen.length} params is too many to tune at once: the limit is ${MAX_PARAMS}.`);
  return chosen.map(
    ({ signal, value, min = Math.min(value / 10, value * 10), max = Math.max(value / 10, value * 10) }) => {
      if (!(min < max && Number.isFinite(max - min)))
        throw new InputError(`The param ${signal} needs a min and a max to be tuned.`);
      return { signal, value, min, max };
    },
  );
}

/**
 * Maps a param's range to [0, 1]. Gains act multiplicatively, so a wide positive range uses a logarithmic scale, and a
 * range from 0 uses a square-root scale.
 */
function scaleOf({ min, max }: TunableParam): { toUnit(value: number): number; fromUnit(unit: number): number } {
  if (min > 0 && max >= 10 * min) {
    const logRange = log(max) - log(min);
    return { toUnit: (value) => (log(value) - log(min)) / logRange, fromUnit: (unit) => min * exp(unit * logRange) };
  }
  if (min === 0) return { toUnit: (value) => Math.sqrt(value / max), fromUnit: (unit) => max * unit * unit };
  return { toUnit: (value) => (value - min) / (max - min), fromUnit: (unit) => min + unit * (max - min) };
}

/** Reflects any number into [0, 1] at the interval's ends. */
const reflect = (x: number): number => Math.abs(x - 2 * Math.round(x / 2));

function valuesAt(params: readonly TunableParam[], point: readonly number[]): ParamValues {
  return Object.fromEntries(
    params.map((param, i) => {
      const { signal, min, max } = param;
      const extraDigits = Math.max(0, log(Math.max(-min, max) / (max - min)) / Math.LN10);
      const rounded = Number(
        scaleOf(param)
          .fromUnit(reflect(point[i]))
          .toPrecision(Math.min(17, SIGNIFICANT_DIGITS + Math.round(extraDigits))),
      );
      return [signal, clamp(rounded, min, max)];
    }),
  );
}

/** A candidate's score, with its fragility or a lower bound on it. */
interface Rank extends Score {
  readonly fragility: number;
}

/** The expectations come first, then the margin, and then the cost. */
const compareRanks = (a: Rank, b: Rank): number =>
  a.penalty - b.penalty || a.fragility - b.fragility || compareScores(a, b);

class Search<Result extends Score> {
  #best: Candidate<Result>;
  #runs = 1;
  #margin: ParamMargin;
  readonly #smallerMargins: number[];
  /** The number of runs at which the search settles for a smaller margin. Set once the expectations are met. */
  #marginDeadline = Infinity;

  constructor(
    private readonly options: TuneOptions<Result>,
    private readonly start: Candidate<Result>,
  ) {
    const { margin = 0, params, evaluate } = options;
    this.#best = start;
    this.#margin = new ParamMargin(margin, params, evaluate);
    this.#smallerMargins = SMALLER_MARGINS.map((share) => share * margin);
  }

  get progress(): TuningProgress<Result> {
    return {
      start: this.start,
      best: this.#best,
      runs: this.#runs,
      margin: this.#hasMargin ? this.#margin.fraction : 0,
    };
  }

  /** A strategy that converges or stalls restarts from a random point, with twice the population. */
  async run(): Promise<void> {
    const { params, seed } = this.options;
    this.#report();
    await this.#improveBest([this.start]);
    const [gaussian, uniform] = [gaussianStream(`steps ${seed}`), uniformStream(`starts ${seed}`)];
    const from = params.map((param) => scaleOf(param).toUnit(param.value));
    let strategy = new CmaEs(from, INITIAL_DEVIATION, Math.max(8, 4 + Math.floor(3 * log(params.length))), gaussian);
    let bestOfRestart: { rank?: Rank; generation: number } = { generation: 0 };
    while (!this.#isFinished) {
      const candidates = await this.#evaluateAll(strategy.ask().slice(0, this.options.runs - this.#runs));
      const ranks = await Promise.all(candidates.map((candidate) => this.#screen(candidate)));
      const ranking = [...ranks.keys()].sort((p, q) => compareRanks(ranks[p], ranks[q]));
      await this.#improveBest(ranking.map((i) => candidates[i]));
      if (this.#isFinished) break;
      strategy.tell(ranking);
      const rank = ranks[ranking[0]];
      if (!bestOfRestart.rank || compareRanks(rank, bestOfRestart.rank) < 0)
        bestOfRestart = { rank, generation: strategy.generation };
      if (
        strategy.maxDeviation < CONVERGED_DEVIATION ||
        strategy.generation - bestOfRestart.generation > 6 + 2 * params.length
      ) {
        strategy = new CmaEs(params.map(uniform), INITIAL_DEVIATION, 2 * strategy.populationSize, gaussian);
        bestOfRestart = { generation: 0 };
      }
    }
  }

  get #isAborted(): boolean {
    return this.options.signal?.aborted === true;
  }

  get #hasMargin(): boolean {
    const { penalty, fragility } = this.#rankOf(this.#best);
    return penalty === 0 && fragility === 0;
  }

  get #isFinished(): boolean {
    const isSolved = this.#hasMargin && this.#best.evaluation.cost === undefined;
    return isSolved || this.#runs >= this.options.runs || this.#isAborted;
  }

  #report(): void {
    if (!this.#isAborted) this.options.onProgress?.(this.progress);
  }

  #rankOf({ values, evaluation: { penalty, cost } }: Candidate<Result>): Rank {
    return { penalty, cost, fragility: this.#margin.fragilityOf(values) };
  }

  #better(a: Candidate<Result>, b: Candidate<Result>): Candidate<Result> {
    return compareRanks(this.#rankOf(b), this.#rankOf(a)) < 0 ? b : a;
  }

  async #screen({ values, evaluation: { penalty, cost } }: Candidate<Result>): Promise<Rank> {
    return { penalty, cost, fragility: penalty > 0 || this.#isAborted ? 0 : await this.#margin.screen(values) };
  }

  async #evaluateAll(points: readonly (readonly number[])[]): Promise<Candidate<Result>[]> {
    const { params, evaluate } = this.options;
    const [before, done]: [Candidate<Result>, Candidate<Result>[]] = [this.#best, []];
    const pending = points.map(async (point, i) => {
      const values = valuesAt(params, point);
      done[i] = { values, evaluation: await evaluate(values) };
      // A tie goes to the earliest point in the generation, regardless of the order of completion.
      this.#best = done.reduce((a, b) => this.#better(a, b), before);
      this.#runs++;
      this.#report();
    });
    await Promise.all(pending);
    return done;
  }

  /** Checks the margin of each candidate that could become the best. The most promising candidates come first. */
  async #improveBest(candidates: readonly Candidate<Result>[]): Promise<void> {
    for (const candidate of candidates) {
      const bound = await this.#screen(candidate);
      if (bound.penalty > 0 || this.#isAborted) break;
      if (compareRanks(bound, this.#rankOf(this.#best)) >= 0) continue;
      await this.#margin.check(candidate.values);
      this.#best = this.#better(this.#best, candidate);
      // One full check a generation is enough for candidates that are known to lack the margin.
      if (bound.fragility > 0) break;
    }
    if (this.#best.evaluation.penalty === 0) await this.#reduceMarginIfOverdue();
    this.#report();
  }

  async #reduceMarginIfOverdue(): Promise<void> {
    const { params, evaluate, runs } = this.options;
    const nextDeadline = Math.min(runs, this.#runs + MARGIN_SHARE_OF_RUNS * runs);
    this.#marginDeadline = Math.min(this.#marginDeadline, nextDeadline);
    while (this.#runs >= this.#marginDeadline && !this.#hasMargin && !this.#isAborted) {
      this.#marginDeadline = nextDeadline;
      this.#margin = new ParamMargin(this.#smallerMargins.shift() ?? 0, params, evaluate);
      await this.#margin.check(this.#best.values);
    }
  }
}

/** Without a cost, the search stops once the expectations are met with the margin. */
export async function tune<Result extends Score>(options: TuneOptions<Result>): Promise<TuningProgress<Result>> {
  const { params, evaluate, signal } = options;
  const stopped = new Promise<void>((resolve) => signal?.addEventListener("abort", () => resolve(), { once: true }));
  const values = Object.fromEntries(params.map(({ signal, value }) => [signal, value]));
  const search = new Search(options, { values, evaluation: await evaluate(values) });
  await Promise.race([search.run(), stopped]);
  return search.progress;
}
