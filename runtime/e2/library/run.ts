/** The whole script runs again at each trigger. These say which it was. */
import { chipCarrier } from "./entity";
import { EXIT, mode } from "./errors";
import { bytesAsText, textAsBytes } from "./language";

interface Cause {
  readonly first?: boolean;
  readonly tick?: boolean;
  readonly input?: string;
  readonly timer?: string;
}

interface Inlet {
  readonly name: string;
  readonly blank: PortValue;
  readonly triggers: boolean;
  /** Unlike `restore`, it keeps the old value for `$`. */
  change(value: unknown): void;
  restore(value: unknown): void;
}

interface Script {
  readonly strict: boolean;
  readonly inlets: readonly Inlet[];
  readonly outlets: readonly { readonly name: string; readonly blank: PortValue; read(): PortValue }[];
  readonly events: { readonly tick?: (() => void)[]; readonly input?: ((name: string) => void)[] };
  /** Resets the globals that do not outlast a run. */
  forget(): void;
  main(): void;
}

export const runCause: { -readonly [K in keyof Cause]: Cause[K] } & { count: number } = { count: 0 };

/** `startChip` fills these in. */
export const running = {} as { main(): void; afterwards(): void; stopTicking?: Cancel };

/** One run: of the script, of an event block or of a timer's lambda. */
export function performRun(work: () => unknown, why: Cause): void {
  runCause.count++;
  runCause.first = why.first;
  runCause.tick = why.tick;
  runCause.input = why.input;
  runCause.timer = why.timer;
  try {
    work();
  } catch (error) {
    if (error !== EXIT) throw error;
  }
  running.afterwards();
}

export function startChip({ strict, inlets, outlets, events, forget, main }: Script): void {
  const inward = (value: unknown): unknown => (typeof value === "string" ? textAsBytes(value) : value);
  const held = inlets.map(({ name, blank, triggers, change, restore }, i) => {
    const port = input(name, blank);
    port.onChange((value) => {
      held[i] = inward(value);
      change(held[i]);
      for (const handler of events.input ?? []) performRun(() => handler(name), {});
      if (triggers) performRun(main, { input: name });
    });
    restore(inward(port.value));
    return inward(port.value);
  });
  const ports = outlets.map(({ name, blank }) => output(name, blank));
  mode.strict = strict;
  running.main = main;
  running.afterwards = (): void => {
    for (let i = 0; i < ports.length; i++) {
      const value = outlets[i].read();
      ports[i].value = typeof value === "string" ? bytesAsText(value) : value === true ? chipCarrier : value;
    }
    for (let i = 0; i < held.length; i++) inlets[i].restore(held[i]);
    forget();
  };
  performRun(main, { first: true });
  for (const handler of events.tick ?? []) onTick(() => performRun(handler, {}));
}

/**
 * 1 in the run at load, and at a hot reload.
 * @e2 first(): number
 */
export function isFirstRun(): number {
  return runCause.first ? 1 : 0;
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
  return runCause.tick ? 1 : 0;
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
