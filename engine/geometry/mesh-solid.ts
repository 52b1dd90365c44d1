import { boundsOf } from "../math/bounds";
import { addScaled, cross, dot, length, sub, type Vec3, ZERO } from "../math/vec3";
import { BoundsTree } from "./bounds-tree";
import type { Triangle } from "./polyhedron";
import type { Mesh } from "./shape";
import { PARALLEL, type Plane, planeOf, type Ray, type RayHit, type Solid, signedDistance } from "./solid";

const flipped = ({ normal, offset }: Plane): Plane => ({ normal: sub(ZERO, normal), offset: -offset });

/** A mesh as a surface. It has no interior, so a closed mesh is hollow. */
export class MeshSolid implements Solid {
  readonly #tree: BoundsTree;
  /** Each triangle's plane, computed on first use. */
  readonly #planes: (Plane | undefined)[];

  constructor(private readonly mesh: Mesh) {
    const { vertices, triangles } = mesh.surface;
    this.#planes = Array(triangles.length).fill(undefined);
    this.#tree = new BoundsTree(triangles.length, (i) => boundsOf(triangles[i].map((corner) => vertices[corner])));
  }

  /** Each triangle is widened by the tolerance, so that no ray passes between two. */
  cast({ from, delta, tolerance }: Ray): RayHit | undefined {
    const { surface, twoSided } = this.mesh;
    const parallel = PARALLEL * length(delta);
    let best: RayHit | undefined;
    this.#tree.along(from, delta, tolerance, (index) => {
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
    });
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
