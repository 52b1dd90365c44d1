import type { Assembly } from "../../../engine/body/assembly";
import type { Body } from "../../../engine/body/body";
import { memoize } from "../../../engine/math/memoize";
import type { World } from "../../../engine/world/world";

/** The bodies that a chip answers for, and its joints. Some may have been removed since they were listed. */
export interface Spawned {
  /** The ids of the bodies that the chip has created. */
  readonly bodies: readonly number[];
  /** The names of the joints that the chip has created. */
  readonly joints: readonly string[];
  /** Absent while the chip owes nothing and has moved nothing. */
  readonly collisions?: CollisionUsage;
}

/** A chip's use of its quota for collisions. */
export interface CollisionUsage {
  /** The ids of other bodies that the chip has moved or changed, and whose collisions may still be costly. */
  readonly moved: readonly number[];
  /** Whether the chip has moved or changed a body since the last step. */
  readonly hasEdited: boolean;
  /** The last step's fuel. */
  readonly fuel: number;
  /** The fuel used above the limit for a tick, and not yet paid off. */
  readonly debt: number;
}

export const NOTHING_SPAWNED: Spawned = { bodies: [], joints: [] };

export const NO_COLLISIONS: CollisionUsage = { moved: [], hasEdited: false, fuel: 0, debt: 0 };

export function removeSpawned({ bodies, joints }: Spawned, world: World): void {
  world.edit(() => {
    for (const device of joints.flatMap((name) => world.devices.named(name) ?? [])) world.removeDevice(device);
    for (const body of bodies.flatMap((id) => world.body(id) ?? [])) world.removeBody(body);
  });
}

/** A body is large if a square as wide as its bounding radius covers more triangles than this. */
const LARGE_BODY_TRIANGLES = 24;

/** Roughly the triangles per unit² of the finest mesh among these bodies. A square of radius r has the area 2r². */
const triangleDensity = memoize((bodies: readonly Body[]): number => {
  let density = 0;
  for (const { shape, boundingRadius } of bodies.flatMap(({ settings }) => settings.shape.colliders))
    if (shape.type === "mesh")
      density = Math.max(density, shape.surface.triangles.length / (2 * boundingRadius * boundingRadius));
  return density;
});

/**
 * Whether an assembly's motion alone can make its collisions costly. A kinematic body can pass into anything, and a large
 * one can land on many triangles. Any other is stopped by what it hits.
 */
export function isCostlyInMotion(world: World, { hasInfiniteMass, isStatic, largestRadius }: Assembly): boolean {
  if (hasInfiniteMass) return !isStatic;
  const meshes = world.bodyTable.withMeshes.bodies;
  return meshes.length > 0 && largestRadius * largestRadius * triangleDensity(meshes) > LARGE_BODY_TRIANGLES;
}
