import { z } from "zod";
import { identifier, portValue, seconds, triple, vector } from "../../../engine/math/value-schemas";
import { ragdollSchema } from "../ragdoll";
import { bodySchema } from "./body";
import { chipSchema } from "./chip";
import { jointSchema, partSchema } from "./device";
import { costSchema, expectSchema, moment } from "./expect";
import { materialSchema, worldSchema } from "./world";

export const SCENE_VERSION = 1;

const timelineEntry = z.strictObject({
  ...moment,
  set: z.record(z.string(), portValue).optional().describe("Signals and their new values."),
  push: z.string().optional().describe("A body to give `impulse` and `torque` to."),
  impulse: triple(z.number()).optional().describe("A world impulse on the mass centre, as for `applyForce`."),
  torque: triple(z.number()).optional().describe("A local angular impulse, as for `applyTorque`."),
  move: z.string().optional().describe("A kinematic body to take to `pos` and `angles`, at a steady speed."),
  pos: vector.optional().describe("Where its origin goes."),
  angles: vector.optional().describe("The orientation that it turns to, the shortest way."),
  over: seconds.optional().describe("The seconds that the move takes. Without it, one tick."),
});

const named = <T extends z.ZodType>(value: T): z.ZodDefault<z.ZodRecord<z.ZodString, T>> =>
  z.record(identifier, value).default({} as never);

/** What can be added to a running simulation. */
export const contentsSchema = z.strictObject({
  bodies: named(bodySchema).describe("Rigid bodies, by name."),
  ragdolls: named(ragdollSchema).describe("Jointed figures, by name."),
  chips: named(chipSchema).describe("Chips, by name. They run in this order."),
  joints: named(jointSchema).describe("Joints, by name. [Joints and parts](devices.md) lists the types."),
  parts: named(partSchema).describe("Parts and sensors, by name."),
  wires: z
    .record(z.string(), z.string())
    .default({})
    .describe("Each key is an input, and its value the signal that feeds it."),
});

export const sceneSchema = z.strictObject({
  $schema: z.string().optional().describe("For editors. It is ignored."),
  version: z.literal(SCENE_VERSION).describe("The format's version."),
  seconds: seconds.default(10).describe("How long `run` and `test` go on. A later expectation extends it."),
  world: worldSchema.prefault({}).describe("Settings of the whole world."),
  materials: named(materialSchema).describe("Materials of your own, or changes to built-in ones, by name."),
  ...contentsSchema.shape,
  timeline: z.array(timelineEntry).default([]).describe("What happens when."),
  expect: z.array(expectSchema).default([]).describe("What `tickchip test` checks."),
  cost: z
    .array(costSchema)
    .default([])
    .describe("Terms of a sum that `tickchip tune` minimises, once the expectations are met."),
  vary: z
    .record(z.string(), z.array(z.union([z.number(), z.boolean(), z.string()])).min(1))
    .default({})
    .describe(
      "Settings, such as `world.seed` or `base.mass`, each with a list of values. `test` and `tune` run every combination.",
    ),
});

/** For editors, which complete and check a scene by it. */
export const sceneJsonSchema = (): object => ({
  ...z.toJSONSchema(sceneSchema, { io: "input", target: "draft-7" }),
  allowComments: true,
  allowTrailingCommas: true,
});

export type Scene = z.output<typeof sceneSchema>;
export type Contents = z.output<typeof contentsSchema>;
export type TimelineEntry = z.output<typeof timelineEntry>;
