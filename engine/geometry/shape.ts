import { diagonal, type Tensor } from "../math/tensor";
import { length, sub, type Vec3, vec3, X, Y, Z, ZERO } from "../math/vec3";
import { type IndexedTriangles, type Polyhedron, projectedAreaOf } from "./polyhedron";

/** A primitive is centred on its origin. Sizes are full sizes, and cylinders and capsules lie along local Z. */
export type Primitive =
  | { readonly type: "box"; readonly size: Vec3 }
  | { readonly type: "sphere"; readonly radius: number }
  | { readonly type: "cylinder"; readonly radius: number; readonly height: number }
  | { readonly type: "capsule"; readonly radius: number; readonly height: number };

export interface Mesh {
  readonly type: "mesh";
  readonly surface: IndexedTriangles;
  /** The solid that determines mass and buoyancy. */
  readonly solid: Polyhedron;
  /** An enclosing convex solid, which determines drag. */
  readonly outline: Polyhedron;
  /** Whether the mesh encloses a volume. If so, its triangles face outwards. */
  readonly closed: boolean;
  /** Whether back faces collide too. False only for a height field. */
  readonly twoSided: boolean;
  /**
   * How the mesh collides while it is dynamic, since Jolt has no dynamic meshes: as its convex hull, as a shell of one
   * thin convex plate per triangle, or never because it cannot be dynamic.
   */
  readonly dynamicMode: "hull" | "shell" | "never";
}

export type Shape = Primitive | Mesh | { readonly type: "hull"; readonly solid: Polyhedron };

const discArea = (radius: number): number => Math.PI * radius * radius;
const sphereVolume = (radius: number): number => (4 / 3) * radius * discArea(radius);

export const capsuleCylinderHeight = (capsule: { radius: number; height: number }): number =>
  capsule.height - 2 * capsule.radius;

/** unit³ */
export function volume(shape: Shape): number {
  switch (shape.type) {
    case "box":
      return shape.size.x * shape.size.y * shape.size.z;
    case "sphere":
      return sphereVolume(shape.radius);
    case "cylinder":
      return discArea(shape.radius) * shape.height;
    case "capsule":
      return discArea(shape.radius) * capsuleCylinderHeight(shape) + sphereVolume(shape.radius);
    default:
      return shape.solid.volume;
  }
}

export const centroidOf = (shape: Shape): Vec3 => ("solid" in shape ? shape.solid.centroid : ZERO);

/** The inertia per kilogram about the centroid, at uniform density, in unit². */
export const inertiaPerKilogram = (shape: Shape): Tensor =>
  "solid" in shape ? shape.solid.inertia : diagonal(principalMoments(shape));

function principalMoments(shape: Primitive): Vec3 {
  if (shape.type === "box") {
    const { x, y, z } = shape.size;
    return vec3((y * y + z * z) / 12, (x * x + z * z) / 12, (x * x + y * y) / 12);
  }
  const r = shape.radius;
  const h = shape.type === "sphere" ? 0 : shape.type === "capsule" ? capsuleCylinderHeight(shape) : shape.height;
  // Each round shape is a cylinder of length h, plus any two hemispheres, whose centroids lie 3r/8 beyond its ends.
  const tube = (discArea(r) * h) / volume(shape);
  const caps = 1 - tube;
  const across = (tube * (3 * r * r + h * h)) / 12 + caps * (0.4 * r * r + (h * h) / 4 + (3 * h * r) / 8);
  return vec3(across, across, (0.5 * tube + 0.4 * caps) * r * r);
}

export const projectedBoxArea = (x: number, y: number, z: number, along: Vec3): number =>
  Math.abs(along.x) * y * z + Math.abs(along.y) * x * z + Math.abs(along.z) * x * y;

const lengthInXY = ({ x, y }: Vec3): number => Math.sqrt(x * x + y * y);

/** The area of the shape's projection along a local unit direction, in unit². */
export function projectedArea(shape: Shape, along: Vec3): number {
  switch (shape.type) {
    case "box":
      return projectedBoxArea(shape.size.x, shape.size.y, shape.size.z, along);
    case "sphere":
      return discArea(shape.radius);
    case "cylinder":
      return Math.abs(along.z) * discArea(shape.radius) + lengthInXY(along) * 2 * shape.radius * shape.height;
    case "capsule":
      return discArea(shape.radius) + lengthInXY(along) * 2 * shape.radius * capsuleCylinderHeight(shape);
    default:
      return projectedAreaOf(shape.type === "mesh" ? shape.outline : shape.solid, along);
  }
}

/** The distance from the centroid to the farthest point. */
export function boundingRadiusOf(shape: Shape): number {
  if ("solid" in shape) {
    const { vertices } = shape.type === "mesh" ? shape.surface : shape.solid;
    return vertices.reduce((farthest, vertex) => Math.max(farthest, length(sub(vertex, shape.solid.centroid))), 0);
  }
  if (shape.type === "box") return length(shape.size) / 2;
  if (shape.type === "cylinder") return length(vec3(shape.radius, 0, shape.height / 2));
  return shape.type === "sphere" ? shape.radius : shape.height / 2;
}

/** The size of the box that has the same projected area as the shape along all three axes. */
export function equivalentBox(shape: Shape): Vec3 {
  if (shape.type === "box") return shape.size;
  const [x, y, z] = [X, Y, Z].map((axis) => projectedArea(shape, axis));
  return vec3(Math.sqrt((y * z) / x), Math.sqrt((x * z) / y), Math.sqrt((x * y) / z));
}
