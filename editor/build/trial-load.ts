/** Loads a scene in the worker, beside the running world, to learn what Build must know before it saves a change. */
import { SceneError, Simulation } from "../../runtime/index";
import { metersOf, type Problem, readerFor } from "../../runtime/tooling";

export type TrialLoad = { readonly problems: readonly Problem[] } | { readonly scripts: readonly string[] };

export async function trialLoad(source: { entry: string; files: Record<string, string> }): Promise<TrialLoad> {
  const { entry, files } = source;
  let sim: Simulation | undefined;
  try {
    sim = await Simulation.create(files[entry], { name: entry, files: readerFor(files) });
    return { scripts: metersOf(sim).flatMap((meter) => meter.files) };
  } catch (error) {
    if (error instanceof SceneError) return { problems: error.problems };
    throw error;
  } finally {
    sim?.dispose();
  }
}
