/** The portable layer's table of shapes. A shape is written with a scene's keys, and a model as its own points. */
import { z } from "zod";
import { MAX_MESH_TRIANGLES } from "../../../engine/geometry/mesh";
import { primitiveKeys } from "../../../engine/geometry/primitive-keys";
import type { Mesh, Shape } from "../../../engine/geometry/shape";
import { number, type Triple, triple } from "../../../engine/math/value-schemas";
import { toTriple } from "../../../engine/math/vec3";
import { list } from "../../saves/schema";
import { ShapeFactory } from "../../scene/resolve/shapes";

const coordinate = number(-100_000, 100_000);
const index = z.int().min(0);
const atLeastTwo = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[], z.input<Item>[]> =>
  list(item, 257).refine(({ length }) => length >= 2, "Expected at least two items.");

export const savedShape = z.object({
  ...primitiveKeys,
  hull: list(triple(coordinate), 256).optional(),
  mesh: z
    .object({
      vertices: list(triple(coordinate), 3 * MAX_MESH_TRIANGLES),
      triangles: list(z.tuple([index, index, index]), MAX_MESH_TRIANGLES),
    })
    .optional(),
  heightField: z
    .object({
      size: z.tuple([number(0.1, 100_000), number(0.1, 100_000)]),
      heights: atLeastTwo(atLeastTwo(coordinate)),
    })
    .optional(),
});

export type SavedShape = z.output<typeof savedShape>;

/** The inverse of the engine's `heightField`. */
function writeHeightField({ surface: { vertices } }: Mesh): SavedShape["heightField"] {
  const [corner] = vertices;
  const columns = vertices.findIndex(({ y }) => y !== corner.y);
  const heights = Array.from({ length: vertices.length / columns }, (_, row) =>
    vertices.slice(row * columns, (row + 1) * columns).map(({ z }) => z),
  );
  return { size: [-2 * corner.x, -2 * corner.y], heights };
}

export function writeShape(shape: Shape): SavedShape {
  switch (shape.type) {
    case "box":
      return { box: toTriple(shape.size) };
    case "sphere":
      return { sphere: shape.radius };
    case "cylinder":
    case "capsule":
      return { [shape.type]: { radius: shape.radius, height: shape.height } };
    case "hull":
      return { hull: shape.solid.vertices.map(toTriple) };
    case "mesh": {
      if (!shape.twoSided) return { heightField: writeHeightField(shape) };
      const { vertices, triangles } = shape.surface;
      return { mesh: { vertices: vertices.map(toTriple), triangles: triangles as Triple[] } };
    }
  }
}

/** Throws `InputError`. */
export const readShape = ({ mesh, ...others }: SavedShape): Shape =>
  new ShapeFactory().create({ ...others, mesh: mesh && { ...mesh, scale: 1, up: "z" } });
