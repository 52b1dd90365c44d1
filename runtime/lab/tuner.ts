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
  /** The number of evaluations so far. */
  readonly runs: number;
}

export interface TuneOptions<Result> {
  readonly params: readonly TunableParam[];
  readonly seed: number;
  /** The maximum number of evaluations, including that of the initial values. */
  readonly runs: number;
  evaluate(values: ParamValues): Promise<Result>;
  onProgress?(tuning: TuningProgress<Result>): void;
  /** Aborting ends the search immediately, with the best result so far. */
  readonly signal?: AbortSignal;
}

const MAX_PARAMS = 50;

/** Values are rounded before evaluation, so that the printed and saved values are exactly those that were scored. */
const SIGNIFICANT_DIGITS = 4;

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
      'There is nothing to tune. Declare a value in a script with param("Kp", 40, { min: 1, max: 200 }).',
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

/**
 * Without a cost, the search stops once the expectations are met. A search that converges or stalls before it stops
 * restarts from a random point, with twice the population.
 */
export async function tune<Result extends Score>(options: TuneOptions<Result>): Promise<TuningProgress<Result>> {
  const { params, seed, evaluate, onProgress, signal } = options;
  const stopped = new Promise<void>((resolve) => signal?.addEventListener("abort", () => resolve(), { once: true }));
  const first = Object.fromEntries(params.map(({ signal, value }) => [signal, value]));
  const start = { values: first, evaluation: await evaluate(first) };
  let tuning: TuningProgress<Result> = { start, best: start, runs: 1 };
  onProgress?.(tuning);
  const isFinished = ({ best: { evaluation }, runs }: TuningProgress<Result>): boolean =>
    runs >= options.runs || signal?.aborted === true || (evaluation.penalty === 0 && evaluation.cost === undefined);
  const better = (a: Candidate<Result>, b: Candidate<Result>): Candidate<Result> =>
    compareScores(b.evaluation, a.evaluation) < 0 ? b : a;

  const [gaussian, uniform] = [gaussianStream(`steps ${seed}`), uniformStream(`starts ${seed}`)];
  const from = params.map((param) => scaleOf(param).toUnit(param.value));
  let strategy = new CmaEs(from, INITIAL_DEVIATION, Math.max(8, 4 + Math.floor(3 * log(params.length))), gaussian);
  let bestOfRestart: { evaluation?: Result; generation: number } = { generation: 0 };
  while (!isFinished(tuning)) {
    const { best, runs } = tuning;
    const done: Candidate<Result>[] = [];
    const pending = strategy
      .ask()
      .slice(0, options.runs - runs)
      .map(async (point, i) => {
        const values = valuesAt(params, point);
        done[i] = { values, evaluation: await evaluate(values) };
        if (signal?.aborted) return;
        // A tie goes to the earliest point in the generation, regardless of the order of completion.
        tuning = { start, best: done.reduce(better, best), runs: tuning.runs + 1 };
        onProgress?.(tuning);
      });
    await Promise.race([Promise.all(pending), stopped]);
    if (isFinished(tuning)) break;
    const ranking = [...done.keys()].sort((p, q) => compareScores(done[p].evaluation, done[q].evaluation));
    strategy.tell(ranking);
    const { evaluation } = done[ranking[0]];
    if (!bestOfRestart.evaluation || compareScores(evaluation, bestOfRestart.evaluation) < 0)
      bestOfRestart = { evaluation, generation: strategy.generation };
    if (
      strategy.maxDeviation < CONVERGED_DEVIATION ||
      strategy.generation - bestOfRestart.generation > 6 + 2 * params.length
    ) {
      strategy = new CmaEs(params.map(uniform), INITIAL_DEVIATION, 2 * strategy.populationSize, gaussian);
      bestOfRestart = { generation: 0 };
    }
  }
  return tuning;
}
