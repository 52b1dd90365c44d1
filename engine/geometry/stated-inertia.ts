import { principalAxes } from "../math/principal-axes";
import type { Tensor } from "../math/tensor";
import { vec3 } from "../math/vec3";

/** A figure that was rounded to three digits may break the triangle inequality by this fraction. */
const ROUNDING = 0.005;

/** The range of a radius of gyration, in units, and the largest ratio of two principal moments. */
const MIN_RADIUS = 0.001;
const MAX_RADIUS = 100_000;
const MAX_RATIO = 1e6;

/** From three moments, or from the six entries xx, yy, zz, xy, xz and yz. */
export const tensorOf = ([xx, yy, zz, xy = 0, xz = 0, yz = 0]: readonly number[]): Tensor => [
  vec3(xx, xy, xz),
  vec3(xy, yy, yz),
  vec3(xz, yz, zz),
];

/** Returns the reason that no real body has this inertia tensor, if there is one. */
export function impossibleInertia(tensor: Tensor): string | undefined {
  const [least, middle, greatest] = principalAxes(tensor);
  const [p, q, r] = [least, middle, greatest].map((moment) => Number(moment.toPrecision(4)));
  if (!(least > 0)) return `Every principal moment of a real body is above 0, but these are ${p}, ${q} and ${r}.`;
  if (greatest > (least + middle) * (1 + ROUNDING))
    return `No principal moment of a real body exceeds the sum of the other two, but ${r} exceeds ${p} + ${q}.`;
  return undefined;
}

/** Returns the reason that single precision cannot simulate this inertia per kilogram, if there is one. */
export function unsolvableInertia(perKilogram: Tensor): string | undefined {
  const [least, , greatest] = principalAxes(perKilogram);
  if (least < MIN_RADIUS * MIN_RADIUS || greatest > MAX_RADIUS * MAX_RADIUS)
    return `For this mass, the inertia must give a radius of gyration from ${MIN_RADIUS} to ${MAX_RADIUS} units. Is it in kg·m²?`;
  return greatest > MAX_RATIO * least ? `No principal moment may exceed ${MAX_RATIO} times another.` : undefined;
}
