/** Solves A·x = b in place by Gauss-Jordan elimination on the rows of [A | b]. A must be positive definite. */
function solve(rows: number[][]): number[] {
  const n = rows.length;
  for (let i = 0; i < n; i++) {
    const pivot = rows[i];
    for (let j = 0; j < n; j++) {
      const row = rows[j];
      const factor = j === i ? 0 : row[i] / pivot[i];
      if (factor) for (let k = i; k <= n; k++) row[k] -= factor * pivot[k];
    }
  }
  return rows.map((row, i) => row[n] / row[i]);
}

/**
 * Returns the x within the bounds that minimises ½·xᵀ·H·x − gᵀ·x, by the active-set method. Each round solves for the
 * free variables, and steps towards that solution until a variable reaches its bound. After a full step, it releases
 * one active variable whose gradient leads back inside the bounds.
 */
export function solveBoundedQuadratic(h: number[][], g: number[], low: number[], high: number[]): number[] {
  const n = g.length;
  const x = g.map((_, i) => Math.max(low[i], Math.min(high[i], 0)));
  const active = g.map(() => false);
  const residual = (i: number, includeFree: boolean): number => {
    let sum = g[i];
    for (let j = 0; j < n; j++) if (includeFree || active[j]) sum -= h[i][j] * x[j];
    return sum;
  };
  for (let round = 0; round < 4 * n; round++) {
    const free: number[] = [];
    for (let i = 0; i < n; i++) if (!active[i]) free.push(i);
    const optimum = solve(free.map((i) => [...free.map((j) => h[i][j]), residual(i, false)]));
    let step = 1;
    let blocking = -1;
    free.forEach((i, k) => {
      const clamped = Math.max(low[i], Math.min(high[i], optimum[k]));
      const maxStep = clamped === optimum[k] ? 1 : (clamped - x[i]) / (optimum[k] - x[i]);
      if (maxStep < step) [step, blocking] = [maxStep, k];
    });
    free.forEach((i, k) => {
      x[i] = Math.max(low[i], Math.min(high[i], x[i] + (optimum[k] - x[i]) * (k === blocking ? 1 : step)));
    });
    if (blocking >= 0) {
      active[free[blocking]] = true;
      continue;
    }
    const released = active.findIndex(
      (isActive, i) =>
        isActive && low[i] < high[i] && residual(i, true) * (x[i] === low[i] ? 1 : -1) > 1e-9 * Math.abs(g[i]),
    );
    if (released < 0) break;
    active[released] = false;
  }
  return x;
}
