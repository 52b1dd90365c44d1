/**
 * The most real time that one call catches up on, in seconds. After a longer stall, the simulation falls behind real
 * time and skips no tick.
 */
const MAX_CATCH_UP = 0.25;

/** A fixed-timestep accumulator: converts intervals of real time into whole ticks. */
export class Pacer {
  /** The fraction of the next tick that has elapsed. A renderer uses it to interpolate between the last two states. */
  fraction = 0;

  constructor(private readonly tickRate: number) {}

  /** Adds real time, and returns the number of ticks that are now due. */
  advance(seconds: number): number {
    const accumulated = this.fraction + Math.min(seconds, MAX_CATCH_UP) * this.tickRate;
    const ticks = Math.floor(accumulated);
    this.fraction = accumulated - ticks;
    return ticks;
  }
}
