import { type Plane, signedDistance, supportOf } from "../geometry/solid";
import { type Pose, poseToWorld, toLocal, toWorld } from "../math/pose";
import { rotate, unrotate } from "../math/quat";
import { addScaled, cross, dot, length, normalize, projectOnPlane, scale, sub, type Vec3, Z, ZERO } from "../math/vec3";
import type { BodyGeometry } from "./body-geometry";
import type { JoltBody } from "./jolt-body";
import type { LeafShape } from "./shape-cache";
import type { ShapeHit, Side } from "./shape-hit";

/** One of a contact's two shapes, at its pose at the time of contact. */
export interface ContactSide {
  readonly side: Side;
  readonly body: JoltBody;
  readonly geometry: BodyGeometry;
  readonly leaf: LeafShape;
  /** Relative to the first body's origin. */
  readonly frame: Pose;
  /** The vertices of the shape's contact face. `point` is the contact point on that face. */
  readonly corners: readonly Vec3[];
  readonly point: Vec3;
}

/** Rounded edges and Jolt's tolerances can put a contact point this many units outside its face. */
const MAX_POINT_ERROR = 0.5;

/** Moves a point onto the edges of a convex polygon, if it lies more than `MAX_POINT_ERROR` outside them. */
function clampToPolygon(corners: readonly Vec3[], point: Vec3): Vec3 {
  if (corners.length < 3) return point;
  const normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
  let clamped = point;
  for (let i = 0; i < corners.length; i++) {
    const outward = cross(sub(corners[(i + 1) % corners.length], corners[i]), normal);
    const excess = dot(outward, sub(clamped, corners[i]));
    if (excess > MAX_POINT_ERROR * length(outward))
      clamped = addScaled(clamped, outward, -excess / dot(outward, outward));
  }
  return clamped;
}

/** `pos` is the body's position relative to the first body's origin. */
export function contactSide(hit: ShapeHit, side: Side, body: JoltBody, geometry: BodyGeometry, pos: Vec3): ContactSide {
  const leaf = body.leafAt(hit.subShape(side));
  const corners = hit.face(side);
  // Where two edges are parallel, Jolt's point may lie far past the end of one. A cylinder's face is only an octagon.
  const point = leaf.collider.shape.type === "cylinder" ? hit.point(side) : clampToPolygon(corners, hit.point(side));
  return { side, body, geometry, leaf, frame: poseToWorld({ pos, rot: body.rot }, leaf.pose), corners, point };
}

export const centroidOf = ({ frame, leaf: { collider } }: ContactSide): Vec3 =>
  toWorld(frame, toLocal(collider.pose, collider.centroid));

/** The height of a shape's lowest point over a plane. */
export const clearance = ({ frame, leaf }: ContactSide, plane: Plane): number =>
  signedDistance(plane, toWorld(frame, supportOf(leaf.collider.shape, unrotate(frame.rot, scale(plane.normal, -1)))));

export const containsPoint = ({ geometry, leaf, frame }: ContactSide, point: Vec3): boolean =>
  geometry.solidOf(leaf).cast({ from: toLocal(frame, point), delta: ZERO, tolerance: 0 }) !== undefined;

/**
 * The displacement of a shape's contact point when the contact normal changes. It is zero unless the surface is round.
 */
export function contactPointShift({ leaf, frame: { rot } }: ContactSide, from: Vec3, to: Vec3): Vec3 {
  const { shape } = leaf.collider;
  if (shape.type === "sphere" || shape.type === "capsule") return scale(sub(from, to), shape.radius);
  const axis = rotate(rot, Z);
  if (shape.type !== "cylinder" || Math.abs(dot(axis, to)) > 0.99) return ZERO;
  return scale(sub(normalize(projectOnPlane(from, axis)), normalize(projectOnPlane(to, axis))), shape.radius);
}
