/** The result of a loop's measurement, and its wording. */

import { exp } from "../../../engine/math/exp";
import { formatNumber } from "../../text/numbers";

/** A frequency at which the loop's gain is 0 dB. */
export interface GainCrossing {
  /** Hz */
  readonly frequency: number;
  /** The phase lag that would make the loop unstable, in degrees. A negative value is a phase lead. */
  readonly phaseMargin: number;
  /** The added delay that would make the loop unstable, in seconds. */
  readonly delayMargin: number;
}

/** A frequency at which the loop's phase is −180°, give or take whole turns. */
export interface PhaseCrossing {
  /** Hz */
  readonly frequency: number;
  /** The change of gain that would make the loop unstable, in dB. A negative value is a decrease. */
  readonly gainMargin: number;
}

/** The frequency response L of a feedback loop, whose closed loop is L / (1 + L), and its stability margins. */
export interface LoopResponse {
  /** The signal at which the loop was measured. */
  readonly loop: string;
  /** In Hz, ascending. The list leaves out the ends of the spectrum where noise hides the response. */
  readonly frequencies: readonly number[];
  /** The gain at each frequency, in dB. */
  readonly gain: readonly number[];
  /** The phase at each frequency, in degrees, without jumps of a whole turn. */
  readonly phase: readonly number[];
  /** The frequency of the gain crossing whose phase margin is nearest to 0, in Hz. Null if there is no gain crossing. */
  readonly crossover: number | null;
  /** The phase margin at `crossover`, in degrees. */
  readonly phaseMargin: number | null;
  /** The gain margin at `phaseCrossover`, in dB. A negative value means that a lower gain makes the loop unstable. */
  readonly gainMargin: number | null;
  /** The smallest delay margin of all the gain crossings, in seconds. */
  readonly delayMargin: number | null;
  /** The frequency of the phase crossing whose gain margin is nearest to 0, in Hz. Null if there is no phase crossing. */
  readonly phaseCrossover: number | null;
  readonly gainCrossings: readonly GainCrossing[];
  readonly phaseCrossings: readonly PhaseCrossing[];
  /** Whether the response to the injection died away. If not, the lists are empty, and a warning gives the cause. */
  readonly stable: boolean;
  /** The amplitude of the injected signal, in the unit of `loop`. */
  readonly amplitude: number;
  /** The simulated time at which the injection began, in seconds. The loop is first given time to settle. */
  readonly start: number;
  /** The larger of the estimated relative errors of L at the two crossovers. An error of 0.035 is 2°, or 0.3 dB. */
  readonly error: number;
  readonly warnings: readonly string[];
}

/** A response, with what an expectation needs in order to judge a doubtful or an unstable one. */
export interface LoopMeasurement {
  readonly response: LoopResponse;
  /** The estimated errors of the margins, in degrees and in dB. Each is 0 if it is within the stated accuracy. */
  readonly phaseDoubt: number;
  readonly gainDoubt: number;
  /** No phase crossing that noise could hide has a gain margin nearer to 0 than this, in dB. */
  readonly hiddenGainMargin: number;
  /** The rate at which an unstable loop's response grows, in 1/s. Undefined if it is not known. */
  readonly growthRate?: number;
}

const signed = (value: number): string => value.toFixed(1).replace("-", "−");

/** The margins as rows of a label and a text. A loop that has both an upper and a lower gain margin gets a row for each. */
export function describeMargins(response: LoopResponse): [label: string, text: string][] {
  const { crossover, phaseMargin, delayMargin, gainCrossings, phaseCrossings, stable } = response;
  if (!stable) return [["Margins", "none: the loop does not come to rest"]];
  const nearestFirst = phaseCrossings.toSorted((p, q) => Math.abs(p.gainMargin) - Math.abs(q.gainMargin));
  const gainRows = nearestFirst
    .filter(({ gainMargin }, i) => nearestFirst.findIndex((each) => each.gainMargin < 0 === gainMargin < 0) === i)
    .map(({ frequency, gainMargin }): [string, string] => {
      const factor = formatNumber(exp((gainMargin / 20) * Math.LN10), 3);
      const meaning = `the gain may ${gainMargin < 0 ? "fall" : "rise"} to ${factor} times its value`;
      return ["Gain margin", `${signed(gainMargin)} dB at ${formatNumber(frequency, 3)} Hz: ${meaning}`];
    });
  const others = gainCrossings.length > 1 ? `, the worst of ${gainCrossings.length} crossings` : "";
  const rows: [string, string][] = [
    [
      "Phase margin",
      crossover === null || phaseMargin === null
        ? "none: the gain does not cross 0 dB"
        : `${signed(phaseMargin)}° at ${formatNumber(crossover, 3)} Hz${others}`,
    ],
    ...gainRows,
  ];
  if (gainRows.length === 0) rows.push(["Gain margin", "none: the phase does not cross −180°"]);
  if (delayMargin !== null) rows.push(["Delay margin", `${formatNumber(delayMargin, 3)} s`]);
  return rows;
}
