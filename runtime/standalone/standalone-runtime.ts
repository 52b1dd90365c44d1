import { identifier, type SignalValue } from "../../engine/math/value-schemas";
import type { AnyEvents, EventArguments } from "../api/declaration";
import { implementationOf } from "../api/define";
import { ApiExtension } from "../api/extension";
import type { ApiImplementation } from "../api/implementation";
import { type OwnerUsage, usageByOwner } from "../chip/budget";
import { ChipRuntime, type ChipRuntimeState } from "../chip/chip-runtime";
import { digest, observableChip } from "../chip/digest";
import { type ChipView, viewChip } from "../chip/embedding/chip-view";
import { EventQueue } from "../chip/embedding/event-queue";
import { checkQuota, checkTickCount } from "../chip/embedding/options";
import { type ChipEvents, type ChipReport, type ReloadResult, reportChips, resultOf } from "../chip/embedding/report";
import { bytesInChips, type Snapshot, SnapshotStore } from "../chip/embedding/snapshots";
import { withWarning } from "../chip/embedding/warnings";
import { addChip, loadChip, readScript, sourceForReload } from "../chip/entry/add-chip";
import { chipSchema } from "../chip/entry/schema";
import { functionTable } from "../chip/host-functions";
import type { Quota } from "../chip/quota";
import { type ScriptSandbox, scriptSandbox } from "../chip/shared-sandbox";
import { type MarkerView, viewMarkers } from "../drawing/markers";
import type { SavedBodyIds } from "../game-physics/body-ids";
import { PhysicsExtension } from "../game-physics/extension";
import { chipConstants, readExactChips, writeExactChips } from "../saves/exact-chips";
import { readPortableChips, savedFiles, startChips, writeCommonLayer } from "../saves/portable-chips";
import { checkPortable, type Resumed, type ResumeOptions, SaveFile, writeSave } from "../saves/save-file";
import { sharingCheckpoint } from "../sharing/checkpoint";
import { withErrorPrefix } from "../text/errors";
import { createFileReader, type FileReader } from "../text/files";
import { JsonDocument } from "../text/json-document";
import { JsonLocation } from "../text/json-location";
import { quote } from "../text/suggestions";
import { validate } from "../text/validate";
import { extensionsFor } from "./extensions";
import { type ChipOptions, type ChipRuntimeOptions, checkSettings, type RuntimeSettings } from "./options";
import {
  applyDefaults,
  type StandaloneExactLayer,
  type StandaloneLayer,
  standaloneSchema,
  type WrittenStandaloneLayer,
  withSavedSettings,
} from "./save";

/** A summary of a runtime's state. */
export interface ChipRuntimeReport {
  readonly ticks: number;
  /** The simulated time, in seconds. */
  readonly time: number;
  readonly hash: string;
  readonly signals: Record<string, number | string>;
  readonly chips: Record<string, ChipReport>;
  readonly warnings: string[];
}

interface State {
  readonly runtime: ChipRuntimeState;
  readonly bodyIds: SavedBodyIds | undefined;
  readonly warnings: readonly string[];
}

const snapshots = new SnapshotStore<State>();

/**
 * Runs chips inside another game, with no physics engine of its own. The game calls `step` once in each of its ticks.
 * The chips' behaviour depends only on their scripts and on what the game gives them, so it is the same on every machine.
 */
export class StandaloneRuntime<Events = AnyEvents> {
  readonly #settings: RuntimeSettings;
  readonly #clock: { tickCount: number; readonly tickRate: number };
  readonly #read: FileReader;
  readonly #implementation: ApiImplementation;
  readonly #api: ApiExtension;
  readonly #physics: PhysicsExtension | undefined;
  readonly #events = new EventQueue<ChipEvents>(["log", "fault", "warning"]);
  #warnings: readonly string[] = [];
  #resumed: Resumed | undefined;
  /** Undefined after `dispose()`. */
  #undisposed: ChipRuntime | undefined;

