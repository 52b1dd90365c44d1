/** Water volumes and wind areas. */
import { type Bounds, contains } from "../math/bounds";
import { add, addScaled, dot, sub, type Vec3, vec3 } from "../math/vec3";

export interface Water {
  /** A point on the surface, and the surface's upward normal. */
  readonly surface: Vec3;
  readonly normal: Vec3;
  /** The sides and the bottom. The bounds are infinite at the top, and on any side without an edge. */
  readonly bounds: Bounds;
  /** kg/m³ */
  readonly density: number;
  /** A multiplier for the water's drag. */
  readonly resistance: number;
  /** units/s */
  readonly flow: Vec3;
  /** A body that enters the water loses as much speed as this many seconds of drag would remove. */
  readonly entry: number;
}

export interface WindArea {
  readonly bounds: Bounds;
  /** Added to the world's wind, in units/s. */
  readonly wind: Vec3;
}

export const heightAbove = (water: Water, point: Vec3): number => dot(water.normal, sub(point, water.surface));

/**
 * The water that a sphere overlaps. The sides and the bottom are tested against the centre only. The last match wins.
 */
export function waterAt(waters: readonly Water[], point: Vec3, radius: number): Water | undefined {
  for (let i = waters.length - 1; i >= 0; i--)
    if (heightAbove(waters[i], point) < radius && contains(waters[i].bounds, point)) return waters[i];
  return undefined;
}

export function windAt(areas: readonly WindArea[], global: Vec3, point: Vec3): Vec3 {
  let sum = global;
  for (const { bounds, wind } of areas) if (contains(bounds, point)) sum = add(sum, wind);
  return sum;
}

/** The first point at which a segment crosses a water surface from above, as a fraction of `delta`. */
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
