/** Converts a link's `<collision>` and `<visual>` elements to a body's shapes and visuals. */

import { ORIGIN, type Pose, toWorld } from "../../../engine/math/pose";
import { rotate, toAngles } from "../../../engine/math/quat";
import { clamp } from "../../../engine/math/units";
import { dot, maxAbs, type Vec3, vec3, X, Y, Z } from "../../../engine/math/vec3";
import type { Polyhedron, Primitive } from "../../scene/geometry";
import type { ImportReport } from "../output/report";
import { rounded, roundedTriple, type SceneObject, unlessZero } from "../output/scene-text";
import { equivalentBox, isPossible } from "./inertia";
import type { MeshFiles } from "./mesh-files";
import type { Geometry, Link } from "./robot";

/** Lengths and angles keep this many decimal places. That is 2.5 µm, and a third of an arcsecond. */
export const DECIMALS = 4;

/** A scene's limits on the sizes of a shape and of a visual, in units, and on their number in one body. */
const MIN_SIZE = 0.1;
const MIN_VISUAL_SIZE = 0.001;
const MAX_SIZE = 100_000;
const MAX_PER_BODY = 256;

/** One shape of a body, in the link's frame. */
export interface Collider {
  readonly shape: Primitive | { readonly type: "hull"; readonly solid: Polyhedron; readonly path: string };
  readonly pose: Pose;
}

/** The keys `at` and `angles`, without the ones that are zero. */
export const poseKeys = ({ pos, rot }: Pose): { at?: number[]; angles?: number[] } => ({
  at: unlessZero(pos, DECIMALS),
  angles: unlessZero(toAngles(rot), DECIMALS),
});

/** The primitive with each size rounded, and within `min` and the largest size. */
function sized(shape: Primitive, min: number): Primitive {
  const limited = (size: number): number => rounded(clamp(size, min, MAX_SIZE), DECIMALS);
  if (shape.type === "box")
    return { ...shape, size: vec3(limited(shape.size.x), limited(shape.size.y), limited(shape.size.z)) };
  const radius = limited(shape.radius);
  if (shape.type === "sphere") return { ...shape, radius };
  return {
    ...shape,
    radius,
    height: limited(shape.type === "capsule" ? Math.max(shape.height, 2 * radius) : shape.height),
  };
}

const sizesOf = (shape: Primitive): number[] =>
  shape.type === "box"
    ? roundedTriple(shape.size, DECIMALS)
    : shape.type === "sphere"
      ? [shape.radius]
      : [shape.radius, shape.height];

export function colliderKeys({ shape, pose }: Collider): SceneObject {
  const { type } = shape;
  if (shape.type === "hull") return { hull: shape.path, ...poseKeys(pose) };
  const sizes = sizesOf(shape);
  const value = type === "box" ? sizes : type === "sphere" ? sizes[0] : { radius: sizes[0], height: sizes[1] };
  return { [type]: value, ...poseKeys(pose) };
}

function firstOf<Item>(items: Item[], kind: string, { place }: Link, report: ImportReport): Item[] {
  if (items.length > MAX_PER_BODY) report.drop(place, `A body keeps only its first ${MAX_PER_BODY} ${kind}.`);
  return items.slice(0, MAX_PER_BODY);
}

/** The colliders for some of a link's geometries. A mesh that cannot be used gives none. */
export function collidersFrom(
  geometries: readonly Geometry[],
  link: Link,
  meshes: MeshFiles,
  report: ImportReport,
): Collider[] {
  const colliders = geometries.flatMap(({ shape, pose }): Collider[] => {
    if (shape.type === "mesh")
      return meshes.hullsOf(shape).map(({ hull, path }) => ({ shape: { type: "hull", solid: hull, path }, pose }));
    if (sizesOf(shape).some((size) => size < MIN_SIZE))
      report.guess(link.place, `A collision shape is enlarged to the smallest size, ${MIN_SIZE} units (2.54 mm).`);
    return [{ shape: sized(shape, MIN_SIZE), pose }];
  });
  return firstOf(colliders, "shapes", link, report);
}

/** A link's colliders. If none of its collision meshes can be used, its visuals or its inertia stand in. */
export function collidersOf(link: Link, meshes: MeshFiles, report: ImportReport): Collider[] {
  const stated = collidersFrom(link.collisions, link, meshes, report);
  if (stated.length > 0 || link.collisions.length === 0) return stated;
  const drawn = collidersFrom(link.visuals, link, meshes, report);
  if (drawn.length > 0) {
    report.guess(link.place, "The collision mesh is missing, so the link collides as its visuals.");
    return drawn;
  }
  if (link.inertial && isPossible(link.inertial)) {
    const { size, pose } = equivalentBox(link.inertial);
    report.guess(link.place, "The collision mesh is missing, so the link collides as a box with the link's inertia.");
    if (maxAbs(size) < MAX_SIZE) return [{ shape: sized({ type: "box", size }, MIN_SIZE), pose }];
  }
  report.guess(link.place, "The collision mesh is missing, so the link collides as a ball of 1 unit in radius.");
  return [{ shape: { type: "sphere", radius: 1 }, pose: { ...ORIGIN, pos: link.collisions[0].pose.pos } }];
}

/** A material of the URDF file wins over a mesh's only colour. A mesh of several colours keeps them. */
export function visualsOf(link: Link, meshes: MeshFiles, report: ImportReport): SceneObject[] {
  const visuals = link.visuals.flatMap(({ shape, pose, color, opacity = 1 }): SceneObject[] => {
    const look = { color, opacity: opacity < 1 ? rounded(opacity, 2) : undefined };
    if (shape.type !== "mesh") return [{ ...colliderKeys({ shape: sized(shape, MIN_VISUAL_SIZE), pose }), ...look }];
    return meshes.surfacesOf(shape).map((surface, _, { length }) => ({
      mesh: surface.path,
      ...poseKeys(pose),
      ...look,
      color: length > 1 ? (surface.color ?? color) : (color ?? surface.color),
    }));
  });
  return firstOf(visuals, "visuals", link, report);
}

/** The largest extent of a collider along a unit vector. `pose` is the collider's own, in the vector's frame. */
export function extentAlong({ shape }: Collider, pose: Pose, direction: Vec3): number {
  if (shape.type === "hull")
    return shape.solid.vertices.reduce(
      (most, point) => Math.max(most, dot(toWorld(pose, point), direction)),
      -Infinity,
    );
  const [x, y, z] = [X, Y, Z].map((axis) => Math.abs(dot(rotate(pose.rot, axis), direction)));
  const center = dot(pose.pos, direction);
  if (shape.type === "box") return center + (x * shape.size.x + y * shape.size.y + z * shape.size.z) / 2;
  if (shape.type === "sphere") return center + shape.radius;
  if (shape.type === "capsule") return center + shape.radius + z * (shape.height / 2 - shape.radius);
  return center + (z * shape.height) / 2 + shape.radius * Math.sqrt(x * x + y * y);
}
