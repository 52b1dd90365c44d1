import { z } from "zod";
import type { Quat } from "../../../engine/math/quat";
import { direction, portValue, vector } from "../../../engine/math/value-schemas";
import { MAX_IMAGE_BYTES } from "../../sandbox/layout";
import { API_FAMILIES } from "../families";

/** The full name of an entity, which is `INSTANCE/NAME` in an instance of a prefab. */
export const fullName = z
  .string()
  .max(400)
  .regex(
    /^[A-Za-z_]\w{0,63}(\/[A-Za-z_]\w{0,63})*$/,
    "A name has up to 64 letters (A to Z), digits and underscores, and starts with no digit.",
  );

/** The facts about a part or a chip in an instance that no key of an entry can express. */
export interface InstanceDetails {
  /** The orientation on the world. It replaces `direction`, which leaves the rotation about itself open. */
  readonly rotation?: Quat;
  /** The full name that each text in a chip's `inputs` stands for, if the script declares that input as a body. */
  readonly bodyInputs?: Readonly<Record<string, string>>;
  /** The folder that an inline script's imports start from. It ends with `/`. */
  readonly folder?: string;
}

/** The values that an entry gives to the inputs of a chip or a device. */
export const inputValues = z
  .record(z.string().meta({ refers: "input" }), portValue)
  .default({})
  .meta({ live: true, show: "ifSet" });

const fuel = z.int().min(0).max(1e9);

export const quota = z.strictObject({
  soft: fuel.optional().describe("The fuel that a chip may use in every tick, indefinitely."),
  hard: fuel.optional().describe("The maximum fuel for one run."),
  debt: fuel
    .optional()
    .describe("The maximum accumulated use above `soft`. Ticks that use less than `soft` reduce the debt."),
  load: fuel.optional().describe("The maximum fuel for the script's top level."),
  memory: z
    .int()
    .min(512 << 10)
    .max(MAX_IMAGE_BYTES)
    .optional()
    .describe("The maximum memory for the script and its data.")
    .meta({ unit: "bytes" }),
  size: z
    .int()
    .min(0)
    .max(16 << 20)
    .optional()
    .describe("The maximum total length of the script and its imports.")
    .meta({ unit: "characters" }),
  bodies: z
    .int()
    .min(0)
    .optional()
    .describe("The maximum number of bodies spawned by the chip that may exist at once."),
  joints: z
    .int()
    .min(0)
    .optional()
    .describe("The maximum number of joints created by the chip that may exist at once."),
});

export const disable = z.array(z.enum(API_FAMILIES)).default([]);
const owner = z.string().max(200);

const MAX_PASTED_CHARACTERS = 1 << 18;

export const chipSchema = z.strictObject({
  script: z
    .string()
    .min(1)
    .optional()
    .describe("The script's path, relative to the scene's folder.")
    .meta({ show: "always" }),
  source: z
    .string()
    .optional()
    .describe("The script's text, in place of `script`.")
    .meta({ show: "ifSet", control: "code" }),
  language: z
    .enum(["ts", "js", "typescript", "javascript", "e2"])
    .transform((name) => (name === "e2" ? name : name.startsWith("t") ? "ts" : "js"))
    .optional()
    .describe("The script's language. The default comes from the file's extension, and is TypeScript for `source`."),
  on: z.string().default("world").describe("The body that carries the chip.").meta({ refers: "body", show: "always" }),
  at: vector.prefault([0, 0, 0]).describe("The chip's position, in its body's frame.").meta({ show: "always" }),
  direction: direction
    .prefault([0, 0, 1])
    .describe("The chip's up direction, in its body's frame. `ranger` casts along it.")
    .meta({ show: "always" }),
  inputs: inputValues.describe("Values for the script's inputs, by name."),
  params: z
    .record(z.string().meta({ refers: "param" }), z.number())
    .default({})
    .describe("Values for the script's params, by name. `tickchip tune --write` saves them here.")
    .meta({ live: true, show: "ifSet" }),
  duped: z
    .record(
      z.string().regex(/^\$?[A-Z]\w*$/, 'Expected the name of an E2 variable, such as "Count" or "$Count".'),
      z.union([z.number(), z.string(), z.array(z.unknown())], { error: "Expected a number, text or a list." }),
    )
    .refine(
      (values) => JSON.stringify(values).length <= MAX_PASTED_CHARACTERS,
      `The values may have ${MAX_PASTED_CHARACTERS} characters in all, as JSON.`,
    )
    .optional()
    .describe(
      "Starts an E2 chip as a pasted one, with `duped()` in place of `first()`, and with these variables' values.",
    )
    .meta({ show: "ifSet" }),
  owner: owner
    .optional()
    .describe("The chip may push the bodies that have this owner. The default is the owner of the chip's body."),
  quota: quota.default({}).describe("Quotas for this chip, which override the world's."),
  disable: disable.describe("API families that this chip may not use, in addition to those that the world disables."),
});

export type ChipEntry = z.output<typeof chipSchema>;
