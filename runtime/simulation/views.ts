/** Plain-data views of the world, for renderers. */

import type { Body } from "../../engine/body/body";
import type { CompoundShape } from "../../engine/geometry/compound-shape";
import type { Shape } from "../../engine/geometry/shape";
import type { Visual, VisualModel } from "../../engine/geometry/visual";
import { memoize } from "../../engine/math/memoize";
import { type Pose, toWorld } from "../../engine/math/pose";
import { fromAxisAngle } from "../../engine/math/quat";
import type { Triple } from "../../engine/math/value-schemas";
import { add, addScaled, scale, toTriple, Z } from "../../engine/math/vec3";
import { eyeAngles, HULL, seatBodyOf } from "../../engine/players/controls";
import { playerWithBody } from "../../engine/players/seating";
import type { World } from "../../engine/world/world";

export interface Placement {
  readonly pos: Triple;
  /** (w, x, y, z) */
  readonly quat: [number, number, number, number];
}

/**
 * Sizes are full lengths, in units. Cylinders and capsules lie along local Z. Hulls and height fields are given as
 * meshes.
 */
type Geometry =
  | { readonly type: "box"; readonly size: Triple }
  | { readonly type: "sphere"; readonly radius: number }
  | { readonly type: "cylinder" | "capsule"; readonly radius: number; readonly height: number }
  | { readonly type: "mesh"; readonly vertices: readonly Triple[]; readonly triangles: readonly Triple[] };

/** One of a body's shapes, placed in the body's frame. */
export type ShapeView = Geometry &
  Placement & { readonly material: string; readonly sensor: boolean; readonly color?: string };

/** One of a body's visuals, placed in the body's frame. The renderer reads a model's OBJ file itself. */
export type VisualView = (Exclude<Geometry, { type: "mesh" }> | VisualModel) &
  Placement & { readonly color?: string; readonly opacity: number };

export interface BodyView extends Placement {
  readonly name: string;
  /** This is the same array for the body's whole lifetime, so a renderer can cache its meshes by identity. */
  readonly shapes: readonly ShapeView[];
  /** Present if the scene gives the body `visuals`, to be drawn in place of `shapes`. This array does not change either. */
  readonly visuals?: readonly VisualView[];
  readonly frozen: boolean;
  readonly asleep: boolean;
}

export const placementOf = ({ pos, rot }: Pose): Placement => ({
  pos: toTriple(pos),
  quat: [rot.w, rot.x, rot.y, rot.z],
});

/** In E2, a player's frame has its origin at the feet, and turns with the yaw of the aim or with the seat. */
export function frameOfBody(world: World, id: number): Pose | undefined {
  const body = world.body(id);
  const player = playerWithBody(world, body);
  if (!body || !player) return body?.origin;
  if (seatBodyOf(player)) return { pos: toWorld(body.pose, scale(Z, -HULL.z / 2)), rot: body.rot };
  return { pos: addScaled(body.pos, Z, -HULL.z / 2), rot: fromAxisAngle(Z, eyeAngles(player).y) };
}

const geometryOf = memoize((shape: Shape): Geometry => {
  if (shape.type === "box") return { type: "box", size: toTriple(shape.size) };
  if (!("solid" in shape)) return shape;
  const { vertices, triangles } = shape.type === "mesh" ? shape.surface : shape.solid;
  return { type: "mesh", vertices: vertices.map(toTriple), triangles: triangles.map((each): Triple => [...each]) };
});

const shapesOf = memoize(({ colliders, centreOfMass }: CompoundShape): ShapeView[] =>
  colliders.map(({ shape, pose, material, sensor, color }) => ({
    ...geometryOf(shape),
    ...placementOf({ pos: add(pose.pos, centreOfMass), rot: pose.rot }),
    material: material.name,
    sensor,
    ...(color && { color }),
  })),
);

const visualsOf = memoize((visuals: readonly Visual[]): VisualView[] =>
  visuals.map(({ shape, pose, color, opacity }) => ({
    ...(shape.type === "box" ? { type: "box", size: toTriple(shape.size) } : shape),
    ...placementOf(pose),
    ...(color && { color }),
    opacity,
  })),
);

export const viewBody = ({ name, settings, origin, isStatic, awake }: Body): BodyView => ({
  name,
  shapes: shapesOf(settings.shape),
  ...(settings.shape.visuals && { visuals: visualsOf(settings.shape.visuals) }),
  frozen: isStatic,
  asleep: !awake,
  ...placementOf(origin),
});
