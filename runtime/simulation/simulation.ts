import { CapacityError } from "../../engine/math/capacity-error";
import type { SignalValue } from "../../engine/math/value-schemas";
import { digest } from "../chip/digest";
import { type FunctionTable, functionTable } from "../chip/host-functions";
import { Expectations } from "../measure/expectations";
import type { Fault } from "../sandbox/fault";
import { type CheckedScene, checkScene } from "../scene/check";
import { expandScene } from "../scene/expand";
import { parseScene } from "../scene/parse";
import type { Scene } from "../scene/schema/scene";
import { InputError } from "../text/errors";
import { createFileReader, type FileReader, readFile } from "../text/files";
import { JsonDocument } from "../text/json-document";
import { validate } from "../text/validate";
import { addContents } from "./add-contents";
import { buildContents } from "./build/contents";
import { type Controller, Controllers, type Phase } from "./controllers";
import type { SimulationEvents } from "./events";
import { stateHash } from "./hash";
import { internals } from "./internals";
import { LiveScene } from "./live-scene";
import { checkOptions, type SimulationOptions } from "./options";
import { type PushOptions, pushBody, pushSchema } from "./push";
import { capturingReader, type Input, Journal, parseRecording } from "./recording";
import { Replay } from "./replay";
import { type Report, reportChip } from "./report";
import { openSnapshot, type Snapshot, sealSnapshot } from "./snapshots";
import { Timeline } from "./timeline";
import { type BodyView, type MarkerView, viewBody, viewMarkers } from "./views";

export type ReloadResult = { readonly ok: true } | { readonly ok: false; readonly fault: Fault };

const asText = (content: string | object): string => (typeof content === "string" ? content : JSON.stringify(content));

/** Reads the files that a scene needs in order to load, and copies them into the recording if there is one. */
function setupReader({ files }: SimulationOptions, { setup }: Journal): FileReader {
  return setup ? capturingReader(createFileReader(files), setup.files) : createFileReader(files);
}

/**
 * A scene in motion. Its course depends only on the scene, the scripts and what is done to it
 * between which ticks, so it is the same on every machine. It owns wasm memory: call `dispose()`.
 */
export class Simulation {
  readonly #scene: Scene;
  #read: FileReader;
  readonly #timeline: Timeline;
  readonly #expectations: Expectations;
  readonly #journal: Journal;
  readonly #playback: Replay | undefined;
  readonly #controllers = new Controllers();
  /** Where in a tick the controllers are, while they run. */
  #phase: Phase | undefined;
  #physicsTime = 0;
  #undisposed: LiveScene | undefined;
  #origin: string | undefined;

