import { InputError } from "./errors";
import { quote, suggest } from "./suggestions";

/**
 * Gives a file's text by its path from the scene's folder, or undefined if there is none. It may
 * throw an `Error` that says why a file cannot be read.
 */
export interface FileReader {
  (path: string): string | undefined;
  /** Paths of files near a missing one. They give suggestions, and E2 includes whose letter case differs. */
  list?(near: string): string[];
}

export type ListingReader = FileReader & Pick<Required<FileReader>, "list">;

export const MAX_SCRIPT_BYTES = 1 << 20;

export const utf8Length = (text: string): number => new TextEncoder().encode(text).length;

/** Without a byte order mark, and with `\n` for every kind of line end. */
export const normaliseText = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** Joins paths into one from the project's folder, with `/` and no dots. Undefined if it would leave the folder. */
export function joinPath(...paths: string[]): string | undefined {
  if (/^([/\\]|[a-z]:)/i.test(paths[0])) return undefined;
  const parts: string[] = [];
  for (const part of paths.flatMap((path) => path.split(/[/\\]/))) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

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

/** Throws `InputError` with the reason if there is no text to be had. */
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
