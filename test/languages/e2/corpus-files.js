import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { decodeText } from "../../../runtime/text/index";

export const textOf = (path) => decodeText(readFileSync(path));

/** The game looks for includes from its `expression2` folder. */
function rootOf(repository, path) {
  const folders = path.split(sep).slice(0, -1);
  return join(repository, ...folders.slice(0, folders.findLastIndex((name) => /^expression2$/i.test(name)) + 1));
}

/** The scripts in a folder that has a subfolder for each repository. */
export function* scriptsIn(folder) {
  for (const repository of readdirSync(folder, { withFileTypes: true }).filter((each) => each.isDirectory())) {
    const top = join(folder, repository.name);
    for (const path of readdirSync(top, { recursive: true }).sort())
      if (path.endsWith(".txt")) yield { root: rootOf(top, path), file: join(top, path) };
  }
}
