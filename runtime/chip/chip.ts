import type { Program } from "../languages/program";
import { type ChipEvent, Slot } from "../protocol/index";
import type { Fault } from "../sandbox/fault";
import type { Image } from "../sandbox/sandbox";
import { createFileReader, type FileReader } from "../text/files";
import { type BudgetHistory, newBudgetHistory } from "./budget";
import type { ChipRuntime } from "./chip-runtime";
import { collectEvents, runHandlers } from "./due-run";
import { INITIAL_STATES, type SliceStates, type StateSlice, stateIn, withState } from "./extension";
import { isForeignMessage, withoutForeignMessages } from "./foreign-messages";
import { Log, type LogLine, logLine } from "./log";
import { openProgram } from "./open-program";
import { ChipPorts, type InputOverrides, NEVER_NOTIFIED, NO_EVENTS } from "./ports";
import { fuelAllowance, NO_USAGE, nearLimitWarning, type QuotaUsage, usageAfterRun } from "./quota";
import { Run } from "./run";
import type { ChipSettings } from "./settings";
import { type FailedLoad, runTopLevel, runTrial, type SuccessfulLoad } from "./top-level";

/** One version of a chip's script, and the ports that its top level declared. */
export interface LoadedScript {
  readonly program: Program;
  readonly ports: ChipPorts;
}

/** The state that a chip from a portable save has in place of an image, until a version of its script loads. */
export interface InheritedState {
  /** The persisted values, as JSON. */
  readonly persisted: string | undefined;
}

/** A chip's part of a snapshot. */
export interface ChipState {
  readonly settings: ChipSettings;
  readonly script: LoadedScript;
  readonly image: Image | undefined;
  readonly inherited: InheritedState | undefined;
  readonly fault: Fault | undefined;
  readonly usage: QuotaUsage;
  readonly due: number;
  readonly overrides: InputOverrides;
  readonly log: Log;
  readonly states: SliceStates;
  readonly events: readonly ChipEvent[];
  readonly isPaused: boolean;
  readonly budgetHistory: Readonly<BudgetHistory>;
}

/** A script with its ports, quota and log. The script's memory is an image, which only a successful run replaces. */
export class Chip {
  fault: Fault | undefined;
  usage = NO_USAGE;
  overrides: InputOverrides = new Map();
  log = new Log();
  isPaused = false;
  budgetHistory = newBudgetHistory();
  #script: LoadedScript;
  #states = INITIAL_STATES;
  /** Undefined until a version of the script has loaded. */
  #image: Image | undefined;
  #inherited: InheritedState | undefined;
  /** Whether a snapshot also holds the image. If so, the next run must not overwrite it. */
  #imageIsShared = false;
  /** The first tick at which a handler or a timer needs a run. */
  #due = 0;
  /** The events for the run that is due. They outlast the tick only if the budget puts that run off. */
  #events = NO_EVENTS;
  /** The fuel for finding this tick's events. */
  #eventFuel = 0;

  constructor(
    readonly runtime: ChipRuntime,
    public settings: ChipSettings,
  ) {
    this.#script = this.#openScript("", () => undefined);
  }

  get name(): string {
    return this.settings.name;
  }

  get ports(): ChipPorts {
    return this.#script.ports;
  }

  get program(): Program {
    return this.#script.program;
  }

  /** Whether the chip's ports are known. That takes one successful load of a script that is not blank. */
  get hasLoaded(): boolean {
    return this.hasState && !this.program.isBlank;
  }

  /** Whether a version of the script has loaded, here or before a save. */
  get hasState(): boolean {
    return this.#image !== undefined || this.#inherited !== undefined;
  }

  /** The events of a run that the budget has put off. */
  get putOffEvents(): readonly ChipEvent[] {
    return this.#events;
  }

  /** Whether the chip runs when a run is due. */
  get isActive(): boolean {
    return !this.fault && !this.isPaused && this.#image !== undefined;
  }