  private constructor(
    live: LiveScene,
    { scene, document, contents }: CheckedScene,
    options: SimulationOptions,
    journal: Journal,
    playback?: Replay,
  ) {
    this.#undisposed = live;
    this.#scene = scene;
    this.#read = createFileReader(options.files);
    this.#journal = journal;
    this.#playback = playback;
    const sets = Object.entries(options.set ?? {});
    buildContents(live, contents, setupReader(options, journal), () => {
      for (const [signal, value] of sets) this.#prepareSet(signal, value)();
    });
    // Only now are the chips' ports known.
    for (const [signal, value] of sets) this.#prepareSet(signal, value);
    this.#timeline = new Timeline(scene.timeline, document, live.world, live.runtime.signals);
    this.#expectations = new Expectations(scene, document, live.world.tickRate, live.runtime.signals);
    internals.set(this, { live, scene, expectations: this.#expectations, journal });
    this.#arrive();
  }

  /** Builds a scene, given as an object or as text, and runs each script's top level. Throws `SceneError`. */
  static async create(scene: string | object, options: SimulationOptions = {}): Promise<Simulation> {
    checkOptions(options);
    return Simulation.#open(scene, options, functionTable(options.functions));
  }

  /**
   * Opens what `recording()` gave. Each input is made again when `step` reaches its tick. Past the recording's end the
   * run goes on live, and calls `functions`. `files` serves a later `reload` or `add`. Throws `SceneError`.
   */
  static async replay(
    recording: string,
    { name = "recording", functions, files }: Pick<SimulationOptions, "name" | "functions" | "files"> = {},
  ): Promise<Simulation> {
    const playback = new Replay(...parseRecording(recording, name), functionTable(functions));
    const { scene, files: recorded, set } = playback.recording;
    const options = { files: recorded, set, name: `${name} (its scene)`, record: true };
    const sim = await Simulation.#open(scene, options, playback, playback);
    if (files) sim.#read = createFileReader(files);
    return sim;
  }

  static async #open(
    scene: string | object,
    options: SimulationOptions,
    functions: FunctionTable,
    playback?: Replay,
  ): Promise<Simulation> {
    const expanded = expandScene(...parseScene(scene, options.name ?? "scene"));
    const signatures = Object.fromEntries(functions.signatures);
    const set = structuredClone(options.set ?? {}) as Record<string, never>;
    const journal = new Journal(
      options.record ? { scene: asText(scene), files: {}, set, functions: signatures } : undefined,
    );
    const checked = checkScene(expanded, setupReader(options, journal));
    const live = await LiveScene.create(checked, journal.recordingCalls(functions));
    try {
      return new Simulation(live, checked, options, journal, playback);
    } catch (error) {
      live.world.dispose();
      throw error;
    }
  }

  /** Steps done. */
  get ticks(): number {
    return this.#live.tick;
  }

  /** Steps in a simulated second. */
  get tickRate(): number {
    return this.#live.world.tickRate;
  }

  /** How many steps the scene, or the recording, is meant to last. Nothing stops there. */
  get length(): number {
    return this.#playback?.recording.ticks ?? this.#expectations.length;
  }

  /** The real milliseconds that stepping the world has taken so far, chips left out. It differs from run to run. */
  get physicsTime(): number {
    return this.#physicsTime;
  }

  /** Throws a `CapacityError` after a tick that had too many contacts, and whatever a controller threw in one. */
  step(ticks = 1): void {
    if (!Number.isSafeInteger(ticks) || ticks < 0)
      throw new RangeError("step takes a whole number of ticks, 0 or more.");
    this.#idle.events.deliver();
    for (let i = 0; i < ticks; i++) this.#tick(this.#idle);
  }

  /** A signal's value. It is text for a string or body port: ask for those with `signal<string>(name)`. */
  signal<T extends number | string = number>(name: string): T {
    return this.#live.runtime.signals.read(name) as T;
  }

  /** Every signal, by name. */
  signals(): Record<string, number | string> {
    return this.#live.runtime.signals.all();
  }

  /** Every body's shape and place. */
  bodies(): BodyView[] {
    return Array.from(this.#live.world.bodies(), viewBody);
  }

  /** What the chips have drawn. */
  markers(): MarkerView[] {
    return [...this.#live.runtime.chips.values()].flatMap(viewMarkers);
  }

  /** Sets an input, or another signal that can be set. A vector or an angle takes three numbers, or one by its part's name. */
  set(signal: string, value: SignalValue): void {
    this.#take({ tick: this.ticks, do: "set", signal, value: structuredClone(value) as never });
  }

  /** Pushes a body in the coming step, as a chip would. */
  push(body: string, push: PushOptions): void {
    const checked = validate(new JsonDocument("push", { ...push }, 0), pushSchema);
    this.#take({ tick: this.ticks, do: "push", body, push: checked });
  }

  /** Runs your code before and after the world's step in every tick, until the returned function is called. */
  addController(controller: Controller): () => void {
    return this.#controllers.add(controller);
  }

  /**
   * Replaces a chip's code with `source`, or with what its file now holds; imports are read again.
   * `persist` values survive. If the new code fails to load or faults in a trial run, the old code stays.
   */
  reload(chip: string, source?: string): ReloadResult {
    const { settings, program } = this.#idle.runtime.chipNamed(chip);
    const inline = settings.file === `<${chip}>`;
    const text = source ?? (inline ? program.sources.get(settings.file) : readFile(settings.file, this.#read));
    if (typeof text !== "string") throw new TypeError("reload takes a script's text.");
    const fault = this.#take({ tick: this.ticks, do: "reload", chip, source: text, files: {} });
    return fault ? { ok: false, fault } : { ok: true };
  }

  /** Adds `bodies`, `joints`, `parts`, `chips` and `wires`, written as in a scene. It throws `SceneError`, and then adds nothing. */
  add(contents: string | object): void {
    const copy = typeof contents === "string" ? contents : structuredClone(contents as Record<string, unknown>);
    this.#take({ tick: this.ticks, do: "add", contents: copy, files: {} });
  }

  /** Removes a body, a joint, a part or a chip, with its wires and all that is on it or that it has made. Given an input, it cuts its wire. */
  remove(name: string): void {
    this.#take({ tick: this.ticks, do: "remove", name });
  }

  /** Listens until the returned function is called. Listeners run between ticks; what happened at load comes with the first `step`. */
  on<K extends keyof SimulationEvents>(kind: K, listener: (event: SimulationEvents[K]) => void): () => void {
    return this.#live.events.on(kind, listener);
  }

  /** The world and every chip, closures and pending awaits included. */
  snapshot(): Snapshot {
    return sealSnapshot(this.ticks, {
      live: this.#idle.save(),
      origin: this.#fingerprint(),
      observations: this.#expectations.save(),
      journal: this.#journal.last,
      playback: this.#playback?.position,
    });
  }

  /** Returns to a snapshot of this simulation, or of another that was created in the same way. */
  restore(snapshot: Snapshot): void {
    const state = openSnapshot(snapshot, this.#fingerprint());
    this.#idle.load(state.live);
    this.#expectations.load(state.observations);
    this.#journal.last = state.journal;
    if (this.#playback && state.playback) this.#playback.position = state.playback;
  }

  /** The text of a file from which `replay` and `tickchip run` reach this moment again. It needs the `record` option. */
  recording(): string {
    const { setup: beginning } = this.#journal;
    if (!beginning) throw new Error("Create the simulation with { record: true } to get a recording.");
    return this.#journal.serialize(beginning, this.#idle.tick, this.hash());
  }

  /** A fingerprint of every body's state and every port's value. */
  hash(): string {
    return stateHash(this.#live.world, this.#live.runtime.chips.values());
  }

  report(): Report {
    const live = this.#live;
    const cost = this.#expectations.cost();
    return {
      ticks: live.tick,
      time: live.tick / this.tickRate,
      hash: this.hash(),
      signals: this.signals(),
      chips: Object.fromEntries(Array.from(live.runtime.chips, ([name, chip]) => [name, reportChip(chip)])),
      expectations: this.#expectations.results(live.tick),
      ...(cost !== undefined && { cost }),
      warnings: [...live.warnings],
    };
  }

  /** Frees the world. A second call does nothing; any other call throws. */
  dispose(): void {
    if (!this.#undisposed) return;
    this.#idle.world.dispose();
    this.#undisposed = undefined;
  }

  get #live(): LiveScene {
    if (!this.#undisposed) throw new Error("This simulation has been disposed.");
    return this.#undisposed;
  }

  /** For whatever changes the simulation or runs a script. */
  get #changeable(): LiveScene {
    if (this.#live.runtime.sandbox.busy) throw new Error("A host function can read a simulation, but not change one.");
    return this.#live;
  }

  /** For what can only be done between ticks. */
  get #idle(): LiveScene {
    if (this.#phase)
      throw new Error("A controller may read, set, push, add and remove. The rest must wait for the tick's end.");
    return this.#changeable;
  }

  #tick(live: LiveScene): void {
    const errors: unknown[] = [];
    live.world.deferRebuild(() =>
      this.#timeline.apply(live.tick, (why) => live.warn(`A timeline entry was skipped. ${why}`)),
    );
    live.runChips();
    this.#control("beforeStep", errors);
    const start = performance.now();
    live.stepWorld();
    this.#physicsTime += performance.now() - start;
    const { overflow } = live.world;
    if (overflow) errors.unshift(new CapacityError(`At tick ${live.tick}, ${overflow}, so some were missed.`));
    this.#control("afterStep", errors);
    this.#arrive();
    live.events.deliver();
    if (errors.length) throw errors[0];
  }

  #control(phase: Phase, errors: unknown[]): void {
    this.#play(phase);
    this.#phase = phase;
    this.#controllers.run(phase, errors);
    this.#phase = undefined;
  }

  #play(during: Phase | undefined): void {
    this.#playback?.play(this.ticks, during, (input) =>
      this.#apply(input, createFileReader("files" in input ? input.files : {})),
    );
  }

  #fingerprint(): string {
    this.#origin ??= digest([
      this.#scene,
      [...this.#live.runtime.functions.signatures],
      this.#journal.setup,
      this.#playback?.recording.hash,
    ]);
    return this.#origin;
  }

  /** What follows each step, and the load. */
  #arrive(): void {
    const { tick } = this.#live;
    this.#expectations.check(tick);
    this.#play(undefined);
    if (tick !== this.#playback?.recording.ticks) return;
    this.#playback.goLive();
    const [reached, recorded] = [this.hash(), this.#playback.recording.hash];
    if (reached !== recorded)
      this.#live.warn(`The replay has reached the hash ${reached}, but ${recorded} was recorded.`);
  }

  #prepareSet(signal: string, value: unknown): () => void {
    try {
      return this.#live.runtime.signals.prepareSet(signal, value);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`Cannot set ${signal}: ${error.message}`) : error;
    }
  }

  #take(input: Input): Fault | undefined {
    const { events } = this.#changeable;
    if (this.#phase) input.during = this.#phase;
    const read = "files" in input ? capturingReader(this.#read, input.files) : this.#read;
    const apply = (): Fault | undefined => this.#apply(input, read);
    const fault = this.#playback ? this.#playback.whileLive(apply) : apply();
    if ("files" in input && !this.#phase) events.deliver();
    return fault;
  }

  /** The one way in for a change from outside, live or replayed. One that fails leaves no trace in the journal. */
  #apply(input: Input, read: FileReader): Fault | undefined {
    const live = this.#live;
    const before = this.#journal.last;
    let fault: Fault | undefined;
    try {
      if (input.do === "set") live.world.deferRebuild(this.#prepareSet(input.signal, input.value));
      else if (input.do === "push") pushBody(live.world, input.body, input.push);
      else if (input.do === "remove") live.world.deferRebuild(() => live.remove(input.name));
      else if (input.do === "reload") fault = live.runtime.chipNamed(input.chip).reload(input.source, read);
      else addContents(live, input.contents, read);
    } catch (error) {
      this.#journal.last = before;
      throw error;
    }
    if (input.do === "reload") live.removeOrphans();
    if (fault) this.#journal.last = before;
    else this.#journal.append({ input });
    return fault;
  }
}
