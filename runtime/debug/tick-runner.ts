import type { Chip } from "../chip/chip";
import type { ChipListener, ChipRuntime } from "../chip/chip-runtime";
import type { Run } from "../chip/run";
import type { ScriptSandbox } from "../chip/shared-sandbox";
import type { TimedCommand } from "../history/commands";
import type { History } from "../history/history";
import type { Fault } from "../sandbox/fault";
import { type Internals, internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import type { DebugSandbox } from "./debug-sandbox";
import type { Position } from "./position";
import { RunTrace, type TraceVisitor } from "./run-trace";
import type { SymbolCache } from "./script-symbols";

/** Watches the runs of a tick. */
export interface TickVisitor {
  /** `start` is before the run's first instruction. A run that gets no visitor goes at full speed. */
  run(run: Run, start: Position): TraceVisitor | undefined;
  /** `end` is after the last instruction of the chip's latest run. */
  fault?(chip: Chip, fault: Fault, end: Position): void;
  /** Called when the simulation has the tick's final state. Returns false to undo the tick. */
  end(tick: number): boolean;
}

const mayRunTopLevel = (command: TimedCommand): boolean =>
  command.do === "reload" || command.do === "add" || (command.do === "set" && command.kind === "edit");

/** Runs any tick of a history in the debug sandbox, for the first time or again. */
export class TickRunner {
  readonly #internals: Internals;
  readonly #runtime: ChipRuntime;
  readonly #ordinarySandbox: ScriptSandbox;
  readonly #ordinaryListener: ChipListener;
  #onFault: ((chip: Chip, fault: Fault) => void) | undefined;
  /** Whether the simulation has the result of a tick that has been undone. */
  #mustRewind = false;

  constructor(
    private readonly sim: Simulation,
    private readonly history: History,
    private readonly sandbox: DebugSandbox,
    private readonly symbols: SymbolCache,
  ) {
    this.#internals = internalsOf(sim);
    const { runtime } = this.#internals.live;
    const { listener } = runtime;
    this.#runtime = runtime;
    this.#ordinarySandbox = runtime.sandbox;
    this.#ordinaryListener = listener;
    this.#useSandbox(sandbox);
    runtime.listener = {
      ...listener,
      onFault: (chip, fault) => {
        listener.onFault(chip, fault);
        if (!this.#internals.live.isMeasuring) this.#onFault?.(chip, fault);
      },
    };
  }

  /** The earliest tick that can be run. See `Position` for the tick before the simulation's first. */
  get firstTick(): number {
    const { firstTick } = this.history;
    return firstTick === this.#internals.startTick ? firstTick - 1 : firstTick;
  }

  /** The simulation's `ticks` during a tick's runs. */
  simulationTickOf(tick: number): number {
    return Math.max(tick, this.#internals.startTick);
  }

  /** Gives the simulation its own sandbox again. */
  release(): void {
    this.#useSandbox(this.#ordinarySandbox);
    this.#runtime.listener = this.#ordinaryListener;
  }

  /** Brings the simulation to the start of a tick, before any run of it. */
  goTo(tick: number): void {
    const { sim, history } = this;
    const target = this.simulationTickOf(tick);
    if (this.#mustRewind || sim.ticks !== target || history.commands.executedSince(target).some(mayRunTopLevel))
      history.rewind(target);
    this.#mustRewind = false;
  }

  /** Leaves the simulation as its owner expects it between ticks: with the tick's commands executed. */
  restAt(tick: number): void {
    if (this.#mustRewind || this.sim.ticks !== this.simulationTickOf(tick)) this.goTo(tick);
    this.history.commands.replayDue();
  }

  /** Runs a tick. Afterwards the caller runs another, or calls `restAt`. */
  runTick(tick: number, visitor: TickVisitor): void {
    this.goTo(tick);
    const { sandbox } = this;
    const lastRuns = new Map<string, number>();
    let count = 0;
    sandbox.onRun = (context) => {
      const run = context as Run;
      if (run.kind === "trial" || this.#internals.live.isMeasuring) return undefined;
      const start = { tick, run: count++, instruction: -1 };
      lastRuns.set(run.chip.name, start.run);
      const traceVisitor = visitor.run(run, start);
      return traceVisitor && new RunTrace(sandbox, run, start, this.symbols, traceVisitor);
    };
    this.#onFault = (chip, fault) =>
      visitor.fault?.(chip, fault, { tick, run: lastRuns.get(chip.name) ?? count++, instruction: Infinity });
    const end = (): boolean => {
      // The history may execute commands after a tick. Those belong to the next one.
      sandbox.onRun = this.#onFault = undefined;
      return visitor.end(tick);
    };
    this.#mustRewind = true;
    try {
      if (tick < this.#internals.startTick) this.#repeatStart(end);
      else this.#mustRewind = !this.history.tryStep(end);
    } finally {
      sandbox.onRun = this.#onFault = undefined;
    }
  }

  /** Runs a tick only to read the state at one instruction. The simulation rests at that tick afterwards. */
  visit<T>({ tick, run, instruction }: Position, read: (trace: RunTrace) => T): T | undefined {
    let result: T | undefined;
    const atInstruction = (trace: RunTrace): void => {
      if (trace.instructionCount !== instruction) return;
      trace.sandbox.stopTracing();
      result = read(trace);
    };
    try {
      this.runTick(tick, {
        run: (_, start) => (start.run === run ? { instruction: atInstruction } : undefined),
        end: () => false,
      });
    } finally {
      this.restAt(tick);
    }
    return result;
  }

  #repeatStart(end: () => boolean): void {
    const { live, journal, repeatStart } = this.#internals;
    const { last } = journal;
    live.events.holdDuring(() => {
      repeatStart?.();
      end();
      return false;
    });
    // The history finds the commands that it must replay in the journal.
    journal.last = last;
  }

  /** A sandbox skips loading the image that it saved last, so the other sandbox must not overwrite that image. */
  #useSandbox(sandbox: ScriptSandbox): void {
    this.#runtime.save();
    this.#runtime.sandbox = sandbox;
  }
}
