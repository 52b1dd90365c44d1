import { signal } from "@preact/signals";
import { overlays } from "../storage/preferences";
import type { WorkerClient } from "../worker/client";
import type { Clock, LogEntry, Readouts, ViewUpdate } from "../worker/messages";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

const READOUT_MS = 100;
const MAX_LOG = 500;
const MAX_PLOTS = 4;

/** Advances the simulation at each animation frame, and keeps the clock, log and readouts that the panels show. */
export class Playback {
  readonly paused = signal(false);
  readonly speed = signal(1);
  readonly clock = signal<Clock>({ tick: 0, tickRate: 66, first: 0, last: 0, hasGhost: false });
  readonly log = signal<readonly LogEntry[]>([]);
  readonly readouts = signal<Readouts | undefined>(undefined);
  /** The name of the body, device or chip that Inspect shows and Build edits. */
  readonly selected = signal<string | undefined>(undefined);
  readonly plotted = signal<readonly string[]>([]);
  readonly plotSeconds = signal(10);
  readonly listeners = new Set<(update: ViewUpdate) => void>();
  /** The target of the latest seek, until the worker has reached it. */
  #seekTarget: number | undefined;
  #lastReadoutAt = 0;

  constructor(private readonly worker: WorkerClient) {}

  /** Seeking pauses the simulation. */
  seek(tick: number): void {
    this.paused.value = true;
    this.#seekTarget = tick;
  }

  seekBy(ticks: number): void {
    const { tick, first, last } = this.clock.value;
    this.seek(Math.max(first, Math.min(last + 1, (this.#seekTarget ?? tick) + ticks)));
  }

  changeSpeed(steps: number): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + steps] ?? this.speed.value;
  }

  togglePlot(signal: string): void {
    const others = this.plotted.value.filter((each) => each !== signal);
    this.plotted.value = others.length < this.plotted.value.length ? others : [...others, signal].slice(-MAX_PLOTS);
  }

  write(...entries: LogEntry[]): void {
    if (entries.length) this.log.value = [...this.log.value, ...entries].slice(-MAX_LOG);
  }

  /** Requests one view update at a time, so that a slow worker cannot build up a queue. */
  async run(): Promise<never> {
    for (let last = performance.now(); ; ) {
      await new Promise(requestAnimationFrame);
      const tick = this.#seekTarget;
      if (tick !== undefined) await this.worker.call((service) => service.seek(tick));
      const now = performance.now();
      const seconds = this.paused.value ? 0 : ((now - last) / 1000) * this.speed.value;
      last = now;
      const withDebugGeometry = overlays.value.some((each) =>
        ["forces", "centres", "contacts", "bounds"].includes(each),
      );
      const update = await this.worker.call((service) => service.advance(seconds, withDebugGeometry));
      if (tick === this.#seekTarget) this.#seekTarget = undefined;
      if (!update) continue;
      if (JSON.stringify(update.clock) !== JSON.stringify(this.clock.value)) this.clock.value = update.clock;
      this.write(...update.log);
      for (const listener of this.listeners) listener(update);
      if (now - this.#lastReadoutAt >= READOUT_MS) await this.#fetchReadouts();
    }
  }

  async #fetchReadouts(): Promise<void> {
    const query = {
      inspected: this.selected.value,
      plotted: this.plotted.value,
      seconds: this.plotSeconds.value,
      withHash: this.paused.value,
    };
    this.readouts.value = await this.worker.call((service) => service.readouts(query));
    this.#lastReadoutAt = performance.now();
  }
}
