import { Ang } from "./ang";
import { DEGREES } from "./scalar";
import type { Vec } from "./vec";

/** @internal Returns (elevation, bearing, 0), in degrees, of a point that is given in the observer's frame. */
export function localHeading({ x, y, z }: Vec): Ang {
  return new Ang(Math.atan2(z, Math.hypot(x, y)) * DEGREES, Math.atan2(0 - y, x) * DEGREES, 0);
}

/** Returns `ang(elevation, bearing, 0)` of a world point, in degrees, as seen from a world position and orientation. */
export function heading(origin: Vec, angles: Ang, point: Vec): Ang {
  return localHeading(angles.toQuat().conj().rotate(point.sub(origin)));
}

/**
 * The bearing of a world point in degrees, positive to the **right**, as seen from a world position and orientation.
 */
export function bearing(origin: Vec, angles: Ang, point: Vec): number {
  return heading(origin, angles, point).yaw;
}

/** The elevation of a world point in degrees, positive **up**, as seen from a world position and orientation. */
export function elevation(origin: Vec, angles: Ang, point: Vec): number {
  return heading(origin, angles, point).pitch;
}
