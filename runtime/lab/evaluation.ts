/** Scores one set of param values by simulating a scene. */

import { CapacityError } from "../../engine/math/capacity-error";
import { log } from "../../engine/math/exp";
import type { ExpectationResult } from "../measure/expectations";
import { internalsOf } from "../simulation/internals";
import { Simulation } from "../simulation/simulation";
import { InputError, SceneError } from "../text/errors";
import type { FileReader } from "../text/files";
import type { Variation } from "./variations";

/** Param values, by signal name. */
export type ParamValues = Readonly<Record<string, number>>;

export interface Score {
  /** 0 if every expectation is met. The penalty grows with the number and severity of violations. */
  readonly penalty: number;
  /** The scene's `cost`, averaged over the variations. */
  readonly cost: number | undefined;
}

export interface Evaluation extends Score {
  /** The results and the label of the variation with the worst score. */
  readonly expectations: readonly ExpectationResult[];
  readonly label: string;
  /** The fault or error that ended that variation early, if any. */
  readonly error?: string;
}

/** Larger than any penalty for violations. A simulation that fails earlier scores up to twice this. */
const FAULT_PENALTY = 1e6;

/** The minimum penalty for each violation, however small. */
const VIOLATION_PENALTY = 0.1;

export const compareScores = (a: Score, b: Score): number => a.penalty - b.penalty || (a.cost ?? 0) - (b.cost ?? 0);

async function evaluateVariation(
  { label, text }: Variation,
  name: string,
  files: FileReader,
  set: ParamValues,
): Promise<Evaluation> {
  let sim: Simulation | undefined;
  let error: string | undefined;
  try {
    sim = await Simulation.create(text, { name, files, set });
    sim.on("fault", ({ chip, fault }) => {
      error ??= `chip ${chip} faulted at ${fault.file}:${fault.line}: ${fault.message}`;
    });
    sim.step(0);
    while (sim.ticks < sim.length && error === undefined) sim.step();
  } catch (thrown) {
    if (![SceneError, InputError, CapacityError].some((kind) => thrown instanceof kind)) throw thrown;
    error = (thrown as Error).message;
  }
  if (!sim) return { label, error, penalty: 2 * FAULT_PENALTY, cost: undefined, expectations: [] };
  const { ticks, length } = sim;
  const { expectations } = internalsOf(sim);
  const violationPenalty = expectations
    .severities(ticks)
    .reduce((sum, severity) => sum + VIOLATION_PENALTY + log(1 + Math.min(severity || 1e12, 1e12)), 0);
  const penalty = error === undefined ? violationPenalty : FAULT_PENALTY * (2 - ticks / (length || 1));
  const evaluation: Evaluation = {
    label,
    error,
    penalty,
    cost: expectations.cost(),
    expectations: expectations.results(ticks),
  };
  sim.dispose();
  return evaluation;
}

/** Simulates every variation to its end. A fault produces a high penalty, not an exception. */
export async function evaluateParams(
  variations: readonly Variation[],
  name: string,
  files: FileReader,
  set: ParamValues,
): Promise<Evaluation> {
  const evaluations: Evaluation[] = [];
  for (const variation of variations) evaluations.push(await evaluateVariation(variation, name, files, set));
  const total = (part: (evaluation: Evaluation) => number | undefined): number =>
    evaluations.reduce((sum, each) => sum + (part(each) ?? 0), 0);
  const worst = evaluations.reduce((a, b) => (compareScores(b, a) > 0 ? b : a));
  const cost = worst.cost === undefined ? undefined : total(({ cost }) => cost) / evaluations.length;
  return { ...worst, penalty: total(({ penalty }) => penalty), cost };
}
