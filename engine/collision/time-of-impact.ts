/** Predicts collisions between bodies that would otherwise tunnel through each other within a tick. */
import type { Assembly } from "../body/assembly";
import { type Bounds, entryFraction } from "../math/bounds";
import { add, addScaled, length, scale, sub, type Vec3, vec3 } from "../math/vec3";

/** An impact is the time at which two bounding boxes overlap by this many units. */
const MIN_OVERLAP = vec3(0.02, 0.02, 0.02);

export interface SweptBounds {
  readonly assembly: Assembly;
  readonly bounds: Bounds;
  /** The displacement in this tick. */
  readonly travel: Vec3;
  /** `low` and `high` are the range of x that the bounds sweep. */
  readonly low: number;
  readonly high: number;
}

/** Whether an assembly could tunnel through something in the next tick. Its force must already be set in Jolt. */
export function mayTunnel({ joltBody, thickness, mass }: Assembly, vel: Vec3, dt: number): boolean {
  const speed = length(vel) + (length(joltBody.peekForce()) * dt) / mass;
  return 4 * speed * dt > thickness && joltBody.subShapes.length > 0;
}

export function sweptBoundsOf(assembly: Assembly, dt: number): SweptBounds {
  const { vel, force, bounds } = assembly.joltBody;
  const travel = scale(addScaled(vel, force, dt / assembly.mass), dt);
  return {
    assembly,
    bounds,
    travel,
    low: bounds[0].x + Math.min(0, travel.x),
    high: bounds[1].x + Math.max(0, travel.x),
  };
}

/** Whether two bounds stay over a unit apart in y or z throughout the tick. Most pairs do, so this test allocates nothing. */
function staysClear({ bounds: p, travel: u }: SweptBounds, { bounds: q, travel: v }: SweptBounds): boolean {
  const gapY = Math.max(q[0].y - p[1].y, p[0].y - q[1].y) - Math.abs(u.y - v.y);
  const gapZ = Math.max(q[0].z - p[1].z, p[0].z - q[1].z) - Math.abs(u.z - v.z);
  return gapY > 1 || gapZ > 1;
}

/**
 * The fraction of the tick at which two bodies' bounds first overlap, if the bodies could tunnel through each other.
 */
function timeOfImpact(p: SweptBounds, q: SweptBounds): number | undefined {
  if (staysClear(p, q) || (p.assembly.hasInfiniteMass && q.assembly.hasInfiniteMass)) return undefined;
  const travel = sub(p.travel, q.travel);
  if (2 * length(travel) < p.assembly.thickness + q.assembly.thickness) return undefined;
  return entryFraction(
    [add(sub(q.bounds[0], p.bounds[1]), MIN_OVERLAP), sub(sub(q.bounds[1], p.bounds[0]), MIN_OVERLAP)],
    travel,
  );
}

/** Calls `visit` for each pair of overlapping ranges. Sorts `ranges` in place. */
export function sweepAndPrune<T extends Pick<SweptBounds, "low" | "high">>(
  ranges: T[],
  visit: (p: T, q: T) => void,
): void {
  ranges.sort((p, q) => p.low - q.low);
  for (let i = 0; i < ranges.length; i++)
    for (let j = i + 1; j < ranges.length && ranges[j].low <= ranges[i].high; j++) visit(ranges[i], ranges[j]);
}

export interface PredictedImpact {
  readonly pair: readonly [Assembly, Assembly];
  /** As a fraction of the tick. */
  readonly time: number;
}

/**
 * Finds the impacts that Jolt's continuous collision detection misses. Jolt casts a fast body against the other bodies'
 * starting poses, so it misses two fast bodies that approach each other. It does not cast kinematic bodies at all. Jolt
 * detects both cases if a substep starts just as the bounds overlap.
 */
export function predictImpacts(
  world: { readonly assemblies: Iterable<Assembly>; readonly tickInterval: number },
  fast: readonly Assembly[],
): PredictedImpact[] {
  const targets = fast.some(({ hasInfiniteMass }) => hasInfiniteMass)
    ? [...world.assemblies].filter(({ hasInfiniteMass }) => !hasInfiniteMass)
    : [];
  const swept = new Set(fast);
  const sweptBounds = Array.from(new Set([...fast, ...targets]), (each) => sweptBoundsOf(each, world.tickInterval));
  const missed = (p: Assembly, q: Assembly): boolean =>
    p.hasInfiniteMass || q.hasInfiniteMass || (swept.has(p) && swept.has(q));
  const impacts: PredictedImpact[] = [];
  sweepAndPrune(sweptBounds, (p, q) => {
    const time = missed(p.assembly, q.assembly) && timeOfImpact(p, q);
    if (time) impacts.push({ pair: [p.assembly, q.assembly], time });
  });
  return impacts;
}
