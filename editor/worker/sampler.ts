import type { SignalTrace } from "../../runtime/history/index";
import type { Simulation } from "../../runtime/index";
import {
  metersOf,
  ownerOf,
  ownersOf,
  PERSISTED,
  type Probe,
  persistedOf,
  probesOf,
  revisionOf,
} from "../../runtime/inspect/index";
import { changeDetector } from "../scheduling/change-detector";

/** The memory budget of the trace. The ghost's copy takes as much again. */
const MAX_TRACE_BYTES = 40 << 20;
const MAX_SIGNALS = 600;

/** Columns of the trace that are reserved for signals that the user plots. */
const SPARE_COLUMNS = 16;

/**
 * Writes as many signals as fit to a trace at every tick, so that a new plot has earlier data and a ghost has poses.
 * The order of priority is plotted signals, chips' signals, the poses of moving bodies, and the rest.
 */
export class Sampler {
  #plotted: readonly string[] = [];
  readonly #hasNewRevision = changeDetector();
  #sampled: { probe: Probe; columns: Float64Array[] }[] = [];

  constructor(
    private readonly sim: Simulation,
    private readonly trace: SignalTrace,
  ) {}

  /** A persisted value is sampled only while it is plotted, because reading it costs a run of its chip. */
  plot(signals: readonly string[]): void {
    if (signals.join() === this.#plotted.join()) return;
    this.#plotted = signals;
    this.#chooseSignals();
    this.sample();
  }

  sample(): void {
    const { sim, trace } = this;
    if (this.#hasNewRevision(revisionOf(sim))) this.#chooseSignals();
    const index = trace.beginTick(sim.ticks);
    for (const { probe, columns } of this.#sampled)
      for (const [i, value] of probe.read().entries()) columns[i][index] = value;
    const persisted = this.#plotted.filter((signal) => signal.includes(PERSISTED));
    for (const chip of new Set(persisted.map(ownerOf))) {
      const values = persistedOf(sim, chip);
      for (const signal of persisted)
        if (values.has(signal)) trace.column(signal)[index] = values.get(signal) as number;
    }
  }

  #chooseSignals(): void {
    const { sim, trace } = this;
    const maxColumns = Math.min(MAX_SIGNALS, MAX_TRACE_BYTES / (8 * trace.capacity) - SPARE_COLUMNS);
    const probes = (owners: string[]): Probe[] =>
      owners.slice(0, maxColumns / 6).flatMap((owner) => probesOf(sim, owner));
    const moving = sim.bodies().flatMap(({ name, frozen }) => (frozen ? [] : name));
    const isPose = ({ signals: [signal] }: Probe): boolean => /\.(pos\.x|angles\.pitch)$/.test(signal);
    const plotted = probes([...new Set(this.#plotted.map(ownerOf))]).filter(({ signals }) =>
      signals.some((each) => this.#plotted.includes(each)),
    );
    const chips = probes(metersOf(sim).map(({ chip }) => chip)).slice(0, maxColumns / 4);
    const chosen = new Map<string, Probe>();
    let count = 0;
    for (const probe of [
      ...plotted,
      ...chips,
      ...probes(moving).filter(isPose),
      ...probes(["world", ...ownersOf(sim)]),
    ]) {
      if (chosen.has(probe.signals[0]) || count + probe.signals.length > maxColumns) continue;
      chosen.set(probe.signals[0], probe);
      count += probe.signals.length;
    }
    const wanted = new Set([...this.#plotted, ...[...chosen.values()].flatMap(({ signals }) => signals)]);
    const spare = trace.signals.filter((signal) => !wanted.has(signal));
    for (const signal of spare.slice(0, Math.max(0, spare.length + count - maxColumns))) trace.dropColumn(signal);
    this.#sampled = Array.from(chosen.values(), (probe) => ({
      probe,
      columns: probe.signals.map((signal) => trace.column(signal)),
    }));
  }
}