  private constructor(sandbox: ScriptSandbox, options: ChipRuntimeOptions) {
    this.#settings = checkSettings(options);
    const { tickRate, seed, budget } = this.#settings;
    this.#clock = { tickCount: 0, tickRate };
    this.#read = createFileReader(options.files);
    this.#implementation = implementationOf(options.api);
    this.#api = new ApiExtension(this.#implementation.schema);
    this.#physics = options.physics && new PhysicsExtension(options.physics, this.#api);
    this.#undisposed = new ChipRuntime({
      sandbox,
      seed,
      budget,
      clock: this.#clock,
      extensions: extensionsFor(this.#api, this.#physics),
      functions: functionTable(options.functions, this.#implementation),
      listener: {
        onLog: (chip, line) => this.#events.add("log", { chip: chip.name, ...line }),
        onFault: (chip, fault) => this.#events.add("fault", { chip: chip.name, tick: this.#clock.tickCount, fault }),
        onParamSet: () => this.#connectWires(),
      },
    });
  }

  /** Creates a runtime that has no chips. Throws `SceneError` for an invalid option. */
  static async create<Events = AnyEvents>(options: ChipRuntimeOptions<Events>): Promise<StandaloneRuntime<Events>> {
    return new StandaloneRuntime(await scriptSandbox(), options);
  }

  /**
   * Opens the bytes that `save()` returned. The save holds every option but the game's code. With `trusted` and the same
   * build, the chips go on bit for bit. Otherwise they start as after a hot reload. Throws `SceneError`.
   */
  static async resume<Events = AnyEvents>(
    bytes: Uint8Array | ArrayBuffer,
    { name, trusted, ...options }: Partial<ChipRuntimeOptions<Events>> & ResumeOptions = {},
  ): Promise<StandaloneRuntime<Events>> {
    const sandbox = await scriptSandbox();
    const file = new SaveFile(bytes, { name, trusted });
    const saved = checkPortable(file.document, "chips", standaloneSchema);
    const files = options.files ?? savedFiles(saved);
    const runtime = new StandaloneRuntime<Events>(sandbox, withSavedSettings({ ...options, files }, saved));
    // A stranger could have given each chip any quota.
    runtime.#continueFrom(file, saved, trusted ? undefined : options.quota);
    return runtime;
  }

  /** The layer of a save that `resume` has used. Undefined for a runtime that `create` made. */
  get resumed(): Resumed | undefined {
    return this.#resumed;
  }

  /** The number of completed ticks. */
  get ticks(): number {
    return this.#runtime.clock.tickCount;
  }

  /** The number of ticks per second. */
  get tickRate(): number {
    return this.#runtime.clock.tickRate;
  }

