/** The geometry of a joint's knob, which the user drags to turn a hinge or to move a slider. */
import { MathUtils, Plane, Ray, Vector3 } from "three";
import type { JointTravel } from "../../runtime/inspect/index";
import { inverse, poseOf, UP } from "../build/geometry/pose";

/** A ray whose direction has less than this along a hinge's axis meets the hinge's plane too far away to be of use. */
const EDGE_ON = 0.2;

/** A point at a position of the joint, and at a distance from its axis, in the travel's own frame. */
function localPoint({ coordinate }: JointTravel, position: number, radius: number): Vector3 {
  if (coordinate === "length") return new Vector3(radius, 0, position);
  return new Vector3(radius, 0, 0).applyAxisAngle(UP, MathUtils.degToRad(position));
}

export const pointOnTravel = (travel: JointTravel, position: number, radius: number): Vector3 =>
  localPoint(travel, position, radius).applyMatrix4(poseOf(travel));

/** The length at which the knob's line passes nearest to the ray. Undefined if the two are nearly parallel. */
function lengthUnder({ origin, direction }: Ray, radius: number): number | undefined {
  const across = direction.x ** 2 + direction.y ** 2;
  if (across < 1e-3) return undefined;
  return origin.z + (direction.z * ((radius - origin.x) * direction.x - origin.y * direction.y)) / across;
}

/** Of the angles that differ by whole revolutions, the result is the nearest to `last`. */
function angleUnder(ray: Ray, knob: Vector3, last: number): number | undefined {
  const isEdgeOn = Math.abs(ray.direction.z) < EDGE_ON;
  const plane = isEdgeOn ? new Plane().setFromNormalAndCoplanarPoint(ray.direction, knob) : new Plane(UP, 0);
  const hit = ray.intersectPlane(plane, new Vector3());
  if (!hit) return undefined;
  const angle = MathUtils.radToDeg(Math.atan2(hit.y, hit.x));
  return angle + 360 * Math.round((last - angle) / 360);
}

/** The position at which the knob is under the pointer's ray, ignoring the limits. `last` is the previous such position. */
export function positionUnder(travel: JointTravel, radius: number, ray: Ray, last: number): number {
  const local = new Ray().copy(ray).applyMatrix4(inverse(poseOf(travel)));
  const position =
    travel.coordinate === "length"
      ? lengthUnder(local, radius)
      : angleUnder(local, localPoint(travel, last, radius), last);
  return position ?? last;
}

/** Rounds a position to a multiple of `step`, and keeps it within the limits. */
export const allowedPosition = ({ min, max }: JointTravel, position: number, step: number): number =>
  MathUtils.clamp(Number((step * Math.round(position / step)).toFixed(2)) + 0, min, max);
