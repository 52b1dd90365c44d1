import { join } from "node:path";
import type { Fault } from "../../runtime/index";

/** A script's text must not move the cursor, change the title or reorder what is shown. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

export const harmless = (text: string): string =>
  text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** `hasReader` turns false when a write has found the pipe closed. */
export const standardOutput = { hasReader: true };

export function say(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const indent = (text: string, by = "  "): string => text.replace(/^/gm, by);

/** `file:line: message (kind)`, with the path as the user would type it. */
export function describeFault({ file, line, column, kind, message }: Fault, folder: string): string {
  const path = file.startsWith("<") ? file : join(folder, file);
  return `${path}:${line}${column ? `:${column}` : ""}: ${message} (${kind})`;
}
