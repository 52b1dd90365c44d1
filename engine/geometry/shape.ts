import { diagonal, type Tensor } from "../math/tensor";
import { length, sub, type Vec3, vec3, X, Y, Z, ZERO } from "../math/vec3";
import { type IndexedTriangles, type Polyhedron, shadowOf } from "./polyhedron";

/** Centred on its origin. Sizes are full sizes; cylinders and capsules stand along local Z. */
export type Primitive =
  | { readonly type: "box"; readonly size: Vec3 }
  | { readonly type: "sphere"; readonly radius: number }
  | { readonly type: "cylinder"; readonly radius: number; readonly height: number }
  | { readonly type: "capsule"; readonly radius: number; readonly height: number };

export interface Mesh {
  readonly type: "mesh";
  readonly surface: IndexedTriangles;
  /** What gives it mass and buoyancy. */
  readonly solid: Polyhedron;
  /** A convex solid round it, which gives it drag. */
  readonly outline: Polyhedron;
  /** Whether it encloses a volume. Its triangles then face outwards. */
  readonly closed: boolean;
  /** Whether its triangles also stop what comes from behind them. Only a height field's do not. */
  readonly twoSided: boolean;
  /** The solver cannot move a mesh. One that is free collides as its hull, or as a thin plate under each triangle. */
  readonly moves: "hull" | "shell" | "never";
}

export type Shape = Primitive | Mesh | { readonly type: "hull"; readonly solid: Polyhedron };

const disc = (radius: number): number => Math.PI * radius * radius;
const ball = (radius: number): number => (4 / 3) * radius * disc(radius);

/** The length of a capsule's straight part. */
export const capsuleCylinderHeight = (capsule: { radius: number; height: number }): number =>
  capsule.height - 2 * capsule.radius;

/** unit³ */
export function volume(shape: Shape): number {
  switch (shape.type) {
    case "box":
      return shape.size.x * shape.size.y * shape.size.z;
    case "sphere":
      return ball(shape.radius);
    case "cylinder":
      return disc(shape.radius) * shape.height;
    case "capsule":
      return disc(shape.radius) * capsuleCylinderHeight(shape) + ball(shape.radius);
    default:
      return shape.solid.volume;
  }
}

export const centroidOf = (shape: Shape): Vec3 => ("solid" in shape ? shape.solid.centroid : ZERO);

/** The inertia of one kilogram spread evenly, about the centroid, in unit². */
export const inertiaPerKilogram = (shape: Shape): Tensor =>
  "solid" in shape ? shape.solid.inertia : diagonal(principalMoments(shape));

function principalMoments(shape: Primitive): Vec3 {
  if (shape.type === "box") {
    const { x, y, z } = shape.size;
    return vec3((y * y + z * z) / 12, (x * x + z * z) / 12, (x * x + y * y) / 12);
  }
  const r = shape.radius;
  const h = shape.type === "sphere" ? 0 : shape.type === "capsule" ? capsuleCylinderHeight(shape) : shape.height;
  // Each round shape is a tube of length h, and two half balls whose centroids lie 3r/8 beyond its ends.
  const tube = (disc(r) * h) / volume(shape);
  const caps = 1 - tube;
  const across = (tube * (3 * r * r + h * h)) / 12 + caps * (0.4 * r * r + (h * h) / 4 + (3 * h * r) / 8);
  return vec3(across, across, (0.5 * tube + 0.4 * caps) * r * r);
}

export const projectedBoxArea = (x: number, y: number, z: number, along: Vec3): number =>
  Math.abs(along.x) * y * z + Math.abs(along.y) * x * z + Math.abs(along.z) * x * y;

const sideways = ({ x, y }: Vec3): number => Math.sqrt(x * x + y * y);

/** The area of the shape's shadow along a local unit direction, in unit². */
export function projectedArea(shape: Shape, along: Vec3): number {
  switch (shape.type) {
    case "box":
      return projectedBoxArea(shape.size.x, shape.size.y, shape.size.z, along);
    case "sphere":
      return disc(shape.radius);
    case "cylinder":
      return Math.abs(along.z) * disc(shape.radius) + sideways(along) * 2 * shape.radius * shape.height;
    case "capsule":
      return disc(shape.radius) + sideways(along) * 2 * shape.radius * capsuleCylinderHeight(shape);
    default:
      return shadowOf(shape.type === "mesh" ? shape.outline : shape.solid, along);
  }
}

/** The distance from the centroid to the farthest point. */
export function reachOf(shape: Shape): number {
  if ("solid" in shape) {
    const { vertices } = shape.type === "mesh" ? shape.surface : shape.solid;
    return vertices.reduce((most, vertex) => Math.max(most, length(sub(vertex, shape.solid.centroid))), 0);
  }
  if (shape.type === "box") return length(shape.size) / 2;
  if (shape.type === "cylinder") return length(vec3(shape.radius, 0, shape.height / 2));
  return shape.type === "sphere" ? shape.radius : shape.height / 2;
}

/** The sides of the box that has the shape's shadows along all three axes. */
export function equivalentBox(shape: Shape): Vec3 {
  if (shape.type === "box") return shape.size;
  const [x, y, z] = [X, Y, Z].map((axis) => projectedArea(shape, axis));
  return vec3(Math.sqrt((y * z) / x), Math.sqrt((x * z) / y), Math.sqrt((x * y) / z));
}
