/** Wiremod's op counts, scaled from fuel. The chip's budget for one tick corresponds to Wiremod's soft quota. */
import { Slot } from "../../../../protocol/index";
import { host, sharedNumbers } from "../core/bridge";
import { lifecycleHooks } from "../core/run";
import type { Entity } from "../core/values";
import { chipOwner } from "../player/owner";

const WIREMOD_OPS = { soft: 10_000, tick: 25_000, hard: 100_000 };

/** The fuel that the library will use at the end of this run, to send hologram changes. */
export const deferredFuel = { total: 0 };

function budgetUsed(): number {
  const left = host.perfLeft() - deferredFuel.total;
  return 1 - left / host.perfLimit();
}

/**
 * 1 while the chip has used less than its soft quota in this tick, or less than the given percentage of it. The soft
 * quota is the fuel that the chip can use in every tick indefinitely.
 * @e2 perf(): number
 * @e2 perf(number): number
 */
export function isWithinBudget(percent = 100): number {
  return budgetUsed() < Math.min(percent, 100) / 100 ? 1 : 0;
}

/**
 * The fuel used in this tick, in ops. `perf()` becomes 0 at 10,000 ops.
 * @e2 opcounter(): number
 */
export function opsUsed(): number {
  return Math.ceil(WIREMOD_OPS.soft * budgetUsed());
}

/**
 * The ops left in this tick's soft quota. The count falls from 10,000, and reaches 0 when `perf()` becomes 0.
 * @e2 minquota(): number
 */
export function softOpsLeft(): number {
  return Math.max(0, WIREMOD_OPS.soft - opsUsed());
}

/**
 * The ops left in this tick's tick quota. The count falls from 25,000, and reaches 0 when `perf()` becomes 0.
 * @e2 maxquota(): number
 */
export function tickOpsLeft(): number {
  return Math.floor((softOpsLeft() * WIREMOD_OPS.tick) / WIREMOD_OPS.soft);
}

/**
 * Always 10,000 ops, which is Wiremod's default.
 * @e2 softQuota(): number
 */
export function softQuotaOps(): number {
  return WIREMOD_OPS.soft;
}

/**
 * Always 100,000 ops, which is Wiremod's default.
 * @e2 hardQuota(): number
 */
export function hardQuotaOps(): number {
  return WIREMOD_OPS.hard;
}

/**
 * Always −0.001, as on a server that has no time limit.
 * @e2 timeQuota(): number
 */
export function timeQuotaSeconds(): number {
  return -0.001;
}

/** The weight of one tick in the exponential moving average. */
const USAGE_WEIGHT = 0.01;

/** Returns a function that reads the average fuel per tick. The average excludes the current tick. */
function createFuelMeter(): () => number {
  let [average, tick, used] = [0, sharedNumbers[Slot.Tick], 0];
  const catchUp = (): number => {
    const elapsed = sharedNumbers[Slot.Tick] - tick;
    if (elapsed === 0) return average;
    average = (average + USAGE_WEIGHT * (used - average)) * (1 - USAGE_WEIGHT) ** (elapsed - 1);
    tick += elapsed;
    used = 0;
    return average;
  };
  lifecycleHooks.afterRun.push(() => {
    catchUp();
    if (sharedNumbers[Slot.NextRun] > tick) used = fuelUsed();
  });
  return catchUp;
}

const averageFuel = createFuelMeter();

/**
 * The value of `opcounter()` at the end of a tick, averaged over about 100 ticks. Returns 0 for any entity but this
 * chip.
 * @e2 ops(): number
 * @e2 entity:ops(): number
 */
export function averageOps(entity: Entity = true): number {
  const budget = host.perfLimit();
  return entity === true ? Math.round((WIREMOD_OPS.soft * averageFuel()) / budget) : 0;
}

/**
 * This chip's average CPU time per tick, in seconds. One unit of fuel counts as 2 ns on every machine. Returns 0 for
 * any other entity.
 * @e2 cpuUsage(): number
 * @e2 entity:cpuUsage(): number
 * @e2 totalCpuUsage(): number
 */
export function averageSeconds(entity: Entity = true): number {
  return entity === true ? averageFuel() * 2e-9 : 0;
}

/**
 * For the chip's owner, this chip's `cpuUsage()`. Other chips are not counted. Returns 0 for any other entity.
 * @e2 entity:totalCpuUsage(): number
 */
export function ownerAverageSeconds(entity: Entity): number {
  return entity === chipOwner() ? averageSeconds() : 0;
}
