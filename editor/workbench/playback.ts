import { signal } from "@preact/signals";
import { overlays } from "../storage/preferences";
import type { WorkerClient } from "../worker/client";
import type { Clock, Frame, LogEntry, Readouts } from "../worker/messages";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

const READOUT_MS = 100;
const MAX_LOG = 500;
const MAX_PLOTS = 4;

/** Runs the world in time with the screen, and holds what the panels show of it. */
export class Playback {
  readonly paused = signal(false);
  readonly speed = signal(1);
  readonly clock = signal<Clock>({ tick: 0, tickRate: 66, first: 0, last: 0, hasGhost: false });
  readonly log = signal<readonly LogEntry[]>([]);
  readonly readouts = signal<Readouts | undefined>(undefined);
  /** The thing that is inspected, and edited in Build. */
  readonly selected = signal<string | undefined>(undefined);
  readonly plotted = signal<readonly string[]>([]);
  readonly plotSeconds = signal(10);
  readonly listeners = new Set<(frame: Frame) => void>();
  /** The latest tick that has been asked for and not yet gone to. */
  #wanted: number | undefined;
  #readAt = 0;

  constructor(private readonly worker: WorkerClient) {}

  /** Pauses there. */
  seek(tick: number): void {
    this.paused.value = true;
    this.#wanted = tick;
  }

  nudge(ticks: number): void {
    const { tick, first, last } = this.clock.value;
    this.seek(Math.max(first, Math.min(last + 1, (this.#wanted ?? tick) + ticks)));
  }

  changeSpeed(notches: number): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + notches] ?? this.speed.value;
  }

  togglePlot(signal: string): void {
    const others = this.plotted.value.filter((each) => each !== signal);
    this.plotted.value = others.length < this.plotted.value.length ? others : [...others, signal].slice(-MAX_PLOTS);
  }

  write(...entries: LogEntry[]): void {
    if (entries.length) this.log.value = [...this.log.value, ...entries].slice(-MAX_LOG);
  }

  /** Asks for one frame at a time, so that a slow worker cannot build up a queue. */
  async run(): Promise<never> {
    for (let last = performance.now(); ; ) {
      await new Promise(requestAnimationFrame);
      const tick = this.#wanted;
      if (tick !== undefined) await this.worker.call((service) => service.seek(tick));
      const now = performance.now();
      const seconds = this.paused.value ? 0 : ((now - last) / 1000) * this.speed.value;
      last = now;
      const withWorkings = overlays.value.some((each) => ["forces", "centres", "contacts", "bounds"].includes(each));
      const frame = await this.worker.call((service) => service.advance(seconds, withWorkings));
      if (tick === this.#wanted) this.#wanted = undefined;
      if (!frame) continue;
      if (JSON.stringify(frame.clock) !== JSON.stringify(this.clock.value)) this.clock.value = frame.clock;
      this.write(...frame.log);
      for (const listener of this.listeners) listener(frame);
      if (now - this.#readAt >= READOUT_MS) await this.#read();
    }
  }

  async #read(): Promise<void> {
    const wishes = {
      inspected: this.selected.value,
      plotted: this.plotted.value,
      seconds: this.plotSeconds.value,
      withHash: this.paused.value,
    };
    this.readouts.value = await this.worker.call((service) => service.readouts(wishes));
    this.#readAt = performance.now();
  }
}
