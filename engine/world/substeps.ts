/** Splits a tick into substeps. Each island is split separately, so that a distant body never changes a trajectory. */
import type { Assembly } from "../body/assembly";
import { predictImpacts } from "../collision/time-of-impact";
import type { StepPlan } from "../dynamics/group-step";
import { clamp } from "../math/units";
import { findIslands } from "./islands";
import type { WorldSettings } from "./settings";
import type { AwakeSet } from "./step";
import type { World } from "./world";

/** The shortest substep, as a fraction of the tick. */
const MIN_SUBSTEP_FRACTION = 0.02;

/** The substeps that one island needs. */
interface SubstepNeed {
  count: number;
  /** The times at which to split the tick, as fractions of it. */
  readonly splits: Set<number>;
  previousInterval: number;
}

const stepsWithin = (maxTimeStep: number, tickInterval: number): number => Math.ceil(tickInterval / maxTimeStep - 1e-9);

/** The number of substeps per tick that every body takes. */
export const worldSubsteps = ({ maxTimeStep = 1, maxSubsteps }: WorldSettings, tickInterval: number): number =>
  clamp(stepsWithin(maxTimeStep, tickInterval), 1, maxSubsteps);

/** The number of equal substeps that an assembly's joints and its `maxTimeStep` require. */
export const minSubstepsOf = ({ minSubsteps, maxTimeStep }: Assembly, tickInterval: number): number =>
  maxTimeStep < tickInterval ? Math.max(minSubsteps, stepsWithin(maxTimeStep, tickInterval)) : minSubsteps;

function intervalsFor(
  { count, splits }: Omit<SubstepNeed, "previousInterval">,
  { tickInterval, settings }: World,
): number[] {
  const even = (steps: number): number[] => Array(steps).fill(tickInterval / steps);
  if (count >= settings.maxSubsteps) return even(settings.maxSubsteps);
  if (splits.size === 0) return even(count);
  const all = [...splits, ...Array.from({ length: count + 1 }, (_, i) => i / count)].sort((p, q) => p - q);
  const kept = all.filter((split, i) => i === 0 || split - all[i - 1] > MIN_SUBSTEP_FRACTION / 10);
  if (kept.length - 1 > settings.maxSubsteps) return even(settings.maxSubsteps);
  return kept.slice(1).map((split, i) => (split - kept[i]) * tickInterval);
}

/**
 * The plans for the next tick, with the world's default substeps first. The forces must already have been passed to
 * Jolt.
 */
export function planSteps(world: World, { all, fast, substepped }: AwakeSet): StepPlan[] {
  const { tickInterval, substepInterval } = world;
  const baseCount = worldSubsteps(world.settings, tickInterval);
  const defaults = {
    intervals: Array(baseCount).fill(substepInterval),
    previousInterval: substepInterval,
    isSplitAtImpacts: false,
  };
  const impacts = fast.length ? predictImpacts(world, fast) : [];
  const demanding = substepped.filter((assembly) => minSubstepsOf(assembly, tickInterval) > baseCount);
  if (impacts.length + demanding.length === 0) return [{ assemblies: all, ...defaults }];

  const islandOf = findIslands(all, impacts, tickInterval);
  const needs = new Map<Assembly, SubstepNeed>();
  const needOf = (assembly: Assembly): SubstepNeed => {
    const island = islandOf(assembly);
    const need = needs.get(island) ?? { count: baseCount, splits: new Set(), previousInterval: 0 };
    needs.set(island, need);
    return need;
  };
  for (const assembly of demanding) {
    const need = needOf(assembly);
    need.count = Math.max(need.count, minSubstepsOf(assembly, tickInterval));
  }
  // All bodies spawned by scripts share one split time. Otherwise a script could slow the whole world.
  const isSpawned = ({ pair }: (typeof impacts)[number]): boolean => pair.some(({ spawned }) => spawned);
  const spawnedTime = impacts.filter(isSpawned).reduce((earliest, { time }) => Math.min(earliest, time), 1);
  for (const impact of impacts)
    needOf(impact.pair[0]).splits.add(
      clamp(isSpawned(impact) ? spawnedTime : impact.time, MIN_SUBSTEP_FRACTION, 1 - MIN_SUBSTEP_FRACTION),
    );

  const members = new Map<SubstepNeed | undefined, Assembly[]>([[undefined, []]]);
  for (const assembly of all) {
    const need = needs.get(islandOf(assembly));
    if (!members.get(need)?.push(assembly)) members.set(need, [assembly]);
    // Use the longest previous substep: a weak warm start is harmless, but a strong one throws bodies apart.
    if (need) need.previousInterval = Math.max(need.previousInterval, assembly.history.lastInterval || substepInterval);
  }
  const plans = new Map<string, StepPlan & { assemblies: Assembly[] }>();
  for (const [need, assemblies] of members) {
    const steps = need
      ? {
          intervals: intervalsFor(need, world),
          previousInterval: need.previousInterval,
          isSplitAtImpacts: need.splits.size > 0,
        }
      : defaults;
    const key = JSON.stringify(steps);
    const plan = plans.get(key);
    if (plan) for (const assembly of assemblies) plan.assemblies.push(assembly);
    else if (assemblies.length) plans.set(key, { assemblies, ...steps });
  }
  return [...plans.values()];
}
