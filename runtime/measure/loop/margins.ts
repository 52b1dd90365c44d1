/**
 * Derives the open loop L = T / (1 − T) and its margins from the closed loop T. The crossings are searched in T, which
 * is smooth even where L has a pole: |L| = 1 where Re T = ½, and L is real where T is.
 */

import { log } from "../../../engine/math/exp";
import { atan2Deg } from "../../../engine/math/trig";
import { unwrap } from "../../../engine/math/units";
import type { ClosedLoop, Point } from "./closed-loop";
import type { GainCrossing, LoopResponse, PhaseCrossing } from "./response";
import { type Complex, distance, divide, magnitude } from "./spectrum";

export interface Margins {
  readonly curve: Omit<LoopResponse, "loop" | "stable" | "amplitude" | "start" | "error" | "warnings">;
  /** The estimated relative errors of L at the two crossovers. Without a crossover, the error that could hide one. */
  readonly crossoverError: number;
  readonly phaseCrossoverError: number;
  /** The smallest gain margin that the unusable points could hide, in dB, and that point's frequency in Hz. */
  readonly hidden: PhaseCrossing;
}

/** A point is unusable if L has a larger relative error than this. */
const MAX_POINT_ERROR = 0.2;
/** Rounding in the engine's 32-bit floats limits T to about this accuracy, even if two estimates agree better. */
const MIN_ERROR = 2e-5;
/** Beyond these gains, in dB, a crossing cannot be told from a pole or a zero on the unit circle. */
const PHASE_CROSSING_GAINS = [-60, 40];

export const decibels = (ratio: number): number => (20 * log(Math.max(ratio, 1e-15))) / Math.LN10;

const openLoop = ({ value }: Point): Complex => divide(value, [1 - value[0], -value[1]]);

const gainOf = (point: Point): number => decibels(magnitude(openLoop(point)));

function phaseOf(point: Point): number {
  const [re, im] = openLoop(point);
  return atan2Deg(im, re);
}

const errorOf = ({ error }: Point): number => Math.max(error, MIN_ERROR);

const relativeError = (point: Point): number => errorOf(point) / magnitude(point.value) / distance(point.value, [1, 0]);

const isUsable = (point: Point): boolean => relativeError(point) <= MAX_POINT_ERROR;

/** The points at which `measure` changes its sign. A change counts only if it is larger than the error on both sides. */
function rootsOf(loop: ClosedLoop, measure: (value: Complex) => number): Point[] {
  const { points } = loop;
  const isPositive = ({ value }: Point): boolean => measure(value) > 0;
  const clear = [...points.keys()].filter((i) => Math.abs(measure(points[i].value)) > errorOf(points[i]));
  return clear.slice(1).flatMap((to, k) => {
    const from = clear[k];
    if (isPositive(points[from]) === isPositive(points[to])) return [];
    const after = points.findIndex((point, i) => i > from && isPositive(point) === isPositive(points[to]));
    return loop.rootBetween(points[after - 1], points[after], measure);
  });
}

/** The index of the value that is nearest to 0, or −1 if there are no values. */
function nearestToZero(values: readonly number[]): number {
  const sizes = values.map(Math.abs);
  return sizes.indexOf(Math.min(...sizes));
}

/** Removes the jumps of a whole turn. The value at `anchor` ends up above −360° and at most 0°, or 90° for the first. */
function continuousPhases(phases: readonly number[], anchor: number): number[] {
  const result = [...phases];
  for (let i = 1; i < result.length; i++) result[i] = unwrap(result[i], result[i - 1], 360);
  const turns = Math.ceil((anchor < 0 ? result[0] - 90 : result[anchor]) / 360);
  return result.map((phase) => phase - 360 * turns);
}

/** If T or 1 − T is at most m in size, then |L| is at least (1 − m) / m away from 1, as a ratio. */
function gainMarginBound(point: Point): number {
  const size = Math.min(magnitude(point.value), distance(point.value, [1, 0])) + errorOf(point);
  return Math.max(0, decibels((1 - size) / size));
}

/** `sampleRate` is in Hz. */
export function marginsOf(loop: ClosedLoop, sampleRate: number): Margins {
  const { points } = loop;
  const atUnitGain = rootsOf(loop, ([re]) => re - 0.5);
  // A discrete loop is real at both ends of its spectrum.
  const atHalfTurn = [points[0], ...rootsOf(loop, ([, im]) => im), points[points.length - 1]].filter((point) => {
    const gain = gainOf(point);
    return (
      isUsable(point) && openLoop(point)[0] < 0 && gain > PHASE_CROSSING_GAINS[0] && gain < PHASE_CROSSING_GAINS[1]
    );
  });
  const gainCrossings = atUnitGain.map((point): GainCrossing => {
    const [frequency, lag] = [point.frequency * sampleRate, phaseOf(point) + 180];
    return { frequency, phaseMargin: lag > 180 ? lag - 360 : lag, delayMargin: lag / 360 / frequency };
  });
  const phaseCrossings = atHalfTurn.map(
    (point): PhaseCrossing => ({ frequency: point.frequency * sampleRate, gainMargin: -gainOf(point) }),
  );
  const worstPhase = nearestToZero(gainCrossings.map(({ phaseMargin }) => phaseMargin));
  const worstGain = nearestToZero(phaseCrossings.map(({ gainMargin }) => gainMargin));

  const all = [...points.slice(1), ...atUnitGain, ...atHalfTurn]
    .filter(({ frequency }) => frequency > 0)
    .sort((p, q) => p.frequency - q.frequency)
    .filter(({ frequency }, i, sorted) => frequency !== sorted[i - 1]?.frequency);
  const isShown = (point: Point): boolean => isUsable(point) || atUnitGain.includes(point);
  const band = all.slice(all.findIndex(isShown), all.findLastIndex(isShown) + 1);
  const shown = band.length > 1 ? band : all;
  const hidden = points
    .filter((point) => !isUsable(point))
    .map((point) => ({ frequency: point.frequency * sampleRate, gainMargin: gainMarginBound(point) }))
    .reduce((a, b) => (b.gainMargin < a.gainMargin ? b : a), { frequency: 0, gainMargin: Number.POSITIVE_INFINITY });
  const nearUnitGain = points.filter((point) => Math.abs(point.value[0] - 0.5) < 2 * errorOf(point));
  return {
    curve: {
      frequencies: shown.map(({ frequency }) => frequency * sampleRate),
      gain: shown.map(gainOf),
      phase: continuousPhases(shown.map(phaseOf), shown.indexOf(atUnitGain[worstPhase])),
      crossover: gainCrossings[worstPhase]?.frequency ?? null,
      phaseMargin: gainCrossings[worstPhase]?.phaseMargin ?? null,
      gainMargin: phaseCrossings[worstGain]?.gainMargin ?? null,
      delayMargin: worstPhase < 0 ? null : Math.min(...gainCrossings.map(({ delayMargin }) => delayMargin)),
      phaseCrossover: phaseCrossings[worstGain]?.frequency ?? null,
      gainCrossings,
      phaseCrossings,
    },
    crossoverError: Math.max(0, ...(worstPhase < 0 ? nearUnitGain : [atUnitGain[worstPhase]]).map(relativeError)),
    phaseCrossoverError: worstGain < 0 ? 0 : relativeError(atHalfTurn[worstGain]),
    hidden,
  };
}
