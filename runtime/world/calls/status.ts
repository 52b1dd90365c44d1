import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { Gauge, Limit, LogLevel } from "../../protocol/index";
import type { Arguments } from "../../sandbox/sandbox";
import { jsonAt } from "./crossing";

/** `perf()` turns false this far short of the budget, to leave room for the work between two checks. */
const BUDGET_SHARE = 0.9;

const budgetOf = ({ kind, fuel, chip }: Run): number =>
  BUDGET_SHARE * (kind === "load" ? fuel : Math.min(fuel, chip.settings.quota.soft));

export function writeLog(run: Run, args: Arguments): void {
  run.sandbox.charge(PRICE.logLine);
  // A script that prints is not wrong, so this family goes quiet and does not throw.
  if (run.chip.settings.disabled.has("log")) return;
  const text = jsonAt(args, 2);
  if (typeof text === "string") run.log(args.number(1) === LogLevel.Warning ? "warning" : "info", text);
}

export function warn(run: Run, args: Arguments): void {
  run.sandbox.charge(PRICE.logLine);
  const text = jsonAt(args, 1);
  if (typeof text === "string" && !run.chip.settings.disabled.has("log")) run.warn(text.slice(0, Limit.Text));
}

export function readGauge(run: Run, args: Arguments): number {
  switch (args.number(1)) {
    case Gauge.FuelUsed:
      return run.sandbox.fuelUsed;
    case Gauge.FuelLeft:
      return run.sandbox.fuelLeft;
    case Gauge.Budget:
      return budgetOf(run);
    case Gauge.BudgetLeft:
      // Unlike the fuel used, this leaves out what compiling took, which has a grant of its own.
      return budgetOf(run) - (run.fuel - run.sandbox.fuelLeft);
    default:
      return Math.max(0, run.memory - run.sandbox.liveBytes);
  }
}
