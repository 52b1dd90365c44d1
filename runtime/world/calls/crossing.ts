/** Values on their way into and out of a chip. */

import type { z } from "zod";
import { type Vec3, vec3 } from "../../../engine/math/vec3";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { InputError, SceneError } from "../../text/errors";
import { JsonDocument } from "../../text/json-document";
import { validate } from "../../text/validate";

export const vectorAt = (args: Arguments, index: number): Vec3 =>
  vec3(args.number(index), args.number(index + 1), args.number(index + 2));

export function textAt(args: Arguments, index: number): string {
  const text = args.text(index);
  if (text === undefined) throw new HostCallError("Expected a string");
  return text;
}

/** No call needs more, and it bounds the host's time in `JSON.parse`. */
const MAX_JSON = 64 << 10;

export function jsonAt(args: Arguments, index: number): unknown {
  const text = textAt(args, index);
  if (text.length > MAX_JSON) throw new HostCallError("The value is too long");
  try {
    return JSON.parse(text);
  } catch {
    throw new HostCallError("Expected JSON");
  }
}

/** Checks a script's options as a scene's would be, and refuses in the same words. */
export function optionsAt<T, R>(args: Arguments, index: number, schema: z.ZodType<T>, use: (options: T) => R): R {
  const value = jsonAt(args, index);
  if (typeof value !== "object") throw new HostCallError("Expected an object of options");
  try {
    return use(validate(new JsonDocument("", value, 0), schema));
  } catch (error) {
    if (error instanceof SceneError) throw new HostCallError(error.problems[0].message);
    throw error instanceof InputError ? new HostCallError(error.message) : error;
  }
}

export function share(shared: Float64Array, slot: number, v: Vec3, factor = 1): void {
  shared[slot] = v.x * factor;
  shared[slot + 1] = v.y * factor;
  shared[slot + 2] = v.z * factor;
}
