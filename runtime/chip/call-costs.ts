/** Records which host calls a run spends its fuel on, so that a fuel fault can name the most expensive. */
import { HOST_CALLS } from "../generated/host-calls";
import type { Program } from "../languages/program";
import type { SourceLocation } from "../sandbox/fault";
import { scriptNameOf } from "./call-names";
import type { CostlyCall } from "./quota";

/** A fault names a call if all host calls together took this fraction of the fuel. The script pays the rest to make them. */
const BLAME_FRACTION = 1 / 4;

/** A loop that only asks about its own quota is an endless loop. */
const GAUGES = ["fuelLeft", "fuelUsed", "memoryLeft", "perfLeft", "perfLimit"];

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
