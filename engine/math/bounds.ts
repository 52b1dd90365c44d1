import { type Vec3, vec3 } from "./vec3";

/** The lowest and the highest corner of a box along the axes. */
export type Bounds = readonly [min: Vec3, max: Vec3];

export function boundsOf(points: readonly Vec3[]): Bounds {
  const corner = (pick: (a: number, b: number) => number): Vec3 =>
    points.reduce((a, b) => vec3(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z)));
  return [corner(Math.min), corner(Math.max)];
}

export function contains({ 0: min, 1: max }: Bounds, { x, y, z }: Vec3): boolean {
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
}

/** The share of `delta` after which a point that starts at the origin is in the box, if it is by `until`. */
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
