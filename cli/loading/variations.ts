/** Repeats a scene with varied settings, for `test` and `tune`. */
import { basename } from "node:path";
import { type Variation, type VariedSettings, variationsOf } from "../../runtime/lab/index";
import { defaultScene } from "../../runtime/scene/index";
import { isSceneName, isScriptName } from "../../runtime/text/index";
import { readSceneFile } from "../files/input-files";
import { refuseSave } from "../files/save-file";

export interface VariationOptions {
  readonly seeds?: number;
  readonly tickrates?: VariedSettings[string];
  readonly vary?: VariedSettings;
}

/**
 * The variations of a file to simulate. A recording, or a script with nothing to vary, has one `undefined` entry, which
 * means the unmodified file.
 */
export function variationsFor(file: string, { seeds, tickrates, vary }: VariationOptions): (Variation | undefined)[] {
  refuseSave(file);
  const overrides = {
    ...(seeds && { "world.seed": Array.from({ length: seeds }, (_, i) => i + 1) }),
    ...(tickrates && { "world.tickrate": tickrates }),
    ...vary,
  };
  if (!isSceneName(file) && Object.keys(overrides).length === 0) return [undefined];
  const text = isScriptName(file) ? JSON.stringify(defaultScene(basename(file))) : readSceneFile(file);
  return variationsOf(text, file, overrides);
}
