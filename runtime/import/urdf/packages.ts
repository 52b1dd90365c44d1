/** Finds the file that a URDF path names. Only the readers that the user gave are asked, so nothing else is read. */
import { folderOf, joinPath } from "../../text/files";
import type { ByteReader } from "../input/files";
import type { ImportSource } from "../input/source";

/** A longer path is not searched for. */
const MAX_PARTS = 32;

export interface FoundFile {
  /** The same for every path that leads to this file. */
  readonly key: string;
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly read: ByteReader;
  /** Whether the file was found only by the end of its path. */
  readonly isGuess: boolean;
}

const PACKAGE_PATH = /^(?:(?:package|model):\/\/([^/]*)|(?:file:\/\/)?\$\(find ([^)]*)\))\/(.*)$/s;

/** The ROS package that a path names, if it names one. */
export function packageOf(filename: string): string | undefined {
  const match = PACKAGE_PATH.exec(filename.trim().replaceAll("\\", "/"));
  return match ? (match[1] ?? match[2]) : undefined;
}

/** The folder of a file and those above it, nearest first. The last is the empty path. */
function foldersAbove(path: string): string[] {
  const parts = (joinPath(folderOf(path)) ?? "").split("/").filter(Boolean).slice(0, MAX_PARTS);
  return Array.from({ length: parts.length + 1 }, (_, i) => parts.slice(0, parts.length - i).join("/"));
}

/** The places to try, best first: the package's name, the path in it, and whether that place is a guess. */
function* candidatesFor(
  filename: string,
  { path, packages }: ImportSource,
): Iterable<[string | undefined, string, boolean]> {
  const written = filename.trim().replaceAll("\\", "/");
  const name = packageOf(written);
  const rest = PACKAGE_PATH.exec(written)?.[3] ?? written.replace(/^file:\/\//, "");
  const folders = foldersAbove(path);
  const within = (folder: string, inner: string): string => (folder ? `${folder}/${inner}` : inner);
  if (name === undefined) {
    if (!/^([a-z]+:|\/)/i.test(rest)) yield [undefined, within(folders[0], rest), false];
  } else if (packages.has(name)) {
    yield [name, rest, false];
    return;
  } else {
    for (const folder of folders) yield [undefined, within(folder, `${name}/${rest}`), false];
    // The robot's own package may be in a folder of another name.
    for (const folder of folders) yield [undefined, within(folder, rest), false];
  }
  const parts = rest
    .split("/")
    .filter((part) => !/^(\.*|.*:)$/s.test(part))
    .slice(-MAX_PARTS);
  for (const start of parts.keys())
    for (const folder of folders) yield [undefined, within(folder, parts.slice(start).join("/")), true];
}

/** Undefined if no place has the file. Passes on a reader's error. */
export function findFile(filename: string, source: ImportSource): FoundFile | undefined {
  for (const [name, candidate, isGuess] of candidatesFor(filename, source)) {
    const read = (name !== undefined && source.packages.get(name)) || source.readFile;
    const path = joinPath(candidate);
    const bytes = path ? read(path) : undefined;
    if (path && bytes) return { key: `${name ?? ""}:${path}`, path, bytes, read, isGuess };
  }
  return undefined;
}
