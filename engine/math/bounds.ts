import { type Vec3, vec3 } from "./vec3";

/** An axis-aligned box, as its minimum and maximum corners. */
export type Bounds = readonly [min: Vec3, max: Vec3];

export function boundsOf(points: readonly Vec3[]): Bounds {
  const corner = (pick: (a: number, b: number) => number): Vec3 =>
    points.reduce((a, b) => vec3(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)));
  return [corner(Math.min), corner(Math.max)];
}

export function contains({ 0: min, 1: max }: Bounds, { x, y, z }: Vec3): boolean {
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
}

/**
 * The slab test for a ray from the origin along `delta`. Returns the fraction of `delta` at which the ray enters the
 * box, or undefined if that is later than `until`.
 */
export function entryFraction([min, max]: Bounds, delta: Vec3, until = 1): number | undefined {
  let enter = 0;
  let leave = until;
  for (const axis of ["x", "y", "z"] as const) {
    const [a, b] = [min[axis] / delta[axis], max[axis] / delta[axis]];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter <= leave ? enter : undefined;
}
