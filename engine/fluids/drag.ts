/** The guide's drag laws, each as its force or torque for a unit of speed. */
import { projectedArea, type Shape } from "../geometry/shape";
import { type Quat, unrotateInto } from "../math/quat";
import { length, scaleInto, scratch, type Vec3 } from "../math/vec3";
import type { Vane } from "./vane";

/** Measured in the game. Those for air are multiplied by its density. */
export const AIR_DRAG = 8.18205e-6;
export const AIR_SPIN_DRAG = 8.1205e-6;
export const WATER_DRAG = 3.2737e-5;

const LOCAL = scratch();

/** A·|v|, for a shape that is turned by `rot` and slips through a fluid. */
export function sweep(shape: Shape, rot: Quat, slip: Vec3): number {
  const speed = length(slip);
  return speed && speed * projectedArea(shape, unrotateInto(LOCAL, rot, scaleInto(LOCAL, slip, 1 / speed)));
}

/** h·S⁴·|ω|/32. About a slanted axis, the three paddles are mixed by the squares of its cosines. */
export function churn({ paddleX, paddleY, paddleZ }: Vane, rot: Quat, spin: Vec3): number {
  const rate = length(spin);
  if (rate === 0) return 0;
  const { x, y, z } = unrotateInto(LOCAL, rot, spin);
  return (x * x * paddleX + y * y * paddleY + z * z * paddleZ) / rate;
}
