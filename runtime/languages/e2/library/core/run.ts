/** Starts a compiled script, and runs it again at each trigger. Also the functions that report a run's cause. */

import { host } from "./bridge";
import { EXIT, errorMode, ScriptError } from "./errors";
import { decodeUtf8 } from "./utf8";
import type { Entity, TypeName } from "./values";

interface RunCause {
  readonly first?: boolean;
  readonly duped?: boolean;
  readonly dupeFinished?: boolean;
  readonly last?: boolean;
  /** Whether the run is of an event block. */
  readonly event?: boolean;
  readonly tick?: boolean;
  readonly input?: string;
  readonly timer?: string;
  readonly speaker?: Entity;
  readonly playerTrigger?: string;
  readonly damage?: boolean;
  readonly drawnScreen?: string;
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
  /** A body is its id, and a vector or an angle is three numbers. Undefined if a string port has nothing to send. */
  toPort(): number | string | readonly number[] | undefined;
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
  resetAll?(): void;
  /** Subscribes to the host events that the script's event blocks need. */
  subscribe?(): void;
  /** Replaces `beginScript` at the load. */
  readonly begin?: () => void;
  main(): void;
}

export const currentRun: { count: number; cause: RunCause } = { count: 0, cause: {} };

/** `startChip` fills in this object. After the script has ended, `main` is empty and there are no events. */
export const scriptState = {} as {
  script: Script;
  events: Script["events"];
  main(): void;
  finishRun(cause: RunCause): void;
};

/** Whether `runOnTick` is on, and the blocks of `event tick` once the first run has ended. */
export const ticking: { runsMain: boolean; blocks: readonly Handler[]; stop?: Cancel } = {
  runsMain: false,
  blocks: [],
};

/**
 * Callbacks around each run and for the end of the script. A declaration registers its own when it is linked in.
 */
export const lifecycleHooks: { beforeRun?: () => void; afterRun: (() => void)[]; atEnd: (() => void)[] } = {
  afterRun: [],
  atEnd: [],
};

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
  currentRun.cause = cause;
  lifecycleHooks.beforeRun?.();
  try {
    work();
  } catch (error) {
    // A fault's message is text, and an E2 error's message is a byte string.
    if (error instanceof ScriptError) error.message = decodeUtf8(error.message);
    if (error !== EXIT) throw error;
  }
  scriptState.finishRun(cause);
}

const EVENT_CAUSE: RunCause = { event: true };
const TICK_CAUSE: RunCause = { tick: true };

export function fireEvent(name: string, ...values: unknown[]): void {
  const { events } = scriptState;
  for (const handler of events[name] ?? [])
    if (scriptState.events === events) executeRun(() => handler(...values), EVENT_CAUSE);
}

function runMainOnTick(): void {
  executeRun(scriptState.main, TICK_CAUSE);
}

/** As in Wiremod, the run of `runOnTick` comes before `event tick`, whichever was requested first. */
function runTick(): void {
  if (ticking.runsMain) runMainOnTick();
  for (let i = 0; i < ticking.blocks.length; i++) executeRun(ticking.blocks[i], EVENT_CAUSE);
}

/** A chip that needs no tick has no handler, and so no run. */
export function updateTicking(): void {
  if (ticking.runsMain || ticking.blocks.length > 0)
    ticking.stop ??= onTick(scriptState.script.events.tick ? runTick : runMainOnTick);
  else ticking.stop = void ticking.stop?.();
}

export function beginScript(cause: RunCause = { first: true }): void {
  const { main, events, subscribe } = scriptState.script;
  scriptState.main = main;
  scriptState.events = events;
  executeRun(main, cause);
  if (scriptState.events !== events) return;
  ticking.blocks = events.tick ?? [];
  updateTicking();
  subscribe?.();
}

/** Declares the inputs, and returns their current values, which stay up to date. */
function connectInputs(inputs: Script["inputs"]): unknown[] {
  const values = inputs.map(({ name, initial, triggers, fromPort, change, write }, i) => {
    const port = input(name, initial);
    port.onChange((value) => {
      values[i] = fromPort(value);
      change(values[i]);
      fireEvent("input", name);
      if (triggers) executeRun(scriptState.main, { input: name });
    });
    const first = fromPort(port.value);
    write(first);
    return first;
  });
  return values;
}

/** Declares the ports. Returns the step after each run, which sends the outputs and restores the inputs. */
function connectPorts({ inputs, outputs, resetTransient }: Script): (cause: RunCause) => void {
  const inputValues = connectInputs(inputs);
  for (const { signal, initial } of outputs) output(signal, initial);
  [...inputs, ...outputs].forEach(({ type, initial }, index) => {
    if (initial === "" && type !== "string") host.setPortEncoding(index, type);
  });
  const firstOutput = inputs.length;
  const sentNumbers = outputs.map(() => Number.NaN);
  return (cause) => {
    for (let i = 0; i < outputs.length; i++) {
      const value = outputs[i].toPort();
      if (typeof value === "number") {
        if (value !== sentNumbers[i]) host.sendPort(firstOutput + i, currentRun.count, value);
        sentNumbers[i] = value;
      } else if (typeof value === "string") host.sendPort(firstOutput + i, currentRun.count, JSON.stringify(value));
      else if (value) host.sendPort(firstOutput + i, currentRun.count, value[0], value[1], value[2]);
    }
    // In Wiremod, an event block's assignment to an input lasts until the main script or a timer has run.
    for (let i = 0; i < firstOutput && !cause.event; i++) inputs[i].write(inputValues[i]);
    resetTransient();
  };
}

function withHooks(
  syncVariables: (cause: RunCause) => void,
  hooks: readonly (() => void)[],
): (cause: RunCause) => void {
  return (cause) => {
    syncVariables(cause);
    for (let i = 0; i < hooks.length; i++) hooks[i]();
  };
}

export function startChip(script: Script): void {
  const syncVariables = script.inputs.length + script.outputs.length > 0 ? connectPorts(script) : script.resetTransient;
  const hooks = lifecycleHooks.afterRun;
  errorMode.strict = script.strict;
  scriptState.script = script;
  scriptState.finishRun = hooks.length > 0 ? withHooks(syncVariables, [...hooks]) : syncVariables;
  (script.begin ?? beginScript)();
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
  if (ticking.runsMain === (on !== 0)) return;
  ticking.runsMain = on !== 0;
  updateTicking();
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
  return currentRun.cause.input ? 1 : 0;
}

/**
 * The name of the input whose change caused this run. Returns an empty string if no input did.
 * @e2 inputClkName(): string
 */
export function inputRunName(): string {
  return currentRun.cause.input ?? "";
}

/**
 * 1 if the script has the `@strict` directive.
 * @e2 isStrict(): number
 */
export function isStrictScript(): number {
  return errorMode.strict ? 1 : 0;
}
