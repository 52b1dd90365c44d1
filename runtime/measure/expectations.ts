import { ticksIn } from "../../engine/math/units";
import type { Signals } from "../chip/signals";
import type { CostEntry, ExpectEntry, Metric } from "../scene/schema/expect";
import type { Scene } from "../scene/schema/scene";
import { InputError } from "../text/errors";
import type { JsonDocument } from "../text/json-document";
import {
  checkCostForm,
  checkForm,
  describeBounds,
  excessOver,
  metricsOf,
  type Shortfall,
  scaleOf,
  shortfallsOf,
  valueOrWorst,
} from "./judging";
import { figuresOf, type Response, type Span, sample } from "./step-response";

export interface ExpectationResult {
  readonly signal: string;
  /** `pending` until its time has come and gone. */
  readonly status: "passed" | "failed" | "pending";
  /** For a failure: what was measured, when, and what was wanted; and the expectation's line in the scene. */
  readonly message?: string;
  readonly line?: number;
  /** The figures of the step response that it asks about, as measured so far. Null where there is none. */
  readonly metrics?: Partial<Record<Metric, number | null>>;
}

/** An expectation or a term of the cost, and the ticks that it is about. */
export interface Window extends Span {
  readonly entry: ExpectEntry | CostEntry;
  readonly measured: boolean;
}

/** What has been seen in a window. */
interface Seen {
  readonly response?: Response;
  /** The first value that was out of bounds, and the sum of all by how far. */
  readonly breach?: Omit<Shortfall, "miss">;
  readonly excess: number;
  /** The signal could not be read. */
  readonly lost?: boolean;
}

/** By the window's index. Each is replaced, never changed, so a copy of the list is a snapshot. */
export type Observations = readonly (Seen | undefined)[];

/** The miss of an expectation whose signal has gone, and the cost of such a term. */
const LOST = 1e9;

const isCost = (entry: ExpectEntry | CostEntry): entry is CostEntry => "measure" in entry;

/** Checks the scene's `expect` list and adds up its `cost`, as the ticks go by. */
export class Expectations {
  /** The scene's length in ticks: its `seconds`, or its last expectation if that is later. */
  readonly length: number;
  /** The expectations', and then the cost's. */
  readonly windows: readonly Window[];
  #seen: (Seen | undefined)[] = [];

  /** Throws `SceneError`. */
  constructor(
    private readonly scene: Scene,
    private readonly document: JsonDocument,
    private readonly tickRate: number,
    private readonly signals: Signals,
  ) {
    const ticks = (seconds: number | undefined): number | undefined =>
      seconds === undefined ? undefined : ticksIn(seconds, tickRate);
    const entries: (ExpectEntry & Partial<CostEntry>)[] = [...scene.expect, ...scene.cost];
    const times = entries.map((entry) => entry.tick ?? ticks(entry.at ?? entry.to ?? entry.from) ?? 0);
    this.length = times.reduce((a, b) => Math.max(a, b), ticksIn(scene.seconds, tickRate));
    this.windows = entries.map((entry, i) => {
      const path = i < scene.expect.length ? ["expect", i] : ["cost", i - scene.expect.length];
      document.withLocation(path, () => (isCost(entry) ? checkCostForm(entry) : checkForm(entry)));
      if (!signals.isOfUnloadedChip(entry.signal))
        document.withLocation([...path, "signal"], () => this.#read(entry.signal));
      const measured = isCost(entry) || metricsOf(entry).length > 0;
      const last = entry.tick ?? ticks(entry.at ?? entry.to) ?? this.length;
      const first = ticks(entry.from) ?? (entry.to === undefined && !measured ? last : 0);
      return { entry, measured, first, last, tickRate, target: entry.target ?? 0, within: entry.within };
    });
  }

  save(): Observations {
    return [...this.#seen];
  }

  load(seen: Observations): void {
    this.#seen = [...seen];
  }

  check(tick: number): void {
    for (let i = 0; i < this.windows.length; i++) {
      const window = this.windows[i];
      const seen = this.#seen[i];
      if (tick >= window.first && tick <= window.last && !seen?.lost)
        this.#seen[i] = this.#observe(window, seen ?? { excess: 0 }, tick);
    }
  }

  results(tick: number): ExpectationResult[] {
    return this.scene.expect.map((entry, i) => {
      const { signal } = entry;
      const [window, response] = [this.windows[i], this.#seen[i]?.response];
      const figures = response && figuresOf(window, response);
      const metrics = figures && {
        metrics: Object.fromEntries(metricsOf(entry).map((metric) => [metric, figures[metric].value ?? null])),
      };
      const lines = this.#shortfalls(i, tick).map(
        ({ tick, text }) => `${signal} at ${(tick / this.tickRate).toFixed(3)} s (tick ${tick}): ${text}`,
      );
      if (lines.length === 0) return { signal, status: tick >= window.last ? "passed" : "pending", ...metrics };
      return {
        signal,
        status: "failed",
        message: lines.join("\n"),
        line: this.document.locate(["expect", i]).line,
        ...metrics,
      };
    });
  }

  responseIn(window: number): Response | undefined {
    return this.#seen[window]?.response;
  }

  /** By how much each thing that was wanted has been missed. */
  misses(tick: number): number[] {
    return this.scene.expect.flatMap((_, i) => this.#shortfalls(i, tick).map(({ miss }) => miss));
  }

  /** Undefined for a scene with none. */
  cost(): number | undefined {
    const terms = this.scene.cost.map(({ measure, weight }, term) => {
      const i = this.scene.expect.length + term;
      const { response, lost } = this.#seen[i] ?? {};
      if (lost || !response) return lost ? LOST : 0;
      return weight * valueOrWorst(this.windows[i], response, figuresOf(this.windows[i], response)[measure]);
    });
    return terms.length ? terms.reduce((sum, term) => sum + term) : undefined;
  }

  #shortfalls(i: number, tick: number): Shortfall[] {
    const [entry, window] = [this.scene.expect[i], this.windows[i]];
    const { breach, excess = 0, lost, response } = this.#seen[i] ?? {};
    const miss = lost ? LOST : excess / (window.last - window.first + 1) / scaleOf(entry);
    const whole = response && !lost && tick >= window.last;
    return [...(breach ? [{ ...breach, miss }] : []), ...(whole ? shortfallsOf(entry, window, response) : [])];
  }

  #read(signal: string): number {
    const value = this.signals.read(signal);
    if (typeof value !== "number") throw new InputError("Only a number can be checked.");
    return value;
  }

  #observe(window: Window, seen: Seen, tick: number): Seen {
    const { entry, measured } = window;
    const breach = (found: string): Seen["breach"] =>
      seen.breach ?? { tick, text: `wanted ${describeBounds(entry) || "a response"}, but ${found}` };
    let value: number;
    try {
      value = this.#read(entry.signal);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        ...seen,
        lost: true,
        breach: breach(
          this.signals.isOfUnloadedChip(entry.signal)
            ? "its chip has not loaded, or its script is blank"
            : "the signal is gone",
        ),
      };
    }
    const excess = excessOver(entry, value);
    return {
      response: measured ? sample(window, seen.response, tick, value) : undefined,
      excess: seen.excess + excess,
      breach: excess > 0 ? breach(`it was ${Number(value.toPrecision(7))}`) : seen.breach,
    };
  }
}
