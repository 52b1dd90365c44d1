/** Solves A·x = b in place by Gauss's elimination. Each row is A's and then b's; A is positive definite. */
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
 * The x within bounds that minimises ½·xᵀ·H·x − gᵀ·x, by the active-set method: solve for the free
 * ones, go that way until one meets its bound, and free any that is pulled back inside.
 */
export function boundedMinimum(h: number[][], g: number[], low: number[], high: number[]): number[] {
  const n = g.length;
  const x = g.map((_, i) => Math.max(low[i], Math.min(high[i], 0)));
  const held = g.map(() => false);
  const pull = (i: number, all: boolean): number => {
    let sum = g[i];
    for (let j = 0; j < n; j++) if (all || held[j]) sum -= h[i][j] * x[j];
    return sum;
  };
  for (let round = 0; round < 4 * n; round++) {
    const free: number[] = [];
    for (let i = 0; i < n; i++) if (!held[i]) free.push(i);
    const best = solve(free.map((i) => [...free.map((j) => h[i][j]), pull(i, false)]));
    let share = 1;
    let stopped = -1;
    free.forEach((i, k) => {
      const bound = Math.max(low[i], Math.min(high[i], best[k]));
      const room = bound === best[k] ? 1 : (bound - x[i]) / (best[k] - x[i]);
      if (room < share) [share, stopped] = [room, k];
    });
    free.forEach((i, k) => {
      x[i] = Math.max(low[i], Math.min(high[i], x[i] + (best[k] - x[i]) * (k === stopped ? 1 : share)));
    });
    if (stopped >= 0) {
      held[free[stopped]] = true;
      continue;
    }
    const eager = held.findIndex(
      (isHeld, i) => isHeld && low[i] < high[i] && pull(i, true) * (x[i] === low[i] ? 1 : -1) > 1e-9 * Math.abs(g[i]),
    );
    if (eager < 0) break;
    held[eager] = false;
  }
  return x;
}
