/** The largest rate and force with which the solver can drive a hinge or a slider. */
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import type { Pose } from "../math/pose";
import { rotate } from "../math/quat";
import { transformInPlace } from "../math/tensor";
import { dot, Z } from "../math/vec3";
import { coordinateOf } from "./coordinate";

type Joint = Device<unknown, unknown>;

/** A drive turns the joint by at most this many radians in a substep, so that revolutions can be counted. */
const MAX_ANGLE = 2;

/**
 * A drive's force is at most this multiple of the force that takes the joint's own two bodies to their speed limit in
 * one substep. If a larger force pressed on a limit, rounding errors would move the joint.
 */
const MAX_OVERDRIVE = 1e4;

/** The change in the joint's rate per unit impulse, in rad/s or units/s, if no joint held its two bodies. */
export function unconstrainedResponse(joint: Joint): number {
  const of = (body: Body | undefined, frame: Pose): number => {
    if (!body || body.assembly.hasInfiniteMass) return 0;
    const { mass, canRotate, inverseInertia } = body.assembly;
    if (coordinateOf(joint).name === "length") return 1 / mass;
    const axis = rotate(body.offset.rot, rotate(frame.rot, Z));
    return canRotate ? dot(axis, transformInPlace({ ...axis }, inverseInertia)) : 0;
  };
  return of(joint.a, joint.frameA) + of(joint.b, joint.frameB);
}

/**
 * The highest rate to which a drive accelerates the joint, in rad/s or units/s. The bodies' own speed limits would
 * otherwise stop each of them separately, and pull the joint apart.
 */
export function maxRateOf(joint: Joint, seconds: number): number {
  const isAngular = coordinateOf(joint).name === "angle";
  const of = (body: Body | undefined): number =>
    body?.assembly.limits[isAngular ? "spinLimit" : "speedLimit"] ?? Infinity;
  return Math.min(of(joint.a), of(joint.b), isAngular ? MAX_ANGLE / seconds : Infinity);
}

/** `maxRate` and `response` are the joint's `maxRateOf` and `unconstrainedResponse`. */
export const maxSolvableForce = (maxRate: number, response: number, seconds: number): number =>
  Math.min((MAX_OVERDRIVE * maxRate) / (response * seconds), 1e18);
