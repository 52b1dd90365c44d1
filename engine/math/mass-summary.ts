import type { Tensor } from "./tensor";
import { METRES_PER_UNIT } from "./units";
import { isZero, type Vec3 } from "./vec3";

/** A body's mass properties as scripts read them. Every run reads one, so the numbers are adjacent in memory. */
export interface MassSummary {
  /** The mass in kg, followed by the moments of inertia about the body's own axes in kg·m². */
  readonly values: readonly number[];
  /** The mass centre in the body's frame, or undefined if it is at the origin. */
  readonly centre: Vec3 | undefined;
}

/** `inertia` is that of one kilogram, in unit². */
export function summariseMass(mass: number, [x, y, z]: Tensor, centre: Vec3): MassSummary {
  const moments = [x.x, y.y, z.z].map((moment) => moment * mass * (METRES_PER_UNIT * METRES_PER_UNIT));
  return { values: [mass, ...moments], centre: isZero(centre) ? undefined : centre };
}
