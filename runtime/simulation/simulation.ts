import { CapacityError } from "../../engine/math/capacity-error";
import type { SignalValue } from "../../engine/math/value-schemas";
import type { AnyEvents, EventArguments } from "../api/declaration";
import { implementationOf } from "../api/define";
import type { ApiImplementation } from "../api/implementation";
import { type OwnerUsage, usageByOwner } from "../chip/budget";
import { digest } from "../chip/digest";
import { type ChipView, viewChip } from "../chip/embedding/chip-view";
import { checkQuota, checkTickCount } from "../chip/embedding/options";
import { type ReloadResult, reportChips, resultOf } from "../chip/embedding/report";
import type { Snapshot } from "../chip/embedding/snapshots";
import { sourceForReload } from "../chip/entry/add-chip";
import { functionTable } from "../chip/host-functions";
import type { Quota } from "../chip/quota";
import { type MarkerView, viewMarkers } from "../drawing/markers";
import { Expectations } from "../measure/expectations";
import type { Loop } from "../measure/loop/experiment";
import { finish, measureLoop } from "../measure/loop/measurement";
import type { Loops } from "../measure/margin-criteria";
import type { Fault } from "../sandbox/fault";
import { startChips } from "../saves/portable-chips";
import type { Resumed, ResumeOptions } from "../saves/save-file";
import type { Scene } from "../scene/schema/scene";
import type { ScreenCamera } from "../screens/display-list";
import { InputError } from "../text/errors";
import { createFileReader, type FileReader } from "../text/files";
import type { JsonDocument } from "../text/json-document";
import { validateOptions } from "../text/validate";
import { applyInput, prepareSet } from "./apply-input";
import { buildContents } from "./build/contents";
import { type Controller, Controllers, type Phase } from "./controllers";
import type { SimulationEvents } from "./events";
import { stateHash } from "./hash";
import { checkLoopSignal, loopAt, type OffRecord } from "./injection";
import { internals } from "./internals";
import { LiveScene, type LiveState } from "./live-scene";
import { checkOptions, type SimulationOptions } from "./options";
import { type PushOptions, pushSchema } from "./push";
import { capturingReader, type Input, type Journal, parseRecording, type Recording, savedStartOf } from "./recording";
import { Replay } from "./replay";
import type { Report } from "./report";
import { loadExact, loadPortable, type SceneOrigin, saveScene } from "./save";
import { type ScreenView, viewScreens } from "./screen-views";
import { bytesIn, snapshots } from "./snapshots";
import { gameSetupOf, type Resumption, type Start, setupReader, startOfSave, startOfScene } from "./start";
import { Timeline } from "./timeline";
import { type BodyView, viewBody } from "./views";

const DISPOSED = "This simulation has been disposed.";

/**
 * A running scene. A simulation is deterministic on every machine: its state depends only on the scene, the scripts,
 * and the inputs with their ticks. A simulation owns WebAssembly memory, so call `dispose()` when you have finished.
 */
export class Simulation<Events = AnyEvents> {
  readonly #scene: Scene;
  readonly #document: JsonDocument;
  readonly #origin: SceneOrigin;
  readonly #resumed: Resumed | undefined;
  #read: FileReader;
  readonly #timeline: Timeline;
  readonly #expectations: Expectations;
  readonly #journal: Journal;
  readonly #replay: Replay | undefined;
  readonly #api: ApiImplementation;
  readonly #controllers = new Controllers();
  /** The phase whose controllers are running, or undefined if none is. */
  #phase: Phase | undefined;
  #physicsTime = 0;
  /** Undefined after `dispose()`. */
  #liveScene: LiveScene | undefined;
  #cachedSetupDigest: string | undefined;

  private constructor(live: LiveScene, start: Start) {
    const { checked, origin, options, journal, replay, resumption } = start;
    const { scene } = checked;
    this.#liveScene = live;
    this.#scene = scene;
    this.#document = checked.document;
    this.#origin = origin;
    this.#resumed = resumption?.resumed;
    this.#read = createFileReader(options.files);
    this.#journal = journal;
    this.#replay = replay;
    this.#api = implementationOf(options.api);
    this.#timeline = new Timeline(scene.timeline, live.world, live.runtime.signals);
    const repeatStart = journal.setup && this.#repeatStart.bind(this, start, live.save());
    this.#expectations = resumption ? this.#continueFrom(start, resumption) : this.#build(start);
    const startTick = live.tick;
    internals.set(this, {
      live,
      scene,
      origin,
      expectations: this.#expectations,
      journal,
      startTick,
      repeatStart,
      offRecord: this.#offRecord,
      loopAt: this.#loopAt,
    });
    // A save's last tick has been checked already.
    if (!resumption) this.#expectations.check(live.tick);
    this.#advanceReplay();
  }

