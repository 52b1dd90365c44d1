import { diagonal, type Matrix, plusSymmetric, solverFor, timesTransposed, transpose } from "./matrices";

/** A mode that has not decayed after 2²⁴ ticks counts as not decaying. */
const MAX_DOUBLINGS = 24;
/** The covariance's error is of the order of this number's square. */
const DECAYED = 1e-6;

/**
 * The covariance P of the prediction in the steady state: the stabilising solution of the Riccati equation
 * P = A·P·(I + Cᵀ·R⁻¹·C·P)⁻¹·Aᵀ + Q. Each iteration of the structure-preserving doubling algorithm doubles the number of
 * ticks that P covers.
 */
function steadyCovariance(A: Matrix, C: Matrix, q: readonly number[], r: readonly number[]): Matrix | undefined {
  const columns = transpose(C);
  const weighted = columns.map((column) => column.map((value, k) => value / r[k]));
  let [transition, information, covariance] = [A, timesTransposed(weighted, columns), diagonal(q)];
  for (let i = 0; i < MAX_DOUBLINGS; i++) {
    const coupling = timesTransposed(information, covariance);
    for (let k = 0; k < coupling.length; k++) coupling[k][k]++;
    const solve = solverFor(coupling);
    // With W = I + G·P, where G is the information, these are A·W⁻ᵀ, W⁻¹·G and Aᵀ.
    const [carried, reduced, transposed] = [transition.map(solve), information.map(solve), transpose(transition)];
    covariance = plusSymmetric(covariance, timesTransposed(carried, covariance), transition);
    transition = timesTransposed(carried, transposed);
    if (transition.every((row) => Math.hypot(...row) < DECAYED)) return covariance;
    information = plusSymmetric(information, timesTransposed(transposed, reduced), transposed);
  }
  return undefined;
}

/** L = P·Cᵀ·(C·P·Cᵀ + R)⁻¹. Undefined if no steady gain makes the estimate's error decay. */
export function steadyKalmanGain(A: Matrix, C: Matrix, q: readonly number[], r: readonly number[]): Matrix | undefined {
  const covariance = steadyCovariance(A, C, q, r);
  if (!covariance) return undefined;
  const cross = timesTransposed(covariance, C);
  return cross.map(solverFor(plusSymmetric(diagonal(r), C, transpose(cross))));
}
