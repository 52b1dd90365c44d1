/** Searches params for the best score. The same seed gives the same search, however many trials run at once. */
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
  /** How many sets of values have been tried. */
  readonly runs: number;
}

export interface Search<Result> {
  readonly params: readonly TunableParam[];
  readonly seed: number;
  /** The most sets of values to try, the first included. */
  readonly runs: number;
  evaluate(values: ParamValues): Promise<Result>;
  onProgress?(tuning: TuningProgress<Result>): void;
  /** Ends the search at once, with the best so far. */
  readonly signal?: AbortSignal;
}

const MAX_KNOBS = 50;

/** Values are rounded before they are tried, so that what is printed and saved is what was tried. */
const DIGITS = 4;

/** In the unit cube: the first standard deviation, and that at which a search has converged. */
const FIRST_SPREAD = 0.25;
const LAST_SPREAD = 0.001;

/** The params to search: those named, or else all. A side of a range that the script leaves open is ten times from its value. */
export function tunableParamsOf({ chips }: Report, only: readonly string[] = []): TunableParam[] {
  const all = Object.entries(chips).flatMap(([chip, { params }]) =>
    Object.entries(params).map(([name, param]) => ({ signal: `${chip}.${name}`, ...param })),
  );
  if (all.length === 0)
    throw new InputError(
      'There is nothing to tune. Declare a value in a script with param("Kp", 40, { min: 1, max: 200 }).',
    );
  const signals = all.map(({ signal }) => signal);
  const stray = only.find((signal) => !signals.includes(signal));
  if (stray !== undefined)
    throw new InputError(`There is no param ${quote(stray)}. ${suggest(stray, signals, { listAll: true })}`);
  const chosen = all.filter(({ signal }) => only.length === 0 || only.includes(signal));
  if (chosen.length > MAX_KNOBS)
    throw new InputError(`${chosen.length} params is too many to tune at once: the limit is ${MAX_KNOBS}.`);
  return chosen.map(
    ({ signal, value, min = Math.min(value / 10, value * 10), max = Math.max(value / 10, value * 10) }) => {
      if (!(min < max && Number.isFinite(max - min)))
        throw new InputError(`The param ${signal} needs a min and a max to be tuned.`);
      return { signal, value, min, max };
    },
  );
}

/** Gains act by their ratios, so a wide range is searched by its logarithm, and one from 0 by its root. */
function scaleOf({ min, max }: TunableParam): { toShare(value: number): number; toValue(share: number): number } {
  if (min > 0 && max >= 10 * min) {
    const span = log(max) - log(min);
    return { toShare: (value) => (log(value) - log(min)) / span, toValue: (share) => min * exp(share * span) };
  }
  if (min === 0) return { toShare: (value) => Math.sqrt(value / max), toValue: (share) => max * share * share };
  return { toShare: (value) => (value - min) / (max - min), toValue: (share) => min + share * (max - min) };
}

/** Folds any number into 0 to 1, as between two mirrors. */
const fold = (x: number): number => Math.abs(x - 2 * Math.round(x / 2));

function valuesAt(knobs: readonly TunableParam[], point: readonly number[]): ParamValues {
  return Object.fromEntries(
    knobs.map((knob, i) => {
      const { signal, min, max } = knob;
      const finer = Math.max(0, log(Math.max(-min, max) / (max - min)) / Math.LN10);
      const rounded = Number(
        scaleOf(knob)
          .toValue(fold(point[i]))
          .toPrecision(Math.min(17, DIGITS + Math.round(finer))),
      );
      return [signal, clamp(rounded, min, max)];
    }),
  );
}

/**
 * Without a cost, it stops once the expectations are met. A search that converges or stalls short of
 * that starts again from a random point, with twice the population.
 */
export async function tune<Result extends Score>(search: Search<Result>): Promise<TuningProgress<Result>> {
  const { params: knobs, seed, evaluate, onProgress, signal } = search;
  const stopped = new Promise<void>((resolve) => signal?.addEventListener("abort", () => resolve(), { once: true }));
  const first = Object.fromEntries(knobs.map(({ signal, value }) => [signal, value]));
  const start = { values: first, evaluation: await evaluate(first) };
  let tuning: TuningProgress<Result> = { start, best: start, runs: 1 };
  onProgress?.(tuning);
  const isOver = ({ best: { evaluation: outcome }, runs }: TuningProgress<Result>): boolean =>
    runs >= search.runs || signal?.aborted === true || (outcome.penalty === 0 && outcome.cost === undefined);
  const better = (a: Candidate<Result>, b: Candidate<Result>): Candidate<Result> =>
    compareScores(b.evaluation, a.evaluation) < 0 ? b : a;

  const [gaussian, uniform] = [gaussianStream(`steps ${seed}`), uniformStream(`starts ${seed}`)];
  const from = knobs.map((knob) => scaleOf(knob).toShare(knob.value));
  let strategy = new CmaEs(from, FIRST_SPREAD, Math.max(8, 4 + Math.floor(3 * log(knobs.length))), gaussian);
  let record: { outcome?: Result; generation: number } = { generation: 0 };
  while (!isOver(tuning)) {
    const { best, runs } = tuning;
    const done: Candidate<Result>[] = [];
    const trials = strategy
      .ask()
      .slice(0, search.runs - runs)
      .map(async (point, i) => {
        const values = valuesAt(knobs, point);
        done[i] = { values, evaluation: await evaluate(values) };
        if (signal?.aborted) return;
        // Of equals the earliest in the generation wins, whichever finished first.
        tuning = { start, best: done.reduce(better, best), runs: tuning.runs + 1 };
        onProgress?.(tuning);
      });
    await Promise.race([Promise.all(trials), stopped]);
    if (isOver(tuning)) break;
    const ranking = [...done.keys()].sort((p, q) => compareScores(done[p].evaluation, done[q].evaluation));
    strategy.tell(ranking);
    const { evaluation: outcome } = done[ranking[0]];
    if (!record.outcome || compareScores(outcome, record.outcome) < 0)
      record = { outcome, generation: strategy.generation };
    if (strategy.spread < LAST_SPREAD || strategy.generation - record.generation > 6 + 2 * knobs.length) {
      strategy = new CmaEs(knobs.map(uniform), FIRST_SPREAD, 2 * strategy.size, gaussian);
      record = { generation: 0 };
    }
  }
  return tuning;
}
