import type { Body } from "../../engine/body/body";
import { NO_BODY } from "../../engine/math/ports";
import type { World } from "../../engine/world/world";
import type { Program } from "../languages/program";
import { Slot, type Start } from "../protocol/index";
import type { Fault } from "../sandbox/fault";
import type { Image } from "../sandbox/sandbox";
import type { FileReader } from "../text/files";
import { eventsFor } from "../world/calls/events";
import type { Holograms } from "../world/calls/holograms";
import type { Marker } from "../world/calls/markers";
import type { Chat } from "../world/chat";
import { type Made, madeAfter, NOTHING_MADE, overcrowding, removeMade } from "../world/spawned";
import { digest } from "./digest";
import type { DryRunner } from "./host-functions";
import { Log, type LogLine, logLine } from "./log";
import { openProgram } from "./open-program";
import { ChipPorts, type Given, UNHEARD } from "./ports";
import { afterRun, allowance, NEW_ACCOUNT, nearLimit, type QuotaUsage } from "./quota";
import { type Code, Run } from "./run";
import type { ChipSettings } from "./settings";
import type { ScriptSandbox } from "./shared-sandbox";
import type { Wires } from "./wires";

/** What a chip needs of the simulation that it is in. */
export interface ChipHost {
  readonly world: World;
  readonly sandbox: ScriptSandbox;
  readonly functions: DryRunner;
  readonly chips: ReadonlyMap<string, Chip>;
  readonly wires: Wires;
  readonly chat: Chat;
  readonly seed: number;
  /** Steps done. */
  readonly tick: number;
  /** Whether anything has this name. */
  has(name: string): boolean;
  onLog(chip: Chip, line: LogLine): void;
  onFault(chip: Chip, fault: Fault): void;
}

export interface ChipState {
  readonly settings: ChipSettings;
  readonly code: Code;
  readonly image: Image | undefined;
  readonly fault: Fault | undefined;
  readonly account: QuotaUsage;
  readonly due: number;
  readonly given: Given;
  readonly log: Log;
  readonly made: Made;
}

/** A top level that has run to its end, and is not yet committed. */
interface Loaded {
  readonly run: Run;
  readonly fault?: undefined;
  readonly image: Image;
  readonly due: number;
  readonly account: QuotaUsage;
}

interface Failed {
  readonly run: Run;
  readonly fault: Fault;
}

const NO_BODIES: ReadonlySet<Body> = new Set();

function tickOnce(sandbox: ScriptSandbox): void {
  sandbox.invoke("run");
  sandbox.runJobs();
}

/** A script on a mount. Its whole state is an image, which is replaced only by a run that ends well. */
export class Chip {
  fault: Fault | undefined;
  usage = NEW_ACCOUNT;
  overrides: Given = new Map();
  made = NOTHING_MADE;
  log = new Log();
  #code: Code;
  /** Undefined until some version of the script has loaded. */
  #image: Image | undefined;
  /** A snapshot holds the image too, so the next run must not write over it. */
  #imageIsShared = false;
  #due = 0;

  constructor(
    readonly host: ChipHost,
    readonly settings: ChipSettings,
  ) {
    this.#code = this.#newCode("", () => undefined);
  }

  get name(): string {
    return this.settings.name;
  }

  get carrier(): Body | undefined {
    return this.host.world.body(this.settings.carrierId);
  }

  /** Whether the body that carried it has been removed. */
  get isStranded(): boolean {
    return this.settings.carrierId !== NO_BODY && !this.carrier;
  }

  /** The bodies that count as the chip's own. */
  get contraption(): ReadonlySet<Body> {
    const { carrier } = this;
    return carrier ? this.host.world.contraptionOf(carrier) : NO_BODIES;
  }

  get ports(): ChipPorts {
    return this.#code.ports;
  }

  /** Whether the chip's ports are known, which takes one good load of a script that is not blank. */
  get hasLoaded(): boolean {
    return this.#image !== undefined && !this.program.isBlank;
  }

  get program(): Program {
    return this.#code.program;
  }

  get markers(): ReadonlyMap<string, Marker> {
    return this.#code.markers;
  }

  get holograms(): Holograms {
    return this.#code.holograms;
  }

  get hearsChat(): boolean {
    return this.#code.following?.chat === true;
  }

  /** Whether an input, or a part of it, has had a value from outside. */
  wasGiven(input: string): boolean {
    return this.overrides.has(input) || [...this.overrides.keys()].some((key) => key.startsWith(`${input}.`));
  }

