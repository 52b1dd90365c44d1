/** The bounding boxes and surface areas of shapes. */

import { type Bounds, boundsOf } from "../math/bounds";
import { memoize } from "../math/memoize";
import { toWorld } from "../math/pose";
import { cross, length, scale, sub, type Vec3, vec3 } from "../math/vec3";
import type { Collider } from "./compound-shape";
import type { IndexedTriangles } from "./polyhedron";
import type { Primitive, Shape } from "./shape";

interface Extent {
  readonly bounds: Bounds;
  /** unit² */
  readonly area: number;
}

function surfaceExtent({ vertices, triangles }: IndexedTriangles): Extent {
  const areas = triangles.map(([a, b, c]) =>
    length(cross(sub(vertices[b], vertices[a]), sub(vertices[c], vertices[a]))),
  );
  return { bounds: boundsOf(vertices), area: areas.reduce((sum, each) => sum + each, 0) / 2 };
}

function primitiveExtent(shape: Primitive): Extent {
  if (shape.type === "box") {
    const { size } = shape;
    return {
      bounds: [scale(size, -0.5), scale(size, 0.5)],
      area: 2 * (size.x * size.y + size.y * size.z + size.z * size.x),
    };
  }
  const r = shape.radius;
  const half = vec3(r, r, shape.type === "sphere" ? r : shape.height / 2);
  // The height of an open tube with the same radius and surface area.
  const tube = shape.type === "cylinder" ? shape.height + r : 2 * half.z;
  return { bounds: [scale(half, -1), half], area: 2 * Math.PI * r * tube };
}

/** A mesh may have a hundred thousand triangles, so each shape is measured once. */
const extentOf = memoize(
  (shape: Shape): Extent =>
    "solid" in shape ? surfaceExtent(shape.type === "mesh" ? shape.surface : shape.solid) : primitiveExtent(shape),
);

export const cornersOf = (box: Bounds): Vec3[] =>
  box.flatMap(({ x }) => box.flatMap(({ y }) => box.map(({ z }) => vec3(x, y, z))));

/** In the shape's frame. */
export const boundsOfShape = (shape: Shape): Bounds => extentOf(shape).bounds;

/** unit² */
export const surfaceAreaOf = (shape: Shape): number => extentOf(shape).area;

/** The bounding box of the colliders' own boxes, in the body's axes and relative to its centre of mass. */
export const boundsOfColliders = (colliders: readonly Collider[]): Bounds =>
  boundsOf(
    colliders.flatMap(({ shape, pose }) => cornersOf(extentOf(shape).bounds).map((corner) => toWorld(pose, corner))),
  );
