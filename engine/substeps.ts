/** How a tick is split into the solver's steps. */
import type { Assembly } from "./assembly";
import { type Bounds, entryInto } from "./math/bounds";
import { add, addScaled, length, scale, sub, type Vec3, vec3 } from "./math/vec3";
import type { Astir } from "./step";
import { clamp } from "./units";
import type { World } from "./world";

/** The shortest step, as a share of the tick. */
const SHORTEST = 0.02;

/** Bounds have met when they overlap by this many units. */
const BITE = vec3(0.02, 0.02, 0.02);

interface Path {
  readonly assembly: Assembly;
  readonly bounds: Bounds;
  /** In this tick. */
  readonly travel: Vec3;
  /** The range of x that it sweeps. */
  readonly low: number;
  readonly high: number;
}

/** Whether an assembly could pass through something in the coming tick. Its force must have been handed to the solver. */
export function sweeps({ rigid, thickness, mass }: Assembly, vel: Vec3, dt: number): boolean {
  const speed = length(vel) + (length(rigid.peekForce()) * dt) / mass;
  return 4 * speed * dt > thickness && rigid.subShapes.length > 0;
}

function pathOf(assembly: Assembly, dt: number): Path {
  const { vel, force, bounds } = assembly.rigid;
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
function meeting(p: Path, q: Path): number | undefined {
  const travel = sub(p.travel, q.travel);
  if (p.assembly.fixed && q.assembly.fixed) return undefined;
  if (2 * length(travel) < p.assembly.thickness + q.assembly.thickness) return undefined;
  return entryInto([add(sub(q.bounds[0], p.bounds[1]), BITE), sub(sub(q.bounds[1], p.bounds[0]), BITE)], travel);
}

/**
 * The solver sweeps a fast body against where the others were, so it misses another that comes to meet
 * it; and it does not sweep a kinematic body at all. It finds both if a step starts as their bounds meet.
 */
function meetings(world: World, fast: readonly Assembly[]): number[] {
  const dt = world.tickInterval;
  const rammed = fast.some(({ fixed }) => fixed) ? [...world.assemblies].filter(({ fixed }) => !fixed) : [];
  const swept = new Set(fast);
  const paths = Array.from(new Set([...fast, ...rammed]), (each) => pathOf(each, dt)).sort((p, q) => p.low - q.low);
  const missed = (p: Assembly, q: Assembly): boolean => p.fixed || q.fixed || (swept.has(p) && swept.has(q));
  const times = new Set<number>();
  // Scripts' own bodies get one cut between them, or a script could slow the whole world.
  let spawned = 1;
  for (const [i, path] of paths.entries()) {
    for (let j = i + 1; j < paths.length && paths[j].low <= path.high; j++) {
      const time = missed(path.assembly, paths[j].assembly) && meeting(path, paths[j]);
      if (!time) continue;
      const cut = clamp(time, SHORTEST, 1 - SHORTEST);
      if (path.assembly.spawned || paths[j].assembly.spawned) spawned = Math.min(spawned, cut);
      else times.add(cut);
      if (times.size > 8 * world.settings.maxSubsteps) return [...times];
    }
  }
  return spawned < 1 ? [...times, spawned] : [...times];
}

/** The lengths of the coming tick's steps, in seconds. The forces must have been handed to the solver. */
export function planSteps(world: World, { fast, maxTimeStep }: Astir): number[] {
  const { tickInterval, settings } = world;
  const longest = Math.min(maxTimeStep, settings.maxTimeStep ?? 1);
  const even = (count: number): number[] => (count === 1 ? [tickInterval] : Array(count).fill(tickInterval / count));
  const count = Math.max(world.devices.substeps, Math.ceil(tickInterval / longest - 1e-9));
  if (count >= settings.maxSubsteps) return even(settings.maxSubsteps);
  const extra = fast.length ? meetings(world, fast) : [];
  if (extra.length === 0) return even(count);
  const cuts = [...extra, ...Array.from({ length: count + 1 }, (_, i) => i / count)].sort((p, q) => p - q);
  const kept = cuts.filter((cut, i) => i === 0 || cut - cuts[i - 1] > SHORTEST / 10);
  if (kept.length - 1 > settings.maxSubsteps) return even(settings.maxSubsteps);
  return kept.slice(1).map((cut, i) => (cut - kept[i]) * tickInterval);
}
