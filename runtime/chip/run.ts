import type { Port, PortValue } from "../../engine/math/ports";
import type { Program } from "../languages/program";
import { type ChipEvent, Slot } from "../protocol/index";
import { type Fault, HostCallError } from "../sandbox/fault";
import type { Arguments, Image, RunContext } from "../sandbox/sandbox";
import { CallCosts, COMPILE_FUEL_MESSAGE, outOfFuelMessage } from "./call-costs";
import type { Chip, LoadedScript } from "./chip";
import { type SliceStates, type StateSlice, stateIn, withState } from "./extension";
import { type ApiFamily, disabledError } from "./families";
import { type LogLine, logLine, MAX_LINES_PER_RUN } from "./log";
import type { ScriptSandbox } from "./shared-sandbox";
import type { Transfer } from "./transfers";

/** A load runs the script's top level. A trial is a run whose result is discarded. */
export type RunKind = "load" | "tick" | "trial";

/** Finding a warning's line costs fuel, so a run locates no more than this many. */
const MAX_WARNINGS_PER_RUN = 8;

/** Host calls are recorded only after they have taken this fraction of the run's fuel, so ordinary runs record none. */
const RECORD_CALLS_FROM = 1 / 128;

interface OpenDraft {
  readonly slice: StateSlice<unknown, unknown>;
  readonly draft: unknown;
}

/** One execution of a chip's script: its limits, and its uncommitted changes. */
export class Run implements RunContext {
  readonly sandbox: ScriptSandbox;
  readonly modules: Program;
  readonly memory: number;
  readonly now: number;
  readonly lines: LogLine[] = [];
  events: readonly ChipEvent[] = [];
  eventsDelivered = 0;
  /** The value of the input event that is being delivered. The port itself may have a later value already. */
  arrival: { readonly port: Port; readonly value: PortValue } | undefined;
  /** The fuel for finding `events`, which the run pays first. */
  eventFuel = 0;
  /** Whether `fuel` is the budget's limit and not the chip's own, so that running out of it is no fault. */
  isPreemptible = false;
  /** A run seldom has more than two drafts, so a list is faster than a map. */
  readonly #drafts: OpenDraft[] = [];
  #portWrites: Map<Port, PortValue> | undefined;
  #transfers: Transfer[] | undefined;
  /** The last write by wirelink to each input. */
  #lastWrites: Map<Port, { readonly execution: number; value: PortValue }> | undefined;
  #callFuel = 0;
  #callCosts: CallCosts | undefined;
  #callName: string | undefined;
  #warnings = 0;
  #warningsLogged: string[] | undefined;

  /** `previous` is the uncommitted load that a reload's trial run continues from. */
  constructor(
    readonly chip: Chip,
    readonly script: LoadedScript,
    readonly kind: RunKind,
    readonly fuel: number,
    private readonly states: SliceStates,
    private readonly previous?: Run,
  ) {
    const { sandbox, clock } = chip.runtime;
    this.sandbox = sandbox;
    this.modules = script.program;
    this.memory = chip.settings.quota.memory;
    this.now = Math.floor((1000 * clock.tickCount) / clock.tickRate);
    if (previous) this.#portWrites = new Map(previous.#portWrites);
  }

