import { defineDevice, port } from "../device/definition";
import type { Device } from "../device/device";
import { rotate } from "../math/quat";
import { atan2Deg, RADIANS_PER_DEGREE } from "../math/trig";
import { number } from "../math/value-schemas";
import {
  addScaled,
  clampLength,
  cross,
  dot,
  isZero,
  length,
  normalize,
  perpendicular,
  scale,
  sub,
  type Vec3,
  Z,
} from "../math/vec3";
import { FORCE_OUTPUT } from "./measurements";

/** The tilt in degrees, and the unit axis of the rotation that would undo it. */
function tiltOf(device: Device<unknown, unknown>): [number, Vec3] {
  const upright = rotate(device.endB.rot, Z);
  const normal = cross(device.axis, upright);
  return [
    atan2Deg(length(normal), dot(device.axis, upright)),
    isZero(normal) ? perpendicular(upright) : normalize(normal),
  ];
}

/** Corrections below this many rad/s are rounding errors, and would only keep the body awake. */
const NEGLIGIBLE = 1e-3;

export const keepUpright = defineDevice({
  summary:
    "Rotates `a` so that its `axis` keeps its initial direction. The body is free to move, and to rotate about that axis.",
  law: "For a tilt θ about the unit vector â, the angular velocity perpendicular to the axis moves towards â·θ/dt, by at most `limit` per tick.",
  approximation:
    "The game corrects only the angular velocity about â. This law also cancels the other tilting component, so that the axis cannot circle around its target.",
  settings: {
    limit: number(0, 1e9).default(3500).describe("The largest change of angular velocity per tick, in deg/s."),
  },
  collide: true,
  outputs: { ...FORCE_OUTPUT, angle: port("number", "The tilt, in degrees.") },
  beforeStep(device) {
    const { a, axis, world, settings } = device;
    if (!a) return;
    const [tilt, about] = tiltOf(device);
    const across = addScaled(a.angVel, axis, -dot(a.angVel, axis));
    const wanted = sub(scale(about, tilt * RADIANS_PER_DEGREE * world.tickRate), across);
    if (length(wanted) > NEGLIGIBLE)
      a.assembly.addImpulse(a.assembly.angularImpulseFor(clampLength(wanted, settings.limit * RADIANS_PER_DEGREE)));
  },
  measure: (device) => device.write("angle", tiltOf(device)[0]),
});
