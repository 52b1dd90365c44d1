/** The parameter types that any host call can use. */

import type { z } from "zod";
import { MAX_COORDINATE } from "../../engine/math/units";
import { maxAbs, type Vec3, vec3 } from "../../engine/math/vec3";
import { HostCallError } from "../sandbox/fault";
import type { Arguments } from "../sandbox/sandbox";
import { InputError, SceneError } from "../text/errors";
import { JsonDocument } from "../text/json-document";
import { validate } from "../text/validate";

/** Reads and checks one parameter of a host call. */
export interface CallParam<T, Draft = unknown> {
  /** The TypeScript type of each argument that the guest passes for this parameter. */
  readonly stub: readonly string[];
  /** The arguments may hold anything at all. Throws `HostCallError` if they do not fit. */
  read(args: Arguments, index: number, draft: Draft): T;
}

/** Adds a check or a conversion to a parameter type. */
export function refine<T, U, Draft = unknown>(
  param: CallParam<T, Draft>,
  convert: (value: T, draft: Draft) => U,
): CallParam<U, Draft> {
  return { stub: param.stub, read: (args, index, draft) => convert(param.read(args, index, draft), draft) };
}

/** Runs `work`, and turns its error about a script's value into one that the script can catch. */
export function blamingScript<T>(work: () => T, prefix = ""): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof SceneError) throw new HostCallError(prefix + error.problems[0].message);
    throw error instanceof InputError ? new HostCallError(prefix + error.message) : error;
  }
}

/** NaN if the argument is not a number. */
export const number: CallParam<number> = { stub: ["number"], read: (args, index) => args.number(index) };

export const flag: CallParam<boolean> = { stub: ["boolean"], read: (args, index) => Boolean(args.number(index)) };

/** The components may be infinite or NaN. */
export const vector: CallParam<Vec3> = {
  stub: ["number", "number", "number"],
  read: (args, index) => vec3(args.number(index), args.number(index + 1), args.number(index + 2)),
};

export const boundedVector = refine(vector, (value) => {
  if (!(maxAbs(value) <= MAX_COORDINATE))
    throw new HostCallError(`Expected three finite numbers within ±${MAX_COORDINATE}`);
  return value;
});

export const text: CallParam<string> = {
  stub: ["string"],
  read(args, index) {
    const value = args.text(index);
    if (value === undefined) throw new HostCallError("Expected a string");
    return value;
  },
};

/** A number from `min` to `max`. */
export const numberIn = (min: number, max: number, message: string): CallParam<number> =>
  refine(number, (value) => {
    if (!(value >= min && value <= max)) throw new HostCallError(message);
    return value;
  });

/** A string of at most `maxLength` characters. */
export const shortText = (maxLength: number, message: string): CallParam<string> =>
  refine(text, (value) => {
    if (value.length > maxLength) throw new HostCallError(message);
    return value;
  });

export function parseJson(value: string): unknown {
  try {
    return JSON.parse(value);
  } catch {
    throw new HostCallError("Expected JSON");
  }
}

/** The limit bounds the host's time in `JSON.parse`. */
export const jsonUpTo = (maxLength: number): CallParam<unknown> =>
  refine(shortText(maxLength, "The value is too long"), parseJson);

export const json = jsonUpTo(64 << 10);

/** A JSON array of numbers, such as the id of each body in the world. Its text is charged for by the character. */
export const numberList: CallParam<readonly number[]> = refine(text, (value) => {
  const numbers = value === "[]" ? [] : value.slice(1, -1).split(",").map(Number);
  if (!numbers.every(Number.isFinite)) throw new HostCallError("Expected a list of numbers");
  return numbers;
});

/** A JSON object that is validated as a scene's would be, with the same messages. */
export const options = <T>(schema: z.ZodType<T>): CallParam<T> =>
  refine(json, (value) => {
    if (typeof value !== "object") throw new HostCallError("Expected an object of options");
    return blamingScript(() => validate(new JsonDocument("", value, 0), schema));
  });

/** The arguments from `start` on. They are valid only until the call returns. */
export interface Rest {
  readonly args: Arguments;
  readonly start: number;
}

/** A last parameter for arguments whose number or types depend on the earlier ones. */
export const rest: CallParam<Rest> = { stub: ["...unknown[]"], read: (args, start) => ({ args, start }) };
