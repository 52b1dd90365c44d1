import { Ang } from "./ang";
import { DEGREES } from "./scalar";
import type { Vec } from "./vec";

/** @internal (elevation, bearing, 0) of a point in a local frame. */
export function localHeading({ x, y, z }: Vec): Ang {
  return new Ang(Math.atan2(z, Math.hypot(x, y)) * DEGREES, Math.atan2(0 - y, x) * DEGREES, 0);
}

/** `ang(elevation, bearing, 0)` in degrees of a world point, as seen from a world position and orientation. */
export function heading(origin: Vec, angles: Ang, point: Vec): Ang {
  return localHeading(angles.toQuat().conj().rotate(point.sub(origin)));
}

/** Degrees from straight ahead to a world point, positive to the **right**, as seen from a world position and orientation. */
export function bearing(origin: Vec, angles: Ang, point: Vec): number {
  return heading(origin, angles, point).yaw;
}

/** Degrees from level to a world point, positive **up**, as seen from a world position and orientation. */
export function elevation(origin: Vec, angles: Ang, point: Vec): number {
  return heading(origin, angles, point).pitch;
}
