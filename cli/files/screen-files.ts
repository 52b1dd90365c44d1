/** The files of `run --screens`. A screen in an instance goes in a folder with the instance's name. */
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ScreenView } from "../../runtime/index";
import { withFileErrors } from "../terminal/exit";

/** Returns the path of each screen's picture, and creates the folders. A name's parts are identifiers. */
export function prepareScreenFiles(folder: string, screens: readonly ScreenView[]): string[] {
  const paths = screens.map(({ name }) => join(folder, `${name}.svg`));
  for (const each of new Set([folder, ...paths.map(dirname)]))
    withFileErrors(each, () => mkdirSync(each, { recursive: true }));
  return paths;
}
