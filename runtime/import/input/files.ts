import { InputError } from "../../text/errors";
import { joinPath } from "../../text/files";
import { quote } from "../../text/suggestions";

/** Returns a file's bytes, or undefined if there is no such file. Throws `InputError` if the file cannot be read. */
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
    if (!path || /[\p{Cc}:]/u.test(path)) return undefined;
    let content: unknown;
    try {
      content = read(path);
    } catch (error) {
      throw new InputError(`Cannot read ${quote(path)}: ${(error as Error).message}.`);
    }
    if (content === undefined || content === null) return undefined;
    if (typeof content === "string" || ArrayBuffer.isView(content)) return toBytes(content as Uint8Array | string);
    throw new TypeError(
      `A file must be a Uint8Array or a string, not ${content instanceof Promise ? "a promise" : "another value"}.`,
    );
  };
}
