/** Where there is water, and how the air moves. */
import { type Bounds, contains } from "../math/bounds";
import { add, addScaled, dot, sub, type Vec3, vec3 } from "../math/vec3";

export interface Water {
  /** A point of the surface, and its upward normal. */
  readonly surface: Vec3;
  readonly normal: Vec3;
  /** Its sides and its bottom. It has no top here, and is endless where it has no edge. */
  readonly bounds: Bounds;
  /** kg/m³ */
  readonly density: number;
  /** Scales its drag. */
  readonly resistance: number;
  /** units/s */
  readonly flow: Vec3;
  /** A body that enters it loses as much speed as in this many seconds of its drag. */
  readonly entry: number;
}

export interface WindArea {
  readonly bounds: Bounds;
  /** Added to the world's wind, in units/s. */
  readonly wind: Vec3;
}

export const heightAbove = (water: Water, point: Vec3): number => dot(water.normal, sub(point, water.surface));

/** The water that a ball round a point reaches into, going by the point for the sides and the bottom. The last listed wins. */
export function waterAt(waters: readonly Water[], point: Vec3, reach: number): Water | undefined {
  for (let i = waters.length - 1; i >= 0; i--)
    if (heightAbove(waters[i], point) < reach && contains(waters[i].bounds, point)) return waters[i];
  return undefined;
}

export function windAt(areas: readonly WindArea[], global: Vec3, point: Vec3): Vec3 {
  let sum = global;
  for (const { bounds, wind } of areas) if (contains(bounds, point)) sum = add(sum, wind);
  return sum;
}

/** Where a line first comes down through a surface, as a share of `delta`. */
export function surfaceCrossing(
  waters: readonly Water[],
  from: Vec3,
  delta: Vec3,
  halfSize = vec3(0, 0, 0),
): { fraction: number; normal: Vec3 } | undefined {
  let first: { fraction: number; normal: Vec3 } | undefined;
  for (const water of waters) {
    const { normal } = water;
    const lowest = dot(halfSize, vec3(Math.abs(normal.x), Math.abs(normal.y), normal.z));
    const height = heightAbove(water, from) - lowest;
    const fraction = height / -dot(normal, delta);
    const crosses = height >= 0 && dot(normal, delta) < 0 && fraction <= (first?.fraction ?? 1);
    if (crosses && contains(water.bounds, addScaled(from, delta, fraction))) first = { fraction, normal };
  }
  return first;
}
