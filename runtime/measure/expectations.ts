import { ticksIn } from "../../engine/math/units";
import type { Signals } from "../chip/signals";
import type { CostEntry, ExpectEntry, Margin, Metric } from "../scene/schema/expect";
import type { Scene } from "../scene/schema/scene";
import { InputError } from "../text/errors";
import type { JsonDocument } from "../text/json-document";
import { formatNumber } from "../text/numbers";
import {
  describeBounds,
  excessOver,
  metricsOf,
  metricViolations,
  scaleOf,
  type Violation,
  validateCostTerm,
  validateExpectation,
  valueOrWorst,
} from "./criteria";
import {
  type Loops,
  MAX_MARGIN_EXPECTATIONS,
  type MarginObservation,
  observeMargins,
  requiredMargins,
} from "./margin-criteria";
import { addSample, metricValuesOf, type StepResponse, type TickRange } from "./step-response";

export interface ExpectationResult {
  readonly signal: string;
  /** `pending` until the expectation's time window has ended. */
  readonly status: "passed" | "failed" | "pending";
  /**
   * For a failure, `message` states the measured value, the time and the expected value. `line` is the expectation's
   * line in the scene.
   */
  readonly message?: string;
  readonly line?: number;
  /**
   * The step response metrics or the stability margins that the expectation names, as measured so far. Null for one that
   * is undefined.
   */
  readonly metrics?: Partial<Record<Metric | Margin, number | null>>;
}

/** An expectation or a cost term, with the ticks that it covers. */
export interface TimeWindow extends TickRange {
  readonly entry: ExpectEntry | CostEntry;
  readonly measured: boolean;
  /** Whether the expectation is about the stability margins of the loop through its signal, and not about its value. */
  readonly isLoop: boolean;
}

/** The measurements so far in one window. */
interface Observation {
  readonly response?: StepResponse;
  readonly margins?: MarginObservation;
  /**
   * `outOfBounds` describes the first value outside the bounds. `excess` sums the distances of all such values from the
   * bounds.
   */
  readonly outOfBounds?: Omit<Violation, "severity">;
  readonly excess: number;
  readonly isSignalMissing?: boolean;
}

/** Indexed by window. Entries are immutable, so a shallow copy of the list is a snapshot. */
export type Observations = readonly (Observation | undefined)[];

/** The severity of an expectation, or the cost of a term, whose signal cannot be read. */
const MISSING_SIGNAL_PENALTY = 1e9;

const isCost = (entry: ExpectEntry | CostEntry): entry is CostEntry => "measure" in entry;

/** Checks the scene's `expect` list and accumulates its `cost`, tick by tick. */
export class Expectations {
  /** The scene's length in ticks: its `seconds`, or its last expectation if that is later. */
  readonly length: number;
  /** The windows of the expectations, followed by those of the cost terms. */
  readonly windows: readonly TimeWindow[];
  #observations: (Observation | undefined)[] = [];

  /** Throws `SceneError`. A signal may have been removed before a save, so `isResumed` leaves the names unchecked. */
  constructor(
    private readonly scene: Scene,
    private readonly document: JsonDocument,
    private readonly tickRate: number,
    private readonly signals: Signals,
    private readonly loops: Loops,
    { isResumed = false } = {},
  ) {
    const ticks = (seconds: number | undefined): number | undefined =>
      seconds === undefined ? undefined : ticksIn(seconds, tickRate);
    const entries: (ExpectEntry & Partial<CostEntry>)[] = [...scene.expect, ...scene.cost];
    const times = entries.map((entry) => entry.tick ?? ticks(entry.at ?? entry.to ?? entry.from) ?? 0);
    this.length = times.reduce((a, b) => Math.max(a, b), ticksIn(scene.seconds, tickRate));
    let loopCount = 0;
    this.windows = entries.map((entry, i) => {
      const path = i < scene.expect.length ? ["expect", i] : ["cost", i - scene.expect.length];
      document.withLocation(path, () => (isCost(entry) ? validateCostTerm(entry) : validateExpectation(entry)));
      const isLoop = requiredMargins(entry).length > 0;
      if (isLoop && ++loopCount > MAX_MARGIN_EXPECTATIONS)
        document.fail(path, `At most ${MAX_MARGIN_EXPECTATIONS} expectations can require stability margins.`);
      if (!isResumed && !signals.isOfUnloadedChip(entry.signal))
        document.withLocation([...path, "signal"], () =>
          isLoop ? loops.check(entry.signal) : this.#read(entry.signal),
        );
      const measured = isCost(entry) || metricsOf(entry).length > 0;
      const last = entry.tick ?? ticks(entry.at ?? entry.to) ?? this.length;
      const first = ticks(entry.from) ?? (entry.to === undefined && !measured ? last : 0);
      return { entry, measured, isLoop, first, last, tickRate, target: entry.target ?? 0, within: entry.within };
    });
  }

