import { z } from "zod";
import { DEFAULT_LIMITS } from "../../../engine/math/impulse";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { direction, distance, number, triple, vector } from "../../../engine/math/value-schemas";
import { disable, quota } from "../../chip/entry/schema";

const MAX_VOLUMES = 64;

const coordinate = number(-MAX_COORDINATE, MAX_COORDINATE);
const corner = z.tuple([coordinate, coordinate], { error: "Expected a list of two numbers." });
const velocity = triple(number(-100_000, 100_000)).default([0, 0, 0]);

const water = z.strictObject({
  level: coordinate.default(0).describe("The height of the water's surface."),
  min: corner.optional().describe("The water's lowest x and y. Water without `min` and `max` is unbounded."),
  max: corner.optional().describe("The water's highest x and y."),
  depth: distance
    .optional()
    .describe("The distance from `level` down to the bottom. By default the water has no bottom."),
  normal: direction
    .prefault([0, 0, 1])
    .describe(
      "The surface's normal. The surface tilts about the middle of the water, or about the origin if the water is unbounded.",
    ),
  density: number(0, 1e6).default(1000).describe("The water's density.").meta({ unit: "kg/m³" }),
  resistance: number(0, 1e6).default(1).describe("Scales the water's drag."),
  flow: velocity.describe("The water's velocity.").meta({ unit: "units/s" }),
  entry: number(0, 1000)
    .default(1)
    .describe("A body that enters the water is slowed at once, as if the water's drag had acted for this long.")
    .meta({ unit: "seconds" }),
});

const windArea = z.strictObject({
  min: vector.describe("The area's lowest corner."),
  max: vector.describe("The area's highest corner."),
  wind: velocity.describe("A velocity that is added to the world's wind inside the area.").meta({ unit: "units/s" }),
});

const sleep = z.strictObject({
  speed: number(0, 10_000).default(1.333).describe("The speed below which a body may sleep.").meta({ unit: "units/s" }),
  spin: number(0, 10_000)
    .default(1)
    .describe("The angular speed below which a body may sleep.")
    .meta({ unit: "deg/s" }),
  time: number(0, 1e6)
    .default(0.5)
    .describe("How long a body must stay below both thresholds before it sleeps.")
    .meta({ unit: "seconds" }),
});

export const worldSchema = z.strictObject({
  tickrate: number(1, 1000)
    .default(66)
    .describe("Ticks per second. 33, 66 and 100 mean the game's 32.985, 66.566669 and 99.85."),
  gravity: number(-100_000, 100_000)
    .default(600)
    .describe("The downward acceleration of gravity.")
    .meta({ unit: "units/s²", show: "always" }),
  ground: z
    .union([z.string(), z.boolean()], { error: "Expected a material's name, or false." })
    .default("concrete")
    .describe("The material of the plane z = 0, or `false` for no ground.")
    .meta({ refers: "material", show: "always" }),
  combine: z
    .enum(["multiply", "average"])
    .default("multiply")
    .describe('How a contact combines the friction and elasticity of its two materials: `"multiply"` or `"average"`.'),
  frictionTable: z
    .boolean()
    .default(false)
    .describe("Whether a pair of the game's own materials also takes its friction from the built-in table of pairs."),
  airDensity: number(0, 100_000).default(2).describe("Scales air drag. 0 is a vacuum."),
  airBuoyancy: number(0, 1e6)
    .default(0)
    .describe("The air's density for buoyancy. Real air has about 1.")
    .meta({ unit: "kg/m³" }),
  dragThreshold: number(0, 1e6)
    .default(0)
    .describe("Drag is skipped if it would accelerate a body by less than this.")
    .meta({ unit: "units/s²" }),
  wind: velocity.describe("The air's velocity everywhere.").meta({ unit: "units/s", live: true }),
  windAreas: z
    .array(windArea)
    .max(MAX_VOLUMES)
    .default([])
    .describe("Boxes that have a wind of their own.")
    .meta({ newItem: { min: [-100, -100, 0], max: [100, 100, 200] } }),
  water: z
    .array(water)
    .max(MAX_VOLUMES)
    .default([])
    .describe("Volumes of water. Where they overlap, the last one applies.")
    .meta({ newItem: { level: 48 } }),
  speedLimit: number(1, 100_000)
    .default(DEFAULT_LIMITS.speedLimit)
    .describe("The maximum speed of a body.")
    .meta({ unit: "units/s" }),
  spinLimit: number(1, 100_000)
    .default(DEFAULT_LIMITS.spinLimit * DEGREES_PER_RADIAN)
    .describe("The maximum angular speed of a body.")
    .meta({ unit: "deg/s" }),
  sleep: z
    .union([sleep, z.boolean()], { error: "Expected false, or { speed, spin, time }." })
    .default(true)
    .transform((value) => (value === true ? sleep.parse({}) : value))
    .describe("The thresholds at which a resting body sleeps, as `{ speed, spin, time }`. `false` turns sleep off."),
  maxTimeStep: number(1e-5, 1)
    .optional()
    .describe("The longest substep. A longer tick is split.")
    .meta({ unit: "seconds" }),
  maxSubsteps: z.int().min(1).max(64).default(8).describe("The maximum number of substeps for any body in one tick."),
  iterations: z.int().min(2).max(255).default(10).describe("The number of solver iterations for contacts."),
  stackIterations: z
    .int()
    .min(2)
    .max(255)
    .default(255)
    .describe("The maximum number of solver iterations for a stack. A taller or more heavily loaded stack gets more."),
  seed: z.int().default(1).describe("Seeds each chip's `Math.random`, the sensors' noise and blasts."),
  quota: quota.default({}).describe("The quotas of every chip."),
  disable: disable.describe("API families that no chip may use."),
});

const contactKeys = {
  friction: number(0, 1000).optional().describe("The coefficient of sliding friction."),
  staticFriction: number(0, 1000).optional().describe("The coefficient of static friction. The default is `friction`."),
  elasticity: number(0, 1000)
    .optional()
    .describe("The coefficient of restitution. A contact's combined value is capped at 1."),
};

export const materialSchema = z.strictObject({
  like: z
    .string()
    .optional()
    .describe(
      "The material to inherit values from. The default is the built-in material of the same name, or else `default`.",
    )
    .meta({ refers: "material" }),
  ...contactKeys,
  density: number(0.001, 1e6).optional().describe("The material's density.").meta({ unit: "kg/m³" }),
  damping: number(0, 1e6)
    .optional()
    .describe("The fraction of its speed that a body loses per second while it touches the material."),
  against: z
    .record(z.string().meta({ refers: "material" }), z.strictObject(contactKeys))
    .default({})
    .describe(
      "The `friction`, `staticFriction` and `elasticity` of contacts with particular materials, by the other material's name.",
    ),
});
