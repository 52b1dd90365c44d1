import { controlsOf, metersOf, ownersOf, readingsOf } from "../../runtime/inspect/index";
import { annotationsOf, csvRow, unitOf } from "../../runtime/lab/index";
import { HAND } from "./commands";
import type { LiveRun } from "./live-run";
import type { Readouts, Wishes } from "./messages";

const MAX_CHIPS = 50;
const MAX_OWNERS = 1000;

export function readoutsOf(flight: LiveRun, { inspected, plotted, seconds, withHash }: Wishes): Readouts {
  const { sim, sampler, ghost } = flight;
  const { tape } = sampler;
  sampler.plot(plotted);
  const meters = metersOf(sim).slice(0, MAX_CHIPS);
  const span = Math.ceil(seconds * sim.tickRate);
  // When there is a future to show, the present moves to the middle.
  const end = Math.min(Math.max(tape.last, ghost?.last ?? 0), Math.max(span, sim.ticks + (span >> 1)));
  const from = Math.max(0, end - span);
  const owners = new Set([...meters.map(({ chip }) => chip), ...(inspected ? [inspected] : [])]);
  return {
    meters,
    controls: [...owners].flatMap((owner) => controlsOf(sim, owner)),
    owners: ownersOf(sim)
      .filter((name) => name !== HAND)
      .slice(-MAX_OWNERS),
    readings: inspected ? readingsOf(sim, inspected) : [],
    runId: flight.runId,
    plotFrom: from,
    series: plotted.map((signal) => ({
      signal,
      unit: unitOf(sim, signal),
      values: tape.slice(signal, from, from + span),
      ghost: ghost?.has(signal) ? ghost.slice(signal, from, from + span) : undefined,
      goals: annotationsOf(sim, signal),
    })),
    hash: withHash ? sim.hash() : undefined,
  };
}

export function csvOf({ sim, sampler: { tape }, ghost }: LiveRun): string {
  const tapes = ghost ? [tape, ghost] : [tape];
  const columns = tapes.flatMap((each) =>
    each.signals.map((signal) => ({ signal, source: each, title: each === ghost ? `ghost:${signal}` : signal })),
  );
  const first = Math.min(...tapes.map((each) => each.first));
  const last = Math.max(...tapes.map((each) => each.last));
  const rows = Array.from({ length: last - first + 1 }, (_, i) => {
    const values = columns.map(({ signal, source }) => source.at(signal, first + i));
    return csvRow([
      first + i,
      (first + i) / sim.tickRate,
      ...values.map((value) => (Number.isNaN(value) ? undefined : value)),
    ]);
  });
  return [csvRow(["tick", "time", ...columns.map(({ title }) => title)]), ...rows].join("");
}
