export const TICK_MS = 1000 / 66.566669;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * The median milliseconds per step of each case. The cases are interleaved, so that background load affects all alike.
 * `prepare` is called with a case's name before each of its rounds, and is not timed.
 */
export function timeInterleaved(cases, { warmUp, timed, steps, prepare }) {
  const samples = Object.values(cases).map(() => []);
  for (let round = -warmUp; round < timed; round++)
    for (const [i, [name, step]] of Object.entries(cases).entries()) {
      prepare?.(name);
      const time = milliseconds(() => {
        for (let done = 0; done < steps; done++) step();
      });
      if (round >= 0) samples[i].push(time / steps);
    }
  return Object.fromEntries(Object.keys(cases).map((name, i) => [name, median(samples[i])]));
}

export function table(title, header, rows) {
  const widths = header.map((_, i) => Math.max(...[header, ...rows].map((row) => String(row[i]).length)));
  const line = (row) =>
    row.map((cell, i) => (i ? String(cell).padStart(widths[i]) : String(cell).padEnd(widths[i]))).join("  ");
  console.log(["", title, line(header), ...rows.map(line)].join("\n"));
}
