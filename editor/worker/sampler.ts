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
import { HISTORY_SECONDS, TAPE_BYTES } from "./budget";
import { Tape } from "./tape";

/** Room that is kept for signals that the user plots. */
const SPARE_COLUMNS = 16;

/**
 * Writes signals to a tape at every tick. It keeps as many as fit before anyone asks, so that a new plot has a
 * past and a ghost has bodies: first the chips', then the poses of what can move, then the rest.
 */
export class Sampler {
  readonly tape: Tape;
  #plotted: readonly string[] = [];
  #revision: unknown[] = [];
  #taps: { probe: Probe; columns: Float64Array[] }[] = [];

  constructor(private readonly sim: Simulation) {
    this.tape = new Tape(Math.ceil((HISTORY_SECONDS + 2) * sim.tickRate));
  }

  /** A persisted value has no past before it is plotted, since reading it takes a run of its chip. */
  plot(signals: readonly string[]): void {
    if (signals.join() === this.#plotted.join()) return;
    this.#plotted = signals;
    this.#revision = [];
    this.sample();
  }

  sample(): void {
    const { sim, tape } = this;
    const revision = revisionOf(sim);
    if (revision.length !== this.#revision.length || revision.some((each, i) => each !== this.#revision[i]))
      this.#tap();
    this.#revision = revision;
    const place = tape.begin(sim.ticks);
    for (const { probe, columns } of this.#taps)
      for (const [i, value] of probe.read().entries()) columns[i][place] = value;
    const persisted = this.#plotted.filter((signal) => signal.includes(PERSISTED));
    for (const chip of new Set(persisted.map(ownerOf))) {
      const values = persistedOf(sim, chip);
      for (const signal of persisted) if (values.has(signal)) tape.column(signal)[place] = values.get(signal) as number;
    }
  }

  #tap(): void {
    const { sim, tape } = this;
    const room = Math.min(600, TAPE_BYTES / (8 * tape.capacity) - SPARE_COLUMNS);
    const probes = (owners: string[]): Probe[] => owners.slice(0, room / 6).flatMap((owner) => probesOf(sim, owner));
    const moving = sim.bodies().flatMap(({ name, frozen }) => (frozen ? [] : name));
    const isPose = ({ signals: [signal] }: Probe): boolean => /\.(pos\.x|angles\.pitch)$/.test(signal);
    const plotted = probes([...new Set(this.#plotted.map(ownerOf))]).filter(({ signals }) =>
      signals.some((each) => this.#plotted.includes(each)),
    );
    const chips = probes(metersOf(sim).map(({ chip }) => chip)).slice(0, room / 4);
    const chosen = new Map<string, Probe>();
    let count = 0;
    for (const probe of [
      ...plotted,
      ...chips,
      ...probes(moving).filter(isPose),
      ...probes(["world", ...ownersOf(sim)]),
    ]) {
      if (chosen.has(probe.signals[0]) || count + probe.signals.length > room) continue;
      chosen.set(probe.signals[0], probe);
      count += probe.signals.length;
    }
    const wanted = new Set([...this.#plotted, ...[...chosen.values()].flatMap(({ signals }) => signals)]);
    const spare = tape.signals.filter((signal) => !wanted.has(signal));
    for (const signal of spare.slice(0, Math.max(0, spare.length + count - room))) tape.drop(signal);
    this.#taps = Array.from(chosen.values(), (probe) => ({
      probe,
      columns: probe.signals.map((signal) => tape.column(signal)),
    }));
  }
}
