import { z } from "zod";
import { primitiveKeysOf, shapeKey } from "../../../engine/geometry/primitive-keys";
import { color, number, triple, vector } from "../../../engine/math/value-schemas";

export const MAX_VISUALS = 256;

/** A visual may be thinner than a shape that collides. */
export const visualPrimitiveKeys = primitiveKeysOf(number(0.001, 100_000));

export const visualModel = z.strictObject({
  file: z.string().min(1).describe("The path of an OBJ file, relative to the scene's folder."),
  scale: number(1e-6, 1e6).default(1).describe("The factor that converts the model's coordinates to units."),
  up: z.enum(["z", "y"]).default("z").describe("The model's axis that points up."),
});

export const visualSchema = z.strictObject({
  ...visualPrimitiveKeys,
  mesh: shapeKey(
    z.union([z.string().min(1), visualModel], { error: "Expected an OBJ file's path, or `{ file, scale, up }`." }),
    "The triangles of an OBJ file: its path, or `{ file, scale, up }`.",
  ),
  at: triple(number(-100_000, 100_000)).prefault([0, 0, 0]).describe("The visual's origin, in the body's frame."),
  angles: vector
    .prefault([0, 0, 0])
    .describe("The visual's pitch, yaw and roll, in the body's frame.")
    .meta({ unit: "degrees" }),
  color: color
    .optional()
    .describe('The colour to draw, as `"#rrggbb"`. The default is that of the body\'s first shape.')
    .meta({ control: "color", show: "always" }),
  opacity: number(0, 1).default(1).describe("From 0, which is invisible, to 1, which is opaque."),
});

export type VisualEntry = z.output<typeof visualSchema>;
