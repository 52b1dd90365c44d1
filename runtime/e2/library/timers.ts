import { complain } from "./errors";
import { type Lambda, lambdaBody } from "./language";
import { performRun, runCause, running } from "./run";
import type { List } from "./values";

const MOST_TIMERS = 100;

/** The old kind, which fire once and run the whole script; and the kind that call a lambda. */
const scriptTimers = new Map<string, Cancel>();
const lambdaTimers = new Map<string, Cancel>();
const unnamedTimers = { count: 0 };

/**
 * Runs the script once, after so many milliseconds and at least 10. While it is pending, a second call does nothing.
 * @e2 timer(string, number)
 */
export function timerOnce(name: string, milliseconds: number): void {
  if (scriptTimers.has(name)) return;
  const fire = (): void => {
    scriptTimers.delete(name);
    performRun(running.main, { timer: name });
  };
  scriptTimers.set(name, after(Math.max(milliseconds || 0, 10) / 1000, fire));
}

/**
 * Sets the timer "interval".
 * @e2 interval(number)
 */
export function timerInterval(milliseconds: number): void {
  timerOnce("interval", milliseconds);
}

/**
 * Calls a function every so many seconds, so many times; or with 0, for ever.
 * @e2 timer(string, number, number, function)
 */
export function timerRepeating(name: string, seconds: number, times: number, callback: Lambda): void {
  const work = lambdaBody(callback, "", undefined);
  const refusal = lambdaTimers.has(name)
    ? `There is already a timer "${name}"`
    : `A chip may have ${MOST_TIMERS} timers`;
  if (lambdaTimers.has(name) || lambdaTimers.size >= MOST_TIMERS) {
    complain(refusal, undefined);
    return;
  }
  let left = times > 0 ? times : Number.POSITIVE_INFINITY;
  const stop = every(Math.max(seconds || 0, 0), () => {
    if (--left <= 0) {
      stop();
      lambdaTimers.delete(name);
    }
    performRun(work, {});
  });
  lambdaTimers.set(name, stop);
}

/**
 * Calls a function once, after so many seconds.
 * @e2 timer(string, number, function)
 */
export function timerNamed(name: string, seconds: number, callback: Lambda): void {
  timerRepeating(name, seconds, 1, callback);
}

/**
 * Calls a function after so many seconds, once or so many times. It gives the timer's name.
 * @e2 timer(number, function): string
 * @e2 timer(number, number, function): string
 */
export function timerUnnamed(seconds: number, times: number | Lambda, callback?: Lambda): string {
  const name = `simpletimer_${++unnamedTimers.count}`;
  timerRepeating(name, seconds, typeof times === "number" ? times : 1, callback ?? (times as Lambda));
  return name;
}

/**
 * Stops a timer of either kind.
 * @e2 stoptimer(string)
 * @e2 timerStop(string)
 * @e2 timerRemove(string)
 */
export function timerCancel(name: string): void {
  for (const kind of [scriptTimers, lambdaTimers]) {
    kind.get(name)?.();
    kind.delete(name);
  }
}

/**
 * The names of the timers that are pending.
 * @e2 getTimers(): array
 */
export function timerNames(): List {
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
 * 1 in a run that the timer of this name caused, or `interval`.
 * @e2 clk(): number
 * @e2 clk(string): number
 */
export function isTimerRun(name = "interval"): number {
  return runCause.timer === name ? 1 : 0;
}

/**
 * The timer that caused this run, or an empty string.
 * @e2 clkName(): string
 */
export function timerRunName(): string {
  return runCause.timer ?? "";
}

/**
 * Simulated seconds since the scene began.
 * @e2 curtime(): number
 * @e2 realtime(): number
 * @e2 systime(): number
 */
export function secondsNow(): number {
  return curtime();
}

/**
 * The seconds in a tick.
 * @e2 tickInterval(): number
 */
export function secondsInTick(): number {
  return tickInterval();
}
