import { DEFAULT_LOAD_FUEL, DEFAULT_MAX_SIZE } from "../languages/limits";

/** A chip's limits. `memory` is in bytes, `size` is in characters, `bodies` and `joints` are counts, and the rest are fuel. */
export interface Quota {
  readonly soft: number;
  readonly hard: number;
  readonly debt: number;
  readonly load: number;
  readonly memory: number;
  readonly size: number;
  readonly bodies: number;
  readonly joints: number;
}

export const DEFAULT_QUOTA: Quota = {
  soft: 500_000,
  hard: 1_000_000,
  debt: 5_000_000,
  load: DEFAULT_LOAD_FUEL,
  memory: 4 << 20,
  size: DEFAULT_MAX_SIZE,
  bodies: 64,
  joints: 128,
};

/** Replaces the quotas that `changes` has a value for. */
export const withQuotas = (quota: Quota, changes: Partial<Quota>): Quota => ({
  ...quota,
  ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
});

/** The fuel for the host to visit one item of a list. Other prices are in the definitions of the host calls. */
export const SCAN_FUEL = 10;

/** A chip gets a warning above this fraction of a limit. */
const WARN_AT = 0.75;

/** A chip's use of its quota. The object is replaced and never modified, so that snapshots can share it. */
export interface QuotaUsage {
  /** Fuel used above the `soft` quota and not yet paid off, as of the start of tick `paidUpTo`. */
  readonly debt: number;
  readonly paidUpTo: number;
  /** The last run's fuel. */
  readonly fuel: number;
  readonly memory: number;
}

export const NO_USAGE: QuotaUsage = { debt: 0, paidUpTo: 0, fuel: 0, memory: 0 };

/** Each tick without a run pays off `soft` of the debt. */
export const debtAt = (usage: QuotaUsage, quota: Quota, tick: number): number =>
  Math.max(0, usage.debt - (tick - usage.paidUpTo) * quota.soft);

/** The fuel that a run in this tick may use. */
export const fuelAllowance = (usage: QuotaUsage, quota: Quota, tick: number): number =>
  Math.min(quota.hard, quota.soft + quota.debt - debtAt(usage, quota, tick));

export const usageAfterRun = (
  usage: QuotaUsage,
  quota: Quota,
  tick: number,
  fuel: number,
  memory: number,
): QuotaUsage => ({
  debt: Math.max(0, debtAt(usage, quota, tick) + fuel - quota.soft),
  paidUpTo: tick + 1,
  fuel,
  memory,
});

/** For a chip that is near a limit, returns the limit's name and a warning. */
export function nearLimitWarning({ debt, fuel, memory }: QuotaUsage, quota: Quota): [string, string] | undefined {
  if (debt > quota.debt / 2) {
    return [
      "debt",
      `The chip keeps using more than its ${quota.soft} fuel a tick, and will be stopped if that goes on.`,
    ];
  }
  if (memory > quota.memory * WARN_AT) return ["memory", `The chip holds ${memory} of its ${quota.memory} bytes.`];
  if (fuel > quota.hard * WARN_AT) return ["hard", `A run used ${fuel} fuel; the chip is stopped at ${quota.hard}.`];
  return undefined;
}
