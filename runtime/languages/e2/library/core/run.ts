/** Starts a compiled script, and runs it again at each trigger. Also the functions that report a run's cause. */

import { EXIT, errorMode, ScriptError } from "./errors";
import { decodeUtf8 } from "./utf8";
import type { Entity, TypeName } from "./values";

interface RunCause {
  readonly first?: boolean;
  readonly last?: boolean;
  readonly tick?: boolean;
  readonly input?: string;
  readonly timer?: string;
  readonly speaker?: Entity;
  readonly playerTrigger?: string;
  readonly press?: { readonly player: Entity; readonly key: string; readonly bind: string; readonly down: number };
}

interface PortVariable {
  readonly name: string;
  readonly type: TypeName;
  /** The port's initial value. */
  readonly initial: PortValue;
  read(): unknown;
  write(value: unknown): void;
}

interface InputVariable extends PortVariable {
  readonly triggers: boolean;
  /** Converts the port's value to its E2 representation. */
  fromPort(value: PortValue): unknown;
  /** Like `write`, but also saves the old value for the delta operator `$`. */
  change(value: unknown): void;
}

interface OutputVariable extends PortVariable {
  readonly signal: string;
  toPort(): PortValue;
}

type Handler = (...values: unknown[]) => void;

interface Script {
  readonly name: string;
  readonly strict: boolean;
  readonly inputs: readonly InputVariable[];
  readonly outputs: readonly OutputVariable[];
  readonly events: Readonly<Record<string, Handler[] | undefined>>;
  /** Resets the globals that do not persist between runs. */
  resetTransient(): void;
  /** Resets every global except the inputs. */
  resetAll(): void;
  /** Subscribes to the host events that the script's event blocks need. */
  subscribe(): void;
  main(): void;
}

export const currentRun: { count: number; input?: string; cause: RunCause } = { count: 0, cause: {} };

/** `startChip` fills in this object. After the script has ended, `main` is empty and there are no events. */
export const scriptState = {} as {
  script: Script;
  events: Script["events"];
  main(): void;
  finishRun(): void;
  stopTicking?: Cancel;
  stopTickEvents?: Cancel;
};

/**
 * Callbacks for the end of each run and the end of the script. A declaration registers its own when it is linked in.
 */
export const lifecycleHooks = { afterRun: [] as (() => void)[], atEnd: [] as (() => void)[] };

/** Registers a collection that `reset` and `selfDestruct` clear. */
export function clearedAtEnd<T extends { clear(): void }>(collection: T): T {
  lifecycleHooks.atEnd.push(() => collection.clear());
  return collection;
}

/** Creates state that `reset` and `selfDestruct` reinitialise. */
export function recreatedAtEnd<T extends object>(make: () => T): T {
  const state = make();
  lifecycleHooks.atEnd.push(() => Object.assign(state, make()));
  return state;
}

/** Executes one run of the main script, an event block or a timer's lambda. */
export function executeRun(work: () => unknown, cause: RunCause): void {
  currentRun.count++;
  currentRun.input = cause.input;
  currentRun.cause = cause;
  try {
    work();
  } catch (error) {
    // A fault's message is text, and an E2 error's message is a byte string.
    if (error instanceof ScriptError) error.message = decodeUtf8(error.message);
    if (error !== EXIT) throw error;
  }
  scriptState.finishRun();
}

export function fireEvent(name: string, ...values: unknown[]): void {
  const { events } = scriptState;
  for (const handler of events[name] ?? []) if (scriptState.events === events) executeRun(() => handler(...values), {});
}

export function beginScript(): void {
  const { main, events, subscribe } = scriptState.script;
  scriptState.main = main;
  scriptState.events = events;
  executeRun(main, { first: true });
  if (scriptState.events !== events) return;
  const cause = {};
  const stops = (events.tick ?? []).map((handler) => onTick(() => executeRun(handler, cause)));
  scriptState.stopTickEvents = (): void => {
    for (const stop of stops) stop();
  };
  subscribe();
}

export function startChip(script: Script): void {
  const { inputs, outputs, resetTransient } = script;
  const inputValues = inputs.map(({ name, initial, triggers, fromPort, change, write }, i) => {
    const port = input(name, initial);
    port.onChange((value) => {
      inputValues[i] = fromPort(value);
      change(inputValues[i]);
      fireEvent("input", name);
      if (triggers) executeRun(scriptState.main, { input: name });
    });
    const first = fromPort(port.value);
    write(first);
    return first;
  });
  const ports = outputs.map(({ signal, initial }) => output(signal, initial));
  const syncVariables = (): void => {
    for (let i = 0; i < ports.length; i++) ports[i].value = outputs[i].toPort();
    for (let i = 0; i < inputValues.length; i++) inputs[i].write(inputValues[i]);
    resetTransient();
  };
  const steps = [syncVariables, ...lifecycleHooks.afterRun];
  const runAllSteps = (): void => {
    for (let i = 0; i < steps.length; i++) steps[i]();
  };
  errorMode.strict = script.strict;
  scriptState.script = script;
  scriptState.finishRun = steps.length > 1 ? runAllSteps : syncVariables;
  beginScript();
}

/**
 * 1 in the first run after the script is loaded, hot-reloaded or `reset`.
 * @e2 first(): number
 */
export function isFirstRun(): number {
  return currentRun.cause.first ? 1 : 0;
}

/**
 * With a nonzero argument, the script runs in every tick. 0 turns this off.
 * @e2 runOnTick(number)
 */
export function setTickTrigger(on: number): void {
  const cause = { tick: true };
  if (on !== 0) scriptState.stopTicking ??= onTick(() => executeRun(scriptState.main, cause));
  else scriptState.stopTicking = void scriptState.stopTicking?.();
}

/**
 * 1 if `runOnTick` caused this run.
 * @e2 tickClk(): number
 */
export function isTickRun(): number {
  return currentRun.cause.tick ? 1 : 0;
}

/**
 * 1 if a change of an input caused this run.
 * @e2 inputClk(): number
 */
export function isInputRun(): number {
  return currentRun.input ? 1 : 0;
}

/**
 * The name of the input whose change caused this run. Returns an empty string if no input did.
 * @e2 inputClkName(): string
 */
export function inputRunName(): string {
  return currentRun.input ?? "";
}

/**
 * 1 if the script has the `@strict` directive.
 * @e2 isStrict(): number
 */
export function isStrictScript(): number {
  return errorMode.strict ? 1 : 0;
}