  /**
   * Adds a chip, and runs its script's top level. If the script faults, the chip is still added, so that `reload` can
   * repair it. If the options are invalid, throws `SceneError` and adds nothing.
   */
  add(name: string, options: ChipOptions): ReloadResult {
    const runtime = this.#betweenTicks;
    const document = new JsonDocument(
      `chip ${quote(String(name))}`,
      typeof options === "object" ? { ...options } : {},
      0,
    );
    const problem = identifier.safeParse(name).error?.issues[0].message;
    if (problem) document.fail([], problem);
    if (runtime.namespace.identify(name)) document.fail([], "A body has this name. A chip needs a name of its own.");
    if (name === "world" || runtime.signals.has(name)) document.fail([], "This name is taken.");
    const entry = validate(document, chipSchema);
    const checked = readScript({ name, entry, location: new JsonLocation(document) }, this.#read);
    const dropEvents = this.#events.checkpoint();
    const undoSharing = sharingCheckpoint(runtime);
    this.#api.holdingCommands((dropCommands) => {
      const load = (): void => loadChip(addChip(runtime, checked, this.#settings), checked, this.#read);
      const rollBack = (): void => {
        dropEvents();
        dropCommands();
        if (runtime.chips.has(name)) runtime.removeChip(runtime.chipNamed(name));
        undoSharing();
      };
      runtime.functions.loadAfterDryRun(load, rollBack);
    });
    const result = resultOf(runtime.chipNamed(name).fault);
    this.#afterLoad();
    return result;
  }

  /**
   * Replaces a chip's script with `source`, or by default with the current text of its file. `persist` values survive.
   * If the new script fails to load or faults in a trial run, the chip keeps the old script.
   */
  reload(chip: string, source?: string): ReloadResult {
    const target = this.#betweenTicks.chipNamed(chip);
    const fault = target.reload(sourceForReload(target, source, this.#read), this.#read);
    this.#afterLoad();
    return resultOf(fault);
  }

  /** Removes a chip with its wires. Given an input's name, removes that input's wire. */
  remove(name: string): void {
    this.#change((runtime) => {
      if (runtime.wires.sources.has(name)) return runtime.wires.cut(name);
      runtime.removeChip(runtime.chipNamed(name));
      runtime.wires.dropEnd(name);
    });
  }

  /** Copies the signal `source` to `input` in every tick, just before the input's chip runs. */
  wire(input: string, source: string): void {
    this.#change(({ wires }) => {
      wires.checkInput(input);
      wires.checkSource(input, source);
      wires.add({ [input]: source });
      this.#connectWires();
    });
  }

  /** Sets an input or a param. A vector or an angle takes three numbers, and a body takes its name. */
  set(signal: string, value: SignalValue): void {
    const copy = structuredClone(value);
    this.#change(({ signals }) => withErrorPrefix(`Cannot set ${signal}: `, () => signals.prepareSet(signal, copy)()));
  }

  /** Sends one of the API's events to a chip, which receives it in its next run. */
  emit<Name extends keyof Events & string>(chip: string, event: Name, ...[fields]: EventArguments<Events[Name]>): void {
    const plain = this.#implementation.plainEvent(event, fields);
    this.#change(this.#api.prepareEmit(this.#runtime.chipNamed(chip), event, plain));
  }

  /** Stops running a chip. It keeps its memory and its outputs, and takes no share of the budget. */
  pause(chip: string): void {
    this.#change((runtime) => runtime.setPaused(chip, true));
  }

  /** Lets a paused chip run again. */
  resume(chip: string): void {
    this.#change((runtime) => runtime.setPaused(chip, false));
  }

  /** Changes some of a chip's quotas, from its next run on. */
  setQuota(chip: string, quota: Partial<Quota>): void {
    const checked = checkQuota(quota);
    this.#change((runtime) => runtime.setQuota(chip, checked));
  }

  /** Runs each chip that has a handler, a timer or an event due, once for each tick. */
  step(ticks = 1): void {
    checkTickCount(ticks);
    this.#api.requireBetweenTicks(this.#runtime);
    this.#events.deliver();
    for (let i = 0; i < ticks; i++) {
      if (this.#physics) {
        this.#physics.sweepIds(this.#betweenTicks);
        // The game may have removed a body that a wire reads.
        this.#connectWires();
      }
      this.#betweenTicks.runChips();
      this.#clock.tickCount++;
      this.#afterCommands();
    }
  }

  /** A signal's value. The value of a string port or a body port is a string: read it with `signal<string>(name)`. */
  signal<T extends number | string = number>(name: string): T {
    return this.#runtime.signals.read(name) as T;
  }

  /** Every signal, by name. */
  signals(): Record<string, number | string> {
    return this.#runtime.signals.all();
  }

  /** The markers that the chips have drawn. */
  markers(): MarkerView[] {
    return [...this.#runtime.chips.values()].flatMap(viewMarkers);
  }

  /** A chip's script, log, fault and use of its quota. Undefined if there is no such chip. */
  inspect(chip: string): ChipView | undefined {
    return viewChip(this.#runtime.chips.get(chip));
  }

  /** Each owner's use of fuel and memory. */
  usage(): Record<string, OwnerUsage> {
    return usageByOwner(this.#runtime.chips.values());
  }

  /** Adds a listener, and returns a function that removes it. Listeners run between ticks. */
  on<K extends keyof ChipEvents>(kind: K, listener: (event: ChipEvents[K]) => void): () => void {
    return this.#events.on(kind, listener);
  }

  /** Captures the state of every chip, including closures and pending awaits. The game's own state is not included. */
  snapshot(): Snapshot {
    const runtime = this.#betweenTicks.save();
    return snapshots.seal(this.ticks, bytesInChips(runtime), this.#setupDigest(), {
      runtime,
      bodyIds: this.#physics?.ids.save(),
      warnings: this.#warnings,
    });
  }

  /** Restores a snapshot of this runtime, or of another that was created with the same options. */
  restore(snapshot: Snapshot): void {
    const { runtime, bodyIds, warnings } = snapshots.open(snapshot, this.#setupDigest());
    this.#betweenTicks.load(runtime);
    if (bodyIds) this.#physics?.ids.load(bodyIds);
    this.#clock.tickCount = snapshot.ticks;
    this.#warnings = warnings;
    this.#connectWires();
  }

  /** The bytes of a file that `ChipRuntime.resume` opens, in any process. The game's own state is not included. */
  save(): Uint8Array {
    const runtime = this.#betweenTicks;
    const { tickRate, quota, disable, seed } = this.#settings;
    const common = writeCommonLayer("chips", runtime, this.#api);
    const bodyIds = this.#physics?.ids.save();
    const portable: WrittenStandaloneLayer = { ...common, tickRate, quota, disable, seed, bodyIds };
    const exact: StandaloneExactLayer = { runtime: writeExactChips(runtime.save()), warnings: this.#warnings };
    return writeSave(portable, exact, chipConstants(runtime));
  }

  /** A hash of every port's value. */
  hash(): string {
    return digest([this.ticks, Array.from(this.#runtime.chips.values(), observableChip)]);
  }

  /** A summary of the current state: the signals, the chips and the warnings. */
  report(): ChipRuntimeReport {
    const { ticks, tickRate } = this;
    const chips = reportChips(this.#runtime.chips);
    return {
      ticks,
      time: ticks / tickRate,
      hash: this.hash(),
      signals: this.signals(),
      chips,
      warnings: [...this.#warnings],
    };
  }

  /** Releases the chips. A second `dispose()` does nothing, and every other method then throws. */
  dispose(): void {
    if (!this.#undisposed) return;
    this.#api.requireBetweenTicks(this.#undisposed);
    this.#undisposed = undefined;
  }

  get #runtime(): ChipRuntime {
    if (!this.#undisposed) throw new Error("This runtime has been disposed.");
    return this.#undisposed;
  }

  /** The runtime, for operations that the game's functions may not call. */
  get #betweenTicks(): ChipRuntime {
    this.#api.requireBetweenTicks(this.#runtime);
    return this.#runtime;
  }

  #change(change: (runtime: ChipRuntime) => void): void {
    const runtime = this.#runtime;
    this.#api.changeOrDefer(runtime, () => change(runtime));
    // Setting a param reloads a chip, whose top level may have queued commands.
    this.#api.runDeferred();
  }

  /** The listeners get the events of the chips' top levels in the first `step`. */
  #continueFrom(file: SaveFile, saved: StandaloneLayer, quotaCeiling: ChipRuntimeOptions["quota"]): void {
    const runtime = this.#runtime;
    const { tickRate } = this.#settings;
    const obstacle = tickRate === saved.tickRate ? undefined : "the tick rate has changed";
    const { resumed, warnings } = file.chooseLayer(saved, runtime.functions, obstacle);
    if (saved.bodyIds?.bodies.length && !this.#physics)
      file.document.fail([], 'The chips in this save use bodies, so resume needs the option "physics".');
    if (saved.bodyIds) this.#physics?.ids.load(saved.bodyIds);
    this.#resumed = resumed;
    // Scripts persist times from `curtime()`, so a new tick rate keeps the time and not the tick.
    this.#clock.tickCount = Math.round(saved.ticks * (tickRate / saved.tickRate));
    if (resumed === "exact")
      file.readExact<StandaloneExactLayer>(chipConstants(runtime), (exact) => {
        runtime.load(readExactChips(exact.runtime, runtime));
        this.#warnings = exact.warnings;
      });
    else runtime.load(readPortableChips(saved, runtime, new JsonLocation(file.document)));
    applyDefaults(runtime, this.#settings, saved, quotaCeiling);
    for (const text of warnings) this.#warn(text);
    if (resumed === "portable") startChips(saved, runtime, this.#api);
    this.#connectWires();
  }

  #afterLoad(): void {
    this.#connectWires();
    this.#afterCommands();
  }

  #afterCommands(): void {
    this.#api.runDeferred();
    this.#events.deliver();
  }

  #connectWires(): void {
    this.#runtime.wires.connect((text) => this.#warn(text));
  }

  #warn(text: string): void {
    const before = this.#warnings;
    this.#warnings = withWarning(before, text);
    if (this.#warnings !== before) this.#events.add("warning", { tick: this.ticks, text });
  }

  #setupDigest(): string {
    const { signatures, api } = this.#runtime.functions;
    return digest([this.#settings, [...signatures], api.schema, this.#physics !== undefined]);
  }
}
