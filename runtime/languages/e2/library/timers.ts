import type { Lambda } from "./core-language";
import { warnOnce } from "./errors";
import { chores, performRun, runCause, running } from "./run";
import type { List } from "./values";

export interface LambdaTimer {
  readonly name: string;
  readonly callback: Lambda;
  delay: number;
  /** 0 is for ever. */
  times: number;
  left: number;
  /** When it next fires; or while it is paused, how long it has to go. */
  due: number;
  paused: boolean;
  stop?: Cancel;
}

/** With those that call a lambda, this stays within what the script API allows. */
const MOST_SCRIPT_TIMERS = 900;

function stoppedAtEnd<T extends { stop?: Cancel }>(): Map<string, T> {
  const timers = new Map<string, T>();
  chores.atEnd.push(() => {
    for (const timer of timers.values()) timer.stop?.();
    timers.clear();
  });
  return timers;
}

/** The old kind, which fire once and run the whole script; and the kind that call a lambda. */
const scriptTimers = stoppedAtEnd<{ stop: Cancel }>();
export const lambdaTimers = stoppedAtEnd<LambdaTimer>();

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
  if (scriptTimers.size >= MOST_SCRIPT_TIMERS) warnOnce(`A chip may have ${MOST_SCRIPT_TIMERS} timers pending.`);
  else scriptTimers.set(name, { stop: after(Math.max(milliseconds || 0, 10) / 1000, fire) });
}

/**
 * Sets the timer "interval".
 * @e2 interval(number)
 */
export function timerInterval(milliseconds: number): void {
  timerOnce("interval", milliseconds);
}

/**
 * Stops a timer of either kind.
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
  return runCause.why.timer === name ? 1 : 0;
}

/**
 * The timer that caused this run, or an empty string.
 * @e2 clkName(): string
 */
export function timerRunName(): string {
  return runCause.why.timer ?? "";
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
