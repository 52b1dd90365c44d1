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
export function entryFraction({ 0: min, 1: max }: Bounds, delta: Vec3, until = 1): number | undefined {
  // The axes are written out, because a loop over their names is several times slower.
  const x0 = min.x / delta.x;
  const x1 = max.x / delta.x;
  const y0 = min.y / delta.y;
  const y1 = max.y / delta.y;
  const z0 = min.z / delta.z;
  const z1 = max.z / delta.z;
  const enter = Math.max(0, Math.min(x0, x1), Math.min(y0, y1), Math.min(z0, z1));
  const leave = Math.min(until, Math.max(x0, x1), Math.max(y0, y1), Math.max(z0, z1));
  return enter <= leave ? enter : undefined;
}
