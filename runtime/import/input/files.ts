import { joinPath } from "../../text/files";

/** Returns a file's bytes, or undefined if there is no such file. A reader may throw an `Error` that gives a reason. */
export type ByteReader = (path: string) => Uint8Array | undefined;

/** Files by their relative paths, or a function that reads them. A path has `/` between its parts, and no `..`. */
export type ImportFiles =
  | Readonly<Record<string, Uint8Array | string>>
  | ReadonlyMap<string, Uint8Array | string>
  | ((path: string) => Uint8Array | string | undefined);

export const toBytes = (content: Uint8Array | string): Uint8Array =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

/** A path in a map is matched exactly if it can be, and otherwise in any letter case. */
function lookUp(
  files: Exclude<ImportFiles, (path: string) => unknown>,
): (path: string) => Uint8Array | string | undefined {
  const entries: [string, Uint8Array | string][] = files instanceof Map ? [...files] : Object.entries(files);
  const exact = new Map(entries.map(([path, content]) => [joinPath(path), content]));
  const anyCase = new Map(entries.map(([path, content]) => [joinPath(path)?.toLowerCase(), content]));
  return (path) => exact.get(path) ?? anyCase.get(path.toLowerCase());
}

/** The reader never passes on a path that is absolute, leads out of the folder, or has a control character. */
export function createByteReader(files: ImportFiles = {}): ByteReader {
  const read = typeof files === "function" ? files : lookUp(files);
  return (foreignPath) => {
    const path = joinPath(foreignPath.replaceAll("\\", "/"));
    const content = path && !/[\p{Cc}:]/u.test(path) ? read(path) : undefined;
    return content === undefined ? undefined : toBytes(content);
  };
}
