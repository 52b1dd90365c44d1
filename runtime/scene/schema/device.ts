/** The scene's joints and parts, from the engine's own definitions. */
import { z } from "zod";
import type { DeviceType } from "../../../engine/device/definition";
import { direction, portValue, vector } from "../../../engine/math/value-schemas";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";

const inputs = z.record(z.string(), portValue).default({}).describe("Values for its inputs, by name.");

export const JOINT_KEYS = {
  a: z.string().describe("The first body.").meta({ refers: "body" }),
  b: z
    .string()
    .default("world")
    .describe('The second body, or `"world"` for the fixed frame.')
    .meta({ refers: "body" }),
  at: vector.optional().describe("The joint's point, in the world at load. Without it, the mass centre of `a`."),
  axis: direction.prefault([0, 0, 1]).describe("The joint's axis, in the world at load. Two-ended joints have none."),
  to: vector.optional().describe("For a two-ended joint, the point on `b`. Without it, the mass centre of `b`."),
  collide: z
    .boolean()
    .optional()
    .describe("Whether the two bodies collide. Without it, those of a two-ended joint or a keep-upright do."),
  broken: z
    .boolean()
    .default(false)
    .describe("Starts cut. Set the signal `broken` to 0 to make it, and to 1 to cut it."),
  inputs,
};

export const PART_KEYS = {
  on: z.string().default("world").describe('The body that carries it, or `"world"`.').meta({ refers: "body" }),
  at: vector.prefault([0, 0, 0]).describe("Where it sits, local to its body."),
  direction: direction.prefault([0, 0, 1]).describe("The Z of its frame, local to its body."),
  inputs,
};

export type JointEntry = { type: string } & z.output<z.ZodObject<typeof JOINT_KEYS>>;
export type PartEntry = { type: string } & z.output<z.ZodObject<typeof PART_KEYS>>;

function unionOf<Entry>(
  types: Readonly<Record<string, DeviceType>>,
  keysFor: (type: DeviceType) => z.ZodRawShape,
): z.ZodType<Entry> {
  const [first, ...rest] = Object.entries(types).map(([name, type]) =>
    z.strictObject({ type: z.literal(name), ...keysFor(type), ...type.settings }).describe(type.summary),
  );
  return z.discriminatedUnion("type", [first, ...rest]) as unknown as z.ZodType<Entry>;
}

const { axis, to, ...common } = JOINT_KEYS;

export const jointSchema = unionOf<JointEntry>(JOINT_TYPES, ({ twoEnded }) =>
  twoEnded ? { ...common, to } : { ...common, axis },
);
export const partSchema = unionOf<PartEntry>(PART_TYPES, () => PART_KEYS);
