/** The timers that call a function. */

import { type Lambda, lambdaBody } from "./core-language";
import { complain } from "./errors";
import { performRun } from "./run";
import { type LambdaTimer, lambdaTimers } from "./timers";

const MOST_TIMERS = 100;

const unnamedTimers = { count: 0 };

function fireTimer(timer: LambdaTimer): void {
  timer.due = Math.max(timer.due + timer.delay, curtime());
  if (--timer.left <= 0) timer.stop?.();
  performRun(timer.callback.body, {});
  if (timer.left <= 0 && lambdaTimers.get(timer.name) === timer) lambdaTimers.delete(timer.name);
}

function armTimer(timer: LambdaTimer, wait = timer.delay): void {
  const repeat = (): Cancel => every(timer.delay, () => fireTimer(timer));
  const resume = (): void => {
    timer.stop = repeat();
    fireTimer(timer);
  };
  timer.stop?.();
  timer.due = timer.paused ? wait : curtime() + wait;
  if (!timer.paused) timer.stop = wait === timer.delay ? repeat() : after(wait, resume);
}

function wantedTimer(name: string): LambdaTimer | undefined {
  return lambdaTimers.get(name) ?? complain(`There is no timer "${name}"`, undefined);
}

/**
 * Calls a function every so many seconds, so many times; or with 0, for ever.
 * @e2 timer(string, number, number, function)
 */
export function timerRepeating(name: string, seconds: number, times: number, callback: Lambda): void {
  lambdaBody(callback, "", undefined);
  const old = lambdaTimers.get(name);
  if (old && old.left > 0) complain(`There is already a timer "${name}"`, undefined);
  else if (!old && lambdaTimers.size >= MOST_TIMERS) complain(`A chip may have ${MOST_TIMERS} timers`, undefined);
  else {
    lambdaTimers.set(name, { name, callback, delay: 0, times: 0, left: 0, due: 0, paused: false });
    timerSet(name, seconds, times);
  }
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
 * Starts a timer's wait again, with these seconds, and with this many calls to go if that is given.
 * @e2 timerAdjust(string, number, number)
 * @e2 timerSetDelay(string, number)
 */
export function timerSet(name: string, seconds: number, times?: number): void {
  const timer = wantedTimer(name);
  if (!timer) return;
  timer.delay = Math.max(seconds || 0, 0);
  if (times !== undefined) Object.assign(timer, { times, left: times > 0 ? times : Number.POSITIVE_INFINITY });
  if (timer.left > 0) armTimer(timer);
}

/**
 * Starts a timer again, with its first number of calls or with this one. It gives 0.
 * @e2 timerRestart(string)
 * @e2 timerSetReps(string, number): number
 */
export function timerAgain(name: string, times = lambdaTimers.get(name)?.times): number {
  timerSet(name, lambdaTimers.get(name)?.delay ?? 0, times);
  return 0;
}

/**
 * Pauses a timer, or resumes one that is paused. It gives 1 if the timer now runs.
 * @e2 timerToggle(string): number
 */
export function timerFlip(name: string): number {
  const timer = wantedTimer(name);
  if (!timer || timer.left <= 0) return 0;
  const wait = timerWait(name);
  timer.paused = !timer.paused;
  armTimer(timer, wait);
  return timer.paused ? 0 : 1;
}

/**
 * Stops a timer's clock.
 * @e2 timerPause(string)
 */
export function timerHold(name: string): void {
  if (wantedTimer(name)?.paused === false) timerFlip(name);
}

/**
 * Lets a paused timer go on.
 * @e2 timerResume(string)
 */
export function timerRelease(name: string): void {
  if (wantedTimer(name)?.paused) timerFlip(name);
}

/**
 * 1 if there is a timer of this name that calls a function.
 * @e2 timerExists(string): number
 */
export function timerIsThere(name: string): number {
  return lambdaTimers.has(name) ? 1 : 0;
}

/**
 * The seconds until a timer next fires.
 * @e2 timerTimeLeft(string): number
 */
export function timerWait(name: string): number {
  const timer = wantedTimer(name);
  return timer ? Math.max(0, timer.due - (timer.paused ? 0 : curtime())) : 0;
}

/**
 * The calls that a timer has to go; 0 if it runs for ever.
 * @e2 timerRepsLeft(string): number
 */
export function timerCallsLeft(name: string): number {
  const left = wantedTimer(name)?.left ?? 0;
  return Number.isFinite(left) ? left : 0;
}

/**
 * The seconds between a timer's calls.
 * @e2 timerGetDelay(string): number
 */
export function timerPeriod(name: string): number {
  return wantedTimer(name)?.delay ?? 0;
}

/**
 * The number of calls that a timer was set to make.
 * @e2 timerGetReps(string): number
 */
export function timerCalls(name: string): number {
  return wantedTimer(name)?.times ?? 0;
}

/**
 * The function that a timer calls.
 * @e2 timerGetCallback(string): function
 */
export function timerFunction(name: string): Lambda | null {
  return wantedTimer(name)?.callback ?? null;
}
