import type { DeviceContext } from "../device/context";
import { memoize } from "../math/memoize";

/** The work that all the metered gates of a world may start in one tick. A step is about one byte's work. */
export const STEPS_PER_TICK = 2_000_000;

/** Bounds the time that gates spend on strings, arrays, patterns, traces and searches. */
export class WorkBudget {
  #left = STEPS_PER_TICK;

  get isSpent(): boolean {
    return this.#left <= 0;
  }

  charge(steps: number): void {
    this.#left -= steps;
  }

  refill(): void {
    this.#left = STEPS_PER_TICK;
  }
}

export const workBudgetOf = memoize((_world: DeviceContext) => new WorkBudget());
