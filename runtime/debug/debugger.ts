import type { ChipRuntime } from "../chip/chip-runtime";
import type { History } from "../history/history";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { attempt } from "./attempt";
import { type DebugSandboxes, debugSandboxes } from "./debug-sandbox";
import { formatSignal } from "./host-values";
import type {
  Breakpoint,
  BreakpointRequest,
  Evaluation,
  Motion,
  Profile,
  RunRequest,
  RunResult,
  Scope,
  SignalBreakpoint,
  Stop,
  Variable,
} from "./messages";
import { isBetweenTicks, type Position, startOf } from "./position";
import { Profiler } from "./profiler";
import { SymbolCache } from "./script-symbols";
import { type Finding, Search } from "./search";
import { SignalBreakpoints } from "./signal-breakpoints";
import { SourceBreakpoints } from "./source-breakpoints";
import { StepGoal } from "./step-goal";
import { type StopEnvironment, StoppedState } from "./stopped-state";
import { TickRunner } from "./tick-runner";

/** A motion that has not found its stop yet. */
interface Progress {
  readonly isBackward: boolean;
  readonly goal: StepGoal | undefined;
}

const BACKWARD_MOTIONS: readonly Motion[] = ["reverseContinue", "stepBack", "stepBackInto"];
const CONTINUE: Progress = { isBackward: false, goal: undefined };

/**
 * Debugs the chips of a simulation, forwards and backwards. A stop is only a position: the debugger repeats the tick up to
 * that position whenever it needs the state there, and then undoes the tick. So between any two calls the simulation is
 * between ticks, and its owner may read it, seek in it or execute a command. A seek or a command ends the stop.
 */
export class Debugger {
  /** Whether a fault stops a motion. */
  stopsOnFault = true;
  readonly #runtime: ChipRuntime;
  readonly #runner: TickRunner;
  readonly #breakpoints: SourceBreakpoints;
  readonly #signals: SignalBreakpoints;
  readonly #environment: StopEnvironment;
  /** The next motion starts from here. */
  #position: Position;
  #stopped: StoppedState | undefined;
  #progress = CONTINUE;
  /** The simulation as the last call left it. A difference means that the owner has moved or changed it. */
  #left: { readonly tick: number; readonly lastEntry: object | undefined };

  private constructor(
    private readonly sim: Simulation,
    private readonly history: History,
    { traced, scratch }: DebugSandboxes,
  ) {
    const { runtime } = internalsOf(sim).live;
    const symbols = new SymbolCache(scratch, runtime.functions.api.schema);
    let [lastId, lastReference] = [0, 0];
    this.#runtime = runtime;
    this.#runner = new TickRunner(sim, history, traced, symbols);
    this.#breakpoints = new SourceBreakpoints(runtime.chips, symbols, scratch, () => ++lastId);
    this.#signals = new SignalBreakpoints(runtime.signals, () => ++lastId);
    this.#environment = { runner: this.#runner, runtime, scratch, nextReference: () => ++lastReference };
    this.#position = this.#startOfCurrentTick;
    this.#left = this.#current;
  }

  /** Loads the debug build of QuickJS. At the simulation's first tick, the first motion starts before the top levels. */
  static async attach(sim: Simulation, history: History): Promise<Debugger> {
    return new Debugger(sim, history, await debugSandboxes());
  }

  /** Undefined during a motion, and after a seek or a command. */
  get stop(): Stop | undefined {
    this.#followOwner();
    return this.#stopped?.stop;
  }

  /** The simulation stays at its current tick. The debugger must not be used afterwards. */
  detach(): void {
    this.#runner.release();
  }

  /** Replaces a file's breakpoints. The answers are in the order of the requests. */
  setBreakpoints(file: string, requests: readonly BreakpointRequest[]): Breakpoint[] {
    this.#followOwner();
    return this.#breakpoints.set(file, requests, this.#position);
  }

  /** Every source breakpoint, checked against the scripts that are loaded now. */
  breakpoints(): Breakpoint[] {
    return this.#breakpoints.all();
  }

  /** Replaces the signal breakpoints. */
  setSignalBreakpoints(conditions: readonly string[]): SignalBreakpoint[] {
    return this.#signals.set(conditions);
  }

