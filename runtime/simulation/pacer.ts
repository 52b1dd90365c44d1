/** The most real time that one call makes up for. After a longer stall the simulation falls behind, and skips nothing. */
const MAX_CATCH_UP = 0.25;

/** Turns real time, in slices of any length, into whole ticks of a fixed length. */
export class Pacer {
  /** The share of the next tick that has passed: how far to draw from the last state but one to the last. */
  fraction = 0;

  constructor(private readonly tickRate: number) {}

  /** The number of ticks that have fallen due. */
  advance(seconds: number): number {
    const owed = this.fraction + Math.min(seconds, MAX_CATCH_UP) * this.tickRate;
    const ticks = Math.floor(owed);
    this.fraction = owed - ticks;
    return ticks;
  }
}
