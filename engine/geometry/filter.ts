import type { Body } from "../body/body";

/** Two shapes collide if the mask of either names a layer of the other. */
export interface CollisionFilter {
  readonly layers: readonly string[];
  readonly mask: readonly string[];
}

export const DEFAULT_FILTER: CollisionFilter = { layers: ["default"], mask: ["default"] };
export const GROUND_FILTER: CollisionFilter = { layers: ["default", "world"], mask: [] };

const seeks = (a: CollisionFilter, b: CollisionFilter): boolean => a.mask.some((layer) => b.layers.includes(layer));

export const filtersCollide = (a: CollisionFilter, b: CollisionFilter): boolean => seeks(a, b) || seeks(b, a);

/** Whether a joint keeps two bodies from colliding. Only a no-collide, which joins nothing, does so against the ground. */
export function isCollisionDisabled(first: Body | undefined, second: Body | undefined): boolean {
  const [few, other] =
    !first || (second && second.devices.length < first.devices.length) ? [second, first] : [first, second];
  return (few as Body).devices.some(
    ({ setup, broken, a, b }) =>
      !setup.collide && !broken && (a === other || b === other) && (other || setup.type.connects === false),
  );
}