  /** An input has gained or lost its wire. */
  noteRewired(input: string): void {
    const port = this.ports.byName.get(input);
    if (port?.heard !== undefined && this.settings.language === "e2") port.heard = UNHEARD;
  }

  /** Keeps a value from outside for the chip's next code. The map is replaced, since snapshots share it. */
  give(key: string, value: unknown): void {
    const others = [...this.overrides].filter(([old]) => old !== key && !old.startsWith(`${key}.`));
    this.overrides = new Map([...others, [key, value]]);
  }

  /** Runs the script's top level for the first time. A fault halts the chip. */
  load(source: string, read: FileReader): void {
    const code = this.#newCode(source, read);
    const loaded = this.#runTopLevel(code, undefined);
    if (!loaded.fault) {
      this.#install(loaded);
      return;
    }
    this.#write(loaded.run.lines);
    this.#code = { ...code, ports: new ChipPorts() };
    this.#halt(loaded.fault);
  }

  /** Replaces the code, if the new top level and a trial run both end well. Otherwise nothing changes but the log. */
  reload(source: string, read: FileReader): Fault | undefined {
    const { world } = this.host;
    // A refused reload is in no recording, so the rebuild that the new code needs must be undone with it.
    const unsettled = world.isRebuildDeferred ? world.save() : undefined;
    world.reassemble();
    this.log.forgetWarnings();
    const persisted = this.#exportPersisted();
    const runTopLevel = (): Loaded | Failed => this.#runTopLevel(this.#newCode(source, read), persisted);
    const { result: tried, mustRepeat } = this.host.functions.dryRun(runTopLevel);
    const refusal = tried.fault ? { fault: tried.fault, lines: [] } : this.#runTrial(tried);
    if (refusal) {
      this.#write([...tried.run.lines, ...refusal.lines]);
      if (unsettled) world.load(unsettled);
      return refusal.fault;
    }
    if (mustRepeat) this.log.forgetWarnings();
    const loaded = mustRepeat ? runTopLevel() : tried;
    if (loaded.fault) {
      // The embedder's functions have had their effects, so the reload stands. The old image keeps the persisted values.
      this.#write(loaded.run.lines);
      this.#code = { ...this.#code, program: loaded.run.code.program };
      this.#halt(loaded.fault);
      return undefined;
    }
    const { params } = loaded.run.code.ports;
    this.overrides = new Map([...this.overrides].filter(([key, value]) => (params.get(key)?.value ?? value) === value));
    this.#install(loaded);
    return undefined;
  }

  /** Runs the same code again with another value for a param. If that fails, the old value stays. */
  retune(name: string, value: number): Fault | undefined {
    const { overrides: given, program } = this;
    this.give(name, value);
    const fault = this.reload(program.sources.get(program.entry) as string, (path) => program.sources.get(path));
    if (fault) this.overrides = given;
    return fault;
  }

