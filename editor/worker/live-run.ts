import { type Command, History, type TimedCommand, type TrackedFiles } from "../../runtime/history/index";
import type { Simulation } from "../../runtime/index";
import { type ExpandedScene, expandScene, parseScene } from "../../runtime/scene/index";
import { initialFilesOf } from "../../runtime/simulation/index";
import { createFileReader, isModelName } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { keyReleases } from "./keyboard";
import type { LogEntry, SourceSet } from "./messages";
import { affectsPhysgun, PHYSGUN_JOINT } from "./physgun";
import { Sampler } from "./sampler";
import { type StartedSimulation, startSimulation } from "./start-simulation";

/** A log that the page has not collected is trimmed to about this many entries. Faults are always kept. */
const MAX_LOG = 400;
const MAX_LOGGED_FAILURES = 10;

const RESUMED_NOTES = {
  exact: "Resumed from a save, exactly as it was.",
  portable: "Resumed from a save. The chips have restarted as after a hot reload, with their persisted values.",
};

export const READ_ONLY_REASON =
  "This recording calls a game's functions, which the editor lacks. It plays from the recorded answers, so you cannot change it or play past its end.";

/** A scene's text, and files among which are those of its prefabs. */
interface SceneText {
  readonly text: string;
  readonly prefabs?: Files;
}

export const prefabTextsOf = ({ prefabFiles }: ExpandedScene): Files =>
  Object.fromEntries(prefabFiles.map(({ path, text }) => [path, text]));

/** The simulation of one entry, with its history, its sampled signals and its log. Step it through `history`. */
export class LiveRun {
  readonly sim: Simulation;
  readonly isReadOnly: boolean;
  readonly history: History;
  readonly sampler: Sampler;
  beforeStep = (): void => {};
  readonly #initialScene: SceneText;
  readonly #files: TrackedFiles;
  readonly #id = Math.random();
  #expanded: (SceneText & { readonly scene: ExpandedScene }) | undefined;
  #log: LogEntry[] = [];

  private constructor(
    public entry: string,
    /** The files of the entry's folder, as last applied. The view finds the visuals' meshes here, even for a recording. */
    public projectFiles: Files,
    { sim, sceneText, files, schedule, isReadOnly }: StartedSimulation,
  ) {
    this.sim = sim;
    this.isReadOnly = isReadOnly;
    this.#initialScene = { text: sceneText, prefabs: initialFilesOf(sim) };
    this.#files = files;
    sim.on("log", ({ tick, chip, level, text }) => this.#write({ chip, level, text }, tick));
    sim.on("warning", ({ tick, text }) => this.#write({ level: "warning", text }, tick));
    sim.on("fault", ({ tick, chip, fault }) => this.#write({ chip, level: "fault", text: fault.message, fault }, tick));
    this.history = new History(sim, files, schedule, {
      beforeStep: () => this.beforeStep(),
      afterStep: (error) => {
        if (error) this.#write({ level: "fault", text: error.message });
        this.sampler.sample();
        if (sim.ticks === sim.length) this.#logExpectations();
      },
      replayEnded: (hash, earlierHash) => this.#logReplayEnd(hash, earlierHash),
      releases: (cause) => this.#releases(cause),
    });
    if (sim.resumed) this.#write({ level: "info", text: RESUMED_NOTES[sim.resumed] });
    if (isReadOnly) this.#write({ level: "info", text: READ_ONLY_REASON });
    // A step of no ticks delivers the events that the scripts emitted while they loaded.
    sim.step(0);
    this.sampler = new Sampler(sim, this.history.trace);
    this.sampler.sample();
  }

  /** Schedules a recording's inputs if the entry is one, and otherwise `commands`. Throws `SceneError`. */
  static async create(source: SourceSet, commands: readonly TimedCommand[] = []): Promise<LiveRun> {
    return new LiveRun(source.entry, source.files, await startSimulation(source, commands));
  }

  /** The number of ticks that can still be simulated. */
  get ticksLeft(): number {
    return this.isReadOnly ? Math.max(0, this.sim.length - this.sim.ticks) : Infinity;
  }

  /** Differs between `LiveRun`s, and changes whenever simulated ticks are discarded. */
  get branchId(): number {
    return this.#id + this.history.branchCount;
  }

  /** The text of the scene that the world matches at the current tick. */
  get sceneText(): string {
    return this.#currentScene.text;
  }

  /** The scene that the world matches at the current tick. */
  get scene(): ExpandedScene {
    const { text, prefabs } = this.#currentScene;
    if (this.#expanded?.text !== text || this.#expanded.prefabs !== prefabs)
      this.#expanded = {
        text,
        prefabs,
        scene: expandScene(...parseScene(text, this.entry), createFileReader(prefabs)),
      };
    return this.#expanded.scene;
  }

  /** The text of each prefab's file that the world matches at the current tick. */
  get prefabs(): Files {
    return prefabTextsOf(this.scene);
  }

  /** The text of each model that the world's shapes were built from. */
  get models(): Files {
    return Object.fromEntries([...this.#files.lastRead].filter(([path]) => isModelName(path)));
  }

  /** The text of each file that a visual of the world names, if the project has it. */
  get visualModels(): Files {
    const visuals = this.sim.bodies().flatMap((body) => body.visuals ?? []);
    const paths = new Set(visuals.flatMap((visual) => (visual.type === "model" ? visual.file : [])));
    return Object.fromEntries(Object.entries(this.projectFiles).filter(([path]) => paths.has(path)));
  }

  /** Unlike a simulation's own events, the entry is kept even at a tick that has been simulated before. */
  addToLog(entry: LogEntry): void {
    if (this.#log.push(entry) > 2 * MAX_LOG) this.#log = this.#log.filter((each, i) => each.fault || i > MAX_LOG);
  }

  takeLog(): LogEntry[] {
    return this.#log.splice(0);
  }

  get #currentScene(): SceneText {
    const last = this.history.commands.findLast((command) => command.do === "scene");
    return last?.do === "scene" ? last : this.#initialScene;
  }

  #write(entry: Omit<LogEntry, "tick">, tick = this.sim.ticks): void {
    if (!this.history.isRepeating) this.addToLog({ tick, ...entry });
  }

  /** Releases the keys and the physgun that a replay holds, except whichever the user has taken over with `cause`. */
  #releases(cause: Command | undefined): Command[] {
    if (this.isReadOnly) return [];
    const keys = keyReleases(this.history.commands, this.scene).filter(
      ({ signal }) => cause?.do !== "set" || cause.signal !== signal,
    );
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
