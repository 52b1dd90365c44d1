/** The schemas of joints and parts. Each type's own settings come from its definition in the engine. */
import { z } from "zod";
import type { DeviceType } from "../../../engine/device/definition";
import { direction, vector } from "../../../engine/math/value-schemas";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";
import { inputValues } from "../../chip/entry/schema";

export const JOINT_KEYS = {
  a: z.string().describe("The first body.").meta({ refers: "body" }),
  b: z
    .string()
    .default("world")
    .describe('The second body, or `"world"` for the fixed frame.')
    .meta({ refers: "body" }),
  at: vector
    .optional()
    .describe(
      "The joint's anchor, in world coordinates when the scene loads. The default is the centre of mass of `a`.",
    ),
  axis: direction
    .prefault([0, 0, 1])
    .describe("The joint's axis, in world axes when the scene loads. A two-ended joint has no `axis`."),
  to: vector.optional().describe("A two-ended joint's anchor on `b`. The default is the centre of mass of `b`."),
  collide: z
    .boolean()
    .optional()
    .describe("Whether the two bodies collide. By default they collide only for a two-ended joint or a keep-upright."),
  broken: z
    .boolean()
    .default(false)
    .describe("Whether the joint starts broken. Setting the signal `broken` to 0 connects the joint, and 1 breaks it."),
  inputs: inputValues.describe("Values for the joint's inputs, by name."),
};

export const PART_KEYS = {
  on: z.string().default("world").describe('The body that carries the part, or `"world"`.').meta({ refers: "body" }),
  at: vector.prefault([0, 0, 0]).describe("The part's position, in its body's frame."),
  direction: direction.prefault([0, 0, 1]).describe("The part's Z axis, in its body's frame."),
  inputs: inputValues.describe("Values for the part's inputs, by name."),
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
