/** Finds the stop at which a motion ends, by running ticks under a visitor. */
import type { Chip } from "../chip/chip";
import type { Run } from "../chip/run";
import type { Fault } from "../sandbox/fault";
import type { LogPointMessage, StopReason } from "./messages";
import { isBefore, type Position, startOf } from "./position";
import type { RunTrace, TraceVisitor } from "./run-trace";
import type { SignalBreakpoints } from "./signal-breakpoints";
import type { SourceBreakpoints } from "./source-breakpoints";
import type { StepGoal } from "./step-goal";
import type { TickRunner, TickVisitor } from "./tick-runner";

export interface Finding {
  readonly position: Position;
  readonly reason: StopReason;
  readonly chip?: string;
  readonly breakpoints?: readonly number[];
  readonly description?: string;
  readonly fault?: Fault;
}

export interface SearchSettings {
  readonly runner: TickRunner;
  readonly breakpoints: SourceBreakpoints;
  readonly signals: SignalBreakpoints;
  readonly stopsOnFault: boolean;
  readonly goal: StepGoal | undefined;
}

/** The limit on the messages of one call of `Debugger.run`. */
const MAX_MESSAGES = 10_000;

/** A forward search keeps the first stop after `bound`, and a backward search keeps the last stop before it. */
export class Search implements TickVisitor {
  found: Finding | undefined;
  readonly output: LogPointMessage[] = [];

  constructor(
    private readonly settings: SearchSettings,
    private readonly direction: "forward" | "backward",
    private readonly bound: Position,
  ) {}

  /** Searches the ticks from `first` up to `end`. Returns the first tick that has not been completed. */
  through(first: number, end: number): number {
    const { runner, breakpoints, signals } = this.settings;
    if (first < end) runner.goTo(first);
    signals.startAt(first, runner.simulationTickOf(first) === first);
    let tick = first;
    for (; tick < end && !this.#isDone; tick++) {
      breakpoints.beginTick(tick);
      runner.runTick(tick, this);
    }
    return tick;
  }

  run(run: Run, start: Position): TraceVisitor | undefined {
    const { breakpoints, goal } = this.settings;
    if (this.#isDone || (this.direction === "backward" && isBefore(this.bound, start))) return undefined;
    const step = goal?.mayEndIn(run, start) ? goal : undefined;
    if (!step && !breakpoints.mayBeHitIn(run)) return undefined;
    // The instructions on the searched side of the bound.
    const isBoundRun = start.tick === this.bound.tick && start.run === this.bound.run;
    const isForward = this.direction === "forward";
    let [from, to] = [0, Infinity];
    if (isBoundRun) [from, to] = isForward ? [this.bound.instruction + 1, Infinity] : [0, this.bound.instruction];
    else if (!this.#includes(start)) from = Infinity;
    return {
      instruction: (trace) => {
        const isIncluded = trace.instructionCount >= from && trace.instructionCount < to;
        if (isIncluded && step?.endsAt(trace))
          this.found = { position: trace.position, reason: "step", chip: run.chip.name };
        if (trace.startsLine) this.#checkBreakpoints(trace, isIncluded);
        if (this.#isDone || trace.instructionCount >= to) trace.sandbox.stopTracing();
      },
    };
  }

  fault({ name }: Chip, fault: Fault, position: Position): void {
    if (this.settings.stopsOnFault && !this.#isDone && this.#includes(position))
      this.found = { position, reason: "fault", chip: name, description: fault.message, fault };
  }

  end(tick: number): boolean {
    const { breakpoints, signals } = this.settings;
    const position = startOf(tick + 1);
    if (this.#isDone || !this.#includes(position)) return false;
    if (this.direction === "forward") breakpoints.completeTick(tick);
    const met = signals.reach(position.tick);
    if (met.length > 0) {
      const description = met.map(({ condition }) => condition).join("; ");
      this.found = { position, reason: "signal", breakpoints: met.map(({ id }) => id), description };
    }
    return true;
  }

  get #isDone(): boolean {
    return this.direction === "forward" && this.found !== undefined;
  }

  #includes(position: Position): boolean {
    return this.direction === "forward" ? isBefore(this.bound, position) : isBefore(position, this.bound);
  }

  #checkBreakpoints(trace: RunTrace, isIncluded: boolean): void {
    const hits = this.settings.breakpoints.hitsAt(trace, isIncluded);
    if (!hits) return;
    const { position, run, frame } = trace;
    const chip = run.chip.name;
    if (hits.ids.length > 0)
      this.found = { position, reason: "breakpoint", chip, breakpoints: hits.ids, description: hits.error };
    if (this.direction === "backward") return;
    const { file, line } = frame.site;
    const tick = run.chip.runtime.clock.tickCount;
    for (const message of hits.messages) {
      if (this.output.length > MAX_MESSAGES) return;
      const text =
        this.output.length < MAX_MESSAGES
          ? message()
          : `Log points have written ${MAX_MESSAGES} messages at once; the rest were dropped.`;
      this.output.push({ tick, chip, file, line, text });
    }
  }
}
