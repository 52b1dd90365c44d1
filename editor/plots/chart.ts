// biome-ignore-all assist/source/organizeImports: the locale must be repaired before uPlot loads.
import { LOCALE } from "./valid-locale";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { PlotAnnotation } from "../../runtime/lab/index";

export interface ChartData {
  /** The times, the current run's values, and the ghost's values. */
  readonly data: [number[], (number | null)[], (number | null)[]];
  readonly annotations: readonly (Omit<PlotAnnotation, "failed"> & { failed?: boolean })[];
  readonly now: number;
}

export const colour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const axisStyle = {
  stroke: () => colour("faint"),
  grid: { stroke: () => colour("line"), width: 1 },
  ticks: { show: false },
  font: "11px system-ui",
};

/**
 * The round values at which the y axis is labelled.
 * A plot too short for two of them is labelled at its ends, so that it still has a scale.
 */
function ySplits(_plot: uPlot, _axis: number, min: number, max: number, step: number): number[] {
  const first = Math.ceil(min / step);
  const count = Math.floor(max / step) - first + 1;
  return count >= 2 ? Array.from({ length: count }, (_, i) => (first + i) * step) : [min, max];
}

/** uPlot's own labels have at most three decimals, so the labels of a settled signal would all be the same. */
function yLabel(value: number): string {
  const size = Math.abs(value);
  const notation = size !== 0 && (size < 1e-3 || size >= 1e7) ? "scientific" : "standard";
  return value.toLocaleString(LOCALE, { notation, maximumSignificantDigits: 7, useGrouping: false });
}

function drawAnnotations(plot: uPlot, { annotations, now }: ChartData): void {
  const { ctx, bbox } = plot;
  const [x, y] = ["x", "y"].map((scale) => (value: number) => plot.valToPos(value, scale, true));
  const line = (x1: number, y1: number, x2: number, y2: number, dashes: number[]): void => {
    ctx.setLineDash(dashes.map((each) => each * devicePixelRatio));
    ctx.stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
  };
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.lineWidth = devicePixelRatio;
  for (const { from, to, setPoint, low, high, settledAt, peak, failed } of annotations) {
    ctx.strokeStyle = ctx.fillStyle = colour(failed ? "bad" : "good");
    ctx.globalAlpha = 0.16;
    if (low !== undefined && high !== undefined) ctx.fillRect(x(from), y(high), x(to) - x(from), y(low) - y(high));
    ctx.globalAlpha = 0.8;
    const level = setPoint ?? (low === undefined || high === undefined ? (low ?? high) : undefined);
    if (level !== undefined) line(x(from), y(level), x(to), y(level), setPoint === undefined ? [2, 3] : [6, 4]);
    if (settledAt !== undefined) line(x(settledAt), bbox.top, x(settledAt), bbox.top + bbox.height, [2, 3]);
    if (peak) ctx.fillRect(x(peak[0]) - 3, y(peak[1]) - 3, 6, 6);
  }
  ctx.strokeStyle = colour("faint");
  line(x(now), bbox.top, x(now), bbox.top + bbox.height, []);
  ctx.restore();
}

/** A chart of one signal over time. A drag selects an interval to measure, and a click clears it. */
export class Chart {
  readonly #plot: uPlot;
  readonly #observer: ResizeObserver;
  #chartData: ChartData = { data: [[], [], []], annotations: [], now: 0 };

  constructor(container: HTMLElement, onSelect: (interval: [number, number] | undefined) => void) {
    let dragged = false;
    this.#plot = new uPlot(
      {
        pxAlign: 0,
        width: 100,
        height: 60,
        padding: [6, 10, 0, 0],
        legend: { show: false },
        cursor: { drag: { setScale: false, x: true }, points: { show: false }, y: false },
        scales: { x: { time: false } },
        axes: [
          { ...axisStyle, size: 20, gap: 2 },
          { ...axisStyle, size: 52, space: 18, splits: ySplits, values: (_, splits) => splits.map(yLabel) },
        ],
        series: [
          {},
          { stroke: () => colour("accent"), width: 1.6, points: { show: false } },
          { stroke: () => colour("ghost"), width: 1.6, dash: [5, 3], points: { show: false } },
        ],
        hooks: {
          draw: [(plot) => drawAnnotations(plot, this.#chartData)],
          setSelect: [
            (plot) => {
              const { left, width } = plot.select;
              dragged = width > 3;
              if (dragged) onSelect([plot.posToVal(left, "x"), plot.posToVal(left + width, "x")]);
              plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
            },
          ],
        },
      },
      [[], [], []],
      container,
    );
    this.#plot.over.onpointerdown = () => {
      dragged = false;
    };
    this.#plot.over.onclick = () => dragged || onSelect(undefined);
    this.#observer = new ResizeObserver(() =>
      this.#plot.setSize({ width: container.clientWidth, height: container.clientHeight }),
    );
    this.#observer.observe(container);
  }

  draw(chartData: ChartData): void {
    this.#chartData = chartData;
    this.#plot.setData(chartData.data);
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#plot.destroy();
  }
}
