/** Reads variables and evaluates expressions at a traced instruction. All guest code runs in a copy of the chip. */

import { ChipPorts } from "../chip/ports";
import { Run } from "../chip/run";
import { DEBUG_FORMATTER } from "../generated/debug-formatter";
import { HOST_CALLS } from "../generated/host-calls";
import type { FormatRequest, FormattedValue } from "../protocol/index";
import { FaultError, HostCallError } from "../sandbox/fault";
import { EVAL } from "../sandbox/layout";
import type { Arguments } from "../sandbox/sandbox";
import type { Value } from "../sandbox/vm";
import type { Attempt } from "./attempt";
import type { DebugSandbox } from "./debug-sandbox";
import { FRAME, UNDEFINED_TAG } from "./heap-layout";
import type { Binding } from "./heap-reader";
import { formatPorts } from "./host-values";
import type { Scope } from "./messages";
import type { RunTrace, TracedFrame } from "./run-trace";
import { IDENTIFIER, type ScriptSymbols, type SourceVariable } from "./script-symbols";

/** The fuel for one expression, which is twice a run's default limit. */
const WATCH_FUEL = 2_000_000;
/** The fuel for compiling an expression, and for formatting values. */
const TOOL_FUEL = 100_000_000;
const MAX_EXPRESSION = 10_000;

export type FrameScope = Exclude<Scope["name"], "Signals">;

/** A run that continues the stopped one in the scratch sandbox, and is discarded. */
class WatchRun extends Run {
  static after(run: Run, scratch: DebugSandbox): WatchRun {
    const { chip, script } = run;
    const { runtime } = chip;
    const ports = script.ports.list.map((port) => ({ ...port, value: run.readPort(port) }));
    const copy = { ...script, ports: ChipPorts.from(ports, script.ports.params) };
    const { sandbox } = runtime;
    runtime.sandbox = scratch;
    const watch = new WatchRun(chip, copy, "trial", WATCH_FUEL, run.statesAfter(), run);
    runtime.sandbox = sandbox;
    return watch;
  }

  override call(args: Arguments): number | string | undefined {
    if (HOST_CALLS[args.number(0)]?.family === "host")
      throw new HostCallError("The debugger does not call the game's functions");
    return super.call(args);
  }
}

export class FrameInspector {
  readonly #symbols: ScriptSymbols;
  readonly #locals: Binding[];
  readonly #closure: Binding[];
  readonly #globals: Binding[];

