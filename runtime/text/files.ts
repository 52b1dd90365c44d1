import { InputError } from "./errors";
import { quote, suggest } from "./suggestions";

/**
 * Returns a file's text, or undefined if there is no such file. The path is relative to the scene's folder.
 * A reader may throw an `Error` that says why a file cannot be read.
 */
export interface FileReader {
  (path: string): string | undefined;
  /**
   * Lists the files near a missing path. The list is used for suggestions, and to match E2's includes in any letter
   * case.
   */
  list?(near: string): string[];
}

export type ListingReader = FileReader & Pick<Required<FileReader>, "list">;

export const MAX_SCRIPT_BYTES = 1 << 20;

export const utf8Length = (text: string): number => new TextEncoder().encode(text).length;

/** Removes a byte order mark, and converts every line ending to `\n`. */
export const normaliseText = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

const ABSOLUTE_PATH = /^([/\\]|[a-z]:)/i;

/** Joins relative paths with `/`, and resolves `.` and `..`. Undefined if the result is outside the base folder. */
export function joinPath(...paths: string[]): string | undefined {
  if (ABSOLUTE_PATH.test(paths[0])) return undefined;
  const parts: string[] = [];
  // The name of an inline script, such as `<left/pilot>`, is one part.
  for (const part of paths.flatMap((path) => path.match(/<[\w/]+>[^/\\]*|[^/\\]+/g) ?? [])) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The folder of a file, with its trailing separator. Empty for a path that has no folder. */
export const folderOf = (path: string): string =>
  path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);

/** Puts `folder` before a relative path. An absolute path stays as it is, for `joinPath` to refuse. */
export const pathFrom = (folder: string, path: string): string => (ABSOLUTE_PATH.test(path) ? path : folder + path);

/** Whether a chip's file name stands for a script that was given as text. Such a name ends with `<CHIP>`. */
export const isInlineScript = (path: string): boolean => /(^|\/)<[\w/]+>$/.test(path);

export function createFileReader(files: Readonly<Record<string, string>> | FileReader = {}): ListingReader {
  const byPath = new Map(Object.entries(files).map(([path, text]) => [joinPath(path), text]));
  const read = (path: string): string | undefined => {
    const text: unknown = typeof files === "function" ? files(path) : byPath.get(path);
    if (text === undefined || typeof text === "string") return text;
    throw new Error(
      `"files" must give its text, not ${text instanceof Promise ? "a promise" : "bytes or another value"}`,
    );
  };
  const list = (near: string): string[] =>
    typeof files === "function" ? (files.list?.(near) ?? []) : Object.keys(files);
  return Object.assign(read, { list });
}

export const isSceneName = (path: string): boolean => /\.scene\.jsonc?$/i.test(path);

/** Throws `InputError` with the reason if the file is missing or unreadable. */
export function readFile(path: string, read: FileReader): string {
  let source: string | undefined;
  try {
    source = read(path);
  } catch (error) {
    throw new InputError(`Cannot read ${quote(path)}: ${(error as Error).message}.`);
  }
  if (source !== undefined) return source;
  const others = read.list?.(path) ?? [];
  throw new InputError(`There is no file ${quote(path)}.${others.length ? ` ${suggest(path, others)}` : ""}`);
}

export const isRecordingName = (path: string): boolean => /\.recording\.json$/i.test(path);

export type Language = "ts" | "js" | "e2";

export const isModuleName = (path: string): boolean => /\.m?[jt]s$/i.test(path);

export const isE2Name = (path: string): boolean => /\.(e2|txt)$/i.test(path);

export const isScriptName = (path: string): boolean => isModuleName(path) || isE2Name(path);

export const languageOf = (path: string): Language => (isE2Name(path) ? "e2" : /\.m?js$/i.test(path) ? "js" : "ts");

export const isModelName = (path: string): boolean => /\.obj$/i.test(path);