  /** Loads `image`, and runs `work` in it. If there is no fault, the sandbox holds the resulting image afterwards. */
  execute(image: Image, work: (sandbox: ScriptSandbox) => void): Fault | undefined {
    const { sandbox, chip } = this;
    const { clock, runHooks } = chip.runtime;
    const { shared } = sandbox;
    sandbox.enter(image, this);
    shared[Slot.Tick] = clock.tickCount;
    shared[Slot.NextRun] = clock.tickCount + (this.kind === "load" ? 0 : 1);
    shared[Slot.HasEvents] = this.events.length;
    shared[Slot.TickRate] = clock.tickRate;
    shared[Slot.Carrier] = chip.settings.carrierId;
    const fault = sandbox.catchFault(() => {
      if (this.eventFuel > 0) this.#chargeForEvents();
      for (const hook of runHooks) hook(this);
      work(sandbox);
    });
    if (fault?.kind === "fuel") return this.isPreemptible ? fault : { ...fault, message: this.#fuelMessage(fault) };
    if (fault?.kind === "memory")
      return { ...fault, message: `${fault.message}: the chip may hold ${this.memory} bytes` };
    return fault;
  }

  call(args: Arguments): number | string | undefined {
    const handler = this.chip.runtime.calls[args.number(0)];
    if (!handler) throw new HostCallError("There is no such call");
    return handler(this, args);
  }

  /** Gives the current host call the name of the embedder's function that it calls, for a fuel fault's message. */
  nameCall(name: string): void {
    this.#callName = name;
  }

  afterCall(id: number | string, fuel: number): void {
    const name = this.#callName;
    this.#callName = undefined;
    this.#callFuel += fuel;
    if (this.#callFuel < RECORD_CALLS_FROM * this.fuel) return;
    this.#callCosts ??= new CallCosts();
    this.#callCosts.add(name ?? id, fuel);
  }

  /** Charges fuel for the host's work. Throws `FaultError` if the run cannot pay. */
  charge(fuel: number): void {
    this.sandbox.charge(fuel);
  }

  /** For a call that needs a second family, or that needs one only for some arguments. */
  require(family: ApiFamily): void {
    if (this.chip.settings.disabled.has(family)) throw disabledError(family);
  }

  /** This run's draft of a slice, which is created at the first request. */
  draftOf<State, Draft>(slice: StateSlice<State, Draft>): Draft {
    const open = this.#openDraft(slice);
    if (open) return open.draft as Draft;
    const from = this.previous && (this.previous.#openDraft(slice)?.draft as Draft | undefined);
    const draft = slice.begin(this, stateIn(this.states, slice), from);
    this.#drafts.push({ slice, draft });
    return draft;
  }

  /** A port's value, including this run's own writes. */
  readPort(port: Port): PortValue {
    return this.arrival?.port === port ? this.arrival.value : (this.#portWrites?.get(port) ?? port.value);
  }

  writePort(port: Port, value: PortValue): void {
    this.#portWrites ??= new Map();
    this.#portWrites.set(port, value);
  }

  /** Queues a transfer for the commit. Of one execution's writes to an input, only the last counts. */
  transfer(transfer: Transfer): void {
    if ("port" in transfer && transfer.target !== undefined) {
      this.#lastWrites ??= new Map();
      const last = this.#lastWrites.get(transfer.port);
      if (last?.execution === transfer.execution) {
        last.value = transfer.value;
        return;
      }
      this.#lastWrites.set(transfer.port, transfer);
    }
    this.#transfers ??= [];
    this.#transfers.push(transfer);
  }

  /** The chip's states if this run is committed. */
  statesAfter(): SliceStates {
    let { states } = this;
    for (const { slice, draft } of this.#drafts) states = withState(states, slice, slice.stateAfter(draft));
    return states;
  }

  /** Applies the run's transfers and port writes, and then each draft's effects. */
  commit(): void {
    if (this.#transfers) this.chip.runtime.transfers.deliver(this.#transfers);
    if (this.#portWrites) for (const [port, value] of this.#portWrites) port.value = value;
    for (const { slice, draft } of this.#drafts) slice.commit?.(draft);
  }

  log(level: LogLine["level"], text: string): void {
    const tick = this.chip.runtime.clock.tickCount;
    if (this.lines.length < MAX_LINES_PER_RUN) this.lines.push(logLine(tick, level, text));
    else if (this.lines.length === MAX_LINES_PER_RUN) {
      this.lines.push(logLine(tick, "warning", `A run may write ${MAX_LINES_PER_RUN} lines; the rest were dropped.`));
    }
  }

  /** Logs a warning once for each line of the script that causes it. */
  warn(text: string): void {
    if (this.kind === "trial" || this.#warnings++ >= MAX_WARNINGS_PER_RUN) return;
    const { file, line } = this.sandbox.callerLocation();
    this.warnOnce(`${file}:${line}: ${text}`);
  }

  /** Logs a warning unless the chip's log has had it before. */
  warnOnce(text: string): void {
    if (this.kind === "trial" || !this.chip.log.isNewWarning(text)) return;
    this.#warningsLogged ??= [];
    this.#warningsLogged.push(text);
    this.log("warning", text);
  }

  /** For a run whose log lines are dropped: lets a later run log the same warnings. */
  forgetWarnings(): void {
    for (const text of this.#warningsLogged ?? []) this.chip.log.forgetWarning(text);
  }

  #chargeForEvents(): void {
    this.afterCall("the chip's event listeners", this.eventFuel);
    this.charge(this.eventFuel);
  }

  #fuelMessage(fault: Fault): string {
    if (this.sandbox.faultedInCompile) return COMPILE_FUEL_MESSAGE;
    const { quota, language } = this.chip.settings;
    const call = this.#callCosts?.costliest(this.fuel, this.modules, fault);
    return outOfFuelMessage(quota, this.fuel, this.kind === "load", language, call);
  }

  #openDraft(slice: object): OpenDraft | undefined {
    for (const open of this.#drafts) if (open.slice === slice) return open;
    return undefined;
  }
}
