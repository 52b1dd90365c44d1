/**
 * Loads a scene in a separate simulation, for the facts that the Build panel can learn only by running the scripts. A
 * scene that fails the parse or the check stage is reported before any simulation exists.
 */
import { CapacityError, type Fault, SceneError, Simulation } from "../../runtime/index";
import {
  bodyInputsOf,
  type Layout,
  type Layouts,
  layoutOf,
  layoutsOf,
  metersOf,
  settingsInEffect,
} from "../../runtime/inspect/index";
import type { JsonObject } from "../../runtime/scene/index";
import { createFileReader, type Problem } from "../../runtime/text/index";
import type { SourceSet } from "./messages";

export interface LoadedScene {
  /** Each chip's script, and the files that the script imports. */
  readonly scripts: readonly { readonly chip: string; readonly path: string; readonly isE2: boolean }[];
  /** The chips that fault while they load or in the first tick. */
  readonly faults: Readonly<Record<string, Fault>>;
  /** The values in effect of the settings that the engine computes, by entity name. */
  readonly settings: Readonly<Record<string, JsonObject>>;
  /** The chips' inputs whose value is a body's name, as signals. */
  readonly bodyInputs: readonly string[];
  readonly layout: Layout;
}

export type TrialLoadResult = LoadedScene | { readonly problems: readonly Problem[] };

function describe(sim: Simulation): LoadedScene {
  const [settings, bodyInputs, layout] = [settingsInEffect(sim), bodyInputsOf(sim), layoutOf(sim)];
  const scripts = metersOf(sim).flatMap(({ chip, files }) =>
    files.map((path) => ({ chip, path, isE2: settings[chip].language === "e2" })),
  );
  try {
    sim.step();
  } catch (error) {
    if (!(error instanceof CapacityError)) throw error;
  }
  const faults = Object.entries(sim.report().chips).flatMap(([chip, { fault }]) => (fault ? [[chip, fault]] : []));
  return { settings, bodyInputs, layout, scripts, faults: Object.fromEntries(faults) };
}

export async function layouts({ entry, files }: SourceSet): Promise<Layouts | undefined> {
  try {
    return await layoutsOf(files[entry], entry, createFileReader(files));
  } catch (error) {
    if (error instanceof SceneError) return undefined;
    throw error;
  }
}

export async function trialLoad({ entry, files }: SourceSet): Promise<TrialLoadResult> {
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
