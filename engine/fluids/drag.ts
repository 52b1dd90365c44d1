/**
 * The drag laws, as measured in Garry's Mod. Each function returns a force or torque per unit of speed, without its
 * coefficient.
 */

import type { DragSurface } from "../body/drag-surface";
import { projectedArea, projectedBoxArea } from "../geometry/shape";
import { type Quat, unrotateInto } from "../math/quat";
import { length, scaleInto, scratch, type Vec3 } from "../math/vec3";

/** Drag coefficients measured in the game. The two for air are multiplied by the air density. */
export const AIR_DRAG = 8.18205e-6;
export const AIR_ANGULAR_DRAG = 8.1205e-6;
export const WATER_DRAG = 3.2737e-5;

const LOCAL = scratch();

/**
 * A·|v|, for a surface with the orientation `rot` and the velocity `slip` relative to the fluid. A is the projected
 * area.
 */
export function linearDrag({ shape, dimensions }: DragSurface, rot: Quat, slip: Vec3): number {
  const speed = length(slip);
  if (speed === 0) return 0;
  const along = unrotateInto(LOCAL, rot, scaleInto(LOCAL, slip, 1 / speed));
  return (
    speed * (shape ? projectedArea(shape, along) : projectedBoxArea(dimensions[0], dimensions[1], dimensions[2], along))
  );
}

/** h·S⁴·|ω|/32. For an oblique axis, the three per-axis factors are weighted by the squared direction cosines. */
export function angularDrag({ dimensions }: DragSurface, rot: Quat, angVel: Vec3): number {
  const rate = length(angVel);
  if (rate === 0) return 0;
  const { x, y, z } = unrotateInto(LOCAL, rot, angVel);
  return (x * x * dimensions[3] + y * y * dimensions[4] + z * z * dimensions[5]) / rate;
}
