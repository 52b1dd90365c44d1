import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { countOf } from "../../editor/project/name-list";
import { type ImportFiles, type ImportResult, importScene, MAX_IMPORT_BYTES } from "../../runtime/import/index";
import { SceneError } from "../../runtime/index";
import { byteReader, packageFolderOf } from "../files/import-folders";
import { readBytes } from "../files/input-files";
import { writeNewFiles } from "../files/new-files";
import { pathUnder } from "../files/paths";
import { EXIT, type ExitCode, UsageError, withFileErrors } from "../terminal/exit";
import { print, printJson, printNextSteps } from "../terminal/output";

interface ImportFlags {
  readonly out: string;
  readonly models?: string;
  readonly base?: "fixed" | "free";
  /** The folder of the robot's own package. */
  readonly root?: string;
  /** Other packages' folders, by the packages' names. */
  readonly package?: Readonly<Record<string, string>>;
  readonly force?: boolean;
  readonly json?: boolean;
}

function readInput(file: string): Uint8Array {
  return withFileErrors(file, () => {
    if (statSync(file).isDirectory()) throw new Error("it is a folder. Name the URDF file or the dupe in it");
    return readBytes(file, MAX_IMPORT_BYTES);
  });
}

/** Converts the file without writing anything. `onRead` gets the path of each other file that is read. */
export async function importFromDisk(
  file: string,
  flags: Omit<ImportFlags, "out">,
  onRead: (path: string) => void = () => {},
): Promise<ImportResult> {
  const readerOf = (folder: string): ImportFiles =>
    withFileErrors(folder, () => {
      if (!statSync(folder).isDirectory()) throw new Error("it is not a folder");
      return byteReader(folder, onRead);
    });
  const bytes = readInput(file);
  const root = flags.root ?? packageFolderOf(file);
  const files = readerOf(root);
  const path = pathUnder(root, file);
  if (path === undefined) throw new UsageError(`${root}: --root must be a folder that contains ${file}`);
  const packages = Object.fromEntries(
    Object.entries(flags.package ?? {}).map(([name, folder]) => [name, readerOf(folder)]),
  );
  const models = flags.models === undefined ? undefined : readerOf(flags.models);
  try {
    return await importScene(bytes, { path, files, packages, base: flags.base, models });
  } catch (error) {
    throw error instanceof SceneError ? new SceneError(error.problems.map((problem) => ({ ...problem, file }))) : error;
  }
}

export async function importFile(file: string, flags: ImportFlags): Promise<ExitCode> {
  const inputs = new Set<string>();
  const {
    files,
    dropped,
    guessed,
    scene: name,
  } = await importFromDisk(file, flags, (path) => inputs.add(realpathSync.native(path)));
  inputs.add(realpathSync.native(file));
  const clash = Object.keys(files)
    .map((path) => join(flags.out, path))
    .find((path) => existsSync(path) && inputs.has(realpathSync.native(path)));
  if (clash)
    throw new UsageError(
      `${clash}: the import reads this file, and will not overwrite it. Choose another --out folder.`,
    );
  writeNewFiles(flags.out, files, flags.force ?? false);
  const scene = join(flags.out, name);
  if (flags.json) {
    printJson({ scene, dropped, guessed });
    return EXIT.ok;
  }
  for (const [heading, lines] of Object.entries({ Dropped: dropped, Guessed: guessed }))
    if (lines.length > 0) print(`${heading}:\n${lines.map((line) => `  ${line}\n`).join("")}`);
  const others = Object.keys(files).length - 1;
  print(`Wrote ${scene}${others > 0 ? ` and ${countOf(others, "other file")}` : ""}.`);
  printNextSteps(scene, scene);
  return EXIT.ok;
}
