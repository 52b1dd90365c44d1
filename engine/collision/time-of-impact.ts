/** Bodies that would pass through each other within a tick. */
import type { Assembly } from "../body/assembly";
import { type Bounds, entryFraction } from "../math/bounds";
import { add, addScaled, length, scale, sub, type Vec3, vec3 } from "../math/vec3";
import type { World } from "../world/world";

/** Bounds have met when they overlap by this many units. */
const BITE = vec3(0.02, 0.02, 0.02);

export interface SweptBounds {
  readonly assembly: Assembly;
  readonly bounds: Bounds;
  /** In this tick. */
  readonly travel: Vec3;
  /** The range of x that it sweeps. */
  readonly low: number;
  readonly high: number;
}

/** Whether an assembly could pass through something in the coming tick. Its force must have been handed to the solver. */
export function mayTunnel({ joltBody: rigid, thickness, mass }: Assembly, vel: Vec3, dt: number): boolean {
  const speed = length(vel) + (length(rigid.peekForce()) * dt) / mass;
  return 4 * speed * dt > thickness && rigid.subShapes.length > 0;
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

/** When two bodies' bounds first meet, as a share of the tick, if they could pass through each other by its end. */
function meeting(p: SweptBounds, q: SweptBounds): number | undefined {
  const travel = sub(p.travel, q.travel);
  if (p.assembly.hasInfiniteMass && q.assembly.hasInfiniteMass) return undefined;
  if (2 * length(travel) < p.assembly.thickness + q.assembly.thickness) return undefined;
  return entryFraction([add(sub(q.bounds[0], p.bounds[1]), BITE), sub(sub(q.bounds[1], p.bounds[0]), BITE)], travel);
}

/** Calls `visit` for each pair whose ranges overlap. It sorts the list. */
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
  /** As a share of the tick. */
  readonly time: number;
}

/**
 * The solver sweeps a fast body against where the others were, so it misses another that comes to meet
 * it; and it does not sweep a kinematic body at all. It finds both if a step starts as their bounds meet.
 */
export function predictImpacts(world: World, fast: readonly Assembly[]): PredictedImpact[] {
  const rammed = fast.some(({ hasInfiniteMass: fixed }) => fixed)
    ? [...world.assemblies].filter(({ hasInfiniteMass: fixed }) => !fixed)
    : [];
  const swept = new Set(fast);
  const paths = Array.from(new Set([...fast, ...rammed]), (each) => sweptBoundsOf(each, world.tickInterval));
  const missed = (p: Assembly, q: Assembly): boolean =>
    p.hasInfiniteMass || q.hasInfiniteMass || (swept.has(p) && swept.has(q));
  const meetings: PredictedImpact[] = [];
  sweepAndPrune(paths, (p, q) => {
    const time = missed(p.assembly, q.assembly) && meeting(p, q);
    if (time) meetings.push({ pair: [p.assembly, q.assembly], time });
  });
  return meetings;
}
