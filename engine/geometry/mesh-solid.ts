import { addScaled, cross, dot, length, sub, type Vec3, ZERO } from "../math/vec3";
import { BoundsTree } from "./bounds-tree";
import { alignedHalfOf, type Box } from "./box";
import type { IndexedTriangles, Triangle } from "./polyhedron";
import type { Mesh } from "./shape";
import { PARALLEL, type Plane, planeOf, type Ray, type RayHit, type Solid, signedDistance } from "./solid";

const flipped = ({ normal, offset }: Plane): Plane => ({ normal: sub(ZERO, normal), offset: -offset });

/** Six numbers per triangle, as `BoundsTree` takes them. */
function triangleBounds({ vertices, triangles }: IndexedTriangles): Float64Array {
  const boxes = new Float64Array(6 * triangles.length);
  let at = 0;
  for (const triangle of triangles) {
    const a = vertices[triangle[0]];
    const b = vertices[triangle[1]];
    const c = vertices[triangle[2]];
    boxes[at++] = Math.min(a.x, b.x, c.x);
    boxes[at++] = Math.min(a.y, b.y, c.y);
    boxes[at++] = Math.min(a.z, b.z, c.z);
    boxes[at++] = Math.max(a.x, b.x, c.x);
    boxes[at++] = Math.max(a.y, b.y, c.y);
    boxes[at++] = Math.max(a.z, b.z, c.z);
  }
  return boxes;
}

/** A mesh as a surface. It has no interior, so a closed mesh is hollow. */
export class MeshSolid implements Solid {
  readonly #tree: BoundsTree;
  /** Each triangle's plane, computed on first use. */
  readonly #planes: (Plane | undefined)[];

  constructor(private readonly mesh: Mesh) {
    this.#planes = Array(mesh.surface.triangles.length).fill(undefined);
    this.#tree = new BoundsTree(triangleBounds(mesh.surface));
  }

  /**
   * The number of triangles whose bounds a box meets on its way along `delta`. Each side of a two-sided triangle counts,
   * as Jolt has a triangle for each. The count stops above `limit`.
   */
  countTriangles(box: Box, delta: Vec3, limit: number): number {
    let count = 0;
    this.#tree.sweep(box.pos, alignedHalfOf(box), delta, () => {
      count += this.mesh.twoSided ? 2 : 1;
      return count <= limit;
    });
    return count;
  }

  /** Each triangle is widened by the tolerance, so that no ray passes between two. */
  cast({ from, delta, tolerance, traversal }: Ray): RayHit | undefined {
    const { surface, twoSided } = this.mesh;
    const parallel = PARALLEL * length(delta);
    let best: RayHit | undefined;
    const visit = (index: number): number => {
      const until = best?.fraction ?? 1;
      const triangle = surface.triangles[index];
      const plane = this.#planeOf(index);
      const height = signedDistance(plane, from);
      const rate = dot(plane.normal, delta);
      // A ray that starts on a two-sided triangle never hits that triangle, in either direction.
      const startsOn = Math.abs(height) <= tolerance;
      const approaches = startsOn ? !twoSided && rate < -parallel : height * rate < 0 && (twoSided || height > 0);
      if (!approaches) return until;
      const endsOn = Math.abs(height + rate) <= tolerance;
      const fraction = Math.max(0, endsOn ? Math.min(1, -height / rate) : -height / rate);
      if (fraction > until || !this.#covers(triangle, plane, addScaled(from, delta, fraction), tolerance)) return until;
      best = { fraction, normal: (rate < 0 ? plane : flipped(plane)).normal };
      return fraction;
    };
    const visits = this.#tree.along(from, delta, tolerance, visit, traversal && traversal.limit - traversal.visits);
    if (traversal) traversal.visits += visits;
    return best;
  }

  facesAt(point: Vec3, margin: number): Plane[] {
    const { surface, twoSided } = this.mesh;
    const planes: Plane[] = [];
    this.#tree.along(point, ZERO, margin, (index) => {
      const triangle = surface.triangles[index];
      const plane = this.#planeOf(index);
      if (Math.abs(signedDistance(plane, point)) > margin || !this.#covers(triangle, plane, point, margin)) return 1;
      if (planes.some(({ normal }) => dot(normal, plane.normal) > 1 - PARALLEL * PARALLEL)) return 1;
      planes.push(...(twoSided ? [plane, flipped(plane)] : [plane]));
      return 1;
    });
    return planes;
  }

  #planeOf(index: number): Plane {
    const { surface } = this.mesh;
    this.#planes[index] ??= planeOf(surface, surface.triangles[index]);
    return this.#planes[index];
  }

  /** Whether a point projects onto a triangle, or within `margin` of it. Always false for a degenerate triangle. */
  #covers(triangle: Triangle, { normal }: Plane, point: Vec3, margin: number): boolean {
    const { vertices } = this.mesh.surface;
    return triangle.every((corner, i) => {
      const inward = cross(normal, sub(vertices[triangle[(i + 1) % 3]], vertices[corner]));
      return dot(inward, sub(point, vertices[corner])) > -margin * length(inward);
    });
  }
}
