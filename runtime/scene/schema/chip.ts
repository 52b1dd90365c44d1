import { z } from "zod";
import { direction, portValue, vector } from "../../../engine/math/value-schemas";
import { MAX_IMAGE_BYTES } from "../../sandbox/layout";

/** The parts of the script API that a scene can switch off. */
const API_FAMILIES = ["push", "edit", "ranger", "find", "marker", "log", "event", "host"] as const;
export type ApiFamily = (typeof API_FAMILIES)[number];

const fuel = z.int().min(0).max(1e9);

export const quota = z.strictObject({
  soft: fuel.optional().describe("Fuel that a chip may use every tick for ever."),
  hard: fuel.optional().describe("The most fuel for one run."),
  debt: fuel.optional().describe("How much use above `soft` may build up. Cheaper ticks pay it off."),
  load: fuel.optional().describe("The most fuel for the script's top level."),
  memory: z
    .int()
    .min(512 << 10)
    .max(MAX_IMAGE_BYTES)
    .optional()
    .describe("The most bytes for the script and its data."),
  size: z
    .int()
    .min(0)
    .max(16 << 20)
    .optional()
    .describe("The most characters in the script and its imports together."),
  bodies: z.int().min(0).optional().describe("The most bodies that the chip may have spawned at a time."),
  joints: z.int().min(0).optional().describe("The most joints that the chip may have made at a time."),
});

export const disable = z.array(z.enum(API_FAMILIES)).default([]);
const owner = z.string().max(200);

export const chipSchema = z.strictObject({
  script: z.string().min(1).optional().describe("The script's path from the scene's folder."),
  source: z.string().optional().describe("The script's text, in place of `script`."),
  language: z
    .enum(["ts", "js", "typescript", "javascript", "e2"])
    .transform((name) => (name === "e2" ? name : name.startsWith("t") ? "ts" : "js"))
    .optional()
    .describe("For when the file's extension does not tell. `source` is TypeScript without it."),
  on: z.string().default("world").describe("The body that carries the chip.").meta({ refers: "body" }),
  at: vector.prefault([0, 0, 0]).describe("Where the chip sits, local to its body."),
  direction: direction.prefault([0, 0, 1]).describe("The chip's up, along which `ranger` casts, local to its body."),
  inputs: z.record(z.string(), portValue).default({}).describe("Values for the script's inputs, by name."),
  params: z
    .record(z.string(), z.number())
    .default({})
    .describe("Values for the script's params, by name. `tickchip tune --write` saves them here."),
  owner: owner.optional().describe("Whose bodies the chip may push. Without it, its body's owner."),
  quota: quota.default({}).describe("Quotas for this chip, over the world's."),
  disable: disable.describe("API families that this chip may not use, besides the world's."),
});

export type ChipEntry = z.output<typeof chipSchema>;
