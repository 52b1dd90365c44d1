/** The page's record of the running world, and how that differs from the files in the editor. */
import type { ChipCode } from "../../runtime/inspect/index";
import { isSceneName, normaliseText } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { LoadedContent } from "../worker/messages";

export interface RunningWorld extends LoadedContent {
  readonly entry: string;
  /** The paths of scripts and models are relative to this folder. */
  readonly folder: string;
}

/** Returns a file's text in the editor, by its path in the project. */
export type TextReader = (path: string) => string | undefined;

/** The chip's files whose text in the editor differs from the running text. Removed files are left out. */
export const editedFiles = ({ folder }: RunningWorld, { sources }: ChipCode, read: TextReader): string[] =>
  Object.keys(sources).filter((path) => normaliseText(read(folder + path) ?? sources[path]) !== sources[path]);

export const scriptsOf = (chips: readonly ChipCode[]): Files =>
  Object.fromEntries(chips.flatMap(({ sources }) => Object.entries(sources)));

/** The running text of every file, by its path from the world's folder. */
export const filesOf = ({ entry, folder, scene, chips, models, prefabs }: RunningWorld): Files => ({
  ...(isSceneName(entry) && { [entry.slice(folder.length)]: scene }),
  ...scriptsOf(chips),
  ...models,
  ...prefabs,
});
