import type { ChipRuntime } from "../chip/chip-runtime";
import type { FormattedValue } from "../protocol/index";
import type { Fault } from "../sandbox/fault";
import { type Attempt, attempt } from "./attempt";
import type { DebugSandbox } from "./debug-sandbox";
import { FrameInspector, type FrameScope } from "./frame-inspector";
import { formatSignal, formatSignals, isSignalName } from "./host-values";
import type { Evaluation, Scope, Stop, Value, Variable } from "./messages";
import { isBetweenTicks, type Position } from "./position";
import type { RunTrace } from "./run-trace";
import type { Finding } from "./search";
import type { StepOrigin } from "./step-goal";
import type { TickRunner } from "./tick-runner";

export interface StopEnvironment {
  readonly runner: TickRunner;
  readonly runtime: ChipRuntime;
  readonly scratch: DebugSandbox;
  /** A number that no earlier stop has used as a reference. */
  nextReference(): number;
}

/** Lists some values, or with a `path` the members of one. See `FormatRequest`. */
type Lister = (path: readonly number[]) => Attempt<FormattedValue[]>;

/** One stop. It keeps no values: each request repeats the tick up to the stop, and reads them there. */
export class StoppedState {
  readonly stop: Stop;
  /** A forward motion starts after this position. */
  readonly position: Position;
  /** The instruction that the frames show. At a fault, `position` is the end of the run. */
  readonly shown: Position;
  /** A step back starts before this position. */
  readonly stepBackFrom: Position;
  /** Undefined if no instruction is shown. */
  readonly origin: StepOrigin | undefined;
  /** The files of the stopped version of the script. */
  sources: ReadonlyMap<string, string> = new Map();
  readonly #scopes: readonly (readonly FrameScope[])[];
  readonly #references = new Map<number, { readonly list: Lister; readonly path: readonly number[] }>();

  constructor(
    private readonly environment: StopEnvironment,
    { position, reason, chip, breakpoints = [], description, fault }: Finding,
  ) {
    const { runner, scratch } = environment;
    const shown = fault ? this.#locate(fault, position) : position;
    const read = (trace: RunTrace) => {
      const { stack, frame, run } = trace;
      this.sources = run.modules.sources;
      return {
        frames: stack.map((each) => ({ name: trace.nameOf(each), file: each.site.file, line: each.site.line })),
        scopes: stack.map((each) => new FrameInspector(trace, each, scratch).scopes),
        printed: run.lines.map(({ text }) => text),
        origin: { position, depth: frame.depth, address: frame.address, bytecode: frame.fn.bytecode },
        lineStart: { ...shown, instruction: frame.lineStart },
      };
    };
    const state = isBetweenTicks(shown) || shown.instruction < 0 ? undefined : runner.visit(shown, read);
    runner.restAt(position.tick);
    const faultFrames = fault ? [{ name: "(top level)", file: fault.file, line: fault.line }] : [];
    this.position = position;
    this.shown = shown;
    this.stepBackFrom = fault && state ? state.lineStart : shown;
    this.origin = state?.origin;
    this.#scopes = state?.scopes ?? [];
    this.stop = {
      reason,
      tick: runner.simulationTickOf(position.tick),
      ...(chip !== undefined && { chip }),
      frames: state?.frames ?? faultFrames,
      breakpoints,
      ...(description !== undefined && { description }),
      ...(fault && { fault }),
      printed: state?.printed ?? [],
    };
  }

  scopes(frame: number): Scope[] {
    const { runtime } = this.environment;
    if (!this.origin)
      return [{ name: "Signals", reference: this.#refer((path) => ({ value: formatSignals(runtime, path) }), []) }];
    return (this.#scopes[frame] ?? []).map((name) => {
      const list: Lister = (path) => this.#inspect(frame, (inspector) => inspector.list(name, path));
      return { name, reference: this.#refer(list, []) };
    });
  }

  variables(reference: number): Variable[] {
    const target = this.#references.get(reference);
    if (!target) return [];
    const { list, path } = target;
    const result = list(path);
    if (result.error !== undefined) return [{ name: "(error)", value: result.error, type: "", reference: 0 }];
    return result.value.map((each, i) => ({ name: each.name, ...this.#toValue(each, list, [...path, i]) }));
  }

  /** The script's own meaning of an expression comes before a signal's. */
  evaluate(expression: string, frame: number): Evaluation {
    const { runtime } = this.environment;
    const name = expression.trim();
    const inScript: Lister = (path) => this.#inspect(frame, (inspector) => inspector.evaluate(expression, path));
    const asSignal: Lister = (path) => attempt(() => formatSignal(runtime, name, path));
    let list = this.origin ? inScript : asSignal;
    let result = list([]);
    // A script that has `const base = body("base")` gives `base.pos.z` the value undefined.
    const hasNoValue = result.error !== undefined || result.value[0]?.type === "undefined";
    if (hasNoValue && isSignalName(runtime, name) && asSignal([]).error === undefined)
      [list, result] = [asSignal, asSignal([])];
    if (result.error !== undefined) return { error: result.error };
    return result.value[0] ? this.#toValue(result.value[0], list, [0]) : { error: "The value cannot be read" };
  }

  #toValue({ value, type, hasMembers }: FormattedValue, list: Lister, path: readonly number[]): Value {
    return { value, type, reference: hasMembers ? this.#refer(list, path) : 0 };
  }

  #refer(list: Lister, path: readonly number[]): number {
    const reference = this.environment.nextReference();
    this.#references.set(reference, { list, path });
    return reference;
  }

  #inspect<T>(index: number, read: (inspector: FrameInspector) => Attempt<T>): Attempt<T> {
    const { runner, scratch } = this.environment;
    const result =
      this.#scopes[index] &&
      runner.visit(this.shown, (trace) => read(new FrameInspector(trace, trace.stack[index], scratch)));
    return result ?? { error: "There is no such frame" };
  }

  /**
   * The last instruction on the fault's line, or else the run's last. An exception has unwound the stack by the end of
   * the run. The number is −1 if no instruction ran, as after a syntax error.
   */
  #locate({ file, line }: Fault, end: Position): Position {
    let [onLine, last] = [-1, -1];
    const instruction = ({ frame: { site }, instructionCount }: RunTrace): void => {
      last = instructionCount;
      if (site.line === line && site.file === file) onLine = instructionCount;
    };
    this.environment.runner.runTick(end.tick, {
      run: (run, start) => {
        if (start.run !== end.run) return undefined;
        this.sources = run.modules.sources;
        return { instruction };
      },
      end: () => false,
    });
    return { ...end, instruction: onLine < 0 ? last : onLine };
  }
}
