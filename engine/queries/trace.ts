import type { Body } from "../body/body";
import { surfaceCrossing } from "../fluids/volumes";
import type { Material } from "../geometry/materials";
import { GROUND_ID } from "../jolt/jolt-world";
import { toleranceAt } from "../jolt/ray-caster";
import { addScaled, isZero, length, maxAbs, scale, sub, type Vec3, Z, ZERO } from "../math/vec3";
import type { World } from "../world/world";

export interface TraceQuery {
  readonly from: Vec3;
  readonly to: Vec3;
  /** The full size of a world-aligned box to sweep in place of a ray. */
  readonly hull?: Vec3;
  readonly hitGround: boolean;
  /** Stop where it comes down on water. */
  readonly hitWater?: boolean;
  accepts(body: Body): boolean;
}

/** What a trace found. A miss has the full distance, fraction 1 and the end point. */
export interface Trace {
  readonly hit: boolean;
  readonly fraction: number;
  readonly distance: number;
  /** Where the ray, or the hull's centre, stopped. */
  readonly pos: Vec3;
  /** Zero for a miss, and for a trace that starts inside a solid. */
  readonly normal: Vec3;
  /** Undefined for the ground, for water and for a miss. */
  readonly body: Body | undefined;
  readonly material: Material | undefined;
  readonly startSolid: boolean;
  /** How many shapes lay on the way. */
  readonly shapesTested: number;
}

interface Stop {
  readonly fraction: number;
  readonly normal: Vec3;
}

/** The ground is solved here, in double precision, so that heights are exact at any distance from the origin. */
function traceGround(height: number, rise: number, tolerance: number): Stop | undefined {
  if (height < -tolerance) return { fraction: 0, normal: ZERO };
  if (rise >= 0 || height + rise > 0) return undefined;
  return { fraction: Math.max(0, height / -rise), normal: Z };
}

/** The first thing that a ray or a hull meets. A trace does not hit a surface that it starts on and leaves. */
export function trace(world: World, query: TraceQuery): Trace {
  const { from } = query;
  const delta = sub(query.to, from);
  const halfSize = query.hull && scale(query.hull, 0.5);
  const height = from.z - (halfSize?.z ?? 0);
  const ground = world.ground && query.hitGround ? traceGround(height, delta.z, toleranceAt(maxAbs(from))) : undefined;
  const surface = query.hitWater ? surfaceCrossing(world.settings.water, from, delta, halfSize) : undefined;
  const water = surface && surface.fraction < (ground?.fraction ?? 2) ? surface : undefined;
  const reach = (water ?? ground)?.fraction ?? 1;
  const accepts = (body: Body): boolean => !body.collisionSuspended && query.accepts(body);
  const cast = world.joltWorld.caster.cast({
    from,
    delta: scale(delta, reach),
    halfSize,
    accepts: (id) => id !== GROUND_ID && accepts(world.body(id) as Body),
  });
  const hit = cast.hit ?? water ?? ground;
  const fraction = cast.hit ? Math.min(1, cast.hit.fraction) * reach : reach;
  const body = cast.hit && world.body(cast.hit.leaf.bodyId);
  const startSolid = hit !== undefined && isZero(hit.normal);
  return {
    hit: hit !== undefined,
    fraction,
    distance: length(delta) * fraction,
    pos: addScaled(from, delta, fraction),
    normal: hit?.normal ?? ZERO,
    body,
    material:
      cast.hit?.leaf.collider.material ?? (water ? world.settings.materials.get("water") : ground && world.ground),
    startSolid,
    shapesTested: cast.shapesTested,
  };
}
