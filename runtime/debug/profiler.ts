import type { Run } from "../chip/run";
import { LEAVING_OPCODES } from "./heap-layout";
import type { Site } from "./line-index";
import type { ChipProfile, FunctionFuel, LineFuel } from "./messages";
import type { RunTrace, TracedFrame, TraceVisitor } from "./run-trace";

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

/** One chip's totals. A line or a function is identified by its place, so versions of a script share their totals. */
class ChipTotals {
  runs = 0;
  fuel = 0;
  readonly #lines = new Map<string, Mutable<LineFuel>>();
  readonly #functions = new Map<string, Mutable<FunctionFuel>>();

  line({ file, line }: Site): Mutable<LineFuel> {
    const key = `${line}:${file}`;
    const totals = this.#lines.get(key) ?? { file, line, fuel: 0 };
    this.#lines.set(key, totals);
    return totals;
  }

  function(name: string, { file, line }: Site): Mutable<FunctionFuel> {
    const key = JSON.stringify([name, file, line]);
    const totals = this.#functions.get(key) ?? { name, file, line, calls: 0, selfFuel: 0, totalFuel: 0 };
    this.#functions.set(key, totals);
    return totals;
  }

  toProfile(chip: string): ChipProfile {
    const lines = [...this.#lines.values()].sort((p, q) => q.fuel - p.fuel);
    const functions = [...this.#functions.values()].sort((p, q) => q.selfFuel - p.selfFuel);
    const overhead = lines.reduce((left, { fuel }) => left - fuel, this.fuel);
    return { chip, runs: this.runs, fuel: this.fuel, overhead, lines, functions };
  }
}

/** Charges the fuel between two instructions to the line of the first, or to its caller's if the first has returned. */
class RunProfiler implements TraceVisitor {
  readonly #functions = new Map<object, Mutable<FunctionFuel>>();
  /** The frame and the site that have been using fuel since `#fuelLeft`. */
  #frame: TracedFrame | undefined;
  #site: Site | undefined;
  #fuelLeft = 0;

  constructor(
    private readonly totals: ChipTotals,
    private readonly run: Run,
  ) {}

  instruction(trace: RunTrace): void {
    const { frame } = trace;
    if (frame !== this.#frame && !this.#functions.has(frame.fn))
      this.#functions.set(frame.fn, this.totals.function(trace.nameOf(frame), frame.fn.sites[0]));
    if (trace.startsCall) this.#totalsOf(frame).calls++;
    const user = LEAVING_OPCODES.has(frame.opcode) ? frame.caller : frame;
    if (user === this.#frame && user?.site.line === this.#site?.line) return;
    this.#charge(trace.fuelLeft);
    this.#frame = user;
    this.#site = user?.site;
  }

  end(fuelUsed: number): void {
    this.#charge(this.run.fuel - fuelUsed);
    this.totals.runs++;
    this.totals.fuel += fuelUsed;
  }

  #totalsOf({ fn }: TracedFrame): Mutable<FunctionFuel> {
    return this.#functions.get(fn) as Mutable<FunctionFuel>;
  }

  #charge(fuelLeft: number): void {
    const fuel = this.#fuelLeft - fuelLeft;
    this.#fuelLeft = fuelLeft;
    if (!this.#frame) return;
    this.totals.line(this.#site as Site).fuel += fuel;
    this.#totalsOf(this.#frame).selfFuel += fuel;
    // A recursive function counts once, however often it is on the stack.
    const onStack = new Set<Mutable<FunctionFuel>>();
    for (let frame: TracedFrame | undefined = this.#frame; frame; frame = frame.caller)
      onStack.add(this.#totalsOf(frame));
    for (const totals of onStack) totals.totalFuel += fuel;
  }
}

/** Sums the fuel of runs, by line and by function. */
export class Profiler {
  readonly #chips = new Map<string, ChipTotals>();

  get chips(): ChipProfile[] {
    return Array.from(this.#chips, ([chip, totals]) => totals.toProfile(chip));
  }

  run(run: Run): TraceVisitor | undefined {
    if (run.kind !== "tick") return undefined;
    const totals = this.#chips.get(run.chip.name) ?? new ChipTotals();
    this.#chips.set(run.chip.name, totals);
    return new RunProfiler(totals, run);
  }
}
