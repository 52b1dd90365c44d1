import { z } from "zod";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { direction, identifier, number, portValue, size, triple, vector } from "../../engine/settings";
import { MAX_IMAGE_BYTES } from "../sandbox/layout";
import { jointSchema, partSchema } from "./device-schema";

export const SCENE_VERSION = 1;

/** The parts of the script API that a scene can switch off. */
export const API_FAMILIES = ["push", "edit", "ranger", "find", "marker", "log", "event", "host"] as const;
export type ApiFamily = (typeof API_FAMILIES)[number];

const MAX_SECONDS = 1e7;

const seconds = number(0, MAX_SECONDS);
const tick = z.int().min(0);
const fuel = z.int().min(0).max(1e9);

const quota = z.strictObject({
  soft: fuel.optional().describe("Fuel that a chip may use every tick for ever."),
  hard: fuel.optional().describe("The most fuel for one run."),
  debt: fuel.optional().describe("How much use above `soft` may build up. Cheaper ticks pay it off."),
  load: fuel.optional().describe("The most fuel for the script's top level."),
  memory: z
    .int()
    .min(512 << 10)
    .max(MAX_IMAGE_BYTES)
    .optional()
    .describe("The most bytes for the chip, the script API included."),
  size: z
    .int()
    .min(0)
    .max(16 << 20)
    .optional()
    .describe("The most characters in the script and its imports together."),
  bodies: z.int().min(0).optional().describe("The most bodies that the chip may have spawned at a time."),
  joints: z.int().min(0).optional().describe("The most welds that the chip may have made at a time."),
});

const disable = z.array(z.enum(API_FAMILIES)).default([]);
const owner = z.string().max(200);

const world = z.strictObject({
  tickrate: number(1, 1000)
    .default(66)
    .describe("Ticks a second. 33, 66 and 100 mean the game's 32.985, 66.566669 and 99.85."),
  gravity: number(-100_000, 100_000).default(600).describe("Downwards, in units/s²."),
  airDensity: number(0, 100_000).default(2).describe("Scales air drag. 0 is a vacuum."),
  ground: z
    .union([z.string(), z.boolean()], { error: "Expected a material's name, or false." })
    .default("concrete")
    .describe("The material of the plane z = 0, or `false` for no ground."),
  speedLimit: number(1, 100_000).default(4000).describe("The highest speed, in units/s."),
  spinLimit: number(1, 100_000)
    .default(61.0865 * DEGREES_PER_RADIAN)
    .describe("The fastest spin, in deg/s."),
  seed: z.int().default(1).describe("Seeds each chip's `Math.random`, and the sensors' noise."),
  quota: quota.default({}).describe("Every chip's quotas."),
  disable: disable.describe("API families that no chip may use."),
});

const round = z.strictObject({ radius: size, height: size });

export const bodySchema = z.strictObject({
  box: triple(size).optional().describe("A box of this full size."),
  sphere: size.optional().describe("A sphere of this radius."),
  cylinder: round.optional().describe("`{ radius, height }`, standing along local Z."),
  capsule: round.optional().describe("`{ radius, height }`, standing along local Z. The height is from tip to tip."),
  pos: vector.prefault([0, 0, 0]).describe("The shape's centre in the world."),
  angles: vector.prefault([0, 0, 0]).describe("Pitch, yaw and roll, in degrees."),
  vel: vector.prefault([0, 0, 0]).describe("World velocity, in units/s."),
  angVelVector: vector.prefault([0, 0, 0]).describe("Spin about the local axes, in deg/s."),
  mass: z
    .number()
    .positive()
    .optional()
    .describe("In kg, clamped to 0.001–50,000. Without it, the material's density decides."),
  material: z.string().default("default").describe("Gives friction, bounce and density."),
  frozen: z.boolean().default(false).describe("Fixed in place."),
  owner: owner.default("").describe("Only chips with this owner may push or change the body."),
});

const chip = z.strictObject({
  script: z.string().min(1).optional().describe("The script's path from the scene's folder."),
  source: z.string().optional().describe("The script's text, in place of `script`."),
  language: z
    .enum(["ts", "js", "typescript", "javascript"])
    .transform((name) => (name.startsWith("t") ? "ts" : "js"))
    .optional()
    .describe("For when the file's extension does not tell. `source` is TypeScript without it."),
  on: z.string().default("world").describe("The body that carries the chip."),
  at: vector.prefault([0, 0, 0]).describe("Where the chip sits, local to its body."),
  direction: direction.prefault([0, 0, 1]).describe("The chip's up, along which `ranger` casts, local to its body."),
  inputs: z.record(z.string(), portValue).default({}).describe("Values for the script's inputs, by name."),
  owner: owner.optional().describe("Whose bodies the chip may push. Without it, its body's owner."),
  quota: quota.default({}).describe("Quotas for this chip, over the world's."),
  disable: disable.describe("API families that this chip may not use, besides the world's."),
});

const moment = {
  at: seconds.optional().describe("Seconds from the start."),
  tick: tick.optional().describe("Steps from the start, in place of `at`."),
};

const timelineEntry = z.strictObject({
  ...moment,
  set: z.record(z.string(), portValue).optional().describe("Signals and their new values."),
  push: z.string().optional().describe("A body to give `impulse` and `torque` to."),
  impulse: triple(z.number()).optional().describe("A world impulse on the mass centre, as for `applyForce`."),
  torque: triple(z.number()).optional().describe("A local angular impulse, as for `applyTorque`."),
});

const expectation = z.strictObject({
  signal: z.string().describe("The signal to check."),
  ...moment,
  from: seconds.optional().describe("Check at every tick from this time, in seconds."),
  to: seconds.optional().describe("Check at every tick up to this time, in seconds."),
  near: z.number().optional().describe("The wanted value."),
  within: z.number().min(0).optional().describe("How far from `near` it may be. Without it, 0."),
  min: z.number().optional().describe("The least that it may be."),
  max: z.number().optional().describe("The most that it may be."),
});

const named = <T extends z.ZodType>(value: T): z.ZodDefault<z.ZodRecord<z.ZodString, T>> =>
  z.record(identifier, value).default({} as never);

/** What can be added to a running simulation. */
export const contentsSchema = z.strictObject({
  bodies: named(bodySchema).describe("Rigid bodies, by name."),
  chips: named(chip).describe("Chips, by name. They run in this order."),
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
  world: world.prefault({}).describe("Settings of the whole world."),
  ...contentsSchema.shape,
  timeline: z.array(timelineEntry).default([]).describe("What happens when."),
  expect: z.array(expectation).default([]).describe("What `tickchip test` checks."),
});

export type Scene = z.output<typeof sceneSchema>;
export type Contents = z.output<typeof contentsSchema>;
export type BodyEntry = z.output<typeof bodySchema>;
export type ChipEntry = z.output<typeof chip>;
export type TimelineEntry = z.output<typeof timelineEntry>;
export type ExpectEntry = z.output<typeof expectation>;
