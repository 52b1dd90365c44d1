import { z } from "zod";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { direction, distance, number, triple, vector } from "../../../engine/math/value-schemas";
import { disable, quota } from "./chip";

const MAX_VOLUMES = 64;

const coordinate = number(-MAX_COORDINATE, MAX_COORDINATE);
const corner = z.tuple([coordinate, coordinate], { error: "Expected a list of two numbers." });
const velocity = triple(number(-100_000, 100_000)).default([0, 0, 0]);

const water = z.strictObject({
  level: coordinate.default(0).describe("The height of its surface."),
  min: corner.optional().describe("Its lowest x and y. Without `min` and `max` it is endless."),
  max: corner.optional().describe("Its highest x and y."),
  depth: distance.optional().describe("From `level` to its bottom. Without it, it has none."),
  normal: direction
    .prefault([0, 0, 1])
    .describe("Tilts the surface, about the middle of the water or else the origin."),
  density: number(0, 1e6).default(1000).describe("In kg/m³."),
  resistance: number(0, 1e6).default(1).describe("Scales its drag."),
  flow: velocity.describe("Its velocity, in units/s."),
  entry: number(0, 1000)
    .default(1)
    .describe("A body that enters it is slowed at once by this many seconds of its drag."),
});

const windArea = z.strictObject({
  min: vector.describe("Its lowest corner."),
  max: vector.describe("Its highest corner."),
  wind: velocity.describe("Added to the world's wind, in units/s."),
});

const sleep = z.strictObject({
  speed: number(0, 10_000).default(1.333).describe("In units/s."),
  spin: number(0, 10_000).default(1).describe("In deg/s."),
  time: number(0, 1e6).default(0.5).describe("In seconds."),
});

export const worldSchema = z.strictObject({
  tickrate: number(1, 1000)
    .default(66)
    .describe("Ticks a second. 33, 66 and 100 mean the game's 32.985, 66.566669 and 99.85."),
  gravity: number(-100_000, 100_000).default(600).describe("Downwards, in units/s²."),
  ground: z
    .union([z.string(), z.boolean()], { error: "Expected a material's name, or false." })
    .default("concrete")
    .describe("The material of the plane z = 0, or `false` for no ground."),
  combine: z
    .enum(["multiply", "average"])
    .default("multiply")
    .describe('Whether a contact\'s friction and elasticity `"multiply"` those of its materials, or `"average"` them.'),
  frictionTable: z
    .boolean()
    .default(false)
    .describe("Pairs of the game's own materials take their friction from the table of pairs too."),
  airDensity: number(0, 100_000).default(2).describe("Scales air drag. 0 is a vacuum."),
  airBuoyancy: number(0, 1e6)
    .default(0)
    .describe("The density with which air lifts bodies, in kg/m³. Real air has about 1."),
  dragThreshold: number(0, 1e6)
    .default(0)
    .describe("Drag that would accelerate a body by less than this many units/s² is skipped."),
  wind: velocity.describe("The air's velocity everywhere, in units/s."),
  windAreas: z.array(windArea).max(MAX_VOLUMES).default([]).describe("Boxes with a wind of their own."),
  water: z.array(water).max(MAX_VOLUMES).default([]).describe("Volumes of water. Where they overlap, the last counts."),
  speedLimit: number(1, 100_000).default(4000).describe("The highest speed, in units/s."),
  spinLimit: number(1, 100_000)
    .default(61.0865 * DEGREES_PER_RADIAN)
    .describe("The fastest spin, in deg/s."),
  sleep: z
    .union([sleep, z.boolean()], { error: "Expected false, or { speed, spin, time }." })
    .default(true)
    .transform((value) => (value === true ? sleep.parse({}) : value))
    .describe("`false`, or the speed and spin below which a body sleeps after a time."),
  maxTimeStep: number(1e-5, 1).optional().describe("Ticks are split into steps of at most this many seconds."),
  maxSubsteps: z
    .int()
    .min(1)
    .max(64)
    .default(8)
    .describe("The most steps of the solver that any body takes in a tick."),
  iterations: z.int().min(2).max(255).default(10).describe("The solver's iterations for contacts."),
  stackIterations: z
    .int()
    .min(2)
    .max(255)
    .default(255)
    .describe("The most that a stack gets; it asks for them by its height and its load."),
  seed: z.int().default(1).describe("Seeds each chip's `Math.random`, the sensors' noise and blasts."),
  quota: quota.default({}).describe("Every chip's quotas."),
  disable: disable.describe("API families that no chip may use."),
});

const grip = {
  friction: number(0, 1000).optional().describe("While it slides."),
  staticFriction: number(0, 1000).optional().describe("While it does not. Without it, `friction`."),
  elasticity: number(0, 1000).optional().describe("A contact's is capped at 1."),
};

export const materialSchema = z.strictObject({
  like: z
    .string()
    .optional()
    .describe("The material whose values it starts from. Without it, the built-in one of its name, or `default`."),
  ...grip,
  density: number(0.001, 1e6).optional().describe("In kg/m³."),
  damping: number(0, 1e6).optional().describe("The share of its speed that a body touching it loses each second."),
  against: z
    .record(z.string(), z.strictObject(grip))
    .default({})
    .describe("By another material's name: the `friction`, `staticFriction` and `elasticity` of that pair."),
});
