import type { Language } from "../text/files";

/** A chip's limits: fuel, but for `memory` in bytes, the source's `size` in characters, and counts of what it has made. */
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

/** What the host's work costs, in fuel, on top of the crossing itself. `npm run bench` compares each with its time. */
export const PRICE = {
  readBody: 100,
  describeBody: 200,
  push: 100,
  ray: 600,
  rayPerShape: 150,
  hull: 2000,
  hullPerShape: 2500,
  perFilteredBody: 10,
  declarePort: 500,
  port: 50,
  logLine: 300,
  event: 500,
  setVelocity: 600,
  edit: 12_000,
  editPerThing: 1500,
  editPerContact: 50,
  editPerShape: 300,
  harm: 1500,
  player: 1000,
  survey: 500,
  surveyPerBody: 300,
  findPerBody: 100,
  marker: 1500,
  hologram: 60,
  link: 100,
  hostFunction: 2500,
};

/** The share of a limit past which a chip is warned. */
const WARN_AT = 0.75;

/** A chip's use of its quota. Each value replaces the last, so a snapshot can keep it. */
export interface QuotaUsage {
  /** Fuel used above the soft budget and not yet paid off, as of the start of `paidUpTo`. */
  readonly debt: number;
  readonly paidUpTo: number;
  /** The last run's fuel. */
  readonly fuel: number;
  readonly memory: number;
}

export const NEW_ACCOUNT: QuotaUsage = { debt: 0, paidUpTo: 0, fuel: 0, memory: 0 };

/** Ticks without a run pay off a whole budget each. */
const debtAt = (account: QuotaUsage, quota: Quota, tick: number): number =>
  Math.max(0, account.debt - (tick - account.paidUpTo) * quota.soft);

/** The fuel that a run in this tick may use. */
export const allowance = (account: QuotaUsage, quota: Quota, tick: number): number =>
  Math.min(quota.hard, quota.soft + quota.debt - debtAt(account, quota, tick));

export const afterRun = (
  account: QuotaUsage,
  quota: Quota,
  tick: number,
  fuel: number,
  memory: number,
): QuotaUsage => ({
  debt: Math.max(0, debtAt(account, quota, tick) + fuel - quota.soft),
  paidUpTo: tick + 1,
  fuel,
  memory,
});

/** A warning for a chip that is near a limit, under that limit's name. */
export function nearLimit({ debt, fuel, memory }: QuotaUsage, quota: Quota): [string, string] | undefined {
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

/** Why a run that had `given` fuel was stopped, and what to do. */
export function outOfFuel(quota: Quota, given: number, loading: boolean, language: Language): string {
  const how = language === "e2" ? "while (perf()) { … }" : "if (!perf()) await nextTick()";
  const advice = `Look for an endless loop, or spread the work with: ${how}`;
  if (loading) return `Out of fuel: loading may use ${given}. ${advice}`;
  if (given === quota.hard) return `Out of fuel: a run may use ${given}. ${advice}`;
  return `Out of fuel: the chip has used more than its ${quota.soft} a tick for too long. ${advice}`;
}
