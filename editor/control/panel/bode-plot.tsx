// biome-ignore-all assist/source/organizeImports: the locale must be repaired before uPlot loads.
import { axisStyle, colour } from "../../plots/chart";
import uPlot from "uplot";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LoopResponse } from "../../../runtime/control/index";
import { theme } from "../../storage/preferences";

const HEIGHT = 112;

interface Responses {
  readonly response: LoopResponse | undefined;
  /** An earlier measurement of the same loop. */
  readonly ghost: LoopResponse | undefined;
}

const CURVES = {
  gain: { title: "Gain", unit: " dB", steps: [5, 10, 20, 40, 100], levels: [0] },
  phase: { title: "Phase", unit: "°", steps: [15, 45, 90, 180, 360], levels: [180, -180, -540, -900] },
};

type Curve = keyof typeof CURVES;

const rounded = (value: number): string => String(Number(value.toPrecision(3)));

/** Draws the curve's critical level, a line at each of the two crossovers, and the margin that this curve gives. */
function drawMargins(plot: uPlot, curve: Curve, response: LoopResponse | undefined): void {
  if (!response?.stable) return;
  const { ctx, bbox } = plot;
  const { crossover, phaseCrossover, phaseMargin, gainMargin } = response;
  const [x, y] = ["x", "y"].map((scale) => (value: number) => plot.valToPos(value, scale, true));
  const stroke = (path: string, name: string, width: number, dashes: number[]): void => {
    ctx.strokeStyle = colour(name);
    ctx.lineWidth = width * devicePixelRatio;
    ctx.setLineDash(dashes.map((each) => each * devicePixelRatio));
    ctx.stroke(new Path2D(path));
  };
  ctx.save();
  ctx.clip(new Path2D(`M${bbox.left} ${bbox.top}h${bbox.width}v${bbox.height}h${-bbox.width}z`));
  for (const level of CURVES[curve].levels) stroke(`M${bbox.left} ${y(level)}h${bbox.width}`, "faint", 1, []);
  for (const frequency of [crossover, phaseCrossover])
    if (frequency) stroke(`M${x(frequency)} ${bbox.top}v${bbox.height}`, "good", 1, [2, 3]);
  if (curve === "gain" && phaseCrossover && gainMargin !== null)
    stroke(`M${x(phaseCrossover)} ${y(0)}V${y(-gainMargin)}`, "good", 3, []);
  if (curve === "phase" && crossover && phaseMargin !== null)
    stroke(`M${x(crossover)} ${y(-180)}V${y(phaseMargin - 180)}`, "good", 3, []);
  ctx.restore();
}

function optionsFor(curve: Curve, shown: { current: Responses }, onHover: (text: string) => void): uPlot.Options {
  const { steps, unit } = CURVES[curve];
  const critical = curve === "gain" ? 0 : -180;
  const line = { width: 1.6, points: { show: false }, spanGaps: true };
  return {
    width: 100,
    height: HEIGHT,
    padding: [6, 16, 0, 0],
    legend: { show: false },
    cursor: { drag: { x: false }, points: { show: false }, y: false, sync: { key: "bode" } },
    scales: {
      x: { time: false, distr: 3, range: (_, min, max) => (min === null ? [0.1, 10] : [min, max]) },
      y: {
        range: (_, min, max) => [Math.min(min ?? critical, critical) - 10, Math.max(max ?? critical, critical) + 10],
      },
    },
    axes: [
      {
        ...axisStyle,
        size: 18,
        gap: 2,
        filter: (_, splits) =>
          splits.map((hertz) => (/^1e/.test(Number(rounded(hertz)).toExponential()) ? hertz : null)),
        values: (_, splits) => splits.map((hertz) => (hertz ? `${rounded(hertz)} Hz` : "")),
      },
      { ...axisStyle, size: 38, gap: 3, space: 16, incrs: steps },
    ],
    series: [{}, { ...line, stroke: () => colour("ghost"), dash: [5, 3] }, { ...line, stroke: () => colour("accent") }],
    hooks: {
      draw: [(plot) => drawMargins(plot, curve, shown.current.response)],
      setCursor: [
        ({ cursor: { idx }, data: [frequencies, , values] }) => {
          const value = values?.[idx ?? -1];
          onHover(
            typeof value === "number" ? `${value.toFixed(1)}${unit} at ${rounded(frequencies[idx as number])} Hz` : "",
          );
        },
      ],
    },
  };
}

function CurvePlot({ curve, response, ghost }: Responses & { curve: Curve }): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const shown = useRef<Responses>({ response, ghost });
  const [hovered, setHovered] = useState("");
  useEffect(() => {
    const element = container.current as HTMLElement;
    const created = new uPlot(optionsFor(curve, shown, setHovered), [[], [], []], element);
    const observer = new ResizeObserver(() => {
      if (element.clientWidth > 0) created.setSize({ width: element.clientWidth, height: HEIGHT });
    });
    observer.observe(element);
    plot.current = created;
    return () => {
      observer.disconnect();
      created.destroy();
    };
  }, []);
  useEffect(() => {
    shown.current = { response, ghost };
    const tables = [ghost, response].map(
      (each): uPlot.AlignedData => [[...(each?.frequencies ?? [])], [...(each?.[curve] ?? [])]],
    );
    plot.current?.setData(uPlot.join(tables));
  }, [response, ghost, theme.value]);
  const { title, unit } = CURVES[curve];
  return (
    <figure aria-label={title}>
      <figcaption>
        <small class="grow">
          {title}, in {unit === "°" ? "degrees" : unit}
        </small>
        <output class="now">{hovered}</output>
      </figcaption>
      <div ref={container} style={{ height: `${HEIGHT}px` }} />
    </figure>
  );
}

export const BodePlot = (responses: Responses): JSX.Element => (
  <>
    <CurvePlot curve="gain" {...responses} />
    <CurvePlot curve="phase" {...responses} />
  </>
);