  /** Builds a scene, given as an object or as text, and runs each script's top level. Throws `SceneError`. */
  static async create<Events = AnyEvents>(
    scene: string | object,
    options: SimulationOptions<Events> = {},
  ): Promise<Simulation<Events>> {
    checkOptions(options);
    return Simulation.#start(
      startOfScene(scene, options, functionTable(options.functions, implementationOf(options.api))),
    );
  }

  /**
   * Opens the text that `recording()` returned. Each recorded input is applied again when `step` reaches its tick.
   * After the recording's end, the simulation continues live and calls `functions` and `api`. A later `reload` or `add` reads
   * from `files`. Throws `SceneError`.
   */
  static async replay(
    recording: string,
    { name = "recording", functions, api, files }: Pick<SimulationOptions, "name" | "functions" | "api" | "files"> = {},
  ): Promise<Simulation> {
    const replay = new Replay(...parseRecording(recording, name), functionTable(functions, implementationOf(api)));
    const { scene, files: recorded, set, budget } = replay.recording;
    const save = savedStartOf(replay.recording);
    const common = { api, budget, record: true };
    const sim = await Simulation.#start(
      save
        ? startOfSave(save, { ...common, name: `${name} (its save)` }, replay, replay)
        : startOfScene(scene, { ...common, files: recorded, set, name: `${name} (its scene)` }, replay, replay),
    );
    if (files) sim.#read = createFileReader(files);
    return sim;
  }

  /**
   * Opens the bytes that `save()` returned. With `trusted` and the same build, the run goes on bit for bit. Otherwise the
   * world is rebuilt, and the chips start as after a hot reload. `set` applies after that. Throws `SceneError`.
   */
  static async resume<Events = AnyEvents>(
    bytes: Uint8Array | ArrayBuffer,
    options: SimulationOptions<Events> & ResumeOptions = {},
  ): Promise<Simulation<Events>> {
    checkOptions(options, ["trusted"]);
    const functions = functionTable(options.functions, implementationOf(options.api));
    const sim = await Simulation.#start(startOfSave(bytes, options, functions));
    try {
      for (const [signal, value] of Object.entries(options.set ?? {})) sim.set(signal, value);
    } catch (error) {
      sim.dispose();
      throw error;
    }
    return sim;
  }

  static async #start(start: Start): Promise<Simulation> {
    const live = await LiveScene.create(
      start.checked,
      start.journal.recordingCalls(start.functions, start.replay),
      start.options.budget,
    );
    try {
      return new Simulation(live, start);
    } catch (error) {
      live.world.dispose();
      throw error;
    }
  }

  /** The layer of a save that `resume` has used. Undefined for a simulation that began with its scene. */
  get resumed(): Resumed | undefined {
    return this.#resumed;
  }

  /** The number of completed ticks. */
  get ticks(): number {
    return this.#live.tick;
  }

  /** The number of ticks per simulated second. */
  get tickRate(): number {
    return this.#live.world.tickRate;
  }

  /** The intended length of the scene or the recording, in ticks. `step` can go past it. */
  get length(): number {
    return this.#replay?.recording.ticks ?? this.#expectations.length;
  }

  /** The real time spent in physics steps so far, in milliseconds, excluding chips. This value is not deterministic. */
  get physicsTime(): number {
    return this.#physicsTime;
  }

  /**
   * Advances the simulation. Throws `CapacityError` after a tick that had too many contacts. An exception from a
   * controller is rethrown after its tick has finished.
   */
  step(ticks = 1): void {
    checkTickCount(ticks);
    this.#betweenTicks.events.deliver();
    for (let i = 0; i < ticks; i++) this.#tick(this.#betweenTicks);
  }

  /** A signal's value. The value of a string port or a body port is a string: read it with `signal<string>(name)`. */
  signal<T extends number | string = number>(name: string): T {
    return this.#live.runtime.signals.read(name) as T;
  }

  /** Every signal, by name. */
  signals(): Record<string, number | string> {
    return this.#live.runtime.signals.all();
  }

  /** Every body's shapes and pose. */
  bodies(): BodyView[] {
    return Array.from(this.#live.world.bodies(), viewBody);
  }

  /** The markers that the chips have drawn. */
  markers(): MarkerView[] {
    return [...this.#live.runtime.chips.values()].flatMap(viewMarkers);
  }

  /** Each screen and HUD, with the items to draw. 3D trackers are seen from `camera`, or by default from a player's eye. */
  screens(camera?: ScreenCamera): ScreenView[] {
    return viewScreens(this.#live.world, camera);
  }

  /**
   * Sets an input or another writable signal. A vector or an angle takes three numbers. To set one component, use its
   * own signal, such as `crate.vel.z`.
   */
  set(signal: string, value: SignalValue): void {
    this.#submit({ tick: this.ticks, do: "set", signal, value: structuredClone(value) as never });
  }

  /** Applies impulses to a body in the next physics step, as a chip would. */
  push(body: string, push: PushOptions): void {
    const checked = validateOptions("push", push, pushSchema);
    this.#submit({ tick: this.ticks, do: "push", body, push: checked });
  }

  /**
   * Adds a controller, which runs before and after the physics step of every tick. Returns a function that removes it.
   */
  addController(controller: Controller): () => void {
    return this.#controllers.add(controller);
  }

  /**
   * Replaces a chip's script with `source`, or by default with the current text of its file. Imports are read again.
   * `persist` values survive. If the new script fails to load or faults in a trial run, the chip keeps the old script.
   */
  reload(chip: string, source?: string): ReloadResult {
    const text = sourceForReload(this.#betweenTicks.runtime.chipNamed(chip), source, this.#read);
    return resultOf(this.#submitNow({ tick: this.ticks, do: "reload", chip, source: text, files: {} }));
  }

  /**
   * Adds `bodies`, `ragdolls`, `joints`, `parts`, `chips`, `wires` and `instances`, written as in a scene. An instance
   * places one of the `prefabs` given here, or one of the scene's. If the contents are invalid, throws `SceneError` and
   * adds nothing.
   */
  add(contents: string | object): void {
    const copy = typeof contents === "string" ? contents : structuredClone(contents as Record<string, unknown>);
    this.#submit({ tick: this.ticks, do: "add", contents: copy, files: {} });
  }

  /**
   * Removes a body, a joint, a part or a chip, with its wires and everything that it carries or has spawned. Given an
   * instance's name, removes all that the instance holds. Given an input's name, removes that input's wire.
   */
  remove(name: string): void {
    this.#submit({ tick: this.ticks, do: "remove", name });
  }

  /** Sends one of the API's events to a chip, which receives it in its next run. */
  emit<Name extends keyof Events & string>(chip: string, event: Name, ...[fields]: EventArguments<Events[Name]>): void {
    const plain = this.#api.plainEvent(event, fields);
    this.#live.api.prepareEmit(this.#live.runtime.chipNamed(chip), event, plain);
    this.#submit({ tick: this.ticks, do: "emit", chip, event, fields: plain });
  }

  /** Stops running a chip. It keeps its memory and its outputs, and takes no share of the budget. */
  pause(chip: string): void {
    this.#submit({ tick: this.ticks, do: "pause", chip });
  }

  /** Lets a paused chip run again. */
  resume(chip: string): void {
    this.#submit({ tick: this.ticks, do: "resume", chip });
  }

  /** Changes some of a chip's quotas, from its next run on. */
  setQuota(chip: string, quota: Partial<Quota>): void {
    this.#submit({ tick: this.ticks, do: "setQuota", chip, quota: checkQuota(quota) });
  }

  /** A chip's script, log, fault and use of its quota. Undefined if there is no such chip. */
  inspect(chip: string): ChipView | undefined {
    return viewChip(this.#live.runtime.chips.get(chip));
  }

  /** Each owner's use of fuel and memory. */
  usage(): Record<string, OwnerUsage> {
    return usageByOwner(this.#live.runtime.chips.values());
  }

  /**
   * Adds a listener, and returns a function that removes it. Listeners run between ticks. The first `step` delivers the
   * events from loading the scene.
   */
  on<K extends keyof SimulationEvents>(kind: K, listener: (event: SimulationEvents[K]) => void): () => void {
    return this.#live.events.on(kind, listener);
  }

  /** Captures the state of the world and of every chip, including closures and pending awaits. */
  snapshot(): Snapshot {
    const live = this.#betweenTicks.save();
    return snapshots.seal(this.ticks, bytesIn(live), this.#setupDigest(), {
      live,
      observations: this.#expectations.save(),
      journal: this.#journal.last,
      replay: this.#replay?.position,
    });
  }

  /** Restores a snapshot of this simulation, or of another that was created with the same arguments. */
  restore(snapshot: Snapshot): void {
    const state = snapshots.open(snapshot, this.#setupDigest());
    this.#betweenTicks.load(state.live);
    this.#expectations.load(state.observations);
    this.#journal.last = state.journal;
    if (this.#replay && state.replay) this.#replay.position = state.replay;
  }

  /** The bytes of a file that `Simulation.resume` opens, in any process. Controllers and listeners are not included. */
  save(): Uint8Array {
    const live = this.#betweenTicks;
    const recording = this.#journal.setup && this.recording();
    return this.#offRecord(() => saveScene(live, this.#origin, this.#expectations, recording));
  }

  /**
   * Returns the text of a recording, which `replay` and `tickchip run` can replay up to the current tick. Requires the
   * `record` option.
   */
  recording(): string {
    const { setup } = this.#journal;
    if (!setup && this.#resumed === "exact")
      throw new InputError(
        "An exact resume can only continue the recording in its save. Record before the save too, with the same API and budget, or resume without trusting the save.",
      );
    if (!setup) throw new Error("Create the simulation with { record: true } to get a recording.");
    return this.#journal.serialize(setup, this.#betweenTicks.tick, this.hash());
  }

  /** A hash of every body's state and every port's value. */
  hash(): string {
    return stateHash(this.#live.world, this.#live.runtime.chips.values());
  }

  /** A summary of the current state: the signals, the chips, the expectations and the warnings. */
  report(): Report {
    const live = this.#live;
    const cost = this.#expectations.cost();
    return {
      ticks: live.tick,
      time: live.tick / this.tickRate,
      hash: this.hash(),
      signals: this.signals(),
      chips: reportChips(live.runtime.chips),
      expectations: this.#expectations.results(live.tick),
      ...(cost !== undefined && { cost }),
      warnings: [...live.warnings],
    };
  }

  /** Frees the world's memory. A second `dispose()` does nothing, and every other method then throws. */
  dispose(): void {
    if (!this.#liveScene) return;
    this.#betweenTicks.world.dispose();
    this.#liveScene = undefined;
  }

  get #live(): LiveScene {
    if (!this.#liveScene) throw new Error(DISPOSED);
    return this.#liveScene;
  }

  /** The live scene, for operations that are allowed only between ticks. Throws inside a controller too. */
  get #betweenTicks(): LiveScene {
    if (this.#phase)
      throw new Error(
        "A controller may read, set, push, add and remove. Other methods can be called only between ticks.",
      );
    this.#live.api.requireBetweenTicks(this.#live.runtime);
    return this.#live;
  }

  readonly #offRecord: OffRecord = (work) => {
    if (!this.#liveScene) throw new Error(DISPOSED);
    return this.#journal.offRecord(() => (this.#replay ? this.#replay.whileLive(work) : work()));
  };

  /** The timeline's entries for tick 0 set the scene up, so a loop that starts there includes them. */
  readonly #loopAt = (signal: string): Loop => {
    const live = this.#betweenTicks;
    return loopAt(live, signal, this.#offRecord, () => {
      if (live.tick === 0) live.world.deferRebuild(() => this.#timeline.apply(0, () => {}));
    });
  };

  readonly #loops: Loops = {
    check: (signal) => checkLoopSignal(this.#live, signal),
    measure: (signal) => finish(measureLoop(this.#loopAt(signal))),
  };

  /** Adds the scene's contents, and runs each script's top level. */
  #build({ checked: { scene, document, contents }, origin, options }: Start): Expectations {
    const live = this.#live;
    const sets = Object.entries(options.set ?? {});
    // Everything that can reject the scene comes before the top levels' commands.
    return live.api.holdingCommands(() => {
      buildContents(live, contents, setupReader(options, origin), () => {
        for (const [signal, value] of sets) prepareSet(live, signal, value)();
      });
      // The chips' ports are known only after their scripts have loaded, so the signals are checked again.
      for (const [signal, value] of sets) prepareSet(live, signal, value);
      this.#timeline.checkNames(document);
      return new Expectations(scene, document, live.world.tickRate, live.runtime.signals, this.#loops);
    });
  }

  #continueFrom({ checked, options }: Start, { file, saved, resumed, warnings }: Resumption): Expectations {
    const live = this.#live;
    const { world, runtime } = live;
    const expectations = new Expectations(
      checked.scene,
      checked.document,
      world.tickRate,
      runtime.signals,
      this.#loops,
      { isResumed: true },
    );
    if (resumed === "portable") loadPortable(live, expectations, file, saved);
    else {
      const recording = loadExact(live, expectations, file);
      if (options.record && recording) this.#continueRecording(JSON.parse(recording), options);
    }
    for (const text of warnings) live.warn(text);
    if (resumed === "portable") startChips(saved, runtime, live.api, live.removeNewOrphans);
    live.removeOrphans();
    return expectations;
  }

  /** The scripts are read from the copies that the first start made, since their files may have changed. */
  #repeatStart(start: Start, empty: LiveState): void {
    this.#betweenTicks.load(empty);
    this.#journal.last = undefined;
    this.#replay?.rewind();
    if (start.resumption) this.#continueFrom(start, start.resumption);
    else this.#build({ ...start, options: { ...start.options, files: { ...start.origin.files } } });
    this.#advanceReplay();
  }

  /** A recording has one budget and one set of prices, so it cannot continue with others. */
  #continueRecording(recording: Recording, options: SimulationOptions): void {
    const { functions, api, budget } = recording;
    if (digest({ functions, api, budget }) === digest(gameSetupOf(options, this.#live.runtime.functions)))
      this.#journal.continueFrom(recording);
  }

  #tick(live: LiveScene): void {
    const errors: unknown[] = [];
    live.world.deferRebuild(() =>
      this.#timeline.apply(live.tick, (reason) => live.warn(`A timeline entry was skipped. ${reason}`)),
    );
    live.runChips();
    this.#runControllers("beforeStep", errors);
    const start = performance.now();
    live.stepWorld();
    this.#physicsTime += performance.now() - start;
    const { overflow } = live.world;
    if (overflow) errors.unshift(new CapacityError(`At tick ${live.tick}, ${overflow}, so some were missed.`));
    this.#runControllers("afterStep", errors);
    this.#expectations.check(live.tick);
    this.#advanceReplay();
    live.events.deliver();
    if (errors.length) throw errors[0];
  }

  #runControllers(phase: Phase, errors: unknown[]): void {
    this.#replayInputs(phase);
    this.#phase = phase;
    this.#live.api.runDeferred();
    this.#controllers.run(phase, errors);
    this.#phase = undefined;
  }

  #replayInputs(during: Phase | undefined): void {
    this.#replay?.applyDueInputs(this.ticks, during, (input) =>
      this.#apply(input, createFileReader("files" in input ? input.files : {})),
    );
  }

  #setupDigest(): string {
    this.#cachedSetupDigest ??= digest([
      this.#scene,
      [...this.#live.runtime.functions.signatures],
      this.#live.runtime.functions.api.schema,
      this.#live.runtime.budget,
      this.#journal.setup,
      this.#replay?.recording.hash,
    ]);
    return this.#cachedSetupDigest;
  }

  /** Runs after the load and after each tick. */
  #advanceReplay(): void {
    const { tick } = this.#live;
    this.#replayInputs(undefined);
    if (tick !== this.#replay?.recording.ticks) return;
    this.#replay.goLive();
    const [reached, recorded] = [this.hash(), this.#replay.recording.hash];
    if (reached !== recorded)
      this.#live.warn(`The replay has reached the hash ${reached}, but ${recorded} was recorded.`);
  }

  #submit(input: Input): void {
    const { api, runtime } = this.#live;
    api.changeOrDefer(runtime, () => this.#submitNow(input));
  }

  #submitNow(input: Input): Fault | undefined {
    const { events, api } = this.#live;
    if (this.#phase) input.during = this.#phase;
    const read = "files" in input ? capturingReader(this.#read, input.files) : this.#read;
    const apply = (): Fault | undefined => this.#apply(input, read);
    const fault = this.#replay ? this.#replay.whileLive(apply) : apply();
    api.runDeferred();
    if ("files" in input && !this.#phase) events.deliver();
    return fault;
  }

  /**
   * Applies an input, live or replayed. Every input goes through here. A failed input leaves no entry in the journal.
   */
  #apply(input: Input, read: FileReader): Fault | undefined {
    const live = this.#live;
    const before = this.#journal.last;
    let fault: Fault | undefined;
    try {
      fault = applyInput(live, { scene: this.#scene, document: this.#document }, input, read);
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
