import { ticksIn } from "../../engine/units";
import type { Document } from "../scene/document";
import { InputError } from "../scene/error";
import type { ExpectEntry, Scene } from "../scene/schema";
import type { Signals } from "./signals";

export interface ExpectationResult {
  readonly signal: string;
  /** `pending` until its time has come and gone. */
  readonly status: "passed" | "failed" | "pending";
  /** For a failure: what was measured, when, and what was wanted; and the expectation's line in the scene. */
  readonly message?: string;
  readonly line?: number;
}

interface Window {
  readonly entry: ExpectEntry;
  readonly first: number;
  readonly last: number;
}

/** Each failure's message, by the expectation's index. Replaced, never changed, so that snapshots can share it. */
export type Failures = ReadonlyMap<number, string>;

function checkForm({ at, tick, from, to, near, within, min, max }: ExpectEntry): void {
  const given = (...values: unknown[]): number => values.filter((value) => value !== undefined).length;
  if (given(at, tick, from ?? to) > 1) throw new InputError('Give only one of "at", "tick" and "from" with "to".');
  if (given(near, min, max) === 0) throw new InputError('An expectation needs "near", "min" or "max".');
  if (given(within) > given(near)) throw new InputError('"within" goes with "near".');
  if ((from ?? 0) > (to ?? Number.POSITIVE_INFINITY)) throw new InputError('"from" is after "to".');
}

function meets(value: number, { near, within = 0, min = value, max = value }: ExpectEntry): boolean {
  return value >= min && value <= max && (near === undefined || Math.abs(value - near) <= within);
}

function describeWanted({ near, within = 0, min, max }: ExpectEntry): string {
  const clauses = [
    near !== undefined && `${near} ± ${within}`,
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
  ];
  return clauses.filter(Boolean).join(" and ");
}

/** Checks the scene's `expect` list as the ticks go by. */
export class Expectations {
  /** The scene's length in ticks: its `seconds`, or its last expectation if that is later. */
  readonly length: number;
  failures: Failures = new Map();
  readonly #windows: Window[];

  /** Throws `SceneError`. */
  constructor(
    scene: Scene,
    private readonly document: Document,
    private readonly tickRate: number,
    private readonly signals: Signals,
  ) {
    const ticks = (seconds: number | undefined): number | undefined =>
      seconds === undefined ? undefined : ticksIn(seconds, tickRate);
    const times = scene.expect.map((entry) => entry.tick ?? ticks(entry.at ?? entry.to ?? entry.from) ?? 0);
    this.length = times.reduce((a, b) => Math.max(a, b), ticksIn(scene.seconds, tickRate));
    this.#windows = scene.expect.map((entry, i) => {
      document.at(["expect", i], () => checkForm(entry));
      if (!signals.isUnknowable(entry.signal)) document.at(["expect", i, "signal"], () => this.#read(entry.signal));
      const last = entry.tick ?? ticks(entry.at ?? entry.to) ?? this.length;
      return { entry, first: ticks(entry.from) ?? (entry.to === undefined ? last : 0), last };
    });
  }

  check(tick: number): void {
    for (let i = 0; i < this.#windows.length; i++) {
      const { entry, first, last } = this.#windows[i];
      if (tick < first || tick > last || this.failures.has(i)) continue;
      const found = this.#shortfall(entry);
      if (found === undefined) continue;
      const when = `${(tick / this.tickRate).toFixed(3)} s (tick ${tick})`;
      const message = `${entry.signal} at ${when}: wanted ${describeWanted(entry)}, but ${found}`;
      this.failures = new Map(this.failures).set(i, message);
    }
  }

  results(tick: number): ExpectationResult[] {
    return this.#windows.map(({ entry: { signal }, last }, i) => {
      const message = this.failures.get(i);
      if (message === undefined) return { signal, status: tick >= last ? "passed" : "pending" };
      return { signal, status: "failed", message, line: this.document.locate(["expect", i]).line };
    });
  }

  #read(signal: string): number {
    const value = this.signals.read(signal);
    if (typeof value !== "number") throw new InputError("Only a number can be checked.");
    return value;
  }

  #shortfall(entry: ExpectEntry): string | undefined {
    if (this.signals.isUnknowable(entry.signal)) return "its chip has not loaded";
    try {
      const value = this.#read(entry.signal);
      return meets(value, entry) ? undefined : `it was ${Number(value.toPrecision(7))}`;
    } catch (error) {
      if (error instanceof InputError) return "the signal is gone";
      throw error;
    }
  }
}
