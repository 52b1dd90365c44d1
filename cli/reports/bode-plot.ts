/** Renders a loop's gain and phase against frequency as an SVG file, with the margins marked. */
import { range } from "d3-array";
import { describeMargins, type LoopResponse } from "../../runtime/control/index";
import { COLORS, curve, LEFT, LINE_HEIGHT, line, panelHeading, RIGHT, round, svgDocument, text } from "./svg";
import { element } from "./xml";

const HEIGHT = 220;
/** The characters of a warning that fit on one line. */
const LINE_PATTERN = /\S.{0,118}(?=\s|$)|\S+/g;

/** A margin, drawn as a bar from the curve to the level at which the loop would be unstable. */
interface Bar {
  readonly frequency: number;
  readonly value: number;
  readonly critical: number;
  readonly label: string;
}

interface Panel {
  readonly heading: string;
  readonly values: readonly number[];
  /** The candidates for the spacing of the grid, ascending. */
  readonly steps: readonly number[];
  /** The level of instability that the panel always shows. */
  readonly critical: number;
  readonly bars: readonly Bar[];
}

const minus = (value: number | string): string => String(value).replace("-", "−");

function drawPanel(frequencies: readonly number[], panel: Panel, start: number): string[] {
  const { heading, values, steps, critical, bars } = panel;
  const [top, bottom] = [start + LINE_HEIGHT, start + LINE_HEIGHT + HEIGHT];
  const [first, last] = [frequencies[0], frequencies[frequencies.length - 1]];
  const levels = [...new Set([critical, ...bars.map((bar) => bar.critical)])];
  const [least, most] = [Math.min(...values, ...levels), Math.max(...values, ...levels)];
  const step = steps.find((each) => (most - least) / each <= 7) ?? steps[steps.length - 1];
  const [low, high] = [Math.floor(least / step - 0.05) * step, Math.ceil(most / step + 0.05) * step];
  const x = (frequency: number): number =>
    round(LEFT + ((RIGHT - LEFT) * Math.log(Math.max(frequency, first) / first)) / Math.log(last / first));
  const y = (value: number): number => round(bottom - (HEIGHT * (value - low)) / (high - low));
  const gridFrequencies = range(Math.floor(Math.log10(first)), Math.log10(last))
    .flatMap((exponent) => range(1, 10).map((digit) => ({ digit, frequency: Number(`${digit}e${exponent}`) })))
    .filter(({ frequency }) => frequency >= first && frequency <= last);
  return [
    panelHeading(start + 10, heading),
    ...range(low, high + step / 2, step).flatMap((value) => [
      line(LEFT, y(value), RIGHT, y(value), COLORS.grid),
      text(LEFT - 8, y(value) + 4, minus(value), { "text-anchor": "end" }),
    ]),
    ...gridFrequencies.flatMap(({ digit, frequency }) => [
      line(x(frequency), top, x(frequency), bottom, COLORS.grid),
      ...([1, 2, 5].includes(digit)
        ? [text(x(frequency), bottom + 16, String(frequency), { "text-anchor": "middle" })]
        : []),
    ]),
    ...levels.map((level) => line(LEFT, y(level), RIGHT, y(level), COLORS.faint, "6 4")),
    curve(frequencies.map((frequency, i) => [x(frequency), y(values[i])])),
    ...bars.flatMap(({ frequency, value, critical, label }) => {
      const [at, from, to] = [x(frequency), y(critical), y(value)];
      const isAtRight = at > RIGHT - 70;
      // The label goes on the side of the dashed line that the curve is not on.
      return [
        element("line", { x1: at, y1: from, x2: at, y2: to, stroke: COLORS.passed, "stroke-width": 2.5 }),
        element("circle", { cx: at, cy: to, r: 3.5, fill: COLORS.passed }),
        text(at, from + (to < from ? 15 : -6), label, {
          fill: COLORS.passed,
          "font-weight": 600,
          "text-anchor": isAtRight ? "end" : at < LEFT + 30 ? "start" : "middle",
        }),
      ];
    }),
  ];
}

function panelsOf({ frequencies, gain, phase, gainCrossings, phaseCrossings }: LoopResponse): Panel[] {
  return [
    {
      heading: "Gain (dB)",
      values: gain,
      steps: [5, 10, 20, 40, 100],
      critical: 0,
      bars: phaseCrossings
        .toSorted((p, q) => Math.abs(p.gainMargin) - Math.abs(q.gainMargin))
        // A delay crosses −180° once in every turn, and a label for each would be unreadable.
        .slice(0, 3)
        .map(({ frequency, gainMargin }) => ({
          frequency,
          value: -gainMargin,
          critical: 0,
          label: `${minus(gainMargin.toFixed(1))} dB`,
        })),
    },
    {
      heading: "Phase (degrees)",
      values: phase,
      steps: [15, 45, 90, 180, 360, 720, 1800, 3600, 36_000],
      critical: -180,
      bars: gainCrossings.map(({ frequency, phaseMargin }) => {
        const value = phase[frequencies.indexOf(frequency)];
        return {
          frequency,
          value,
          critical: Math.round(value - phaseMargin),
          label: `${minus(phaseMargin.toFixed(1))}°`,
        };
      }),
    },
  ];
}

export function renderBodePlot(response: LoopResponse, file: string): string {
  const captions = [
    ...describeMargins(response).map(([label, value]) => [`${label}: ${value}`, COLORS.text]),
    ...response.warnings.flatMap((warning) => (warning.match(LINE_PATTERN) ?? []).map((part) => [part, COLORS.failed])),
  ];
  const elements = captions.map(([caption, fill], i) => text(LEFT, 48 + LINE_HEIGHT * i, caption, { fill }));
  let next = 48 + LINE_HEIGHT * captions.length;
  if (response.stable) {
    for (const panel of panelsOf(response)) {
      elements.push(...drawPanel(response.frequencies, panel, next));
      next += LINE_HEIGHT + HEIGHT + 36;
    }
    elements.push(text((LEFT + RIGHT) / 2, next, "frequency (Hz)", { "text-anchor": "middle" }));
  }
  return svgDocument(`${file}: the loop at ${response.loop}`, next + 16, elements);
}