  constructor(
    private readonly trace: RunTrace,
    { address, fn, site }: TracedFrame,
    private readonly scratch: DebugSandbox,
  ) {
    const { heap } = trace;
    this.#symbols = trace.symbols;
    this.#locals = heap.localsOf(address, site.lastInScope);
    this.#globals = heap.capturedBy(trace.moduleFunction(fn.module));
    const ofModule = new Set(this.#globals.map((each) => each.address));
    this.#closure = heap.capturedBy(heap.word(address + FRAME.function)).filter((each) => !ofModule.has(each.address));
  }

  get scopes(): FrameScope[] {
    const closure = this.#named(this.#closure).length > 0 ? (["Closure"] as const) : [];
    return ["Locals", ...closure, "Globals", "Persist", "Ports"];
  }

  /** A scope's variables, or with a `path` the members of one. See `FormatRequest`. */
  list(scope: FrameScope, path: readonly number[]): Attempt<FormattedValue[]> {
    const { trace } = this;
    const { isE2 } = this.#symbols;
    if (scope === "Ports" && !isE2) return { value: formatPorts(trace.run, path) };
    if (scope === "Persist" && !isE2) {
      const captured = trace.heap.capturedBy(trace.sandbox.exportPersisted).map(({ address }) => address);
      return this.#inCopy(() => this.#format("persist", captured, path));
    }
    const variables =
      scope === "Locals" || scope === "Closure"
        ? this.#named(scope === "Locals" ? this.#locals : this.#closure)
        : this.#named(this.#globals).filter(({ name }) => this.#symbols.scopeOfGlobal(name) === scope);
    const values = variables.map(({ address }) => address);
    return this.#inCopy(() => this.#format(variables, values, path));
  }

  /** A list that has only the expression's value, or with a `path` its members. */
  evaluate(expression: string, path: readonly number[] = []): Attempt<FormattedValue[]> {
    return this.#withValueOf(expression, false, (value, type) => this.#format([{ name: "", type }], [value], path));
  }

  /** The expression's value as a log point prints it, or its error in angle brackets. */
  print(expression: string): string {
    const result = this.#withValueOf(expression, false, (value, type) => {
      // Most values in a log are numbers, and loading the formatter takes far longer than the expression.
      const number = this.scratch.numberAt(value);
      return number === undefined ? this.#format([{ name: "", type }], [value], [])[0]?.text : String(number);
    });
    return result.error === undefined ? result.value : `<${result.error}>`;
  }

  test(condition: string): Attempt<boolean> {
    return this.#withValueOf(condition, true, (value) => this.scratch.heap.word(value) !== 0);
  }

  /** The script's own variables among `bindings`, without those that are shadowed. */
  #named(bindings: readonly Binding[]): (SourceVariable & Binding)[] {
    const byName = new Map<string, SourceVariable & Binding>();
    for (const { name, address } of bindings) {
      const variable = this.#symbols.variable(name);
      const isAbsentReceiver = name === "this" && this.trace.heap.word(address + 4) === UNDEFINED_TAG;
      if (variable && !isAbsentReceiver) byName.set(variable.name, { ...variable, address });
    }
    return [...byName.values()];
  }

  /** The expression becomes a function, whose parameters are the variables that it may mention. */
  #withValueOf<T>(expression: string, asCondition: boolean, use: (value: Value, type: string) => T): Attempt<T> {
    if (expression.trim() === "") return { error: "The expression is empty" };
    if (expression.length > MAX_EXPRESSION) return { error: `An expression has at most ${MAX_EXPRESSION} characters` };
    const { scratch } = this;
    const bindings = [...this.#globals, ...this.#closure, ...this.#locals];
    const visible = new Map(bindings.map(({ name, address }) => [name, address]));
    return this.#inCopy(() => {
      const { body, type } = this.#symbols.compileWatch(expression, [...visible.keys()], asCondition);
      const mentioned = [...new Set(body.match(IDENTIFIER))];
      const names = mentioned.filter((name) => visible.has(name) && name !== "this" && name !== "arguments");
      const fn = scratch.realm.evaluate(`(function(${names}){"use strict";${body}\n})`, "watch", EVAL.script);
      scratch.refuel(WATCH_FUEL);
      const args = names.map((name) => visible.get(name) as Value);
      const value = scratch.realm.apply(fn, visible.get("this"), args);
      scratch.refuel(TOOL_FUEL);
      return use(value, type);
    });
  }

  #format(roots: FormatRequest["roots"], values: readonly Value[], path: readonly number[]): FormattedValue[] {
    const { realm } = this.scratch;
    const request: FormatRequest = { isE2: this.#symbols.isE2, roots, path };
    const format = realm.evaluate(DEBUG_FORMATTER, "formatter", EVAL.script);
    const json = realm.textIn(realm.apply(format, undefined, [realm.newString(JSON.stringify(request)), ...values]));
    return parseFormatted(json);
  }

  #inCopy<T>(work: () => T): Attempt<T> {
    const { scratch, trace } = this;
    let value: T | undefined;
    scratch.enterCopyOf(trace.sandbox, WatchRun.after(trace.run, scratch));
    scratch.refuel(TOOL_FUEL);
    const fault = scratch.catchFault(() => {
      value = work();
    });
    if (!fault) return { value: value as T };
    return { error: fault.kind === "fuel" ? `Out of fuel: an expression may use ${WATCH_FUEL}` : fault.message };
  }
}

/** The script may have replaced the built-in functions that the formatter uses, so its answer is checked. */
function parseFormatted(json: string | undefined): FormattedValue[] {
  try {
    return (JSON.parse(json as string) as FormattedValue[]).map(({ name, value, type, text, hasMembers }) => ({
      name: String(name),
      value: String(value),
      type: String(type),
      text: String(text),
      hasMembers: hasMembers === true,
    }));
  } catch {
    throw new FaultError("error", "The script has replaced a built-in function that the debugger needs");
  }
}
