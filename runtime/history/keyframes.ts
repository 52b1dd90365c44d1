import type { Snapshot } from "../chip/embedding/snapshots";
import type { Simulation } from "../simulation/simulation";

/** How far back a seek can go. */
export const HISTORY_SECONDS = 120;

/** The default memory budget. */
const MAX_BYTES = 176 << 20;
const INITIAL_SPACING_SECONDS = 0.5;

/**
 * Snapshots at regular intervals over the last `HISTORY_SECONDS`. Each is taken before any command of its tick.
 * When they exceed their memory budget, every second one is dropped: seeks get slower, but reach as far back.
 */
export class Keyframes {
  #snapshots: Snapshot[] = [];
  /** In ticks. */
  #spacing: number;

  constructor(
    private readonly sim: Simulation,
    private readonly maxBytes = MAX_BYTES,
  ) {
    this.#spacing = Math.ceil(INITIAL_SPACING_SECONDS * sim.tickRate);
    this.captureIfDue();
  }

  get firstTick(): number {
    return this.#snapshots[0].ticks;
  }

  get bytes(): number {
    return this.#snapshots.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Call this after each step. */
  captureIfDue(): void {
    const { sim } = this;
    const snapshots = this.#snapshots;
    if (sim.ticks < (snapshots.at(-1)?.ticks ?? -Infinity) + this.#spacing) return;
    snapshots.push(sim.snapshot());
    while (snapshots[1]?.ticks <= sim.ticks - HISTORY_SECONDS * sim.tickRate) snapshots.shift();
    while (this.bytes > this.maxBytes && this.#snapshots.length > 2) {
      this.#snapshots = this.#snapshots.filter((_, i) => i % 2 === 0);
      this.#spacing = Math.min(2 * this.#spacing, HISTORY_SECONDS * sim.tickRate);
    }
  }

  /** The latest snapshot that is not after `tick`, or else the earliest one. */
  atOrBefore(tick: number): Snapshot {
    return this.#snapshots.findLast(({ ticks }) => ticks <= tick) ?? this.#snapshots[0];
  }

  dropAfter(tick: number): void {
    this.#snapshots = this.#snapshots.filter(({ ticks }) => ticks <= tick);
  }
}
