import { warnOnce } from "../core/errors";
import type { Lambda } from "../core/lambda";
import { currentRun, executeRun, lifecycleHooks, scriptState } from "../core/run";
import type { E2Array } from "../core/values";

/** A timer that calls a function. */
export interface LambdaTimer {
  readonly name: string;
  readonly callback: Lambda;
  /** The seconds between calls. */
  delay: number;
  /** The configured number of calls. 0 repeats forever. */
  repetitions: number;
  /** The number of calls that remain. */
  left: number;
  /** The `curtime` at which the timer next fires. While the timer is paused, the seconds that remain. */
  due: number;
  paused: boolean;
  stop?: Cancel;
}

/** Together with the lambda timers, this stays within the script API's limit on timers. */
const MAX_SCRIPT_TIMERS = 900;

function stoppedAtEnd<T extends { stop?: Cancel }>(): Map<string, T> {
  const timers = new Map<string, T>();
  lifecycleHooks.atEnd.push(() => {
    for (const timer of timers.values()) timer.stop?.();
    timers.clear();
  });
  return timers;
}

/** A script timer fires once, and runs the whole script. A lambda timer calls a function. */
const scriptTimers = stoppedAtEnd<{ stop: Cancel }>();
export const lambdaTimers = stoppedAtEnd<LambdaTimer>();

/**
 * Starts a named timer that runs the script once, after a delay in milliseconds. The minimum delay is 10 ms. While the
 * timer is pending, another call with its name does nothing, except in a run that this timer caused.
 * @e2 timer(string, number)
 */
export function timerOnce(name: string, milliseconds: number): void {
  const pending = scriptTimers.get(name);
  if (pending) {
    if (currentRun.cause.timer !== name) return;
    pending.stop();
    scriptTimers.delete(name);
  }
  const fire = (): void => {
    scriptTimers.delete(name);
    executeRun(scriptState.main, { timer: name });
  };
  if (scriptTimers.size >= MAX_SCRIPT_TIMERS) warnOnce(`A chip may have at most ${MAX_SCRIPT_TIMERS} pending timers.`);
  else scriptTimers.set(name, { stop: after(Math.max(milliseconds || 0, 10) / 1000, fire) });
}

/**
 * Runs the script once, after a delay in milliseconds. This is short for `timer("interval", Delay)`.
 * @e2 interval(number)
 */
export function timerInterval(milliseconds: number): void {
  timerOnce("interval", milliseconds);
}

/**
 * Stops the timer that has this name, whether it runs the script or calls a function.
 * @e2 stoptimer(string)
 * @e2 timerStop(string)
 * @e2 timerRemove(string)
 */
export function timerCancel(name: string): void {
  for (const kind of [scriptTimers, lambdaTimers]) {
    kind.get(name)?.stop?.();
    kind.delete(name);
  }
}

/**
 * An array of the names of the pending timers.
 * @e2 getTimers(): array
 */
export function timerNames(): E2Array {
  return [undefined, ...scriptTimers.keys(), ...lambdaTimers.keys()];
}

/**
 * Stops every timer.
 * @e2 stopAllTimers()
 */
export function timerCancelAll(): void {
  for (const name of timerNames().slice(1)) timerCancel(name as string);
}

/**
 * 1 if the timer with this name caused this run. Without a name, 1 if `interval` caused this run.
 * @e2 clk(): number
 * @e2 clk(string): number
 */
export function isTimerRun(name = "interval"): number {
  return currentRun.cause.timer === name ? 1 : 0;
}

/**
 * The name of the timer that caused this run. Returns an empty string if no timer did.
 * @e2 clkName(): string
 */
export function timerRunName(): string {
  return currentRun.cause.timer ?? "";
}
