/** What a flight is running at its present tick, from which the page derives its status. */

import { compileScript } from "../../runtime/chip/index";
import { codeOf, programsOf } from "../../runtime/inspect/index";
import type { Language } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { Disk } from "./commands";
import { keysOf } from "./keyboard";
import type { LiveRun } from "./live-run";
import type { Compiled, Loaded } from "./messages";

export const loadedIn = (flight: LiveRun): Loaded => ({
  scene: flight.sceneText,
  chips: codeOf(flight.sim),
  models: flight.models,
  takesKeys: keysOf(flight.scene).bindings.length > 0,
});

/** Returns a function that gives `loadedIn(flight)` if a step, a seek or an edit has changed it since the last call. */
export function watchLoaded(flight: LiveRun): () => Loaded | undefined {
  let before: unknown[] = [];
  return () => {
    const now = [flight.sceneText, ...programsOf(flight.sim)];
    const isSame = now.length === before.length && now.every((each, i) => each === before[i]);
    before = now;
    return isSame ? undefined : loadedIn(flight);
  };
}

export async function compile(script: string, language: Language, files: Files): Promise<Compiled> {
  const disk = new Disk(files);
  const fault = await compileScript(script, disk.read(script) ?? "", language, disk.read);
  return { files: [...disk.given.keys()], fault };
}