  /** Moves through the history, and simulates new ticks at its end. */
  run({ motion, chip, maxTicks, endTick = Infinity }: RunRequest): RunResult {
    return this.#moving(() => {
      if (motion) this.#begin(motion, chip);
      this.#stopped = undefined;
      const ticks = maxTicks >= 1 ? Math.floor(maxTicks) : 1;
      const { found, output } = this.#progress.isBackward ? this.#backward(ticks) : this.#forward(ticks, endTick);
      return found ? { stop: this.#stopAt(found), output } : { output };
    });
  }

  /** Ends the unfinished motion, between two ticks. At a stop, returns that stop. */
  pause(): Stop {
    return this.#moving(
      () => this.#stopped?.stop ?? this.#stopAt({ position: startOf(this.#position.tick), reason: "pause" }),
    );
  }

  /** A frame's scopes, or `Signals` at a stop that is in no frame. */
  scopes(frame = 0): Scope[] {
    this.#followOwner();
    return this.#stopped?.scopes(frame) ?? [];
  }

  /** Empty for a reference that is unknown or out of date. */
  variables(reference: number): Variable[] {
    return this.#moving(() => this.#stopped?.variables(reference) ?? []);
  }

  /** Evaluates an expression in a frame, in the script's language. A signal's name works too, even without a stop. */
  evaluate(expression: string, frame = 0): Evaluation {
    return this.#moving(() => {
      if (this.#stopped) return this.#stopped.evaluate(String(expression), frame);
      const result = attempt(() => formatSignal(this.#runtime, String(expression).trim(), []));
      if (result.error !== undefined) return result;
      const [{ value, type }] = result.value;
      return { value, type, reference: 0 };
    });
  }

  /** A file's text as the stopped chip loaded it, or else as any chip has. It may differ from the file on disk. */
  source(file: string): string | undefined {
    this.#followOwner();
    const loaded = Array.from(this.#runtime.chips.values(), ({ program }) => program.sources);
    return [this.#stopped?.sources, ...loaded].find((sources) => sources?.has(file))?.get(file);
  }

  /**
   * Repeats past ticks to measure their fuel. The default is the last second before the current tick. The range is cut to
   * the ticks that the history has, and at a stop in a run it may include the stop's own tick. The stop stays.
   */
  profile(range: { from?: number; to?: number } = {}): Profile {
    return this.#moving(() => {
      const { sim, history } = this;
      const now = sim.ticks;
      const isInTick = !isBetweenTicks(this.#position) && this.#position.tick === now;
      const clamp = (tick: number, max: number): number =>
        Math.max(history.firstTick, Math.min(Math.ceil(tick) || 0, max));
      const last = isInTick ? now + 1 : now;
      const to = clamp(range.to ?? (this.#stopped?.stop.fault ? last : now), last);
      const from = clamp(range.from ?? to - sim.tickRate, to);
      const profiler = new Profiler();
      for (let tick = from; tick < to; tick++)
        this.#runner.runTick(tick, { run: (run) => profiler.run(run), end: () => tick < now });
      return { from, to, chips: profiler.chips };
    });
  }

  get #current(): { tick: number; lastEntry: object | undefined } {
    return { tick: this.sim.ticks, lastEntry: internalsOf(this.sim).journal.last };
  }

  get #startOfCurrentTick(): Position {
    const { ticks } = this.sim;
    return startOf(ticks === this.history.firstTick ? this.#runner.firstTick : ticks);
  }

  /** Ends the stop if the owner has moved or changed the simulation. An unfinished forward motion goes on from there. */
  #followOwner(): void {
    const [left, current] = [this.#left, this.#current];
    if (left.tick === current.tick && left.lastEntry === current.lastEntry) return;
    const hasMoved = left.tick !== current.tick;
    if (hasMoved) this.#position = this.#startOfCurrentTick;
    else if (!isBetweenTicks(this.#position)) this.#position = startOf(this.#position.tick);
    if (hasMoved || this.#progress.isBackward) this.#progress = CONTINUE;
    this.#stopped = undefined;
    this.#left = current;
  }

  /** Runs work that may repeat ticks, and leaves the simulation at the debugger's position. */
  #moving<T>(work: () => T): T {
    this.#followOwner();
    // A command's events count as repeated once the history has been rewound from its tick.
    this.history.commands.replayDue();
    try {
      return work();
    } finally {
      this.#runner.restAt(this.#position.tick);
      this.#left = this.#current;
    }
  }

  #begin(motion: Motion, chip: string | undefined): void {
    const stopped = this.#stopped;
    const isBackward = BACKWARD_MOTIONS.includes(motion);
    const isStep = motion !== "continue" && motion !== "reverseContinue";
    const stepped = chip ?? stopped?.stop.chip;
    const origin = stepped === stopped?.stop.chip ? stopped?.origin : undefined;
    this.#progress = { isBackward, goal: isStep ? new StepGoal(motion, stepped, origin) : undefined };
    if (isBackward && stopped) this.#position = isStep ? stopped.stepBackFrom : stopped.shown;
  }

  #search(direction: "forward" | "backward"): Search {
    const [runner, breakpoints, signals] = [this.#runner, this.#breakpoints, this.#signals];
    const { stopsOnFault } = this;
    return new Search(
      { runner, breakpoints, signals, stopsOnFault, goal: this.#progress.goal },
      direction,
      this.#position,
    );
  }

  #forward(maxTicks: number, endTick: number): Pick<Search, "found" | "output"> {
    const first = this.#position.tick;
    this.#breakpoints.startForwardAt(this.#position);
    const search = this.#search("forward");
    const next = search.through(first, Math.min(endTick, this.#runner.simulationTickOf(first) + maxTicks));
    if (search.found) return search;
    this.#position = startOf(next);
    return next < endTick ? search : { found: { position: this.#position, reason: "end" }, output: search.output };
  }

  /** Searches the position's own tick first, and then the ticks from each keyframe to the next. */
  #backward(maxTicks: number): Pick<Search, "found" | "output"> {
    const { firstTick } = this.#runner;
    const limit = this.#position.tick - maxTicks;
    do {
      const { tick } = this.#position;
      const isInTick = !isBetweenTicks(this.#position);
      if (tick <= firstTick && !isInTick)
        return { found: { position: startOf(firstTick), reason: "start" }, output: [] };
      const earlier = tick > this.history.firstTick ? this.history.keyframeTickAt(tick - 1) : firstTick;
      const first = isInTick ? tick : earlier;
      const search = this.#search("backward");
      search.through(first, isInTick ? tick + 1 : tick);
      if (search.found) return search;
      // A signal's condition may have become true at `first`, so the next search must include that position.
      this.#position = { ...startOf(first), instruction: 1 };
    } while (this.#position.tick > limit);
    return { found: undefined, output: [] };
  }

  #stopAt(finding: Finding): Stop {
    this.#position = finding.position;
    this.#progress = CONTINUE;
    this.#stopped = new StoppedState(this.#environment, finding);
    return this.#stopped.stop;
  }
}
