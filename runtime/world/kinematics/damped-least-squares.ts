/**
 * Damped least squares (Levenberg–Marquardt) with bounds. Each step solves (JᵀJ + λ·I)·Δx = Jᵀ·e for the variables that
 * no bound blocks. A step that does not reduce |e| is rejected and λ is raised, so the descent cannot diverge.
 */
import { clamp } from "../../../engine/math/units";

/** A point of the search, with the linearisation there. */
export interface Estimate {
  readonly x: readonly number[];
  /** e, the target minus the value at `x`. */
  readonly residual: readonly number[];
  /** |e| */
  readonly error: number;
  /** The columns of J: for each variable, the derivative of the value. */
  readonly jacobian: readonly (readonly number[])[];
}

export interface Bounds {
  readonly low: readonly number[];
  readonly high: readonly number[];
}

/** The variables and the residual must be scaled to be of order 1. An error below this counts as zero. */
export const TOLERANCE = 1e-7;

/** A descent ends when a step promises to reduce the error by less than this. */
const MIN_PROGRESS = 1e-9;

/** Keeps JᵀJ + λ·I positive definite at a singularity. */
const MIN_DAMPING = 1e-9;

function dotProduct(p: readonly number[], q: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < p.length; i++) sum += p[i] * q[i];
  return sum;
}

export const norm = (v: readonly number[]): number => Math.sqrt(dotProduct(v, v));

/** Solves the damped normal equations by Cholesky factorisation. The step is 0 for a blocked variable. */
function dampedStep({ jacobian }: Estimate, gradient: number[], isBlocked: boolean[], damping: number): number[] {
  const count = gradient.length;
  const lower: number[][] = [];
  const step: number[] = [];
  for (let i = 0; i < count; i++) {
    const row: number[] = [];
    let rest = isBlocked[i] ? 0 : gradient[i];
    for (let j = 0; j < i; j++) {
      const entry = isBlocked[i] || isBlocked[j] ? 0 : dotProduct(jacobian[i], jacobian[j]);
      row.push((entry - dotProduct(row, lower[j])) / lower[j][j]);
      rest -= row[j] * step[j];
    }
    row.push(Math.sqrt(Math.max(0, dotProduct(jacobian[i], jacobian[i]) - dotProduct(row, row) + damping)) || 1);
    lower.push(row);
    step.push(rest / row[i]);
  }
  for (let i = count - 1; i >= 0; i--) {
    for (let j = i + 1; j < count; j++) step[i] -= lower[j][i] * step[j];
    step[i] /= lower[i][i];
  }
  return step;
}

/** The damped step, with each variable blocked that is at a bound and would leave it. */
function feasibleStep(from: Estimate, gradient: number[], { low, high }: Bounds, damping: number): number[] {
  const leavesBounds = (change: number, i: number): boolean =>
    change < 0 ? from.x[i] <= low[i] : change > 0 && from.x[i] >= high[i];
  const isBlocked = gradient.map(leavesBounds);
  const step = dampedStep(from, gradient, isBlocked, damping);
  if (!step.some(leavesBounds)) return step;
  const alsoBlocked = step.map((change, i) => isBlocked[i] || leavesBounds(change, i));
  return dampedStep(from, gradient, alsoBlocked, damping);
}

/**
 * Descends from `start` to a local minimum of the error, and calls `evaluate` at most `maxSteps` times. No variable
 * changes by more than its `maxChange` in one step, so that the descent stays in the basin where it starts.
 */
export function descend(
  evaluate: (x: readonly number[]) => Estimate,
  start: Estimate,
  bounds: Bounds & { readonly maxChange: readonly number[] },
  maxSteps: number,
): Estimate {
  const { low, high, maxChange } = bounds;
  let best = start;
  let damping = 0.5 * start.error * Math.min(1, start.error);
  let growth = 4;
  for (let i = 0; i < maxSteps && best.error > TOLERANCE; i++) {
    const { x, residual, error, jacobian } = best;
    damping = Math.max(damping, MIN_DAMPING);
    const gradient = jacobian.map((column) => dotProduct(column, residual));
    const step = feasibleStep(best, gradient, bounds, damping);
    // The reduction of |e|² that the damped linear model predicts.
    const promised = dotProduct(gradient, step);
    if (!(promised > 2 * error * MIN_PROGRESS)) break;
    const fraction = step.reduce((least, change, k) => Math.min(least, maxChange[k] / Math.abs(change)), 1);
    const next = evaluate(x.map((value, k) => clamp(value + fraction * step[k], low[k], high[k])));
    const gainRatio = ((error - next.error) * (error + next.error)) / (fraction * promised);
    if (gainRatio > 0) {
      best = next;
      damping *= gainRatio > 0.75 ? 0.2 : gainRatio < 0.25 ? 3 : 1;
      growth = 4;
    } else {
      damping *= growth;
      growth *= 2;
    }
  }
  return best;
}
