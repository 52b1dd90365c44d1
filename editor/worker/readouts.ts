import { controlsOf, metersOf, ownersOf, readingsOf } from "../../runtime/inspect/index";
import { annotationsOf, csvRow, unitOf } from "../../runtime/lab/index";
import type { LiveRun } from "./live-run";
import type { ReadoutQuery, Readouts } from "./messages";
import { PHYSGUN_JOINT } from "./physgun";

const MAX_CHIPS = 50;
const MAX_OWNERS = 1000;

export function readoutsOf(live: LiveRun, { inspected, plotted, seconds, withHash }: ReadoutQuery): Readouts {
  const { sim, sampler } = live;
  const { trace, ghostTrace: ghost } = live.history;
  sampler.plot(plotted);
  const meters = metersOf(sim).slice(0, MAX_CHIPS);
  const span = Math.ceil(seconds * sim.tickRate);
  // If there are samples after the current tick, the plot is centred on that tick.
  const end = Math.min(Math.max(trace.lastTick, ghost?.lastTick ?? 0), Math.max(span, sim.ticks + (span >> 1)));
  const from = Math.max(Math.min(trace.firstTick, ghost?.firstTick ?? Infinity), end - span);
  const owners = new Set([...meters.map(({ chip }) => chip), ...(inspected ? [inspected] : [])]);
  return {
    meters,
    controls: [...owners].flatMap((owner) => controlsOf(sim, owner)),
    owners: ownersOf(sim)
      .filter((name) => name !== PHYSGUN_JOINT)
      .slice(-MAX_OWNERS),
    readings: inspected ? readingsOf(sim, inspected) : [],
    branchId: live.branchId,
    plotFrom: from,
    series: plotted.map((signal) => ({
      signal,
      unit: unitOf(sim, signal),
      values: trace.slice(signal, from, from + span),
      ghost: ghost?.has(signal) ? ghost.slice(signal, from, from + span) : undefined,
      annotations: annotationsOf(sim, signal),
    })),
    hash: withHash ? sim.hash() : undefined,
  };
}

export function csvOf({ sim, history: { trace, ghostTrace: ghost } }: LiveRun): string {
  const traces = ghost ? [trace, ghost] : [trace];
  const columns = traces.flatMap((each) =>
    each.signals.map((signal) => ({ signal, trace: each, title: each === ghost ? `ghost:${signal}` : signal })),
  );
  const first = Math.min(...traces.map((each) => each.firstTick));
  const last = Math.max(...traces.map((each) => each.lastTick));
  const rows = Array.from({ length: last - first + 1 }, (_, i) => {
    const values = columns.map(({ signal, trace }) => trace.at(signal, first + i));
    return csvRow([
      first + i,
      (first + i) / sim.tickRate,
      ...values.map((value) => (Number.isNaN(value) ? undefined : value)),
    ]);
  });
  return [csvRow(["tick", "time", ...columns.map(({ title }) => title)]), ...rows].join("");
}
