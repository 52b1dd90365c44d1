/** Writes a set of files into a folder, all of them or none. */
import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError, withFileErrors } from "../terminal/exit";

const MAX_LISTED = 5;

const entryAt = (path: string): ReturnType<typeof lstatSync> =>
  withFileErrors(path, () => lstatSync(path, { throwIfNoEntry: false }));

/** The paths that already exist. Throws if a file could not be put at one of them, or would land outside the folder. */
function existingPaths(folder: string, paths: readonly string[]): string[] {
  if (entryAt(folder) && !withFileErrors(folder, () => statSync(folder).isDirectory()))
    throw new UsageError(`${folder}: it is not a folder`);
  return paths.filter((path) => {
    const parts = path.split("/");
    for (let count = 1; count < parts.length; count++) {
      const parent = join(folder, ...parts.slice(0, count));
      const entry = entryAt(parent);
      if (entry && !entry.isDirectory())
        throw new UsageError(
          `${parent}: it is ${entry.isSymbolicLink() ? "a symbolic link" : "a file"}, where a folder is needed`,
        );
    }
    const entry = entryAt(join(folder, path));
    if (entry?.isDirectory()) throw new UsageError(`${join(folder, path)}: it is a folder`);
    return entry;
  });
}

/** Makes a folder and those above it, and adds to `undo` a step that removes each new one. */
function makeFolder(path: string, undo: (() => void)[]): void {
  const missing: string[] = [];
  for (let folder = resolve(path); !entryAt(folder); folder = dirname(folder)) missing.unshift(folder);
  for (const folder of missing) {
    withFileErrors(folder, () => mkdirSync(folder));
    undo.push(() => rmdirSync(folder));
  }
}

/**
 * `files` has texts by relative path. They are written to a hidden folder first, and then renamed into place, so a
 * symbolic link is replaced and never followed. Throws `UsageError` if a file exists and `mayReplace` is false.
 */
export function writeNewFiles(folder: string, files: Readonly<Record<string, string>>, mayReplace: boolean): void {
  const paths = Object.keys(files);
  const existing = existingPaths(folder, paths);
  if (existing.length > 0 && !mayReplace) {
    const listed = existing
      .slice(0, MAX_LISTED)
      .map((path) => join(folder, path))
      .join(", ");
    const more = existing.length > MAX_LISTED ? ` and ${existing.length - MAX_LISTED} more` : "";
    throw new UsageError(
      `${listed}${more}: already ${existing.length > 1 ? "exist" : "exists"}, so nothing was written. Choose another --out folder, or add --force to overwrite.`,
    );
  }
  const undo: (() => void)[] = [];
  const move = (from: string, to: string): void => {
    renameSync(from, to);
    undo.push(() => renameSync(to, from));
  };
  try {
    makeFolder(folder, undo);
    const staging = withFileErrors(folder, () => mkdtempSync(join(folder, ".import-")));
    const discardStaging = (): void => rmSync(staging, { recursive: true });
    undo.push(discardStaging);
    for (const [i, path] of paths.entries())
      withFileErrors(join(folder, path), () => writeFileSync(join(staging, `new-${i}`), files[path]));
    for (const [i, path] of paths.entries()) {
      const target = join(folder, path);
      makeFolder(dirname(target), undo);
      withFileErrors(target, () => {
        if (existing.includes(path)) move(target, join(staging, `old-${i}`));
        move(join(staging, `new-${i}`), target);
      });
    }
    undo.length = 0;
    discardStaging();
  } finally {
    for (const step of undo.toReversed()) step();
  }
}
