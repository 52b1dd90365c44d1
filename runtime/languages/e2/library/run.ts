/** The whole script runs again at each trigger. These say which it was. */
import type { Entity } from "./entity";
import { EXIT, mode } from "./errors";
import type { TypeName } from "./values";

interface Cause {
  readonly first?: boolean;
  readonly last?: boolean;
  readonly tick?: boolean;
  readonly input?: string;
  readonly timer?: string;
  readonly speaker?: Entity;
  readonly press?: { readonly by: Entity; readonly key: string; readonly bind: string; readonly down: number };
}

interface PortVariable {
  readonly name: string;
  readonly type: TypeName;
  /** What its port holds at first. */
  readonly blank: PortValue;
  read(): unknown;
  write(value: unknown): void;
}

interface Inlet extends PortVariable {
  readonly triggers: boolean;
  /** Gives the port's value as E2 holds it. */
  take(value: PortValue): unknown;
  /** Unlike `write`, it keeps the old value for `$`. */
  change(value: unknown): void;
}

interface Outlet extends PortVariable {
  readonly signal: string;
  give(): PortValue;
}

type Handler = (...values: unknown[]) => void;

interface Script {
  readonly name: string;
  readonly strict: boolean;
  readonly inlets: readonly Inlet[];
  readonly outlets: readonly Outlet[];
  readonly events: Readonly<Record<string, Handler[] | undefined>>;
  /** Resets the globals that do not outlast a run. */
  forget(): void;
  /** Resets the rest, but for the inputs. */
  wipe(): void;
  /** Asks for what its event blocks need. */
  listen(): void;
  main(): void;
}

export const runCause: { count: number; input?: string; why: Cause } = { count: 0, why: {} };

/** `startChip` fills these in. A script that has ended has an empty `main` and no events. */
export const running = {} as {
  script: Script;
  events: Script["events"];
  main(): void;
  afterwards(): void;
  stopTicking?: Cancel;
  stopTickEvents?: Cancel;
};

/** Work for the end of each run, and for the end of the script. A declaration adds its own as it is linked in. */
export const chores = { afterRun: [] as (() => void)[], atEnd: [] as (() => void)[] };

/** Has a collection emptied by `reset` and `selfDestruct`. */
export function untilEnd<T extends { clear(): void }>(collection: T): T {
  chores.atEnd.push(() => collection.clear());
  return collection;
}

/** State that `reset` and `selfDestruct` make afresh. */
export function freshAtEnd<T extends object>(make: () => T): T {
  const state = make();
  chores.atEnd.push(() => Object.assign(state, make()));
  return state;
}

/** One run: of the script, of an event block or of a timer's lambda. */
export function performRun(work: () => unknown, why: Cause): void {
  runCause.count++;
  runCause.input = why.input;
  runCause.why = why;
  try {
    work();
  } catch (error) {
    if (error !== EXIT) throw error;
  }
  running.afterwards();
}

export function fireEvent(name: string, ...values: unknown[]): void {
  const { events } = running;
  for (const handler of events[name] ?? []) if (running.events === events) performRun(() => handler(...values), {});
}

export function beginScript(): void {
  const { main, events, listen } = running.script;
  running.main = main;
  running.events = events;
  performRun(main, { first: true });
  if (running.events !== events) return;
  const why = {};
  const stops = (events.tick ?? []).map((handler) => onTick(() => performRun(handler, why)));
  running.stopTickEvents = (): void => {
    for (const stop of stops) stop();
  };
  listen();
}

export function startChip(script: Script): void {
  const { inlets, outlets, forget } = script;
  const held = inlets.map(({ name, blank, triggers, take, change, write }, i) => {
    const port = input(name, blank);
    port.onChange((value) => {
      held[i] = take(value);
      change(held[i]);
      fireEvent("input", name);
      if (triggers) performRun(running.main, { input: name });
    });
    const first = take(port.value);
    write(first);
    return first;
  });
  const ports = outlets.map(({ signal, blank }) => output(signal, blank));
  const settle = (): void => {
    for (let i = 0; i < ports.length; i++) ports[i].value = outlets[i].give();
    for (let i = 0; i < held.length; i++) inlets[i].write(held[i]);
    forget();
  };
  const steps = [settle, ...chores.afterRun];
  const settleAll = (): void => {
    for (let i = 0; i < steps.length; i++) steps[i]();
  };
  mode.strict = script.strict;
  running.script = script;
  running.afterwards = steps.length > 1 ? settleAll : settle;
  beginScript();
}

/**
 * 1 in the run at load, at a hot reload and after `reset`.
 * @e2 first(): number
 */
export function isFirstRun(): number {
  return runCause.why.first ? 1 : 0;
}

/**
 * Unless it is given 0, the script runs in every tick.
 * @e2 runOnTick(number)
 */
export function runEveryTick(on: number): void {
  const why = { tick: true };
  if (on !== 0) running.stopTicking ??= onTick(() => performRun(running.main, why));
  else running.stopTicking = void running.stopTicking?.();
}

/**
 * 1 in a run that `runOnTick` caused.
 * @e2 tickClk(): number
 */
export function isTickRun(): number {
  return runCause.why.tick ? 1 : 0;
}

/**
 * 1 in a run that an input's change caused.
 * @e2 inputClk(): number
 */
export function isInputRun(): number {
  return runCause.input ? 1 : 0;
}

/**
 * The input whose change caused this run, or an empty string.
 * @e2 inputClkName(): string
 */
export function inputRunName(): string {
  return runCause.input ?? "";
}

/**
 * 1 under `@strict`.
 * @e2 isStrict(): number
 */
export function isStrictScript(): number {
  return mode.strict ? 1 : 0;
}
