import { z } from "zod";
import { traitsSchema } from "../../../engine/body/traits";
import { primitiveKeys, shapeKey } from "../../../engine/geometry/primitive-keys";
import { color, identifier, number, size, triple, vector } from "../../../engine/math/value-schemas";
import { MAX_VISUALS, visualSchema } from "./visual";

const MAX_SHAPES = 256;
const MAX_GRID = 257;

const coordinate = number(-100_000, 100_000);
const point = triple(coordinate);
const index = z.int().min(0);

const model = z.strictObject({
  file: z.string().min(1).optional().describe("The path of an OBJ file, relative to the scene's folder."),
  vertices: z.array(point).optional().describe("The model's points, in place of `file`."),
  triangles: z
    .array(z.tuple([index, index, index]))
    .optional()
    .describe("A mesh's triangles. Each is three indices into `vertices`, counted from 0."),
  scale: number(1e-6, 1e6).default(1).describe("The factor that converts the model's coordinates to units."),
  up: z.enum(["z", "y"]).default("z").describe("The model's axis that points up."),
});

const shapeKeys = {
  ...primitiveKeys,
  hull: shapeKey(
    z.union([z.array(point), z.string().min(1), model], {
      error: "Expected a list of points, an OBJ file's path, or a model.",
    }),
    "The convex hull of a list of points, of an OBJ file, or of a model.",
  ),
  mesh: shapeKey(
    z.union([z.string().min(1), model], { error: "Expected an OBJ file's path, or a model." }),
    "The triangle mesh of an OBJ file, or of a model.",
  ),
  heightField: shapeKey(
    z.strictObject({
      size: z.tuple([size, size]),
      heights: z.array(z.array(coordinate).min(2).max(MAX_GRID)).min(2).max(MAX_GRID),
    }),
    "Terrain: `{ size: [x, y], heights }`. Each row of heights runs along X, and the rows go towards +Y.",
  ),
};

const layers = z.array(identifier).max(32).optional();
const mass = z.number().positive().optional().meta({ unit: "kg" });

/** A body sets these keys for all its shapes, and each shape may override them. */
const surfaceKeys = {
  material: z
    .string()
    .optional()
    .describe('The material, which gives friction, elasticity and density. The default is `"default"`.')
    .meta({ refers: "material", show: "always" }),
  density: number(0.001, 1e6)
    .optional()
    .describe("Replaces the material's density. A body may have `density` or `mass`, but not both.")
    .meta({ unit: "kg/m³" }),
  color: color
    .optional()
    .describe('The colour to draw, as `"#rrggbb"`. The default depends on the material.')
    .meta({ control: "color", show: "always" }),
  sensor: z
    .boolean()
    .optional()
    .describe(
      "Makes the shape a sensor, which reports overlaps and blocks nothing. A sensor adds no mass to a body that has other shapes.",
    ),
  layers: layers.describe('The collision layers that the shape belongs to. The default is `["default"]`.'),
  mask: layers.describe(
    'The layers that the shape collides with. The default is `["default"]`. The ground belongs to `default` and `world`.',
  ),
};

const shapeSchema = z.strictObject({
  ...shapeKeys,
  at: point.prefault([0, 0, 0]).describe("The shape's origin, in the body's frame."),
  angles: vector
    .prefault([0, 0, 0])
    .describe("The shape's pitch, yaw and roll, in the body's frame.")
    .meta({ unit: "degrees" }),
  mass: mass.describe("The shape's mass. If the body has a `mass`, its shapes share that in proportion to these."),
  ...surfaceKeys,
});

/** A body's keys, except its shapes. */
export const bodyKeys = {
  pos: vector
    .prefault([0, 0, 0])
    .describe(
      "The body's origin, in world coordinates. The origin of a box, sphere, cylinder or capsule is its centre.",
    )
    .meta({ live: true, show: "always" }),
  angles: vector
    .prefault([0, 0, 0])
    .describe("The body's pitch, yaw and roll.")
    .meta({ unit: "degrees", live: true, show: "always" }),
  vel: vector
    .prefault([0, 0, 0])
    .describe("The velocity of the centre of mass, in world axes.")
    .meta({ unit: "units/s", live: true }),
  angVelVector: vector
    .prefault([0, 0, 0])
    .describe("The angular velocity about the body's local axes.")
    .meta({ unit: "deg/s", live: true }),
  mass: mass
    .describe("The body's mass, clamped to 0.001–50,000. The default is computed from the density.")
    .meta({ unit: "kg", live: true, show: "always", excludes: "density" }),
  ...surfaceKeys,
  density: surfaceKeys.density.meta({ excludes: "mass" }),
  ...traitsSchema.shape,
  frozen: traitsSchema.shape.frozen.meta({ live: true, show: "always" }),
  gravity: traitsSchema.shape.gravity.meta({ show: "always" }),
};

export const bodySchema = z.strictObject({
  ...shapeKeys,
  shapes: z
    .array(shapeSchema)
    .min(1)
    .max(MAX_SHAPES)
    .optional()
    .describe("A list of shapes, in place of a single shape.")
    .meta({ show: "ifSet", newItem: { box: [12, 12, 12] } }),
  ...bodyKeys,
  inertia: z
    .array(number(-1e12, 1e12))
    .refine(
      ({ length }) => length === 3 || length === 6,
      "Expected three moments, or six numbers: xx, yy, zz, xy, xz, yz.",
    )
    .optional()
    .describe(
      "The inertia about the centre of mass, in the body's axes: three principal moments, or the tensor's entries xx, yy, zz, xy, xz and yz. The default is computed from the shapes. The inertia scales with any later change of mass.",
    )
    .meta({ unit: "kg·m²" }),
  massCenter: point
    .optional()
    .describe("The centre of mass, relative to the body's origin. The default is computed from the shapes."),
  visuals: z
    .array(visualSchema)
    .max(MAX_VISUALS)
    .optional()
    .describe(
      "Shapes that are drawn in place of the body's own, and have no effect on the simulation. An empty list hides the body.",
    )
    .meta({ newItem: { box: [12, 12, 12] } }),
});

export const SHAPE_KEYS = Object.keys(shapeKeys) as (keyof typeof shapeKeys)[];

export type BodyEntry = z.output<typeof bodySchema>;
export type ShapeEntry = Pick<BodyEntry, keyof typeof shapeKeys>;
export type ModelEntry = z.output<typeof model>;
