/** Jolt's heap has a fixed size and Jolt aborts when it is full, so geometry is counted before it is built. */
import type { CompoundShape } from "./compound-shape";
import type { Shape } from "./shape";

const MAX_TRIANGLES = 500_000;
export const MAX_SHAPES = 100_000;

/** Memory costs, in mesh triangles: of the convex plate for each triangle of a dynamic mesh, and of a hull's point. */
const PLATE_COST = 30;
const HULL_POINT_COST = 4;

function trianglesIn(shape: Shape): number {
  if (shape.type !== "mesh") return shape.type === "hull" ? HULL_POINT_COST * shape.solid.vertices.length : 0;
  // The heap has room beyond the limit for the back faces of closed meshes.
  const perTriangle = (shape.twoSided && !shape.closed ? 2 : 1) + (shape.dynamicMode === "shell" ? PLATE_COST : 0);
  return perTriangle * shape.surface.triangles.length + HULL_POINT_COST * shape.outline.vertices.length;
}

/** The largest number of Jolt shapes that a body can need. */
export const countSubShapes = ({ colliders }: CompoundShape): number =>
  colliders.reduce(
    (sum, { shape }) =>
      sum + (shape.type === "mesh" && shape.dynamicMode === "shell" ? shape.surface.triangles.length : 1),
    0,
  );

export class GeometryBudget {
  readonly #counted = new Set<Shape>();
  #triangles = 0;
  #shapes = 0;

  /** Counts one more body. Returns an error message if a limit is now exceeded. */
  add(compound: CompoundShape): string | undefined {
    this.#shapes += countSubShapes(compound);
    for (const { shape } of compound.colliders) {
      if (!this.#counted.has(shape)) this.#triangles += trianglesIn(shape);
      this.#counted.add(shape);
    }
    if (this.#shapes > MAX_SHAPES)
      return `A world holds at most ${MAX_SHAPES} shapes. Each triangle of a small concave mesh counts as one shape.`;
    if (this.#triangles > MAX_TRIANGLES)
      return `A world's meshes and hulls may have at most ${MAX_TRIANGLES} triangles in total.`;
    return undefined;
  }
}
