import { join } from "node:path";
import type { Fault } from "../../runtime/index";
import { isInlineScript } from "../../runtime/text/index";

/**
 * Control and bidirectional characters, with which a script's output could move the cursor, change the window title or
 * reorder text.
 */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

export const escapeControls = (text: string): string =>
  text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** `hasReader` becomes false once a write finds the pipe closed. */
export const standardOutput = { hasReader: true };

export function print(text: string): void {
  process.stdout.write(`${escapeControls(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${escapeControls(text)}\n`);
}

/** A control character can only be inside a string, where its escape is valid JSON. */
export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

/** Prints the result of an analysis as text or as JSON, and its warnings on standard error. */
export function printAnalysis<Result extends { readonly warnings: readonly string[] }>(
  result: Result,
  describe: (result: Result) => string,
  json = false,
): void {
  if (json) printJson(result);
  else print(describe(result));
  for (const warning of result.warnings) printError(`Warning: ${warning}`);
}

/** Prints the commands that run a new scene and edit it, as they can be typed into a shell. */
export function printNextSteps(scene: string, project: string): void {
  const quoted = (path: string): string => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`);
  print(`\nNext:\n  tickchip run ${quoted(scene)}\n  tickchip edit ${quoted(project)}`);
}

export const indent = (text: string, by = "  "): string => text.replace(/^/gm, by);

/** `file:line: message (kind)`, with the path as the user would type it. */
export function describeFault({ file, line, column, kind, message }: Fault, folder: string): string {
  const path = isInlineScript(file) ? file : join(folder, file);
  return `${path}:${line}${column ? `:${column}` : ""}: ${message} (${kind})`;
}
