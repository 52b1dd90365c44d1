import type { Simulation, SimulationEvents, Snapshot } from "../../runtime/index";
import { SignalReader, setSignals } from "../../runtime/simulation/index";
import { InputError } from "../../runtime/text/index";
import { isUserError } from "../terminal/exit";
import { checkRequest, idOf, MAX_LINE_BYTES, parseLine, type Request } from "./requests";

const MAX_SNAPSHOT_BYTES = 1 << 30;
/** A reply has at most this many log lines and warnings. Faults are never dropped. */
const MAX_EVENTS = 1000;

interface Reply {
  id?: Request["id"];
  ticks: number;
  time: number;
  error?: string;
  signals?: Record<string, unknown>;
  snapshot?: number;
  report?: object;
  events?: object[];
  droppedEvents?: number;
}

/** Answers each line of `tickchip serve` with one line. */
export class Responder {
  readonly #reader: SignalReader;
  readonly #start: Snapshot;
  readonly #snapshots = new Map<number, Snapshot>();
  #snapshotCount = 0;
  #snapshotBytes = 0;
  #events: object[] = [];
  #droppedEvents = 0;

  constructor(private readonly sim: Simulation) {
    for (const kind of ["log", "warning", "fault"] as const)
      sim.on(kind, (event: SimulationEvents[typeof kind]) => {
        if (this.#events.length < MAX_EVENTS || kind === "fault") this.#events.push({ kind, ...event });
        else this.#droppedEvents++;
      });
    // This delivers the events from loading the scene, which go into the first reply.
    sim.step(0);
    this.#reader = new SignalReader(sim);
    this.#start = sim.snapshot();
  }

  /** `line` is undefined if it was too long. The reply has no line break. */
  respond(line: string | undefined): string {
    const { sim } = this;
    const reply: Reply = { id: undefined, ticks: 0, time: 0 };
    try {
      if (line === undefined) throw new InputError(`The line is longer than the limit of ${MAX_LINE_BYTES >> 20} MB.`);
      const value = parseLine(line);
      reply.id = idOf(value);
      this.#perform(checkRequest(value), reply);
    } catch (error) {
      if (!isUserError(error)) throw error;
      reply.error = error.message;
    }
    reply.ticks = sim.ticks;
    reply.time = sim.ticks / sim.tickRate;
    if (this.#events.length > 0) {
      reply.events = this.#events;
      reply.droppedEvents = this.#droppedEvents || undefined;
      [this.#events, this.#droppedEvents] = [[], 0];
    }
    return JSON.stringify(reply);
  }

  #perform(request: Request, reply: Reply): void {
    const { sim } = this;
    if (request.do === "set") {
      setSignals(sim, request.signals);
      // Setting a param reloads its chip, which may log.
      sim.step(0);
    } else if (request.do === "step") {
      const { set, ticks, read } = request;
      // A wrong name must be refused before anything changes.
      if (read) this.#read(read);
      if (set) setSignals(sim, set);
      sim.step(ticks);
      reply.signals = read && this.#read(read);
    } else if (request.do === "read") reply.signals = request.signals ? this.#read(request.signals) : sim.signals();
    else if (request.do === "snapshot") reply.snapshot = this.#keep(sim.snapshot());
    else if (request.do === "release") {
      this.#snapshotBytes -= this.#snapshotNumbered(request.snapshot).bytes;
      this.#snapshots.delete(request.snapshot);
    } else if (request.do === "report") reply.report = sim.report();
    else {
      const snapshot = request.do === "reset" ? this.#start : this.#snapshotNumbered(request.snapshot);
      reply.signals = this.#restore(snapshot, request.read);
    }
  }

  /** Only the restored state can show whether the signals in `read` exist, so a failed read undoes the restore. */
  #restore(snapshot: Snapshot, read: readonly string[] | undefined): Reply["signals"] {
    const { sim } = this;
    const before = read && sim.snapshot();
    sim.restore(snapshot);
    try {
      return read && this.#read(read);
    } catch (error) {
      if (before) sim.restore(before);
      throw error;
    }
  }

  #read(names: readonly string[]): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const name of names) values[name] = this.#reader.read(name);
    return values;
  }

  #keep(snapshot: Snapshot): number {
    if (this.#snapshotBytes + snapshot.bytes > MAX_SNAPSHOT_BYTES)
      throw new InputError(
        `The snapshots have reached the limit of ${MAX_SNAPSHOT_BYTES >> 30} GB. Free some with "release".`,
      );
    this.#snapshotBytes += snapshot.bytes;
    this.#snapshots.set(++this.#snapshotCount, snapshot);
    return this.#snapshotCount;
  }

  #snapshotNumbered(number: number): Snapshot {
    const snapshot = this.#snapshots.get(number);
    if (snapshot) return snapshot;
    throw new InputError(
      number >= 1 && number <= this.#snapshotCount
        ? `The snapshot ${number} has been released.`
        : `There is no snapshot ${number}. Give the number from a reply to "snapshot".`,
    );
  }
}
