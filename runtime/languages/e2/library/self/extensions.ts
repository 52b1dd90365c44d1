import type { E2Array, Table, TypedValue } from "../core/values";

/** Wiremod's optional extensions that Tickchip implements. */
const WIREMOD_EXTENSIONS = [
  "constraintcore",
  "datasignal",
  "effects",
  "find",
  "gtable",
  "holo",
  "propcore",
  "ranger",
  "serialization",
  "sound",
  "wiring",
];

/**
 * An array of the names of Wiremod's optional extensions that Tickchip has.
 * @e2 getExtensions(): array
 */
export function extensionNames(): E2Array {
  return [undefined, ...WIREMOD_EXTENSIONS];
}

/**
 * 1 if Tickchip has the optional extension of this name.
 * @e2 getExtensionStatus(string): number
 */
export function hasExtension(name: string): number {
  return WIREMOD_EXTENSIONS.includes(name) ? 1 : 0;
}

/**
 * A table with the value 1 under the name of each optional extension that Tickchip has.
 * @e2 getExtensionStatus(): table
 */
export function extensionTable(): Table {
  return new Map(WIREMOD_EXTENSIONS.map((name): [string, TypedValue] => [name, ["number", 1]]));
}
