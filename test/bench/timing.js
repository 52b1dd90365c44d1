export const TICK_MS = 1000 / 66.566669;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function table(title, header, rows) {
  const widths = header.map((_, i) => Math.max(...[header, ...rows].map((row) => String(row[i]).length)));
  const line = (row) =>
    row.map((cell, i) => (i ? String(cell).padStart(widths[i]) : String(cell).padEnd(widths[i]))).join("  ");
  console.log(["", title, line(header), ...rows.map(line)].join("\n"));
}
