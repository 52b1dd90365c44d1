/** The scene, scripts, models and prefabs that are loaded at the current tick. The page derives its status from them. */

import { compileScript } from "../../runtime/chip/index";
import { TrackedFiles } from "../../runtime/history/index";
import { codeOf, programsOf } from "../../runtime/inspect/index";
import type { Language } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { keyBindingsOf } from "./keyboard";
import type { LiveRun } from "./live-run";
import type { CompileResult, LoadedContent } from "./messages";

export const loadedContentOf = (live: LiveRun): LoadedContent => ({
  scene: live.sceneText,
  chips: codeOf(live.sim),
  models: live.models,
  prefabs: live.prefabs,
  usesKeys: keyBindingsOf(live.scene).bindings.length > 0,
  player: keyBindingsOf(live.scene).player,
  isReadOnly: live.isReadOnly,
});

/**
 * Returns a function that returns the loaded content if it has changed since the last call, and otherwise undefined.
 */
export function watchLoaded(live: LiveRun): () => LoadedContent | undefined {
  let before: unknown[] = [];
  return () => {
    const now = [live.scene, ...programsOf(live.sim)];
    const isSame = now.length === before.length && now.every((each, i) => each === before[i]);
    before = now;
    return isSame ? undefined : loadedContentOf(live);
  };
}

export async function compile(script: string, language: Language, files: Files): Promise<CompileResult> {
  const tracked = new TrackedFiles(files);
  const fault = await compileScript(script, tracked.read(script) ?? "", language, tracked.read);
  return { files: [...tracked.lastRead.keys()], fault };
}
