import { heightOver, type Plane, supportOf } from "../geometry/solid";
import { type Pose, poseToWorld, toLocal, toWorld } from "../math/pose";
import { rotate, unrotate } from "../math/quat";
import { addScaled, cross, dot, length, normalize, projectOnPlane, scale, sub, type Vec3, Z, ZERO } from "../math/vec3";
import type { RigidGeometry } from "./body-geometry";
import type { JoltBody } from "./jolt-body";
import type { LeafShape } from "./shape-cache";
import type { ShapeHit, Side } from "./shape-hit";

/** One of a contact's two shapes, and its place as the two touch. */
export interface ContactSide {
  readonly side: Side;
  readonly rigid: JoltBody;
  readonly geometry: RigidGeometry;
  readonly leaf: LeafShape;
  /** From the first body's origin. */
  readonly frame: Pose;
  /** The corners of the face with which it touches, and where on that face. */
  readonly corners: readonly Vec3[];
  readonly point: Vec3;
}

/** A contact's point may lie this many units outside its face, as rounded edges and Jolt's tolerances allow. */
const STRAY = 0.5;

/** Moves a point that lies well outside a convex polygon's edges onto them. */
function pullInto(corners: readonly Vec3[], point: Vec3): Vec3 {
  if (corners.length < 3) return point;
  const normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
  let pulled = point;
  for (let i = 0; i < corners.length; i++) {
    const outward = cross(sub(corners[(i + 1) % corners.length], corners[i]), normal);
    const excess = dot(outward, sub(pulled, corners[i]));
    if (excess > STRAY * length(outward)) pulled = addScaled(pulled, outward, -excess / dot(outward, outward));
  }
  return pulled;
}

/** `pos` is the rigid's, from the first body's origin. */
export function contactSide(
  hit: ShapeHit,
  side: Side,
  rigid: JoltBody,
  geometry: RigidGeometry,
  pos: Vec3,
): ContactSide {
  const leaf = rigid.leafAt(hit.subShape(side));
  const corners = hit.face(side);
  // Where two edges are parallel, Jolt's point may lie far past the end of one. A cylinder's face is only an octagon.
  const point = leaf.collider.shape.type === "cylinder" ? hit.point(side) : pullInto(corners, hit.point(side));
  return { side, rigid, geometry, leaf, frame: poseToWorld({ pos, rot: rigid.rot }, leaf.pose), corners, point };
}

export const centreOf = ({ frame, leaf: { collider: piece } }: ContactSide): Vec3 =>
  toWorld(frame, toLocal(piece.pose, piece.centroid));

/** The height of a shape's lowest point over a plane. */
export const clearance = ({ frame, leaf }: ContactSide, plane: Plane): number =>
  heightOver(plane, toWorld(frame, supportOf(leaf.collider.shape, unrotate(frame.rot, scale(plane.normal, -1)))));

/** Whether a point is inside the shape. */
export const holds = ({ geometry, leaf, frame }: ContactSide, point: Vec3): boolean =>
  geometry.solidOf(leaf).cast({ from: toLocal(frame, point), delta: ZERO, tolerance: 0 }) !== undefined;

/** How the point with which a shape touches moves when the contact's normal turns. Only a round surface's point does. */
export function rollOf({ leaf, frame: { rot } }: ContactSide, from: Vec3, to: Vec3): Vec3 {
  const { shape } = leaf.collider;
  if (shape.type === "sphere" || shape.type === "capsule") return scale(sub(from, to), shape.radius);
  const axis = rotate(rot, Z);
  if (shape.type !== "cylinder" || Math.abs(dot(axis, to)) > 0.99) return ZERO;
  return scale(sub(normalize(projectOnPlane(from, axis)), normalize(projectOnPlane(to, axis))), shape.radius);
}