  save(): Observations {
    return [...this.#observations];
  }

  load(observed: Observations): void {
    this.#observations = [...observed];
  }

  check(tick: number): void {
    for (let i = 0; i < this.windows.length; i++) {
      const window = this.windows[i];
      const observed = this.#observations[i];
      if (tick >= window.first && tick <= window.last && !observed?.isSignalMissing)
        this.#observations[i] = this.#observe(window, observed ?? { excess: 0 }, tick);
    }
  }

  results(tick: number): ExpectationResult[] {
    return this.scene.expect.map((entry, i) => {
      const { signal } = entry;
      const [window, { response, margins } = {}] = [this.windows[i], this.#observations[i]];
      const metricValues = response && metricValuesOf(window, response);
      const values = metricValues
        ? Object.fromEntries(metricsOf(entry).map((metric) => [metric, metricValues[metric].value ?? null]))
        : margins?.values;
      const metrics = values && { metrics: { ...values } };
      const lines = this.#violations(i, tick).map(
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

  responseIn(window: number): StepResponse | undefined {
    return this.#observations[window]?.response;
  }

  /** The severity of each violation. */
  severities(tick: number): number[] {
    return this.scene.expect.flatMap((_, i) => this.#violations(i, tick).map(({ severity }) => severity));
  }

  /** The weighted sum of the cost terms. Undefined if the scene has none. */
  cost(): number | undefined {
    const terms = this.scene.cost.map(({ measure, weight }, term) => {
      const i = this.scene.expect.length + term;
      const { response, isSignalMissing } = this.#observations[i] ?? {};
      if (isSignalMissing || !response) return isSignalMissing ? MISSING_SIGNAL_PENALTY : 0;
      return weight * valueOrWorst(this.windows[i], response, metricValuesOf(this.windows[i], response)[measure]);
    });
    return terms.length ? terms.reduce((sum, term) => sum + term) : undefined;
  }

  #violations(i: number, tick: number): Violation[] {
    const [entry, window] = [this.scene.expect[i], this.windows[i]];
    const { outOfBounds, excess = 0, isSignalMissing, response, margins } = this.#observations[i] ?? {};
    if (margins) return margins.misses.map((miss) => ({ ...miss, tick: window.last }));
    const severity = isSignalMissing
      ? MISSING_SIGNAL_PENALTY
      : excess / (window.last - window.first + 1) / scaleOf(entry);
    const isComplete = response && !isSignalMissing && tick >= window.last;
    return [
      ...(outOfBounds ? [{ ...outOfBounds, severity }] : []),
      ...(isComplete ? metricViolations(entry, window, response) : []),
    ];
  }

  #read(signal: string): number {
    const value = this.signals.read(signal);
    if (typeof value !== "number") throw new InputError("Only a number can be checked.");
    return value;
  }

  #observe(window: TimeWindow, observed: Observation, tick: number): Observation {
    const { entry, measured, isLoop } = window;
    if (isLoop) return { excess: 0, margins: observeMargins(entry, this.loops) };
    const outOfBounds = (found: string): Observation["outOfBounds"] =>
      observed.outOfBounds ?? { tick, text: `wanted ${describeBounds(entry) || "a response"}, but ${found}` };
    let value: number;
    try {
      value = this.#read(entry.signal);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        ...observed,
        isSignalMissing: true,
        outOfBounds: outOfBounds(
          this.signals.isOfUnloadedChip(entry.signal)
            ? "its chip has not loaded, or its script is blank"
            : "the signal is gone",
        ),
      };
    }
    const excess = excessOver(entry, value);
    return {
      response: measured ? addSample(window, observed.response, tick, value) : undefined,
      excess: observed.excess + excess,
      outOfBounds: excess > 0 ? outOfBounds(`it was ${formatNumber(value, 7)}`) : observed.outOfBounds,
    };
  }
}
