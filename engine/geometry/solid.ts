/** What rays and contacts need to know of a shape: its faces, and its extent along a direction. All is in the shape's frame. */
import { addScaled, cross, dot, normalize, projectOnPlane, scale, sub, type Vec3, vec3, Z } from "../math/vec3";
import type { IndexedTriangles, Triangle } from "./polyhedron";
import { capsuleCylinderHeight, type Shape } from "./shape";

/** The points p with normal·p = offset. The normal is a unit vector, and points out of the solid. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

export interface Ray {
  readonly from: Vec3;
  readonly delta: Vec3;
  /** A point within this many units of a surface is on it. */
  readonly tolerance: number;
}

export interface RayHit {
  readonly fraction: number;
  /** Zero for a ray that starts inside. */
  readonly normal: Vec3;
  /** The normal of a face in whose plane the ray runs, if there is one. */
  readonly grazed?: Vec3;
}

export interface Solid {
  /** A ray does not hit a surface that it starts on and leaves. */
  cast(ray: Ray): RayHit | undefined;
  /** The planes of the flat faces that are within about `reach` of a point. */
  facesAt(point: Vec3, reach: number): Plane[];
}

export const heightOver = ({ normal, offset }: Plane, point: Vec3): number => dot(normal, point) - offset;

/** The normal is zero for a triangle with no area. */
export function planeOf({ vertices }: IndexedTriangles, [a, b, c]: Triangle): Plane {
  const normal = normalize(cross(sub(vertices[b], vertices[a]), sub(vertices[c], vertices[a])));
  return { normal, offset: dot(normal, vertices[a]) };
}

/** A ray at a smaller angle to a plane, in radians, is parallel to it. Rotations are single precision. */
export const PARALLEL = 1e-6;

/** A point of a shape's convex hull that is farthest along a unit direction. */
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
