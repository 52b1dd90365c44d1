/** How a tick is split into the solver's steps. Each island has its own split, so nothing far away changes a body's path. */
import type { Assembly } from "../body/assembly";
import { predictImpacts } from "../collision/time-of-impact";
import { clamp } from "../math/units";
import { findIslands } from "./islands";
import type { WorldSettings } from "./settings";
import type { AwakeSet } from "./step";
import type { World } from "./world";

/** The shortest step, as a share of the tick. */
const SHORTEST = 0.02;

/** The assemblies of all islands that take the same steps. */
export interface StepPlan {
  readonly assemblies: readonly Assembly[];
  /** In seconds. */
  readonly intervals: readonly number[];
  readonly previousInterval: number;
  /** Whether the tick is cut where fast bodies meet. */
  readonly isSplitAtImpacts: boolean;
}

/** What an island asks for, beyond the world's own steps. */
interface Demand {
  count: number;
  /** Shares of the tick. */
  readonly cuts: Set<number>;
  previousInterval: number;
}

const stepsWithin = (maxTimeStep: number, tickInterval: number): number => Math.ceil(tickInterval / maxTimeStep - 1e-9);

/** The steps in a tick that every body takes. */
export const worldSubsteps = ({ maxTimeStep = 1, maxSubsteps }: WorldSettings, tickInterval: number): number =>
  clamp(stepsWithin(maxTimeStep, tickInterval), 1, maxSubsteps);

/** The equal steps that an assembly's joints and its own `maxTimeStep` ask for. */
export const substepsOf = ({ substeps, maxTimeStep }: Assembly, tickInterval: number): number =>
  maxTimeStep < tickInterval ? Math.max(substeps, stepsWithin(maxTimeStep, tickInterval)) : substeps;

function intervalsFor({ count, cuts }: Omit<Demand, "previousInterval">, { tickInterval, settings }: World): number[] {
  const even = (steps: number): number[] => Array(steps).fill(tickInterval / steps);
  if (count >= settings.maxSubsteps) return even(settings.maxSubsteps);
  if (cuts.size === 0) return even(count);
  const all = [...cuts, ...Array.from({ length: count + 1 }, (_, i) => i / count)].sort((p, q) => p - q);
  const kept = all.filter((cut, i) => i === 0 || cut - all[i - 1] > SHORTEST / 10);
  if (kept.length - 1 > settings.maxSubsteps) return even(settings.maxSubsteps);
  return kept.slice(1).map((cut, i) => (cut - kept[i]) * tickInterval);
}

/** The plans for the coming tick, the world's own steps first. The forces must have been handed to the solver. */
export function planSteps(world: World, { all, fast, substepped }: AwakeSet): StepPlan[] {
  const { tickInterval, substepInterval: stepInterval } = world;
  const least = worldSubsteps(world.settings, tickInterval);
  const usual = { intervals: Array(least).fill(stepInterval), previousInterval: stepInterval, isSplitAtImpacts: false };
  const meetings = fast.length ? predictImpacts(world, fast) : [];
  const demanding = substepped.filter((assembly) => substepsOf(assembly, tickInterval) > least);
  if (meetings.length + demanding.length === 0) return [{ assemblies: all, ...usual }];

  const islandOf = findIslands(all, meetings, tickInterval);
  const demands = new Map<Assembly, Demand>();
  const demandOf = (assembly: Assembly): Demand => {
    const island = islandOf(assembly);
    const demand = demands.get(island) ?? { count: least, cuts: new Set(), previousInterval: 0 };
    demands.set(island, demand);
    return demand;
  };
  for (const assembly of demanding) {
    const demand = demandOf(assembly);
    demand.count = Math.max(demand.count, substepsOf(assembly, tickInterval));
  }
  // Scripts' own bodies get one cut between them all, or a script could slow the whole world.
  const isSpawned = ({ pair }: (typeof meetings)[number]): boolean => pair.some(({ spawned }) => spawned);
  const spawnedTime = meetings.filter(isSpawned).reduce((earliest, { time }) => Math.min(earliest, time), 1);
  for (const meeting of meetings)
    demandOf(meeting.pair[0]).cuts.add(clamp(isSpawned(meeting) ? spawnedTime : meeting.time, SHORTEST, 1 - SHORTEST));

  const members = new Map<Demand | undefined, Assembly[]>([[undefined, []]]);
  for (const assembly of all) {
    const demand = demands.get(islandOf(assembly));
    if (!members.get(demand)?.push(assembly)) members.set(demand, [assembly]);
    // Too weak a warm start is harmless, and too strong a one throws bodies apart.
    if (demand)
      demand.previousInterval = Math.max(demand.previousInterval, assembly.history.lastInterval || stepInterval);
  }
  const plans = new Map<string, StepPlan & { assemblies: Assembly[] }>();
  for (const [demand, assemblies] of members) {
    const steps = demand
      ? {
          intervals: intervalsFor(demand, world),
          previousInterval: demand.previousInterval,
          isSplitAtImpacts: demand.cuts.size > 0,
        }
      : usual;
    const key = JSON.stringify(steps);
    const plan = plans.get(key);
    if (plan) for (const assembly of assemblies) plan.assemblies.push(assembly);
    else if (assemblies.length) plans.set(key, { assemblies, ...steps });
  }
  return [...plans.values()];
}
