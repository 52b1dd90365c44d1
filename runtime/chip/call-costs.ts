/** Records which host calls a run spends its fuel on, and words a fuel fault so that it names the most expensive. */
import { HOST_CALLS } from "../generated/host-calls";
import type { Program } from "../languages/program";
import type { SourceLocation } from "../sandbox/fault";
import type { Language } from "../text/files";
import { scriptNameOf } from "./call-names";
import type { Quota } from "./quota";

/** A fault names a call if all host calls together took this fraction of the fuel. The script pays the rest to make them. */
const BLAME_FRACTION = 1 / 4;

/** A loop that only asks about its own quota is an endless loop. */
const GAUGES = ["fuelLeft", "fuelUsed", "memoryLeft", "perfLeft", "perfLimit"];

/** The host call that took the most of a run's fuel. */
interface CostlyCall {
  /** The function's name in the script, or a phrase for what the call does. */
  readonly name: string;
  /** Its fraction of the run's fuel. */
  readonly fraction: number;
  /** Whether the run made the call only once. */
  readonly isSingle: boolean;
}

export class CallCosts {
  /** By a host call's id, or by the name of the embedder's function. */
  readonly #costs = new Map<number | string, { fuel: number; count: number }>();

  add(call: number | string, fuel: number): void {
    const cost = this.#costs.get(call);
    if (cost) {
      cost.fuel += fuel;
      cost.count++;
    } else this.#costs.set(call, { fuel, count: 1 });
  }

  /** The call that took the most of a run's `fuel`, if host calls took a large part of it. */
  costliest(fuel: number, program: Program, fault: SourceLocation): CostlyCall | undefined {
    const costs = [...this.#costs].filter(([call]) => typeof call === "string" || !GAUGES.includes(nameOf(call)));
    if (costs.reduce((sum, [, cost]) => sum + cost.fuel, 0) < BLAME_FRACTION * fuel) return undefined;
    const [call, cost] = costs.reduce((most, each) => (each[1].fuel > most[1].fuel ? each : most));
    return {
      name: typeof call === "string" ? call : scriptNameOf(nameOf(call), program, fault),
      fraction: Math.min(1, cost.fuel / fuel),
      isSingle: cost.count === 1,
    };
  }
}

const nameOf = (id: number): string => HOST_CALLS[id]?.name ?? "an unknown function";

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
