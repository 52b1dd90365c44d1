/** Checks an expectation's stability margins against a measurement of its loop. */
import { log } from "../../engine/math/exp";
import { type ExpectEntry, MARGINS, type Margin } from "../scene/schema/expect";
import { InputError } from "../text/errors";
import type { LoopMeasurement } from "./loop/response";
import { formatMetric, metricLabel } from "./metric-text";

/** A scene's feedback loops, in its present state. Both methods throw `InputError` for a signal that is in no loop. */
export interface Loops {
  check(signal: string): void;
  measure(signal: string): LoopMeasurement;
}

export interface MarginObservation {
  /** The margins that the expectation names. Null for one that the loop does not have. */
  readonly values: Partial<Record<Margin, number | null>>;
  readonly misses: readonly { readonly text: string; readonly severity: number }[];
}

/** Each measurement simulates thousands of ticks. */
export const MAX_MARGIN_EXPECTATIONS = 32;

/**
 * A margin of 0 has a severity of 1. The other failures rank above that, so that the tuner moves from them towards a
 * stable loop. Each base grows with the distance from such a loop, where that is known.
 */
const SEVERITY = { noCrossover: 1, unstable: 4, unmeasurable: 20 };

export const requiredMargins = (entry: ExpectEntry): Margin[] => MARGINS.filter((name) => entry[name] !== undefined);

export function validateMarginExpectation(entry: ExpectEntry): void {
  const allowed: readonly string[] = ["signal", "at", "tick", ...MARGINS];
  const other = Object.entries(entry).find(([key, value]) => value !== undefined && !allowed.includes(key));
  if (other)
    throw new InputError(
      `"${requiredMargins(entry)[0]}" is measured at one time, and cannot be combined with "${other[0]}". Use "at", and a separate expectation for the signal's value.`,
    );
}

/** The size of a margin, less the measurement's doubt. */
function assuredSize(name: Margin, { response, phaseDoubt, gainDoubt, hiddenGainMargin }: LoopMeasurement): number {
  const size = Math.abs(response[name] ?? Number.POSITIVE_INFINITY);
  if (name === "gainMargin") return Math.min(size - gainDoubt, hiddenGainMargin);
  return size - (name === "phaseMargin" ? phaseDoubt : phaseDoubt / 360 / (response.crossover as number));
}

export function observeMargins(entry: ExpectEntry, loops: Loops): MarginObservation {
  const names = requiredMargins(entry);
  const wanted = (name: Margin): string => `${metricLabel(name)} at least ${formatMetric(name, entry[name])}`;
  const failure = (reason: string, severity: number): MarginObservation => ({
    values: Object.fromEntries(names.map((name) => [name, null])),
    misses: names.map((name, i) => ({
      text: `wanted ${wanted(name)}, but there is none${i === 0 ? `. ${reason}` : ""}`,
      severity,
    })),
  });
  let measurement: LoopMeasurement;
  try {
    measurement = loops.measure(entry.signal);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return failure(error.message, SEVERITY.unmeasurable);
  }
  const { response, growthRate } = measurement;
  if (!response.stable) {
    const severity = growthRate === undefined ? SEVERITY.unmeasurable : SEVERITY.unstable + log(1 + growthRate);
    return failure(response.warnings[0], severity);
  }
  const misses = names.flatMap((name) => {
    if (name !== "gainMargin" && response.crossover === null) {
      const distance = Math.min(...response.gain.map(Math.abs));
      const severity = SEVERITY.noCrossover + distance / (distance + 20);
      return { text: `wanted ${wanted(name)}, but there is none. ${response.warnings[0]}`, severity };
    }
    const [limit, value, size] = [entry[name] as number, response[name], Math.max(0, assuredSize(name, measurement))];
    if (size >= limit) return [];
    const found =
      value !== null && Math.abs(value) < limit
        ? `it was ${formatMetric(name, value)}`
        : `only ${formatMetric(name, size)} is certain`;
    return {
      text: [`wanted ${wanted(name)}, but ${found}`, ...response.warnings.slice(0, 1)].join(". "),
      severity: 1 - size / limit,
    };
  });
  return { values: Object.fromEntries(names.map((name) => [name, response[name]])), misses };
}
