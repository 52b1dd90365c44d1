import { latin1toString } from "@exodus/bytes/single-byte.js";
import { decodeText } from "../text/encoding";
import { InputError, SceneError } from "../text/errors";
import { MAX_SCENE_BYTES } from "../text/project-files";
import { unknownOptionMessage } from "../text/suggestions";
import { createByteReader, type ImportFiles, toBytes } from "./input/files";
import { LocatedError } from "./input/located-error";
import type { ImportSource } from "./input/source";
import { ImportOutput } from "./output/import-output";
import { fileStem } from "./output/names";

/** The size of the largest file that can be imported. */
export const MAX_IMPORT_BYTES = 32 << 20;

export interface ImportOptions {
  /** The file's path, among `files` if those are given. The scene is named after the file. */
  readonly path?: string;
  /** The robot's package, from which meshes are read. */
  readonly files?: ImportFiles;
  /** Other ROS packages that a robot's `package://` paths name. */
  readonly packages?: Readonly<Record<string, ImportFiles>>;
  /** Whether a robot's root link is fixed to the world. Without this, the import decides, and reports its guess. */
  readonly base?: "fixed" | "free";
  /** Garry's Mod's `.phy` files, from which a dupe's shapes and default masses are read. */
  readonly models?: ImportFiles;
}

const OPTION_NAMES: readonly string[] = [
  "path",
  "files",
  "packages",
  "base",
  "models",
] satisfies (keyof ImportOptions)[];

export interface ImportResult {
  /** The scene's path in `files`, which is `NAME.scene.json`. */
  readonly scene: string;
  /** The texts of the scene, its scripts and its meshes, by their paths from the scene's folder. */
  readonly files: Record<string, string>;
  /** One line for each kind of thing that the file has and the scene lacks. */
  readonly dropped: string[];
  /** One line for each kind of value that the file did not give, or gave wrongly. */
  readonly guessed: string[];
}

/** Tells a file's format from its first bytes. Any XML counts as URDF, whose importer says what else it is. */
export function importFormatOf(bytes: Uint8Array): "urdf" | "dupe" | undefined {
  const start = decodeText(bytes.subarray(0, 4096));
  // `[Info]` starts the older Advanced Duplicator's files, which the dupe importer refuses by name.
  if (/^(AD2F|\[Info\])/.test(latin1toString(bytes.subarray(0, 6)))) return "dupe";
  return /^(ï»¿)?[\s\0]*</.test(start) ? "urdf" : undefined;
}

/** Returns the scene's text. Each importer is loaded on first use, so that no other program pays for its libraries. */
async function convert(source: ImportSource, output: ImportOutput): Promise<string> {
  const { bytes } = source;
  if (bytes.length === 0) throw new InputError("The file is empty.");
  if (bytes.length > MAX_IMPORT_BYTES)
    throw new InputError(`The file is larger than the limit of ${MAX_IMPORT_BYTES >> 20} MB.`);
  const format = importFormatOf(bytes);
  if (format === "urdf") return (await import("./urdf/import-urdf")).importUrdf(source, output);
  if (format === "dupe") return (await import("./dupe/import-dupe")).importDupe(source, output);
  throw new InputError('This is neither a URDF file, which starts with "<", nor a dupe, which starts with "AD2F".');
}

/**
 * Converts a URDF robot or an AdvDupe2 dupe to a scene with its scripts and meshes. Rejects with a `SceneError` if the
 * file cannot be read.
 */
export async function importScene(bytes: Uint8Array | string, options: ImportOptions = {}): Promise<ImportResult> {
  const { path = "machine", base, files, packages = {}, models } = options;
  if (typeof bytes !== "string" && !ArrayBuffer.isView(bytes))
    throw new TypeError("importScene needs the file's bytes, as a Uint8Array.");
  const problem = unknownOptionMessage(options, OPTION_NAMES);
  if (problem) throw new TypeError(problem);
  if (base !== undefined && base !== "fixed" && base !== "free")
    throw new TypeError('"base" must be "fixed" or "free".');
  const fileName = path.split(/[/\\]/).at(-1) as string;
  const source: ImportSource = {
    bytes: toBytes(bytes),
    path,
    name: fileStem(fileName.replace(/(\.urdf)?\.[a-z]\w*$/i, ""), "machine"),
    readFile: createByteReader(files),
    packages: new Map(Object.entries(packages).map(([name, its]) => [name, createByteReader(its)])),
    readModel: models && createByteReader(models),
    base,
  };
  const output = new ImportOutput();
  try {
    const text = await convert(source, output);
    if (text.length > MAX_SCENE_BYTES)
      throw new InputError(`The scene would be larger than the limit of ${MAX_SCENE_BYTES >> 20} MB.`);
    const scene = `${source.name}.scene.json`;
    const { dropped, guessed } = output.report;
    return { scene, files: { [scene]: text, ...Object.fromEntries(output.files.texts) }, dropped, guessed };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new SceneError([
      { file: path, ...(error instanceof LocatedError && error.position), message: error.message },
    ]);
  }
}
