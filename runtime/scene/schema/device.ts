/** The schemas of joints and parts. Each type's own settings come from its definition in the engine. */
import { z } from "zod";
import type { DeviceType } from "../../../engine/device/definition";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { direction, number, vector } from "../../../engine/math/value-schemas";
import { JOINT_TYPES, PART_TYPES } from "../../../engine/world/catalogue";
import { inputValues } from "../../chip/entry/schema";

const frameSchema = z.strictObject({
  at: vector.prefault([0, 0, 0]).describe("The frame's origin, relative to the body's origin and in its axes."),
  angles: vector
    .prefault([0, 0, 0])
    .describe("The frame's pitch, yaw and roll, relative to the body. A two-ended joint ignores them.")
    .meta({ unit: "degrees" }),
});

const startingValue = number(-MAX_COORDINATE, MAX_COORDINATE).optional();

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
  frameA: frameSchema
    .optional()
    .describe(
      "The joint's frame on `a`, as `{ at, angles }` relative to that body's origin. It replaces `at` and `axis`. The joint's axis is the frame's +Z.",
    ),
  frameB: frameSchema
    .optional()
    .describe(
      "The joint's frame on `b`. It replaces `at` and `axis`, or a two-ended joint's `to`. A joint's angle or length is 0 where its frames line up. If only one frame is given, the other starts in line with it.",
    ),
  angle: startingValue
    .describe("A hinge's or a servo's starting angle. Everything on the joint's free side is turned to it.")
    .meta({ unit: "degrees", live: true }),
  length: startingValue
    .describe("A slider's or a linear servo's starting length. Everything on the joint's free side is moved to it.")
    .meta({ unit: "units", live: true }),
  speed: startingValue.describe("The starting rate of change of `angle` or `length`, per second.").meta({ live: true }),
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

export type FrameEntry = z.output<typeof frameSchema>;
/** Each type has only some of these keys. A gear has no `a`. */
export type JointEntry = { type: string; a?: string } & Omit<z.output<z.ZodObject<typeof JOINT_KEYS>>, "a">;
/** Only a `wireWheel` has `collide`. */
export type PartEntry = { type: string; collide?: boolean } & z.output<z.ZodObject<typeof PART_KEYS>>;

type SchemasByType = Readonly<Record<string, z.ZodObject<Record<string, z.ZodType>>>>;

const schemasOf = (
  types: Readonly<Record<string, DeviceType>>,
  keysFor: (type: DeviceType) => z.ZodRawShape,
): SchemasByType =>
  Object.fromEntries(
    Object.entries(types).map(([name, type]) => [
      name,
      z.strictObject({ type: z.literal(name), ...keysFor(type), ...type.settings }).describe(type.summary),
    ]),
  );

function jointKeysOf({ twoEnded, coordinate, joints }: DeviceType): z.ZodRawShape {
  const { a, b, at, axis, to, frameA, frameB, angle, length, speed, ...common } = JOINT_KEYS;
  if (joints) return common;
  const start = coordinate && { ...(coordinate.name === "angle" ? { angle } : { length }), speed };
  return { a, b, at, ...(twoEnded ? { to } : { axis }), frameA, frameB, ...start, ...common };
}

export type DeviceKind = "joints" | "parts";

const built: Partial<Record<DeviceKind, SchemasByType>> = {};

/** The schemas are built at first use, so a scene without joints or parts starts faster. */
export function deviceSchemas(kind: DeviceKind): SchemasByType {
  built[kind] ??= kind === "joints" ? schemasOf(JOINT_TYPES, jointKeysOf) : schemasOf(PART_TYPES, () => PART_KEYS);
  return built[kind];
}

const unionOf = <Entry>(kind: DeviceKind): z.ZodType<Entry> =>
  z.lazy(() => {
    const [first, ...rest] = Object.values(deviceSchemas(kind));
    return z.discriminatedUnion("type", [first, ...rest]) as unknown as z.ZodType<Entry>;
  });

export const jointSchema = unionOf<JointEntry>("joints");
export const partSchema = unionOf<PartEntry>("parts");
