/** The guide's drag laws, each as its force or torque for a unit of speed. */
import type { Piece } from "../geometry/form";
import { projectedArea } from "../geometry/shape";
import { type Quat, unrotateInto } from "../math/quat";
import { length, scaleInto, scratch, type Vec3 } from "../math/vec3";

/** Measured in the game. Those for air are multiplied by its density. */
export const AIR_DRAG = 8.18205e-6;
export const AIR_SPIN_DRAG = 8.1205e-6;
export const WATER_DRAG = 3.2737e-5;

const LOCAL = scratch();

/** A·|v|, for a piece that is turned by `rot` and slips through a fluid. */
export function sweep({ shape }: Piece, rot: Quat, slip: Vec3): number {
  const speed = length(slip);
  return speed && speed * projectedArea(shape, unrotateInto(LOCAL, rot, scaleInto(LOCAL, slip, 1 / speed)));
}

const paddle = (h: number, a: number, b: number): number => {
  const square = Math.max(a * a, b * b);
  return (h * square * square) / 32;
};

/**
 * h·S⁴·|ω|/32, where h is the equivalent box's side along the axis, and S the longer one across it.
 * About a slanted axis, the three are mixed by the squares of its cosines.
 */
export function churn({ sides: { x, y, z } }: Piece, rot: Quat, spin: Vec3): number {
  const rate = length(spin);
  if (rate === 0) return 0;
  const w = unrotateInto(LOCAL, rot, spin);
  return (w.x * w.x * paddle(x, y, z) + w.y * w.y * paddle(y, x, z) + w.z * w.z * paddle(z, x, y)) / rate;
}
