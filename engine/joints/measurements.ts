/** What most joints share. */
import { type Device, port } from "../device/device";
import { compose, IDENTITY, inverse } from "../math/quat";
import { atan2Deg, DEGREES_PER_RADIAN } from "../math/trig";
import { number } from "../math/value-schemas";
import { cross, dot, length, sub, ZERO } from "../math/vec3";
import { movingPartOf } from "../structure/solver-effort";

type AnyDevice = Device<unknown, unknown>;

export const FORCE_OUTPUT = { force: port("number", "The force that it carried in the last step, in kg·unit/s².") };

export const LENGTH_OUTPUTS = { ...FORCE_OUTPUT, length: port("number", "The distance between its ends, in units.") };

export const ANGLE_OUTPUTS = {
  ...FORCE_OUTPUT,
  angle: port("number", "How far `a` has turned about the axis against `b`, from −180 to 180 degrees."),
  speed: port("number", "The rate of `angle`, in deg/s."),
};

/** The torque of one unit of an axis's friction slider, measured in the game. */
export const AXIS_FRICTION = 27012.1;

export const friction = number(0, 1e9).default(0).describe("The tool's friction slider.");

/** The distance between the two ends. */
export const span = (device: AnyDevice): number => length(sub(device.endA.pos, device.endB.pos));

/** Turns an impulse of the solver's into a force. */
export const perSubstep = ({ world, a, b }: AnyDevice): number =>
  1 / ((movingPartOf(a) ?? movingPartOf(b))?.history.lastInterval || world.substepInterval);

export function measureForce(device: AnyDevice): void {
  const loads = device.constraints.map((link) => link.impulseMagnitude);
  device.write("force", Math.sqrt(loads.reduce((sum, load) => sum + load * load, 0)) * perSubstep(device));
}

export function measureLength(device: AnyDevice): void {
  measureForce(device);
  device.write("length", span(device));
}

/** How far the first end has turned about the axis against the second, in degrees. */
export function angleOf({ a, b, frameA, frameB }: AnyDevice): number {
  const [first, second] = [compose(a?.rot ?? IDENTITY, frameA.rot), compose(b?.rot ?? IDENTITY, frameB.rot)];
  const { w, z } = compose(inverse(second), first);
  return atan2Deg(2 * w * z, w * w - z * z);
}

/** The rate of that angle, in rad/s. */
export const angularSpeedOf = ({ axis, a, b }: AnyDevice): number =>
  dot(sub(a?.angVel ?? ZERO, b?.angVel ?? ZERO), axis);

export function measureAngle(device: AnyDevice): void {
  measureForce(device);
  device.write("angle", angleOf(device));
  device.write("speed", angularSpeedOf(device) * DEGREES_PER_RADIAN);
}

/** How far the first end is off the second's axis. */
export const sideways = (device: AnyDevice): number =>
  length(cross(device.axis, sub(device.endA.pos, device.endB.pos)));
