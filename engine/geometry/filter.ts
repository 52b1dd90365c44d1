/** Two colliders collide if the mask of either one contains a layer of the other. */
export interface CollisionFilter {
  readonly layers: readonly string[];
  readonly mask: readonly string[];
}

export const DEFAULT_FILTER: CollisionFilter = { layers: ["default"], mask: ["default"] };
/** Garry's Mod's collision group "world", which touches only the ground. */
export const WORLD_ONLY: CollisionFilter = { layers: [], mask: ["world"] };
export const GROUND_FILTER: CollisionFilter = { layers: ["default", "world"], mask: [] };

const masksLayerOf = (a: CollisionFilter, b: CollisionFilter): boolean =>
  a.mask.some((layer) => b.layers.includes(layer));

export const filtersCollide = (a: CollisionFilter, b: CollisionFilter): boolean =>
  masksLayerOf(a, b) || masksLayerOf(b, a);
