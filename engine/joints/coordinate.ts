/** The one degree of freedom of a hinge or a slider: its angle in degrees, or its length in units. */

import type { Body } from "../body/body";
import type { Coordinate } from "../device/definition";
import type { Device } from "../device/device";
import { DEGREES_PER_RADIAN } from "../math/trig";
import { unwrap } from "../math/units";
import { add, cross, dot, sub, type Vec3, ZERO } from "../math/vec3";
import { angleOf, angularSpeedOf, measureForce } from "./measurements";

type Joint = Device<unknown, unknown>;

/** The state of every hinge. */
export interface HingeState {
  /** The angle at the last measurement, in degrees and not wrapped. */
  angle: number;
}

export const ANGLE: Coordinate = { name: "angle", sign: 1, wraps: true };
export const LENGTH: Coordinate = { name: "length", sign: 1, wraps: false };

export const coordinateOf = (joint: Joint): Coordinate => joint.type.coordinate as Coordinate;

/** The coordinate's own units per radian or per unit, with its sign. */
export function scaleOf(joint: Joint): number {
  const { name, sign } = coordinateOf(joint);
  return name === "angle" ? sign * DEGREES_PER_RADIAN : sign;
}

/** The joint's `min` and `max`. A missing limit is infinite. */
export function limitsOf({ type, settings }: Joint): [min: number, max: number] {
  const { min = -Infinity, max = Infinity } = settings as { min?: number; max?: number };
  return type.coordinate?.wraps && max - min >= 360 ? [-Infinity, Infinity] : [min, max];
}

export const travelOf = ({ endA, endB, axis }: Joint): number => dot(sub(endA.pos, endB.pos), axis);

/** This is valid during an edit too, unlike the assembly's `velocityAt`. */
function velocityAt(body: Body | undefined, point: Vec3): Vec3 {
  return body ? add(body.vel, cross(body.angVel, sub(point, body.pos))) : ZERO;
}

/** The rate of change of `positionOf`, per second. */
export function speedOf(joint: Joint): number {
  if (coordinateOf(joint).name === "angle") return angularSpeedOf(joint) * scaleOf(joint);
  const { pos } = joint.endA;
  return dot(sub(velocityAt(joint.a, pos), velocityAt(joint.b, pos)), joint.axis);
}

/** The joint's length, or its angle. Of the angles that differ by whole revolutions, the result is the nearest to `near`. */
export function positionOf(joint: Joint, near = (joint.state as Partial<HingeState>).angle ?? 0): number {
  const { name, sign } = coordinateOf(joint);
  return name === "angle" ? unwrap(sign * angleOf(joint), near, 360) : travelOf(joint);
}

/** Writes a hinge's `angle` and `speed`, and counts the revolutions of the last `seconds`. */
export function measureRotation(hinge: Device<unknown, HingeState>, seconds: number): void {
  const { sign, wraps } = coordinateOf(hinge);
  const [angle, speed] = [sign * angleOf(hinge), speedOf(hinge)];
  hinge.state.angle = unwrap(angle, hinge.state.angle + speed * seconds, 360);
  hinge.write("angle", wraps ? angle : hinge.state.angle);
  hinge.write("speed", speed);
}

/** The `measure` hook of a hinge. */
export function measureHinge(hinge: Device<unknown, HingeState>): void {
  measureForce(hinge);
  measureRotation(hinge, hinge.world.tickInterval);
}
