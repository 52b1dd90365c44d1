/** One try of a set of params. */
import { log } from "../../engine/math/exp";
import type { ExpectationResult } from "../measure/expectations";
import { internalsOf } from "../simulation/internals";
import { Simulation } from "../simulation/simulation";
import { CapacityError, InputError, SceneError } from "../text/errors";
import type { FileReader } from "../text/files";
import type { Variation } from "./variations";

/** Params' values, by their signals. */
export type ParamValues = Readonly<Record<string, number>>;

export interface Score {
  /** 0 if every expectation is met, and larger the worse they are missed. */
  readonly penalty: number;
  /** The scene's `cost`; over variations, its mean. */
  readonly cost: number | undefined;
}

export interface Evaluation extends Score {
  /** Those of the variation that did worst, and its label. */
  readonly expectations: readonly ExpectationResult[];
  readonly label: string;
  /** Why that run stopped early, if it did. */
  readonly error?: string;
}

/** Worse than any miss. A run that breaks down sooner scores up to twice this. */
const BREAKDOWN = 1e6;

/** Each thing that is missed counts this much, however narrowly. */
const PER_MISS = 0.1;

export const compareScores = (a: Score, b: Score): number => a.penalty - b.penalty || (a.cost ?? 0) - (b.cost ?? 0);

async function runOne(
  { label, text }: Variation,
  name: string,
  files: FileReader,
  set: ParamValues,
): Promise<Evaluation> {
  let sim: Simulation | undefined;
  let trouble: string | undefined;
  try {
    sim = await Simulation.create(text, { name, files, set });
    sim.on("fault", ({ chip, fault }) => {
      trouble ??= `chip ${chip} faulted at ${fault.file}:${fault.line}: ${fault.message}`;
    });
    sim.step(0);
    while (sim.ticks < sim.length && trouble === undefined) sim.step();
  } catch (error) {
    if (![SceneError, InputError, CapacityError].some((kind) => error instanceof kind)) throw error;
    trouble = (error as Error).message;
  }
  if (!sim) return { label, error: trouble, penalty: 2 * BREAKDOWN, cost: undefined, expectations: [] };
  const { ticks, length } = sim;
  const { expectations } = internalsOf(sim);
  const missed = expectations
    .misses(ticks)
    .reduce((sum, miss) => sum + PER_MISS + log(1 + Math.min(miss || 1e12, 1e12)), 0);
  const penalty = trouble === undefined ? missed : BREAKDOWN * (2 - ticks / (length || 1));
  const outcome = { label, trouble, penalty, cost: expectations.cost(), expectations: expectations.results(ticks) };
  sim.dispose();
  return outcome;
}

/** Runs every variation to its end. A fault is only a bad score. */
export async function evaluateParams(
  variations: readonly Variation[],
  name: string,
  files: FileReader,
  set: ParamValues,
): Promise<Evaluation> {
  const outcomes: Evaluation[] = [];
  for (const variation of variations) outcomes.push(await runOne(variation, name, files, set));
  const total = (part: (outcome: Evaluation) => number | undefined): number =>
    outcomes.reduce((sum, each) => sum + (part(each) ?? 0), 0);
  const worst = outcomes.reduce((a, b) => (compareScores(b, a) > 0 ? b : a));
  const cost = worst.cost === undefined ? undefined : total(({ cost }) => cost) / outcomes.length;
  return { ...worst, penalty: total(({ penalty }) => penalty), cost };
}
