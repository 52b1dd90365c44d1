/** The solver's memory is fixed, and it aborts when that runs out, so geometry is counted before it is built. */
import type { CompoundShape } from "./compound-shape";
import type { Shape } from "./shape";

const MAX_TRIANGLES = 500_000;
const MAX_SHAPES = 100_000;

/** What the plate under a moving mesh's triangle, and a hull's point, take of the solver's memory, in triangles. */
const PLATE = 30;
const POINT = 4;

function trianglesIn(shape: Shape): number {
  if (shape.type !== "mesh") return shape.type === "hull" ? POINT * shape.solid.vertices.length : 0;
  // The solver has room for a closed mesh's back faces beyond the limit.
  const perTriangle = (shape.twoSided && !shape.closed ? 2 : 1) + (shape.moves === "shell" ? PLATE : 0);
  return perTriangle * shape.surface.triangles.length + POINT * shape.outline.vertices.length;
}

/** How many of the solver's shapes a body may come to have. */
export const countSubShapes = ({ colliders: pieces }: CompoundShape): number =>
  pieces.reduce(
    (sum, { shape }) => sum + (shape.type === "mesh" && shape.moves === "shell" ? shape.surface.triangles.length : 1),
    0,
  );

export class GeometryBudget {
  readonly #counted = new Set<Shape>();
  #triangles = 0;
  #shapes = 0;

  /** Counts one more body, and says what there is too much of, if anything. */
  add(form: CompoundShape): string | undefined {
    this.#shapes += countSubShapes(form);
    for (const { shape } of form.colliders) {
      if (!this.#counted.has(shape)) this.#triangles += trianglesIn(shape);
      this.#counted.add(shape);
    }
    if (this.#shapes > MAX_SHAPES)
      return `A world holds at most ${MAX_SHAPES} shapes; each triangle of a small concave mesh is one.`;
    if (this.#triangles > MAX_TRIANGLES) return `A world's meshes and hulls may come to ${MAX_TRIANGLES} triangles.`;
    return undefined;
  }
}
