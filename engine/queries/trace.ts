import type { Body } from "../body/body";
import { surfaceCrossing, type Water } from "../fluids/volumes";
import type { Material } from "../geometry/materials";
import type { CastMeter } from "../jolt/caster";
import { GROUND_ID, type JoltWorld } from "../jolt/jolt-world";
import { toleranceAt } from "../jolt/ray-caster";
import { addScaled, isZero, length, maxAbs, scale, sub, type Vec3, Z, ZERO } from "../math/vec3";

/** The part of the world that a trace reads. */
interface TraceContext {
  readonly settings: { readonly water: readonly Water[]; readonly materials: ReadonlyMap<string, Material> };
  readonly ground: Material | undefined;
  readonly joltWorld: JoltWorld;
  body(id: number): Body | undefined;
}

export type { CastMeter, CastWork } from "../jolt/caster";

export interface TraceQuery {
  readonly from: Vec3;
  readonly to: Vec3;
  /** The full size of an axis-aligned box to sweep instead of a ray. */
  readonly hull?: Vec3;
  readonly hitGround: boolean;
  /** Whether a water surface stops a trace that crosses it from above. */
  readonly hitWater?: boolean;
  readonly meter?: CastMeter;
  accepts(body: Body): boolean;
}

/** The result of a trace. A miss has the full distance, a fraction of 1, and the end point as `pos`. */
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
  /** The number of shapes that the trace tested. */
  readonly shapesTested: number;
}

interface PlaneHit {
  readonly fraction: number;
  readonly normal: Vec3;
}

/** Intersects the ground plane in double precision, so that heights are exact at any distance from the origin. */
function traceGround(height: number, rise: number, tolerance: number): PlaneHit | undefined {
  if (height < -tolerance) return { fraction: 0, normal: ZERO };
  if (rise >= 0 || height + rise > 0) return undefined;
  return { fraction: Math.max(0, height / -rise), normal: Z };
}

/**
 * Finds the first hit of a ray or a swept box. A trace that starts on a surface and moves away does not hit that
 * surface.
 */
export function trace(world: TraceContext, query: TraceQuery): Trace {
  const { from } = query;
  const delta = sub(query.to, from);
  const halfSize = query.hull && scale(query.hull, 0.5);
  const height = from.z - (halfSize?.z ?? 0);
  const ground = world.ground && query.hitGround ? traceGround(height, delta.z, toleranceAt(maxAbs(from))) : undefined;
  const surface = query.hitWater ? surfaceCrossing(world.settings.water, from, delta, halfSize) : undefined;
  const water = surface && surface.fraction < (ground?.fraction ?? 2) ? surface : undefined;
  const maxFraction = (water ?? ground)?.fraction ?? 1;
  const accepts = (body: Body): boolean => !body.collisionSuspended && query.accepts(body);
  const cast = world.joltWorld.caster.cast({
    from,
    delta: scale(delta, maxFraction),
    halfSize,
    meter: query.meter,
    accepts: (id) => id !== GROUND_ID && accepts(world.body(id) as Body),
  });
  const hit = cast.hit ?? water ?? ground;
  const fraction = cast.hit ? Math.min(1, cast.hit.fraction) * maxFraction : maxFraction;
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
