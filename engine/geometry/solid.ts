/** Ray casts, face lookups and support points of shapes. All coordinates are in the shape's frame. */
import { addScaled, cross, dot, normalize, projectOnPlane, scale, sub, type Vec3, vec3, Z } from "../math/vec3";
import type { IndexedTriangles, Triangle } from "./polyhedron";
import { capsuleCylinderHeight, type Shape } from "./shape";

/** The points p with normal·p = offset. The normal is a unit vector, and points out of the solid. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

/** Counts the tree nodes and triangles that a ray visits in meshes. Above `limit`, the ray's result is invalid. */
export interface Traversal {
  visits: number;
  readonly limit: number;
}

export interface Ray {
  readonly from: Vec3;
  readonly delta: Vec3;
  /** A point within this many units of a surface counts as on the surface. */
  readonly tolerance: number;
  readonly traversal?: Traversal;
}

export interface RayHit {
  readonly fraction: number;
  /** Zero for a ray that starts inside. */
  readonly normal: Vec3;
  /** If the ray lies in the plane of a face, that face's normal. */
  readonly grazed?: Vec3;
}

export interface Solid {
  /** A ray that starts on a surface and points away from it does not hit that surface. */
  cast(ray: Ray): RayHit | undefined;
  /** The planes of the flat faces that are within about `margin` of a point. */
  facesAt(point: Vec3, margin: number): Plane[];
}

export const signedDistance = ({ normal, offset }: Plane, point: Vec3): number => dot(normal, point) - offset;

/** The normal is zero for a degenerate triangle. */
export function planeOf({ vertices }: IndexedTriangles, [a, b, c]: Triangle): Plane {
  const normal = normalize(cross(sub(vertices[b], vertices[a]), sub(vertices[c], vertices[a])));
  return { normal, offset: dot(normal, vertices[a]) };
}

/** A ray within this angle of a plane, in radians, counts as parallel to it. Jolt's rotations are single precision. */
export const PARALLEL = 1e-6;

/** The support point: a point of the shape's convex hull that is farthest along a unit direction. */
export function supportOf(shape: Shape, direction: Vec3): Vec3 {
  const { x, y, z } = direction;
  switch (shape.type) {
    case "box":
      return scale(vec3(Math.sign(x) * shape.size.x, Math.sign(y) * shape.size.y, Math.sign(z) * shape.size.z), 0.5);
    case "sphere":
      return scale(direction, shape.radius);
    case "capsule":
      return addScaled(scale(direction, shape.radius), Z, (Math.sign(z) * capsuleCylinderHeight(shape)) / 2);
    case "cylinder":
      return addScaled(
        scale(normalize(projectOnPlane(direction, Z)), shape.radius),
        Z,
        (Math.sign(z) * shape.height) / 2,
      );
    default:
      return (shape.type === "mesh" ? shape.outline : shape.solid).vertices.reduce((best, vertex) =>
        dot(vertex, direction) > dot(best, direction) ? vertex : best,
      );
  }
}
