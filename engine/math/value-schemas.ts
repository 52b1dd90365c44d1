/** The zod schemas of the basic values in scene settings. */
import { z } from "zod";
import { MAX_COORDINATE } from "./units";
import { fromTriple, isZero, normalize } from "./vec3";

export type Triple = [number, number, number];

export const IDENTIFIER = /^[A-Za-z_][A-Za-z0-9_]{0,63}$/;

export const identifier = z
  .string()
  .regex(IDENTIFIER, "A name has up to 64 letters (A to Z), digits and underscores, and starts with no digit.");

export const number = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);

export const flag = (description: string, initial = false): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(initial).describe(description);

export const size = number(0.1, 100_000);
export const distance = number(0, MAX_COORDINATE);

export const triple = (each: z.ZodNumber = number(-MAX_COORDINATE, MAX_COORDINATE)): z.ZodType<Triple, Triple> =>
  z.tuple([each, each, each], { error: "Expected a list of three numbers." });

export const vector = triple().transform(fromTriple);

export const color = z.string().regex(/^#[0-9a-f]{6}$/i, 'Expected a colour such as "#ff8800".');

export const seconds = number(0, 1e7);

export const direction = vector.refine((v) => !isZero(v), "A direction cannot be zero.").transform(normalize);

/**
 * A value that a scene or the host can set on a port. A vector or an angle is three numbers, and a body is its name.
 */
export const portValue = z.union([z.number(), z.boolean(), z.string().max(1000), triple(z.number())], {
  error: "Expected a number, true or false, text, or a list of three numbers.",
});

export type SignalValue = number | boolean | string | readonly [number, number, number];
