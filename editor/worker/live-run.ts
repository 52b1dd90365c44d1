import { CapacityError, type Fault, Simulation } from "../../runtime/index";
import { defaultScene, parseScene } from "../../runtime/scene/index";
import { parseRecording } from "../../runtime/simulation/index";
import { isModelName, isRecordingName, isScriptName } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { type Action, type Command, Disk, HAND, isRefusal, movesHand, perform, recordedAction } from "./commands";
import { History } from "./history";
import { pressedBy } from "./keyboard";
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

export const isDisturbance = ({ kind }: Action): boolean => kind === "disturbance";

/** The scene's text: the entry's own, the bench's, or that with which a recording begins. */
export function sceneTextOf({ entry, files }: Source): string {
  if (isScriptName(entry)) return JSON.stringify(defaultScene(entry));
  return isRecordingName(entry) ? parseRecording(files[entry], entry)[0].scene : files[entry];
}

/** One run of a scene, with its past. It can be taken back to any moment of that, and on from there. */
export class LiveRun {
  readonly history: History;
  readonly sampler: Sampler;
  /** Changes whenever a stretch of the past is dropped, so that what was measured on it can be dropped too. */
  runId = Math.random();
  /** The run that is shown as the ghost, and the tick at which this run left it. A disturbance ends the replay. */
  #comparison: { readonly past: Past; readonly from: number | undefined } | undefined;
  #parsed: { readonly text: string; readonly scene: ReturnType<typeof parseScene>[0] } | undefined;
  /** Called before each step. */
  onStep = (): void => {};
  #log: LogEntry[] = [];
  #landmark: Landmark | undefined;
  /** The log has had everything up to this tick, so a replay of it is silent. */
  #told = -1;

  private constructor(
    readonly sim: Simulation,
    public entry: string,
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
  static async begin(source: Source, actions: readonly Action[] = []): Promise<LiveRun> {
    const { entry } = source;
    const recording = isRecordingName(entry) ? parseRecording(source.files[entry], entry)[0] : undefined;
    const text = recording?.scene ?? sceneTextOf(source);
    const disk = new Disk(recording?.files ?? source.files);
    const sim = await Simulation.create(text, { name: entry, files: disk.read, set: recording?.set, record: true });
    const recorded = recording?.inputs.map((input) => recordedAction(sim, input));
    const flight = new LiveRun(sim, entry, text, disk, recorded ?? actions);
    if (recording) flight.#landmark = { tick: recording.ticks, hash: recording.hash };
    return flight;
  }

  /** The text of the scene that the world now stands for. */
  get sceneText(): string {
    const { actions, done } = this.history;
    const last = actions.findLast((action, i) => i < done && action.do === "scene");
    return last?.do === "scene" ? last.text : this.firstText;
  }

  get scene(): ReturnType<typeof parseScene>[0] {
    const text = this.sceneText;
    if (this.#parsed?.text !== text) this.#parsed = { text, scene: parseScene(text, this.entry)[0] };
    return this.#parsed.scene;
  }

  /** The text of each model that the world's shapes were built from. */
  get models(): Files {
    return Object.fromEntries([...this.disk.given].filter(([path]) => isModelName(path)));
  }

  get ghost(): Tape | undefined {
    return this.#comparison?.past.tape;
  }

  /** The tick at which this run left the ghost's, for as long as it is a replay that has not reached the ghost's end. */
  get comparedFrom(): number | undefined {
    const comparison = this.#comparison;
    return comparison && this.history.last < comparison.past.end.tick ? comparison.from : undefined;
  }

  forgetGhost(): void {
    this.#comparison = undefined;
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
  act(deed: Command, kind: Action["kind"]): Fault | undefined {
    const { sim, history } = this;
    const told = this.#told;
    this.#told = Math.min(told, sim.ticks - 1);
    try {
      const fault = perform(sim, this.disk, deed);
      if (fault) return fault;
    } finally {
      this.#told = told;
    }
    const wasReplaying = history.hasActionsAhead || this.#landmark !== undefined;
    if (kind === "disturbance") this.#dropFuture();
    else if (sim.ticks < history.last) this.branch(this.past());
    else history.branch(isDisturbance);
    history.noteDone({ ...deed, kind, tick: sim.ticks });
    if (kind === "disturbance" && wasReplaying) this.#letGo(deed);
    return undefined;
  }

  /** Ends the replay of a recording at this tick. */
  goLive(): void {
    if (!this.history.hasActionsAhead && !this.#landmark) return;
    this.#dropFuture();
    this.#letGo();
  }

  /** The run to compare with. A replay that has not reached the ghost's end does not replace the ghost. */
  past(): Past {
    const { sim, history } = this;
    if (this.#comparison && this.comparedFrom !== undefined) return this.#comparison.past;
    const isAtEnd = sim.ticks === history.last;
    return {
      tape: this.sampler.tape.copy(),
      end: isAtEnd || !this.#landmark ? { tick: sim.ticks, hash: sim.hash() } : this.#landmark,
    };
  }

  /** Starts a new future from this tick, with the disturbances that lie ahead, and with `past` as the ghost. */
  branch(past: Past): void {
    this.#cut(isDisturbance);
    this.#landmark = past.end.tick > this.sim.ticks ? past.end : undefined;
    this.#comparison = { past, from: this.sim.ticks };
  }

  #dropFuture(): void {
    this.#cut(() => false);
    this.#landmark = undefined;
    this.#comparison &&= { ...this.#comparison, from: undefined };
  }

  #cut(keep: (action: Action) => boolean): void {
    const { sim, history } = this;
    if (sim.ticks < history.last) this.runId = Math.random();
    history.branch(keep);
    this.sampler.tape.cut(sim.ticks);
    this.#told = Math.min(this.#told, sim.ticks - 1);
  }

  /** Releases the physgun and the keys that a replay holds, except what the user has taken over with `deed`. */
  #letGo(deed?: Command): void {
    const { sim, history } = this;
    const releases = pressedBy(history.actions.slice(0, history.done), this.scene)
      .filter((signal) => deed?.do !== "set" || deed.signal !== signal)
      .map((signal): Command => ({ do: "set", signal, value: false }));
    if (!deed || !movesHand(deed)) releases.push({ do: "remove", name: HAND });
    for (const release of releases)
      if (this.#tryTo(release)) history.noteDone({ ...release, kind: "disturbance", tick: sim.ticks });
  }

  /** Tells whether the simulation accepted the deed. */
  #tryTo(deed: Command): boolean {
    try {
      perform(this.sim, this.disk, deed);
      return true;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return false;
    }
  }

  /** Does again what was done at this tick. After an edit some of it may make no sense, and is passed over. */
  #catchUp(): void {
    for (let action = this.history.takeDue(); action; action = this.history.takeDue()) this.#tryTo(action);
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
    if (!this.history.hasActionsAhead) this.#letGo();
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
