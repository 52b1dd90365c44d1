/** Renders signals as an SVG file, with one panel per signal and a shared time axis. */
import { nice, ticks } from "d3-array";
import type { Simulation } from "../../runtime/index";
import { annotationsOf, type PlotAnnotation, unitOf } from "../../runtime/lab/index";
import { COLORS, curve, LEFT, LINE_HEIGHT, line, panelHeading, RIGHT, round, svgDocument, text } from "./svg";
import type { Trace } from "./traces";
import { element } from "./xml";

const PANEL_HEIGHT = 170;

/** Larger values would overflow the axis arithmetic. */
const MAX_MAGNITUDE = 1e150;

interface Axes {
  x(seconds: number): number;
  y(value: number): number;
}

const clampMagnitude = (value: number): number => Math.max(-MAX_MAGNITUDE, Math.min(MAX_MAGNITUDE, value));
const formatNumber = (value: number): string =>
  value !== 0 && (Math.abs(value) >= 1e7 || Math.abs(value) < 1e-4)
    ? Number(value.toPrecision(6)).toExponential()
    : String(Number(value.toPrecision(9)));

function rangeOf(values: readonly number[]): [number, number] {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    clampMagnitude(values.reduce((a, b) => pick(a, b), values[0] ?? 0)),
  );
  const margin =
    high - low > 1e-6 * Math.max(1, Math.abs(high)) ? 0.03 * (high - low) : Math.max(1, Math.abs(high) / 10);
  return nice(low - margin, high + margin, 5);
}

function drawAnnotation(
  { from, to, setPoint, low, high, failed, settledAt, peak }: PlotAnnotation,
  { x, y }: Axes,
): string[] {
  const color = failed ? COLORS.failed : COLORS.passed;
  // An expectation at a single instant is drawn a few pixels wide.
  const [left, right] = from === to ? [x(from) - 4, x(from) + 4] : [x(from), x(to)];
  const level = (value: number | undefined, dashes: string): string[] =>
    value === undefined ? [] : [line(left, y(value), right, y(value), color, dashes)];
  const band = low !== undefined && high !== undefined;
  return [
    ...(band
      ? [
          element("rect", {
            x: left,
            y: y(high),
            width: round(right - left),
            height: round(Math.max(0, y(low) - y(high))),
            fill: color,
            opacity: 0.12,
          }),
        ]
      : level(low ?? high, "2 3")),
    ...level(setPoint, "6 4"),
    ...(settledAt === undefined ? [] : [line(x(settledAt), y(Infinity), x(settledAt), y(-Infinity), color, "2 3")]),
    ...(peak ? [element("circle", { cx: x(peak[0]), cy: y(peak[1]), r: 3.5, fill: "none", stroke: color })] : []),
  ];
}

/** Returns the panel's elements, and the y coordinate at which the next panel starts. */
function drawPanel(sim: Simulation, { signal, samples, firstTick }: Trace, start: number): [string[], number] {
  const [first, last] = [firstTick, Math.max(firstTick + 1, sim.ticks)].map((tick) => tick / sim.tickRate);
  const annotations = annotationsOf(sim, signal).filter(({ from, to }) => from <= last && to >= first);
  const captioned = annotations.filter(({ caption }) => caption);
  const top = start + LINE_HEIGHT * (1 + captioned.length);
  const bottom = top + PANEL_HEIGHT;
  const [low, high] = rangeOf([
    ...samples.map(([, value]) => value),
    ...annotations.flatMap(({ setPoint }) => setPoint ?? []),
  ]);
  const x = (time: number): number =>
    round(LEFT + ((RIGHT - LEFT) * (Math.max(first, Math.min(time, last)) - first)) / (last - first));
  const y = (value: number): number =>
    round(bottom - PANEL_HEIGHT * Math.max(0, Math.min(1, (value - low) / (high - low))));
  const unit = unitOf(sim, signal);
  const captionOf = ({ from, setPoint, caption }: PlotAnnotation): string =>
    `From ${from.toFixed(2)} s${setPoint === undefined ? "" : `, set-point ${formatNumber(setPoint)}`}: ${caption}`;
  const elements = [
    panelHeading(start + 10, `${signal}${unit && ` (${unit})`}`),
    ...captioned.map((annotation, i) =>
      text(LEFT, start + 10 + LINE_HEIGHT * (i + 1), captionOf(annotation), {
        fill: annotation.failed ? COLORS.failed : COLORS.passed,
      }),
    ),
    ...ticks(low, high, 5).flatMap((value) => [
      line(LEFT, y(value), RIGHT, y(value), COLORS.grid),
      text(LEFT - 8, y(value) + 4, formatNumber(value), { "text-anchor": "end" }),
    ]),
    ...ticks(first, last, 10).flatMap((time) => [
      line(x(time), top, x(time), bottom, COLORS.grid),
      text(x(time), bottom + 16, formatNumber(time), { "text-anchor": "middle" }),
    ]),
    ...annotations.flatMap((annotation) => drawAnnotation(annotation, { x, y })),
    curve(samples.map(([tick, value]) => [x(tick / sim.tickRate), y(value)])),
  ];
  return [elements, bottom + 36];
}

export function renderPlot(sim: Simulation, traces: readonly Trace[], title: string): string {
  const elements: string[] = [];
  let next = 46;
  for (const trace of traces) {
    const [panel, end] = drawPanel(sim, trace, next);
    elements.push(...panel);
    next = end;
  }
  elements.push(
    text((LEFT + RIGHT) / 2, next, traces.length ? "time (s)" : "There is no signal to plot.", {
      "text-anchor": "middle",
    }),
  );
  return svgDocument(title, next + 16, elements);
}