  /** A slice's state as of the last committed run. */
  stateOf<State>(slice: StateSlice<State, unknown>): State {
    return stateIn(this.#states, slice);
  }

  /** Replaces a slice's state between runs. */
  setState<State>(slice: StateSlice<State, unknown>, state: State): void {
    this.#states = withState(this.#states, slice, state);
  }

  /** Whether an input, or one of its components, has been set from outside. */
  hasOverride(input: string): boolean {
    return this.overrides.has(input) || [...this.overrides.keys()].some((key) => key.startsWith(`${input}.`));
  }

  /** Remembers a value from outside, so that it survives a reload. The map is replaced, since snapshots share it. */
  setOverride(key: string, value: unknown): void {
    const others = [...this.overrides].filter(([old]) => old !== key && !old.startsWith(`${key}.`));
    this.overrides = new Map([...others, [key, value]]);
  }

  /** In E2, an input triggers the script when it gains or loses its wire. */
  noteRewired(input: string): void {
    const port = this.ports.byName.get(input);
    if (port?.lastNotified !== undefined && this.settings.language === "e2") port.lastNotified = NEVER_NOTIFIED;
  }

  /** Runs the script's top level for the first time. A fault halts the chip. */
  load(source: string, read: FileReader): void {
    const script = this.#openScript(source, read);
    const load = runTopLevel(this, script, undefined);
    if (!load.fault) {
      this.#install(load);
      return;
    }
    this.#write(load.run.lines);
    this.#script = { ...script, ports: new ChipPorts() };
    this.halt(load.fault);
  }

  /**
   * Runs the top level of a chip from a portable save. There is no old script to fall back on, so there is no trial run. A
   * fault halts the chip, which keeps its ports and its persisted values.
   */
  restart(): void {
    const load = runTopLevel(this, this.#openScript(...this.#currentFiles()), this.#inherited?.persisted);
    if (!load.fault) {
      this.#install(load);
      return;
    }
    this.#write(load.run.lines);
    this.halt(load.fault);
  }

  /** Replaces the script if its top level and a trial run both succeed. Otherwise only the log changes. */
  reload(source: string, read: FileReader): Fault | undefined {
    const undos = this.runtime.extensions.map((extension) => extension.beforeReload?.());
    this.log.forgetWarnings();
    const { json: persisted, lines } = this.exportPersisted();
    this.#write(lines);
    const loadAnew = (): SuccessfulLoad | FailedLoad => runTopLevel(this, this.#openScript(source, read), persisted);
    const { result: dryLoad, mustRepeat } = this.runtime.functions.dryRun(loadAnew);
    const refusal = dryLoad.fault ? { fault: dryLoad.fault, lines: [] } : runTrial(this, dryLoad);
    if (refusal) {
      this.#write([...dryLoad.run.lines, ...refusal.lines]);
      for (const undo of undos) undo?.();
      return refusal.fault;
    }
    if (mustRepeat) this.log.forgetWarnings();
    const load = mustRepeat ? loadAnew() : dryLoad;
    if (load.fault) {
      // The host functions have had their effects, so the reload stands. The old image keeps the persisted values.
      this.#write(load.run.lines);
      this.#script = { ...this.#script, program: load.run.script.program };
      this.halt(load.fault);
      return undefined;
    }
    const { params } = load.run.script.ports;
    this.overrides = new Map([...this.overrides].filter(([key, value]) => (params.get(key)?.value ?? value) === value));
    this.#install(load);
    return undefined;
  }

  /** Reloads the same script with another value for a param. If the reload fails, the old value stays. */
  setParam(name: string, value: number): Fault | undefined {
    const { overrides } = this;
    this.setOverride(name, value);
    const fault = this.reload(...this.#currentFiles());
    if (fault) this.overrides = overrides;
    return fault;
  }

  /** Collects this tick's events, and returns whether a run is due. A chip with no run due pays only for its listeners. */
  prepareRun(): boolean {
    if (!this.isActive) return false;
    this.#eventFuel = 0;
    // The events of a run that was put off come first. Most later events are still detected afterwards, as changes.
    if (this.#events.length === 0) {
      const { events, states, fuel } = collectEvents(this, this.ports, this.#states);
      this.#eventFuel = fuel;
      this.ports.markNotified();
      this.#events = events;
      this.#states = states;
    }
    // Only a forged script API can give a due time of NaN. This comparison treats NaN as due.
    const tick = this.runtime.clock.tickCount;
    const isIdle = tick < this.#due && this.#events.length === 0;
    if (!isIdle) return true;
    const { quota } = this.settings;
    if (this.#eventFuel === 0) this.clearFuel();
    // A chip that cannot pay gets a run, which faults.
    else if (this.#eventFuel > fuelAllowance(this.usage, quota, tick)) return true;
    else this.usage = usageAfterRun(this.usage, quota, tick, this.#eventFuel, this.usage.memory);
    return false;
  }

  /**
   * Does the run that `prepareRun` found due. `budgetLimit` is the fuel that the budget allows. If the run needs more, it
   * is dropped without a fault, stays due, and this method returns false. With a limit, the run's fuel is added to
   * `usage.fuel`, and otherwise it replaces that.
   */
  run(budgetLimit = Infinity): boolean {
    const image = this.#image as Image;
    const { sandbox, clock } = this.runtime;
    const tick = clock.tickCount;
    const { quota } = this.settings;
    const allowance = fuelAllowance(this.usage, quota, tick);
    const earlierFuel = budgetLimit === Infinity ? 0 : this.usage.fuel;
    // A run with another owner's messages leaves half of its share of the budget for a repeat without them.
    const limit = this.#events.some(isForeignMessage) ? Math.floor(budgetLimit / 2) : budgetLimit;
    const run = new Run(this, this.#script, "tick", Math.min(allowance, limit), this.#states);
    run.events = this.#events;
    run.eventFuel = this.#eventFuel;
    run.isPreemptible = limit < allowance;
    const fault = run.execute(image, runHandlers);
    const wasCutShort = fault?.kind === "fuel" && run.isPreemptible;
    const mustRepeat = fault !== undefined && this.#dropForeignMessages(fault);
    if (wasCutShort || mustRepeat) {
      run.forgetWarnings();
      this.usage = { ...this.usage, fuel: earlierFuel + sandbox.fuelUsed };
      return mustRepeat && this.run(budgetLimit - sandbox.fuelUsed);
    }
    this.#events = NO_EVENTS;
    this.#write(run.lines);
    const memory = fault ? this.usage.memory : sandbox.liveBytes;
    const usage = usageAfterRun(this.usage, quota, tick, sandbox.fuelUsed, memory);
    this.usage = earlierFuel ? { ...usage, fuel: earlierFuel + usage.fuel } : usage;
    if (fault) {
      this.halt(fault);
      return true;
    }
    this.#due = sandbox.shared[Slot.Due];
    this.#image = sandbox.save(this.#imageIsShared ? undefined : image);
    this.#imageIsShared = false;
    this.#commit(run);
    const warning = nearLimitWarning(usage, quota);
    if (warning) this.warnOnce(...warning);
    return true;
  }

  clearFuel(): void {
    if (this.usage.fuel) this.usage = { ...this.usage, fuel: 0 };
  }

  /** Stops the chip until its next successful reload. */
  halt(fault: Fault): void {
    this.fault = fault;
    this.runtime.listener.onFault(this, fault);
  }

  /** The persisted values as JSON, if one run's fuel is enough to export them. The chip does not change. */
  peekPersisted(): string | undefined {
    return this.#runExport(this.settings.quota.hard).json;
  }

  /** The persisted values as JSON, and the warnings about those that are lost. The chip does not change. */
  exportPersisted(): { json: string | undefined; lines: readonly LogLine[] } {
    const { json, fault, run } = this.#runExport(this.settings.quota.load);
    if (fault) run?.log("warning", `The persisted values could not be read, and start afresh. ${fault.message}`);
    return { json, lines: run?.lines ?? [] };
  }

  warnOnce(key: string, text: string): void {
    if (this.log.isNewWarning(key)) this.#write([logLine(this.runtime.clock.tickCount, "warning", text)]);
  }

  save(): ChipState {
    this.#imageIsShared = true;
    const { settings, fault, usage, overrides, isPaused } = this;
    return {
      settings,
      script: { ...this.#script, ports: this.ports.copy() },
      image: this.#image,
      inherited: this.#inherited,
      fault,
      usage,
      due: this.#due,
      overrides,
      log: this.log.copy(),
      states: this.#states,
      events: this.#events,
      isPaused,
      budgetHistory: { ...this.budgetHistory },
    };
  }

  static restore(runtime: ChipRuntime, state: ChipState): Chip {
    const chip = new Chip(runtime, state.settings);
    chip.#script = { ...state.script, ports: state.script.ports.copy() };
    chip.#image = state.image;
    chip.#inherited = state.inherited;
    chip.#imageIsShared = true;
    chip.#due = state.due;
    chip.#states = state.states;
    chip.#events = state.events;
    chip.isPaused = state.isPaused;
    chip.budgetHistory = { ...state.budgetHistory };
    chip.fault = state.fault;
    chip.usage = state.usage;
    chip.overrides = state.overrides;
    chip.log = state.log.copy();
    return chip;
  }

  /** Another owner's message must not stop the chip. Returns whether the run that failed had any. */
  #dropForeignMessages({ file, line, message }: Fault): boolean {
    const kept = withoutForeignMessages(this.#events);
    if (kept.length === this.#events.length) return false;
    this.#events = kept;
    const text = `Messages from another owner were dropped, because the run that had them failed. ${file}:${line}: ${message}`;
    this.warnOnce("foreignMessage", text);
    return true;
  }

  #openScript(source: string, read: FileReader): LoadedScript {
    return {
      program: openProgram({ ...this.settings, api: this.runtime.functions.api.schema }, source, read),
      ports: new ChipPorts(),
    };
  }

  /** The script's text, and a reader of the files that it has imported. */
  #currentFiles(): [source: string, read: FileReader] {
    const { sources, entry } = this.program;
    return [sources.get(entry) as string, createFileReader(Object.fromEntries(sources))];
  }

  #install({ run, image, due, usage }: SuccessfulLoad): void {
    this.#write(run.lines);
    this.#script = run.script;
    this.#image = image;
    this.#inherited = undefined;
    this.#imageIsShared = false;
    this.#due = due;
    // The other events of a run that was put off refer to the old script's ports and subscriptions.
    this.#events = this.#events.filter(([kind]) => kind === "api");
    this.budgetHistory = { ...newBudgetHistory(), recentFuel: this.budgetHistory.recentFuel };
    this.usage = usage;
    this.fault = undefined;
    this.#commit(run);
  }

  /** Asks the script for its persisted values, in a run that is discarded. */
  #runExport(fuel: number): { json?: string; fault?: Fault; run?: Run } {
    if (!this.#image) return { json: this.#inherited?.persisted };
    const run = new Run(this, this.#script, "trial", fuel, this.#states);
    let json: string | undefined;
    const fault = run.execute(this.#image, (sandbox) => {
      json = sandbox.invoke("exportPersisted");
    });
    return { json, fault, run };
  }

  #commit(run: Run): void {
    this.#states = run.statesAfter();
    run.commit();
  }

  #write(lines: readonly LogLine[]): void {
    for (const line of lines) {
      this.log.add(line);
      this.runtime.listener.onLog(this, line);
    }
  }
}
