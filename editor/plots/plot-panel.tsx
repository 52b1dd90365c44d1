import { Download, X } from "lucide-preact";
import type { JSX, TargetedEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { annotateTransient } from "../../runtime/lab/index";
import { stemOf } from "../project/paths";
import { download } from "../transfer/download";
import { formatNumber } from "../widgets/number-text";
import { Button, Empty } from "../widgets/widgets";
import { useWorkbench } from "../workbench/context";
import type { Series } from "../worker/messages";
import { Chart, type ChartData } from "./chart";

const SPANS = [2, 5, 10, 30, 60, 120];

const withGaps = (values: Float64Array | undefined, length: number): (number | null)[] =>
  Array.from({ length }, (_, i) => (values && Number.isFinite(values[i]) ? values[i] : null));

interface PlotProps {
  readonly series: Series;
  /** The tick of the first sample. */
  readonly from: number;
  readonly branchId: number;
}

function Plot({ series: { signal, unit, values, ghost, annotations }, from, branchId }: PlotProps): JSX.Element {
  const { playback } = useWorkbench();
  const { tick, tickRate } = playback.clock.peek();
  const container = useRef<HTMLDivElement>(null);
  const chart = useRef<Chart>(null);
  const [measured, setMeasured] = useState<{ branchId: number; annotation?: ChartData["annotations"][number] }>({
    branchId,
  });
  const chosen = measured.branchId === branchId ? measured.annotation : undefined;
  const measure = useRef<(interval: [number, number] | undefined) => void>(() => {});
  measure.current = (interval) => {
    const [first, last] = (interval ?? [0, 0]).map((time) => Math.max(0, Math.round(time * tickRate) - from));
    const inside = [...values.subarray(first, last + 1)];
    const end = inside.findIndex(Number.isNaN);
    const annotation = interval && annotateTransient(end < 0 ? inside : inside.slice(0, end), from + first, tickRate);
    setMeasured({ branchId, annotation });
  };
  useLayoutEffect(() => {
    chart.current = new Chart(container.current as HTMLElement, (interval) => measure.current(interval));
    return () => chart.current?.dispose();
  }, []);
  useLayoutEffect(() => {
    const times = Array.from(values, (_, i) => (from + i) / tickRate);
    chart.current?.draw({
      data: [times, withGaps(values, times.length), withGaps(ghost, times.length)],
      annotations: chosen ? [chosen] : annotations,
      now: tick / tickRate,
    });
  });
  const [current, ghostValue] = [values, ghost].map((each) =>
    each?.findLast((value, i) => from + i <= tick && Number.isFinite(value)),
  );
  const measurement =
    chosen ??
    annotations.findLast(
      (annotation) => annotation.caption && annotation.from * tickRate <= tick && annotation.to * tickRate >= from,
    );
  const caption = measurement
    ? `From ${measurement.from.toFixed(1)} s: ${measurement.caption}`
    : "Drag across a step or a disturbance to measure it";
  return (
    <figure data-signal={signal}>
      <figcaption>
        <b>{signal}</b>
        <output class="now">{current === undefined ? "no data" : `${formatNumber(current)} ${unit}`}</output>
        {ghostValue !== undefined && <output class="then">ghost {formatNumber(ghostValue)}</output>}
        <span class={`grow ${measurement ? "figures" : ""} ${measurement?.failed ? "error" : ""}`}>{caption}</span>
        <Button icon={X} label={`Stop plotting ${signal}`} onClick={() => playback.togglePlot(signal)} />
      </figcaption>
      <div ref={container} />
    </figure>
  );
}

function Plots(): JSX.Element {
  const { series = [], plotFrom = 0, branchId = 0 } = useWorkbench().playback.readouts.value ?? {};
  return (
    <div id="plots" class="scroll">
      {series.length === 0 && <Empty>Click any value in Inspect, or a slider's name, to plot it.</Empty>}
      {series.map((each) => (
        <Plot key={each.signal} series={each} from={plotFrom} branchId={branchId} />
      ))}
    </div>
  );
}

export function PlotPanel({ height }: { height: number }): JSX.Element {
  const { playback, worker, entry } = useWorkbench();
  const choose = ({ currentTarget }: TargetedEvent<HTMLSelectElement>): void => {
    playback.plotSeconds.value = Number(currentTarget.value);
  };
  const save = async (): Promise<void> =>
    download(`${stemOf(entry.value)}.csv`, (await worker.call((service) => service.csv())) ?? "");
  return (
    <section aria-label="Plots" style={{ height: `${height}px` }}>
      <div class="bar">
        <h2 class="grow">Plots</h2>
        <select aria-label="Plot span" value={playback.plotSeconds.value} onChange={choose}>
          {SPANS.map((seconds) => (
            <option key={seconds} value={seconds}>
              {seconds} s
            </option>
          ))}
        </select>
        <Button icon={Download} label="CSV" hint="downloads every sampled signal" text onClick={save} />
      </div>
      <Plots />
    </section>
  );
}
