/** The outputs that most joints share, and the functions that measure them. */

import { z } from "zod";
import { port } from "../device/definition";
import type { Device } from "../device/device";
import { dynamicAssemblyOf } from "../device/graph";
import { compose, IDENTITY, inverse } from "../math/quat";
import { atan2Deg, DEGREES_PER_RADIAN } from "../math/trig";
import { number } from "../math/value-schemas";
import { cross, dot, length, sub, ZERO } from "../math/vec3";

type AnyDevice = Device<unknown, unknown>;

export const FORCE_OUTPUT = {
  force: port("number", "The force that the joint transmitted in the last tick, in kg·unit/s²."),
};

export const LENGTH_OUTPUTS = {
  ...FORCE_OUTPUT,
  length: port("number", "The distance between the two ends, in units."),
};

export const ANGLE_OUTPUTS = {
  ...FORCE_OUTPUT,
  angle: port("number", "The rotation of `a` about the axis relative to `b`, from −180 to 180 degrees."),
  speed: port("number", "The rate of change of `angle`, in deg/s."),
};

/** The torque per unit of the Axis tool's friction slider, measured in the game. */
export const AXIS_FRICTION = 27012.1;

export const friction = number(0, 1e9).default(0).describe("The value of the tool's friction slider.");

export const hidden = z.boolean().default(false).describe("Whether the editor leaves the joint undrawn.");

/** The distance between the two ends. */
export const anchorDistance = (device: AnyDevice): number => length(sub(device.endA.pos, device.endB.pos));

/** The reciprocal of the last substep's duration, which converts a constraint's impulse to a force. */
export const inverseSubstepInterval = ({ world, a, b }: AnyDevice): number =>
  1 / ((dynamicAssemblyOf(a) ?? dynamicAssemblyOf(b))?.history.lastInterval || world.substepInterval);

export function measureForce(device: AnyDevice): void {
  const loads = device.constraints.map((constraint) => constraint.impulseMagnitude);
  device.write("force", Math.sqrt(loads.reduce((sum, load) => sum + load * load, 0)) * inverseSubstepInterval(device));
}

export function measureLength(device: AnyDevice): void {
  measureForce(device);
  device.write("length", anchorDistance(device));
}

/** The rotation of end A about the axis relative to end B, in degrees. */
export function angleOf({ a, b, frameA, frameB }: AnyDevice): number {
  const [first, second] = [compose(a?.rot ?? IDENTITY, frameA.rot), compose(b?.rot ?? IDENTITY, frameB.rot)];
  const { w, z } = compose(inverse(second), first);
  return atan2Deg(2 * w * z, w * w - z * z);
}

/** The rate of change of `angleOf`, in rad/s. */
export const angularSpeedOf = ({ axis, a, b }: AnyDevice): number =>
  dot(sub(a?.angVel ?? ZERO, b?.angVel ?? ZERO), axis);

export function measureAngle(device: AnyDevice): void {
  measureForce(device);
  device.write("angle", angleOf(device));
  device.write("speed", angularSpeedOf(device) * DEGREES_PER_RADIAN);
}

/** The distance between the two ends, perpendicular to the axis. */
export const offAxisDistance = (device: AnyDevice): number =>
  length(cross(device.axis, sub(device.endA.pos, device.endB.pos)));
