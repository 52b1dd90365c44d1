import type { Language } from "../text/files";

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
  load: 10_000_000,
  memory: 4 << 20,
  size: 2 << 20,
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

/** The host call that took the most of a run's fuel. */
export interface CostlyCall {
  /** The function's name in the script, or a phrase for what the call does. */
  readonly name: string;
  /** Its fraction of the run's fuel. */
  readonly fraction: number;
  /** Whether the run made the call only once. */
  readonly isSingle: boolean;
}

function fuelAdvice(language: Language, call: CostlyCall | undefined): string {
  const spread = `spread the work with: ${language === "e2" ? "while (perf()) { … }" : "if (!perf()) await nextTick()"}`;
  if (!call) return `Look for an endless loop, or ${spread}`;
  const { name, fraction, isSingle } = call;
  const subject = `${isSingle ? "One call" : "Calls"} ${name.includes(" ") ? "for" : "of"} ${name}`;
  if (isSingle && fraction === 1) return `${subject} needs more than that. Give the call less to do.`;
  const share = `${subject} took ${Math.max(1, Math.round(100 * fraction))}% of this run's fuel`;
  return `${share}. ${isSingle ? "Give the call less to do" : "Make fewer or cheaper calls"}, or ${spread}`;
}

/** QuickJS looks each declaration up in a list of the earlier ones, so many in one scope take quadratic time. */
export const COMPILE_FUEL_MESSAGE =
  "Out of fuel: the script is too large or too complex to compile. Thousands of declarations in one scope are the usual cause. Use fewer, or raise the load quota.";

/** The fault message for a run that used up its `allowance` of fuel. */
export function outOfFuelMessage(
  quota: Quota,
  allowance: number,
  loading: boolean,
  language: Language,
  call: CostlyCall | undefined,
): string {
  const advice = fuelAdvice(language, call);
  if (loading) return `Out of fuel: loading may use ${allowance}. ${advice}`;
  if (allowance === quota.hard) return `Out of fuel: a run may use ${allowance}. ${advice}`;
  return `Out of fuel: the chip has used more than its ${quota.soft} a tick for too long. ${advice}`;
}
