/** The convex shapes that a body is made of, in the body's frame. */

import { type Pose, toWorld } from "../../../../engine/math/pose";
import { unrotate } from "../../../../engine/math/quat";
import { clamp } from "../../../../engine/math/units";
import {
  add,
  addScaled,
  dot,
  normalize,
  projectOnPlane,
  sub,
  type Vec3,
  vec3,
  X,
  Y,
  Z,
  ZERO,
} from "../../../../engine/math/vec3";
import { rounded, roundedTriple, type SceneObject, unlessZero } from "../../output/scene-text";

export type Convex = { readonly centre: Vec3 } & (
  | { readonly type: "box"; readonly size: Vec3 }
  | { readonly type: "sphere"; readonly radius: number }
  | { readonly type: "cylinder"; readonly radius: number; readonly height: number; readonly axis: Vec3 }
  | { readonly type: "hull"; readonly points: readonly Vec3[]; readonly file: string }
);

/** The range of a scene's sizes. */
const inRange = (size: number): number => clamp(Math.abs(size), 0.1, 100_000);

export const box = (x: number, y: number, z: number, centre = ZERO): Convex => ({
  type: "box",
  size: vec3(inRange(x), inRange(y), inRange(z)),
  centre,
});

export const sphere = (radius: number): Convex => ({ type: "sphere", radius: inRange(radius), centre: ZERO });

/** `axis` is one of the constants `X`, `Y` and `Z`. */
export const cylinder = (radius: number, height: number, axis = Z, centre = ZERO): Convex => ({
  type: "cylinder",
  radius: inRange(radius),
  height: inRange(height),
  axis,
  centre,
});

/** The farthest point along a unit vector, after the shape has shrunk by `inset` on every side. */
function localSupport(shape: Convex, along: Vec3, inset: number): Vec3 {
  const shrunk = (half: number): number => Math.max(0, half - inset);
  if (shape.type === "sphere") return addScaled(shape.centre, along, shrunk(shape.radius));
  if (shape.type === "box") {
    const [x, y, z] = (["x", "y", "z"] as const).map((axis) => Math.sign(along[axis]) * shrunk(shape.size[axis] / 2));
    return add(shape.centre, vec3(x, y, z));
  }
  if (shape.type === "cylinder") {
    const end = addScaled(shape.centre, shape.axis, Math.sign(dot(along, shape.axis)) * shrunk(shape.height / 2));
    return addScaled(end, normalize(projectOnPlane(along, shape.axis)), shrunk(shape.radius));
  }
  const point = shape.points.reduce((best, each) => (dot(each, along) > dot(best, along) ? each : best));
  return addScaled(point, along, -Math.min(inset, dot(sub(point, shape.centre), along)));
}

/** The shape's farthest point along a unit vector, with both in world coordinates. */
export const supportOf = (shape: Convex, pose: Pose, along: Vec3, inset = 0): Vec3 =>
  toWorld(pose, localSupport(shape, unrotate(pose.rot, along), inset));

/** The largest coordinate of the shapes along a unit vector. */
export const reachOf = (shapes: readonly Convex[], pose: Pose, along: Vec3): number =>
  Math.max(...shapes.map((shape) => dot(supportOf(shape, pose, along), along)));

function shapeEntry(shape: Convex): SceneObject {
  if (shape.type === "hull") return { hull: shape.file };
  const at = unlessZero(shape.centre, 3);
  if (shape.type === "box") return { box: roundedTriple(shape.size, 3), at };
  if (shape.type === "sphere") return { sphere: rounded(shape.radius, 3), at };
  const angles = shape.axis === X ? [90, 0, 0] : shape.axis === Y ? [0, 0, 90] : undefined;
  return { cylinder: { radius: rounded(shape.radius, 3), height: rounded(shape.height, 3) }, at, angles };
}

/** The shapes as a body's `visuals`. */
export const visualsOf = (shapes: readonly Convex[], style: SceneObject): SceneObject[] =>
  shapes.map((shape) => ({ ...(shape.type === "hull" ? { mesh: shape.file } : shapeEntry(shape)), ...style }));

/** The keys that give a scene's body these shapes. */
export function shapeKeysOf(shapes: readonly Convex[]): SceneObject {
  const entries = shapes.map(shapeEntry);
  const [first] = entries;
  return entries.length === 1 && !first.at && !first.angles ? first : { shapes: entries };
}
