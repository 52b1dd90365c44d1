/** The scene, scripts, models and prefabs that are loaded at the current tick. The page derives its status from them. */

import { compileScript } from "../../runtime/chip/index";
import { TrackedFiles } from "../../runtime/history/index";
import { codeOf, programsOf } from "../../runtime/inspect/index";
import type { Language } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { changeDetector } from "../scheduling/change-detector";
import { keyBindingsOf } from "./keyboard";
import type { LiveRun } from "./live-run";
import type { CompileResult, LoadedContent } from "./messages";

export function loadedContentOf(live: LiveRun): LoadedContent {
  const { sceneText: scene, models, prefabs, isReadOnly } = live;
  const { bindings, player } = keyBindingsOf(live.scene);
  return { scene, chips: codeOf(live.sim), models, prefabs, usesKeys: bindings.length > 0, player, isReadOnly };
}

/**
 * Returns a function that returns the loaded content if it has changed since the last call, and otherwise undefined.
 */
export function watchLoaded(live: LiveRun): () => LoadedContent | undefined {
  const hasChanged = changeDetector();
  return () => (hasChanged([live.scene, ...programsOf(live.sim)]) ? loadedContentOf(live) : undefined);
}

export async function compile(script: string, language: Language, files: Files): Promise<CompileResult> {
  const tracked = new TrackedFiles(files);
  const fault = await compileScript(script, tracked.read(script) ?? "", language, tracked.read);
  return { files: [...tracked.lastRead.keys()], fault };
}
