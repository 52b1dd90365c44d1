/** The guide's drag laws, each as its force or torque for a unit of speed. */

import type { DragSurface } from "../body/drag-surface";
import { projectedArea, projectedBoxArea } from "../geometry/shape";
import { type Quat, unrotateInto } from "../math/quat";
import { length, scaleInto, scratch, type Vec3 } from "../math/vec3";

/** Measured in the game. Those for air are multiplied by its density. */
export const AIR_DRAG = 8.18205e-6;
export const AIR_SPIN_DRAG = 8.1205e-6;
export const WATER_DRAG = 3.2737e-5;

const LOCAL = scratch();

/** A·|v|, for a vane that is turned by `rot` and slips through a fluid. */
export function sweep({ shape, measures }: DragSurface, rot: Quat, slip: Vec3): number {
  const speed = length(slip);
  if (speed === 0) return 0;
  const along = unrotateInto(LOCAL, rot, scaleInto(LOCAL, slip, 1 / speed));
  return speed * (shape ? projectedArea(shape, along) : projectedBoxArea(measures[0], measures[1], measures[2], along));
}

/** h·S⁴·|ω|/32. About a slanted axis, the three paddles are mixed by the squares of its cosines. */
export function churn({ measures }: DragSurface, rot: Quat, spin: Vec3): number {
  const rate = length(spin);
  if (rate === 0) return 0;
  const { x, y, z } = unrotateInto(LOCAL, rot, spin);
  return (x * x * measures[3] + y * y * measures[4] + z * z * measures[5]) / rate;
}
