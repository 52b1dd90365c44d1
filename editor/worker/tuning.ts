/** The tuner's work. Each function uses simulations of its own, and leaves the running one alone. */
import { isRejection } from "../../runtime/history/index";
import { Simulation } from "../../runtime/index";
import {
  type Evaluation,
  evaluateParams,
  type ParamValues,
  tunableParamsOf,
  variationsOf,
} from "../../runtime/lab/index";
import { createFileReader, isSceneName } from "../../runtime/text/index";
import type { SourceSet, TuningJob } from "./messages";

/** Loads the scene once, to find its params and any errors before the search starts. */
export async function prepareTuning({ entry, files }: SourceSet): Promise<TuningJob | { readonly reason: string }> {
  if (!isSceneName(entry)) return { reason: "The tuner needs a scene with expectations or a cost." };
  let sim: Simulation | undefined;
  try {
    const variations = variationsOf(files[entry], entry);
    sim = await Simulation.create(variations[0].text, { name: entry, files: createFileReader(files) });
    const report = sim.report();
    if (report.expectations.length === 0 && report.cost === undefined)
      return { reason: 'The tuner has no objective. Give the scene an "expect" or a "cost".' };
    const fault = Object.values(report.chips).find(({ fault }) => fault)?.fault;
    return fault
      ? { reason: `${fault.file}:${fault.line}: ${fault.message}` }
      : { entry, files, variations, params: tunableParamsOf(report) };
  } catch (error) {
    if (isRejection(error)) return { reason: error.message };
    throw error;
  } finally {
    sim?.dispose();
  }
}

export const evaluateTuning = ({ variations, entry, files }: TuningJob, values: ParamValues): Promise<Evaluation> =>
  evaluateParams(variations, entry, createFileReader(files), values);
