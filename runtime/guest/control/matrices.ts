/** Small dense matrices, as lists of rows. */

export type Matrix = readonly (readonly number[])[];

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = a.length; i--; ) sum += a[i] * b[i];
  return sum;
}

export const transpose = (a: Matrix): number[][] => a[0].map((_, j) => a.map((row) => row[j]));

export const diagonal = (values: readonly number[]): number[][] =>
  values.map((value, i) => values.map((_, j) => (i === j ? value : 0)));

/** A·Bᵀ, which needs no columns. */
export const timesTransposed = (a: Matrix, b: Matrix): number[][] => a.map((row) => b.map((other) => dot(row, other)));

/** S + A·Bᵀ, where both terms are known to be symmetric. */
export function plusSymmetric(s: Matrix, a: Matrix, b: Matrix): number[][] {
  const sum = s.map((row) => [...row]);
  for (let i = 0; i < sum.length; i++) for (let j = 0; j <= i; j++) sum[j][i] = sum[i][j] += dot(a[i], b[j]);
  return sum;
}

/** Returns the function that solves A·x = b, by LU decomposition with partial pivoting. */
export function solverFor(a: Matrix): (b: readonly number[]) => number[] {
  const n = a.length;
  const rows = a.map((row) => [...row]);
  const order = rows.map((_, i) => i);
  for (let k = 0; k < n; k++) {
    let best = k;
    for (let i = k + 1; i < n; i++) if (Math.abs(rows[i][k]) > Math.abs(rows[best][k])) best = i;
    [rows[k], rows[best], order[k], order[best]] = [rows[best], rows[k], order[best], order[k]];
    const pivot = rows[k];
    for (let i = k + 1; i < n; i++) {
      const row = rows[i];
      row[k] /= pivot[k];
      const factor = row[k];
      if (factor) for (let j = k + 1; j < n; j++) row[j] -= factor * pivot[j];
    }
  }
  return (b) => {
    const x = order.map((i) => b[i]);
    for (let i = 1; i < n; i++) {
      const row = rows[i];
      let rest = x[i];
      for (let j = i; j--; ) rest -= row[j] * x[j];
      x[i] = rest;
    }
    for (let i = n; i--; ) {
      const row = rows[i];
      let rest = x[i];
      for (let j = n; --j > i; ) rest -= row[j] * x[j];
      x[i] = rest / row[i];
    }
    return x;
  };
}
