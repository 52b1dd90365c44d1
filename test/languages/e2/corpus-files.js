import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { decodeText } from "../../../runtime/text/index";

export const textOf = (path) => decodeText(readFileSync(path));

const readers = new Map();

/** Reads the files under `root`. The reader lists them too, so that an include matches in any letter case. */
export function readerOf(root) {
  if (!readers.has(root)) {
    const paths = readdirSync(root, { recursive: true }).map((path) => path.replaceAll(sep, "/"));
    const scripts = new Set(paths.filter((path) => /\.(txt|e2)$/i.test(path)));
    const read = (path) => (scripts.has(path) ? textOf(join(root, path)) : undefined);
    readers.set(root, Object.assign(read, { list: () => [...scripts] }));
  }
  return readers.get(root);
}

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
