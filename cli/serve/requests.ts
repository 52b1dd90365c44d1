/** The requests of `tickchip serve`. Their keys are a public format. */
import { z } from "zod";
import { InputError, JsonDocument, validate } from "../../runtime/text/index";

export const MAX_LINE_BYTES = 1 << 20;
const MAX_TICKS = 1_000_000;

const id = z.union([z.string(), z.number()], { error: "Expected a number or text." }).optional();
const names = z.array(z.string());
const values = z.record(
  z.string(),
  z.union([z.number(), z.boolean(), z.string(), z.array(z.number())], {
    error: "Expected a number, true or false, text, or a list of three numbers.",
  }),
);
const [set, read] = [values.optional(), names.optional()];
const snapshot = z.int();

const requestSchema = z.discriminatedUnion("do", [
  z.strictObject({ do: z.literal("set"), id, signals: values }),
  z.strictObject({ do: z.literal("step"), id, ticks: z.int().min(0).max(MAX_TICKS).optional(), set, read }),
  z.strictObject({ do: z.literal("read"), id, signals: names.optional() }),
  z.strictObject({ do: z.literal("snapshot"), id }),
  z.strictObject({ do: z.literal("restore"), id, snapshot, read }),
  z.strictObject({ do: z.literal("release"), id, snapshot }),
  z.strictObject({ do: z.literal("reset"), id, read }),
  z.strictObject({ do: z.literal("report"), id }),
]);

export type Request = z.output<typeof requestSchema>;

const EXAMPLE = 'A request is one JSON object on one line, such as {"do": "step"}.';

/** Throws `InputError`. */
export function parseLine(line: string): object {
  if (line.trim() === "") throw new InputError(`The line is empty. ${EXAMPLE}`);
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    throw new InputError(`The line is not JSON: ${(error as Error).message}. ${EXAMPLE}`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw new InputError(EXAMPLE);
  return value;
}

/** The request's `id`, if it has a valid one. An invalid request's reply has the `id` too. */
export const idOf = (request: { id?: unknown }): Request["id"] =>
  typeof request.id === "string" || typeof request.id === "number" ? request.id : undefined;

/** Throws `SceneError`. Only an invalid request pays for the explanation of its problems. */
export const checkRequest = (value: object): Request =>
  requestSchema.safeParse(value).data ?? validate(new JsonDocument("request", value, 0), requestSchema);
