/** The running world as the page knows it, and how it differs from the files in the editor. */
import type { ChipCode } from "../../runtime/inspect/index";
import { isSceneName, normaliseText } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { Loaded } from "../worker/messages";

export interface World extends Loaded {
  readonly entry: string;
  /** The folder that the paths of chips and models start from. */
  readonly folder: string;
}

/** Gives a file's text in the editor, by its path in the project. */
export type ReadText = (path: string) => string | undefined;

/** The files of a chip whose text in the editor is not the text that the chip runs. A removed file is not among them. */
export const editedFiles = ({ folder }: World, { sources }: ChipCode, read: ReadText): string[] =>
  Object.keys(sources).filter((path) => normaliseText(read(folder + path) ?? sources[path]) !== sources[path]);

export const scriptsOf = (chips: readonly ChipCode[]): Files =>
  Object.fromEntries(chips.flatMap(({ sources }) => Object.entries(sources)));

/** Every file as the world runs it, by its path from the world's folder. */
export const filesOf = ({ entry, folder, scene, chips, models }: World): Files => ({
  ...(isSceneName(entry) && { [entry.slice(folder.length)]: scene }),
  ...scriptsOf(chips),
  ...models,
});
