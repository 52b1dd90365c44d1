import { type Command, History, type Schedule, type TimedCommand, TrackedFiles } from "../../runtime/history/index";
import { Simulation } from "../../runtime/index";
import { controlsOf, ownerOf } from "../../runtime/inspect/index";
import { defaultScene, parseScene, type Scene } from "../../runtime/scene/index";
import { type Input, parseRecording } from "../../runtime/simulation/index";
import { isModelName, isRecordingName, isScriptName } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { heldSignals } from "./keyboard";
import type { LogEntry, SourceSet } from "./messages";
import { affectsPhysgun, PHYSGUN_JOINT } from "./physgun";
import { Sampler } from "./sampler";

/** A log that the page has not collected is trimmed to about this many entries. Faults are always kept. */
const MAX_LOG = 400;
const MAX_LOGGED_FAILURES = 10;

/** The entry's own text if it is a scene, the default scene for a script, or the scene with which a recording begins. */
export function sceneTextOf({ entry, files }: SourceSet): string {
  if (isScriptName(entry)) return JSON.stringify(defaultScene(entry));
  return isRecordingName(entry) ? parseRecording(files[entry], entry)[0].scene : files[entry];
}

/** A recording does not store which of its inputs were edits, so the kind is inferred from what the input changes. */
function recordedCommand(sim: Simulation, input: Input): TimedCommand {
  const isEdit =
    input.do === "set"
      ? controlsOf(sim, ownerOf(input.signal)).some(({ signal, kind }) => signal === input.signal && kind === "param")
      : input.do !== "push" && !affectsPhysgun(input);
  return { ...input, kind: isEdit ? "edit" : "disturbance" };
}

/** The simulation of one entry, with its history, its sampled signals and its log. Step it through `history`. */
export class LiveRun {
  readonly history: History;
  readonly sampler: Sampler;
  beforeStep = (): void => {};
  readonly #id = Math.random();
  #parsed: { readonly text: string; readonly scene: Scene } | undefined;
  #log: LogEntry[] = [];

  private constructor(
    readonly sim: Simulation,
    public entry: string,
    private readonly initialSceneText: string,
    private readonly files: TrackedFiles,
    schedule: Schedule,
  ) {
    sim.on("log", ({ tick, chip, level, text }) => this.#write({ chip, level, text }, tick));
    sim.on("warning", ({ tick, text }) => this.#write({ level: "warning", text }, tick));
    sim.on("fault", ({ tick, chip, fault }) => this.#write({ chip, level: "fault", text: fault.message, fault }, tick));
    this.history = new History(sim, files, schedule, {
      beforeStep: () => this.beforeStep(),
      afterStep: (overflow) => {
        if (overflow) this.#write({ level: "fault", text: overflow.message });
        this.sampler.sample();
        if (sim.ticks === sim.length) this.#logExpectations();
      },
      replayEnded: (hash, earlierHash) => this.#logReplayEnd(hash, earlierHash),
      releases: (cause) => this.#releases(cause),
    });
    // A step of no ticks delivers the events that the scripts emitted while they loaded.
    sim.step(0);
    this.sampler = new Sampler(sim, this.history.trace);
    this.sampler.sample();
  }

  /** Schedules a recording's inputs if the entry is one, and otherwise `commands`. Throws `SceneError`. */
  static async create(source: SourceSet, commands: readonly TimedCommand[] = []): Promise<LiveRun> {
    const { entry } = source;
    const recording = isRecordingName(entry) ? parseRecording(source.files[entry], entry)[0] : undefined;
    const text = recording?.scene ?? sceneTextOf(source);
    const files = new TrackedFiles(recording?.files ?? source.files);
    const sim = await Simulation.create(text, {
      name: entry,
      files: files.read,
      set: recording?.set,
      budget: recording?.budget,
      record: true,
    });
    return new LiveRun(sim, entry, text, files, {
      commands: recording?.inputs.map((input) => recordedCommand(sim, input)) ?? commands,
      end: recording && { tick: recording.ticks, hash: recording.hash },
    });
  }

  /** Differs between `LiveRun`s, and changes whenever simulated ticks are discarded. */
  get branchId(): number {
    return this.#id + this.history.branchCount;
  }

  /** The text of the scene that the world matches at the current tick. */
  get sceneText(): string {
    const last = this.history.commands.findLast((command) => command.do === "scene");
    return last?.do === "scene" ? last.text : this.initialSceneText;
  }

  get scene(): Scene {
    const text = this.sceneText;
    if (this.#parsed?.text !== text) this.#parsed = { text, scene: parseScene(text, this.entry)[0] };
    return this.#parsed.scene;
  }

  /** The text of each model that the world's shapes were built from. */
  get models(): Files {
    return Object.fromEntries([...this.files.lastRead].filter(([path]) => isModelName(path)));
  }

  takeLog(): LogEntry[] {
    return this.#log.splice(0);
  }

  #write(entry: Omit<LogEntry, "tick">, tick = this.sim.ticks): void {
    if (this.history.isRepeating) return;
    if (this.#log.push({ tick, ...entry }) > 2 * MAX_LOG)
      this.#log = this.#log.filter((each, i) => each.fault || i > MAX_LOG);
  }

  /** Releases the keys and the physgun that a replay holds, except whichever the user has taken over with `cause`. */
  #releases(cause: Command | undefined): Command[] {
    const keys = heldSignals(this.history.commands, this.scene)
      .filter((signal) => cause?.do !== "set" || cause.signal !== signal)
      .map((signal): Command => ({ do: "set", signal, value: false }));
    return cause && affectsPhysgun(cause) ? keys : [...keys, { do: "remove", name: PHYSGUN_JOINT }];
  }

  /** Bypasses `#write`, which would drop the entry: a replay ends at a tick that has been simulated before. */
  #logReplayEnd(hash: string, earlierHash: string): void {
    const isSame = hash === earlierHash;
    const text = isSame
      ? `The replay has reached the same hash as before, ${hash}.`
      : `This run has the hash ${hash}, but the earlier run had ${earlierHash}.`;
    this.#log.push({ tick: this.sim.ticks, level: isSame ? "good" : "info", text });
  }

  #logExpectations(): void {
    const { expectations, hash } = this.sim.report();
    if (expectations.length === 0) return;
    const failures = expectations.flatMap(({ message }) => message?.split("\n") ?? []);
    for (const text of failures.slice(0, MAX_LOGGED_FAILURES)) this.#write({ level: "warning", text });
    const met = expectations.filter(({ status }) => status === "passed").length;
    this.#write({
      level: failures.length ? "warning" : "good",
      text: `${met} of ${expectations.length} expectations met. Hash ${hash}.`,
    });
  }
}