  /** The chip's turn in a tick. With nothing due, it is not even swapped in. */
  tick(): void {
    const image = this.#image;
    if (this.fault || !image) return;
    const { tick, sandbox } = this.host;
    const { quota } = this.settings;
    const events = eventsFor(this, this.#code, { take: true });
    // Written so that a due time of NaN, which only a forged API could give, means now.
    if (tick < this.#due && events.length === 0) {
      if (this.usage.fuel) this.usage = { ...this.usage, fuel: 0 };
      return;
    }
    const run = new Run(this, this.#code, "tick", allowance(this.usage, quota, tick));
    run.events = events;
    const fault = run.perform(image, tickOnce);
    this.#write(run.lines);
    this.usage = afterRun(this.usage, quota, tick, sandbox.fuelUsed, fault ? this.usage.memory : sandbox.liveBytes);
    if (fault) {
      this.#halt(fault);
      return;
    }
    this.#due = sandbox.shared[Slot.Due];
    this.#image = sandbox.save(this.#imageIsShared ? undefined : image);
    this.#imageIsShared = false;
    this.#commit(run);
    const warning = nearLimit(this.usage, quota);
    if (warning) this.warnOnce(...warning);
  }

  limitContacts(): void {
    const message = overcrowding(this.made, this.settings.quota, this.host.world);
    if (!message) return;
    this.removeWhatItMade();
    this.#halt({ kind: "fuel", message, file: this.settings.file, line: 1, stack: [] });
  }

  removeWhatItMade(): void {
    const { made } = this;
    this.made = NOTHING_MADE;
    removeMade(made, this.host.world);
  }

  /** The persisted values as JSON, if they can be had for a run's fuel. It leaves no trace. */
  peekPersisted(): string | undefined {
    return this.#askPersisted(this.settings.quota.hard)?.json;
  }

  warnOnce(key: string, text: string): void {
    if (this.log.isNewWarning(key)) this.#write([logLine(this.host.tick, "warning", text)]);
  }

  save(): ChipState {
    this.#imageIsShared = true;
    const { settings, fault, usage: account, overrides: given, made } = this;
    const code = { ...this.#code, ports: this.ports.copy() };
    return { settings, code, image: this.#image, fault, account, due: this.#due, given, made, log: this.log.copy() };
  }

  static restore(host: ChipHost, state: ChipState): Chip {
    const chip = new Chip(host, state.settings);
    chip.#code = { ...state.code, ports: state.code.ports.copy() };
    chip.#image = state.image;
    chip.#imageIsShared = true;
    chip.#due = state.due;
    chip.fault = state.fault;
    chip.usage = state.account;
    chip.overrides = state.given;
    chip.made = state.made;
    chip.log = state.log.copy();
    return chip;
  }

  #newCode(source: string, read: FileReader): Code {
    return {
      program: openProgram(this.settings, source, read),
      ports: new ChipPorts(),
      topics: 0,
      watched: new Map(),
      markers: new Map(),
      holograms: [],
      following: undefined,
    };
  }

  #runTopLevel(code: Code, persisted: string | undefined): Loaded | Failed {
    const { sandbox, tick, seed, functions } = this.host;
    const { quota, carrierId, name, language } = this.settings;
    const start: Start = {
      carrier: carrierId,
      forE2: language === "e2",
      persisted,
      functions: Object.fromEntries(functions.signatures),
    };
    const run = new Run(this, code, "load", quota.load);
    const fault = run.perform(sandbox.template, () => {
      sandbox.seedRandom(BigInt(`0x${digest([seed, name, tick])}`));
      sandbox.invoke("start", JSON.stringify(start));
      sandbox.compile();
      for (const text of code.program.warnings) run.log("warning", text);
      sandbox.evaluate();
      sandbox.runJobs();
    });
    code.program.seal();
    if (fault) return { run, fault };
    return {
      run,
      image: sandbox.saveAfterLoad(code.program.sources.get(code.program.entry) as string),
      due: sandbox.shared[Slot.Due],
      account: { debt: 0, paidUpTo: tick, fuel: sandbox.fuelUsed, memory: sandbox.liveBytes },
    };
  }

  /** Gives a trial's fault and its lines, if it faults. A good trial's lines would be written again by the next tick. */
  #runTrial({ run: { code, changes }, image, account }: Loaded): { fault: Fault; lines: LogLine[] } | undefined {
    const fuel = allowance(account, this.settings.quota, this.host.tick);
    const trial = new Run(this, { ...code }, "trial", fuel, changes.fork());
    trial.events = eventsFor(this, code, { take: false });
    const fault = trial.perform(image, tickOnce);
    return fault && { fault, lines: trial.lines };
  }

  #install({ run, image, due, account }: Loaded): void {
    this.#write(run.lines);
    this.#code = run.code;
    this.#image = image;
    this.#imageIsShared = false;
    this.#due = due;
    this.usage = account;
    this.fault = undefined;
    this.#commit(run);
  }

  #exportPersisted(): string | undefined {
    const { json, fault, run } = this.#askPersisted() ?? {};
    if (fault) run?.log("warning", `The persisted values could not be read, and start afresh. ${fault.message}`);
    this.#write(run?.lines ?? []);
    return json;
  }

  /** Asks the code for its persisted values, in a run that is thrown away. */
  #askPersisted(fuel = this.settings.quota.load): { json?: string; fault?: Fault; run: Run } | undefined {
    if (!this.#image) return undefined;
    const run = new Run(this, { ...this.#code }, "trial", fuel);
    let json: string | undefined;
    const fault = run.perform(this.#image, (sandbox) => {
      json = sandbox.invoke("exportPersisted");
    });
    return { json, fault, run };
  }

  #commit(run: Run): void {
    run.commit();
    this.made = madeAfter(this.made, run.changes, this.host.world);
  }

  #write(lines: readonly LogLine[]): void {
    for (const line of lines) {
      this.log.add(line);
      this.host.onLog(this, line);
    }
  }

  #halt(fault: Fault): void {
    this.fault = fault;
    this.host.onFault(this, fault);
  }
}
