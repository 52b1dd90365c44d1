/** Loads a scene in the worker, beside the running world, to learn what Build must know before it saves a change. */
import { CapacityError, type Fault, SceneError, Simulation } from "../../runtime/index";
import { bodyInputsOf, metersOf, settingsInEffect } from "../../runtime/inspect/index";
import { createFileReader, type Problem } from "../../runtime/text/index";
import type { Entry } from "../build/refactor/scene-references";
import type { Files } from "../project/project";

export interface LoadedScene {
  /** Each chip's script, and the files that the script brings in. */
  readonly scripts: readonly { readonly chip: string; readonly path: string; readonly isE2: boolean }[];
  /** The chips that stop while they load or in the first tick. */
  readonly faults: Readonly<Record<string, Fault>>;
  readonly settings: Readonly<Record<string, Entry>>;
  readonly bodyInputs: readonly string[];
}

export type TrialLoadResult = LoadedScene | { readonly problems: readonly Problem[] };

function describe(sim: Simulation): LoadedScene {
  const [settings, bodyInputs] = [settingsInEffect(sim), bodyInputsOf(sim)];
  const scripts = metersOf(sim).flatMap(({ chip, files }) =>
    files.map((path) => ({ chip, path, isE2: settings[chip].language === "e2" })),
  );
  try {
    sim.step();
  } catch (error) {
    if (!(error instanceof CapacityError)) throw error;
  }
  const faults = Object.entries(sim.report().chips).flatMap(([chip, { fault }]) => (fault ? [[chip, fault]] : []));
  return { settings, bodyInputs, scripts, faults: Object.fromEntries(faults) };
}

export async function trialLoad({ entry, files }: { entry: string; files: Files }): Promise<TrialLoadResult> {
  let sim: Simulation | undefined;
  try {
    sim = await Simulation.create(files[entry], { name: entry, files: createFileReader(files) });
    return describe(sim);
  } catch (error) {
    if (error instanceof SceneError) return { problems: error.problems };
    throw error;
  } finally {
    sim?.dispose();
  }
}
