import { z } from "zod";
import { traitsSchema } from "../../../engine/body/traits";
import { color, identifier, number, size, triple, vector } from "../../../engine/math/value-schemas";

const MAX_SHAPES = 256;
const MAX_GRID = 257;

const coordinate = number(-100_000, 100_000);
const point = triple(coordinate);
const index = z.int().min(0);
const round = z.strictObject({ radius: size, height: size });

export const primitiveKeys = {
  box: triple(size).optional().describe("A box of this full size."),
  sphere: size.optional().describe("A sphere of this radius."),
  cylinder: round.optional().describe("`{ radius, height }`, standing along local Z."),
  capsule: round.optional().describe("`{ radius, height }`, standing along local Z. The height is from tip to tip."),
};

const model = z.strictObject({
  file: z.string().min(1).optional().describe("An OBJ file's path from the scene's folder."),
  vertices: z.array(point).optional().describe("Points, in place of `file`."),
  triangles: z
    .array(z.tuple([index, index, index]))
    .optional()
    .describe("For a mesh: three indices of `vertices` each, from 0."),
  scale: number(1e-6, 1e6).default(1).describe("Units for each of its own."),
  up: z.enum(["z", "y"]).default("z").describe("Which of its axes is up."),
});

const shapeKeys = {
  ...primitiveKeys,
  hull: z
    .union([z.array(point), z.string().min(1), model], {
      error: "Expected a list of points, an OBJ file's path, or a model.",
    })
    .optional()
    .describe("The convex hull of a list of points, of an OBJ file, or of a model."),
  mesh: z
    .union([z.string().min(1), model], { error: "Expected an OBJ file's path, or a model." })
    .optional()
    .describe("The triangles of an OBJ file, or of a model."),
  heightField: z
    .strictObject({
      size: z.tuple([size, size]),
      heights: z.array(z.array(coordinate).min(2).max(MAX_GRID)).min(2).max(MAX_GRID),
    })
    .optional()
    .describe("Terrain: `{ size: [x, y], heights }`. Each row of heights runs along X, and the rows go towards +Y."),
};

const layers = z.array(identifier).max(32).optional();
const mass = z.number().positive().optional();

/** What a body says for all its shapes, and each shape may say for itself. */
const surfaceKeys = {
  material: z.string().optional().describe('Gives friction, bounce and density. Without it, `"default"`.'),
  density: number(0.001, 1e6).optional().describe("In kg/m³, in place of the material's. A body has this or `mass`."),
  color: color.optional().describe('How it is drawn, as `"#rrggbb"`. Without it, the material decides.'),
  sensor: z
    .boolean()
    .optional()
    .describe("It reports what overlaps it, and stops nothing. It has no mass beside other shapes."),
  layers: layers.describe('The collision layers that it is in. Without it, `["default"]`.'),
  mask: layers.describe(
    'The layers that it collides with. Without it, `["default"]`. The ground is in `default` and `world`.',
  ),
};

const shapeSchema = z.strictObject({
  ...shapeKeys,
  at: point.prefault([0, 0, 0]).describe("The shape's origin, local to its body."),
  angles: vector.prefault([0, 0, 0]).describe("Its pitch, yaw and roll within its body, in degrees."),
  mass: mass.describe("In kg. If the body has a `mass`, the shapes share it in this proportion."),
  ...surfaceKeys,
});

/** All but the shapes. */
export const bodyKeys = {
  pos: vector
    .prefault([0, 0, 0])
    .describe("Its origin in the world. That is the centre of a box, sphere, cylinder or capsule."),
  angles: vector.prefault([0, 0, 0]).describe("Pitch, yaw and roll, in degrees."),
  vel: vector.prefault([0, 0, 0]).describe("The mass centre's world velocity, in units/s."),
  angVelVector: vector.prefault([0, 0, 0]).describe("Spin about the local axes, in deg/s."),
  mass: mass.describe("In kg, clamped to 0.001–50,000. Without it, the density decides."),
  ...surfaceKeys,
  ...traitsSchema.shape,
};

export const bodySchema = z.strictObject({
  ...shapeKeys,
  shapes: z.array(shapeSchema).min(1).max(MAX_SHAPES).optional().describe("Several shapes, in place of one."),
  ...bodyKeys,
});

export const SHAPE_KEYS = Object.keys(shapeKeys) as (keyof typeof shapeKeys)[];

export type BodyEntry = z.output<typeof bodySchema>;
export type ShapeEntry = Pick<BodyEntry, keyof typeof shapeKeys>;
export type ModelEntry = z.output<typeof model>;
