import { CapacityError, type Fault, Simulation } from "../../runtime/index";
import { benchScene, isRecordingName, isScriptName, parseRecording, parseScene } from "../../runtime/tooling";
import { type Action, type Deed, Disk, isRefusal, perform } from "./actions";
import { History } from "./history";
import type { LogEntry, Source } from "./messages";
import { Sampler } from "./sampler";
import type { Tape } from "./tape";

/** A hash that a replay ought to reach. */
interface Landmark {
  readonly tick: number;
  readonly hash: string;
}

/** A run that another is compared with. */
export interface Past {
  readonly tape: Tape;
  readonly end: Landmark;
}

const MAX_LOG = 400;

/** The scene's text: the entry's own, the bench's, or that with which a recording begins. */
export function sceneTextOf({ entry, files }: Source): string {
  if (isScriptName(entry)) return JSON.stringify(benchScene(entry));
  return isRecordingName(entry) ? parseRecording(files[entry], entry)[0].scene : files[entry];
}

/** One run of a scene, with its past. It can be taken back to any moment of that, and on from there. */
export class Flight {
  readonly history: History;
  readonly sampler: Sampler;
  ghost: Tape | undefined;
  /** Called before each step. */
  onStep = (): void => {};
  #log: LogEntry[] = [];
  #landmark: Landmark | undefined;
  /** The log has had everything up to this tick, so a replay of it is silent. */
  #told = -1;

  private constructor(
    readonly sim: Simulation,
    readonly entry: string,
    /** The scene as it was at tick 0. */
    readonly scene: ReturnType<typeof parseScene>[0],
    private readonly firstText: string,
    private readonly disk: Disk,
    actions: readonly Action[],
  ) {
    sim.on("log", ({ tick, chip, level, text }) => this.say({ chip, level, text }, tick));
    sim.on("warning", ({ tick, text }) => this.say({ level: "warning", text }, tick));
    sim.on("fault", ({ tick, chip, fault }) => this.say({ chip, level: "fault", text: fault.message, fault }, tick));
    sim.step(0);
    this.history = new History(sim, actions);
    this.sampler = new Sampler(sim);
    this.sampler.sample();
  }

  /** Throws `SceneError`. A recording's inputs lie ahead, as do the `actions`. */
  static async begin(source: Source, actions: readonly Action[] = []): Promise<Flight> {
    const { entry } = source;
    const recording = isRecordingName(entry) ? parseRecording(source.files[entry], entry)[0] : undefined;
    const text = recording?.scene ?? sceneTextOf(source);
    const disk = new Disk(recording?.files ?? source.files);
    const sim = await Simulation.create(text, { name: entry, files: disk.read, set: recording?.set, record: true });
    const recorded = recording?.inputs.map(
      (input): Action => ({ ...input, kind: input.do === "reload" ? "edit" : "disturbance" }),
    );
    const flight = new Flight(sim, entry, parseScene(text, entry)[0], text, disk, recorded ?? actions);
    if (recording) flight.#landmark = { tick: recording.ticks, hash: recording.hash };
    return flight;
  }

  /** The text of the scene that the world now stands for. */
  get sceneText(): string {
    const { actions, done } = this.history;
    return actions.slice(0, done).findLast((action) => action.do === "scene")?.text ?? this.firstText;
  }

  say(entry: Omit<LogEntry, "tick">, tick = this.sim.ticks): void {
    if (this.sim.ticks <= this.#told) return;
    if (this.#log.push({ tick, ...entry }) > 2 * MAX_LOG)
      this.#log = this.#log.filter((each, i) => each.fault || i > MAX_LOG);
  }

  takeLog(): LogEntry[] {
    return this.#log.splice(0);
  }

  step(): void {
    const { sim } = this;
    this.#catchUp();
    this.onStep();
    try {
      sim.step();
    } catch (error) {
      if (!(error instanceof CapacityError)) throw error;
      this.say({ level: "fault", text: error.message });
    }
    this.history.noteStep();
    this.sampler.sample();
    if (sim.ticks === sim.length) this.#sumUp();
    if (sim.ticks === this.#landmark?.tick) this.#checkLandmark();
    this.#told = Math.max(this.#told, sim.ticks - 1);
  }

  seek(wanted: number): void {
    const { sim, history } = this;
    const tick = Math.max(history.first, wanted);
    if (tick === sim.ticks) return;
    if (tick < sim.ticks && sim.ticks === history.last) {
      this.#landmark ??= { tick: sim.ticks, hash: sim.hash() };
      this.#told = sim.ticks;
    }
    history.approach(tick);
    while (sim.ticks < tick) this.step();
    if (tick === history.last) this.#catchUp();
  }

  /**
   * Does something now. In the past, a disturbance drops all that lay ahead; an edit keeps the disturbances, and
   * the run that it replaces becomes the ghost. It throws what the simulation refuses, and then changes nothing.
   */
  act(deed: Deed, kind: Action["kind"]): Fault | undefined {
    const { sim, history } = this;
    const told = this.#told;
    this.#told = Math.min(told, sim.ticks - 1);
    try {
      const fault = perform(sim, this.disk, deed);
      if (fault) return fault;
    } finally {
      this.#told = told;
    }
    if (sim.ticks < history.last || kind === "disturbance") this.branch(kind === "edit" ? this.past() : undefined);
    history.noteDone({ ...deed, kind, tick: sim.ticks });
    return undefined;
  }

  /** The run so far, to be compared with. */
  past(): Past {
    const { sim, history } = this;
    const isAtEnd = sim.ticks === history.last;
    return {
      tape: this.sampler.tape.copy(),
      end: isAtEnd || !this.#landmark ? { tick: sim.ticks, hash: sim.hash() } : this.#landmark,
    };
  }

  /** Starts a new future from this tick: with the disturbances of `past` and beside its ghost, or else with nothing. */
  branch(past: Past | undefined): void {
    this.history.branch((action) => past !== undefined && action.kind === "disturbance");
    this.sampler.tape.cut(this.sim.ticks);
    this.#told = Math.min(this.#told, this.sim.ticks - 1);
    this.#landmark = past && past.end.tick > this.sim.ticks ? past.end : undefined;
    this.ghost = past?.tape ?? this.ghost;
  }

  /** Does again what was done at this tick. After an edit some of it may make no sense, and is passed over. */
  #catchUp(): void {
    for (let action = this.history.takeDue(); action; action = this.history.takeDue()) {
      try {
        perform(this.sim, this.disk, action);
      } catch (error) {
        if (!isRefusal(error)) throw error;
      }
    }
  }

  #checkLandmark(): void {
    const { sim } = this;
    this.#catchUp();
    const [hash, wanted] = [sim.hash(), this.#landmark?.hash];
    this.#landmark = undefined;
    const text =
      hash === wanted
        ? `The replay has reached the same hash as before, ${hash}.`
        : `This run has the hash ${hash}, where the earlier one had ${wanted}.`;
    this.#log.push({ tick: sim.ticks, level: hash === wanted ? "good" : "info", text });
  }

  #sumUp(): void {
    const { expectations, hash } = this.sim.report();
    const failures = expectations.flatMap(({ message }) => message?.split("\n") ?? []);
    if (expectations.length === 0) return;
    for (const text of failures.slice(0, 10)) this.say({ level: "warning", text });
    const met = expectations.filter(({ status }) => status === "passed").length;
    this.say({
      level: failures.length ? "warning" : "good",
      text: `${met} of ${expectations.length} expectations met. Hash ${hash}.`,
    });
  }
}
