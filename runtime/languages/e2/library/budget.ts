/** The game's ops, as shares of the fuel that a chip may use in every tick. The budget stands for its soft quota. */
import { Call, Gauge, Slot } from "../../../protocol/index";
import { callHost, sharedNumbers } from "./bridge";
import type { Entity } from "./entity";
import { chores } from "./run";

const GAME_OPS = { soft: 10_000, tick: 25_000, hard: 100_000 };

/** The fuel that the library will yet use at the end of this run. */
export const fuelOwed = { total: 0 };

function budgetUsed(): number {
  const left = (callHost(Call.ReadGauge, Gauge.BudgetLeft) as number) - fuelOwed.total;
  return 1 - left / (callHost(Call.ReadGauge, Gauge.Budget) as number);
}

/**
 * 1 while this tick's runs are inside the fuel that the chip may use every tick for ever, or that percentage of it.
 * @e2 perf(): number
 * @e2 perf(number): number
 */
export function isWithinBudget(percent = 100): number {
  return budgetUsed() < Math.min(percent, 100) / 100 ? 1 : 0;
}

/**
 * The fuel used in this tick, on a scale where `perf()` turns false at 10,000.
 * @e2 opcounter(): number
 */
export function opsUsed(): number {
  return Math.ceil(GAME_OPS.soft * budgetUsed());
}

/**
 * Falls from 10,000 to 0 as this tick's fuel is used. It reaches 0 as `perf()` turns false.
 * @e2 minquota(): number
 */
export function softOpsLeft(): number {
  return Math.max(0, GAME_OPS.soft - opsUsed());
}

/**
 * Falls from 25,000 to 0 as this tick's fuel is used. It reaches 0 as `perf()` turns false.
 * @e2 maxquota(): number
 */
export function tickOpsLeft(): number {
  return Math.floor((softOpsLeft() * GAME_OPS.tick) / GAME_OPS.soft);
}

/**
 * Always 10,000, the game's default.
 * @e2 softQuota(): number
 */
export function softOps(): number {
  return GAME_OPS.soft;
}

/**
 * Always 100,000, the game's default.
 * @e2 hardQuota(): number
 */
export function hardOps(): number {
  return GAME_OPS.hard;
}

/**
 * Always −0.001, as on a server that has no limit on time.
 * @e2 timeQuota(): number
 */
export function timeAllowed(): number {
  return -0.001;
}

/** The weight of one tick in the averages. */
const USAGE_WEIGHT = 0.01;

/** Gives a function for the average fuel of the ticks before this one. */
function meterUsage(): () => number {
  let [average, tick, used] = [0, sharedNumbers[Slot.Tick], 0];
  const catchUp = (): number => {
    const passed = sharedNumbers[Slot.Tick] - tick;
    if (passed === 0) return average;
    average = (average + USAGE_WEIGHT * (used - average)) * (1 - USAGE_WEIGHT) ** (passed - 1);
    tick += passed;
    used = 0;
    return average;
  };
  chores.afterRun.push(() => {
    catchUp();
    if (sharedNumbers[Slot.NextRun] > tick) used = fuelUsed();
  });
  return catchUp;
}

const averageFuel = meterUsage();

/**
 * `opcounter()` at the end of a tick, averaged over about 100 ticks. Any entity but this chip gives 0.
 * @e2 ops(): number
 * @e2 entity:ops(): number
 */
export function averageOps(entity: Entity = true): number {
  const budget = callHost(Call.ReadGauge, Gauge.Budget) as number;
  return entity === true ? Math.round((GAME_OPS.soft * averageFuel()) / budget) : 0;
}

/**
 * This chip's average seconds a tick, taking a unit of fuel for 2 ns on every machine. Any other entity gives 0.
 * @e2 cpuUsage(): number
 * @e2 entity:cpuUsage(): number
 * @e2 totalCpuUsage(): number
 */
export function averageSeconds(entity: Entity = true): number {
  return entity === true ? averageFuel() * 2e-9 : 0;
}
