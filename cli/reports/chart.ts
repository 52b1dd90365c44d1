/** Small charts for a terminal. */
import { plot } from "asciichart";
import type { Simulation } from "../../runtime/index";
import { annotationsOf, unitOf } from "../../runtime/lab/index";
import type { Trace } from "./traces";

const MAX_CHARTS = 3;
const HEIGHT = 6;
const LABEL_WIDTH = 10;

/** Picks for each column the sample that differs most from the previous column, so that spikes stay visible. */
function columnsOf({ samples, firstTick }: Trace, ticks: number, width: number): number[] {
  const columns: number[] = [];
  for (const [tick, value] of samples) {
    const at = Math.round(((width - 1) * (tick - firstTick)) / ticks);
    while (columns.length < at) columns.push(columns.at(-1) ?? value);
    const before = columns[at - 1];
    if (columns[at] === undefined || Math.abs(value - before) > Math.abs(columns[at] - before)) columns[at] = value;
  }
  return columns;
}

function renderChart(sim: Simulation, trace: Trace, width: number): string[] {
  const unit = unitOf(sim, trace.signal);
  const title = `${trace.signal}${unit && ` (${unit})`}`;
  const ticks = sim.ticks - trace.firstTick;
  const columns = columnsOf(trace, ticks, Math.min(width, ticks + 1));
  const [low, high] = [Math.min(...columns), Math.max(...columns)];
  if (!(high - low > 1e-6 * Math.max(1, Math.abs(high)))) return [`${title} stays at ${Number(high.toPrecision(6))}`];
  // The values are scaled to rows first, since asciichart would round the labels to its own grid.
  const rows = columns.map((value) => ((value / 2 - low / 2) / (high / 2 - low / 2)) * HEIGHT);
  const digits = Math.min(7, 3 + Math.ceil(Math.log10(Math.max(1, Math.max(-low, high) / (high - low)))));
  const label = (row: number): string =>
    String(Number((low * (1 - row / HEIGHT) + (high * row) / HEIGHT).toPrecision(digits))).padStart(LABEL_WIDTH);
  const captions = annotationsOf(sim, trace.signal).flatMap(({ from, caption }) =>
    caption ? `from ${from.toFixed(1)} s: ${caption}` : [],
  );
  const start = String(Number((trace.firstTick / sim.tickRate).toFixed(1)));
  const end = `${(sim.ticks / sim.tickRate).toFixed(1)} s`;
  return [
    title,
    ...plot(rows, { height: HEIGHT, min: 0, max: HEIGHT, offset: 2, format: label })
      .split("\n")
      .map((line) => line.trimEnd()),
    `${" ".repeat(LABEL_WIDTH)}${start} ${end.padStart(columns.length - start.length - 1)}`,
    ...captions.map((line) => `${" ".repeat(LABEL_WIDTH)}${line}`),
  ];
}

export function renderCharts(sim: Simulation, traces: readonly Trace[], columns = 80): string {
  const width = Math.max(20, Math.min(columns, 100) - LABEL_WIDTH - 3);
  return traces
    .slice(0, MAX_CHARTS)
    .flatMap((trace) => ["", ...renderChart(sim, trace, width)])
    .join("\n");
}
