/** The rules for the names in an API. Scripts must be able to write each name as an identifier. */
import { identifier } from "../../engine/math/value-schemas";

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The names that a JavaScript module cannot use for a function or a parameter. */
export const RESERVED_WORDS = words(`
  arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`);

/** JavaScript's own globals and TypeScript's own types, which the script API and its declarations depend on. */
const BUILT_INS = words(`
  Array ArrayBuffer BigInt Boolean DataView Date Error Float64Array Function Generator Infinity Iterable Iterator JSON Map
  Math NaN Number Object Omit Partial Pick Promise Proxy RangeError Readonly Record Reflect RegExp Required Set String Symbol
  TypeError WeakMap WeakSet globalThis undefined`);

const BUILT_IN_MESSAGE = "JavaScript or TypeScript already uses this name.";

/** The name of a field, a parameter, a method or an event. */
export const apiName = identifier.refine((name) => name !== "__proto__", BUILT_IN_MESSAGE);

export const functionName = apiName.refine(
  (name) => !RESERVED_WORDS.has(name) && !BUILT_INS.has(name),
  BUILT_IN_MESSAGE,
);

export const handleName = functionName.regex(/^[A-Z]/, "A handle type's name starts with a capital letter.");
