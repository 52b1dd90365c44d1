/** Timers that call a lambda. */

import { softError } from "../core/errors";
import { type Lambda, lambdaBody } from "../core/lambda";
import { executeRun } from "../core/run";
import { type LambdaTimer, lambdaTimers } from "./timers";

const MAX_LAMBDA_TIMERS = 100;

const unnamedTimers = { count: 0 };

function fireTimer(timer: LambdaTimer): void {
  timer.due = Math.max(timer.due + timer.delay, curtime());
  if (--timer.left <= 0) timer.stop?.();
  executeRun(timer.callback.body, {});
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

function requireTimer(name: string): LambdaTimer | undefined {
  return lambdaTimers.get(name) ?? softError(`There is no timer "${name}"`, undefined);
}

/**
 * Starts a named timer that calls a function repeatedly. The numbers are the delay between calls, in seconds, and the
 * number of calls. With 0 calls, the timer repeats forever.
 * @e2 timer(string, number, number, function)
 */
export function timerRepeating(name: string, seconds: number, repetitions: number, callback: Lambda): void {
  lambdaBody(callback, "", undefined);
  const old = lambdaTimers.get(name);
  if (old && old.left > 0) softError(`There is already a timer "${name}"`, undefined);
  else if (!old && lambdaTimers.size >= MAX_LAMBDA_TIMERS)
    softError(`A chip may have at most ${MAX_LAMBDA_TIMERS} timers`, undefined);
  else {
    lambdaTimers.set(name, { name, callback, delay: 0, repetitions: 0, left: 0, due: 0, paused: false });
    timerSet(name, seconds, repetitions);
  }
}

/**
 * Starts a named timer that calls a function once, after a delay in seconds.
 * @e2 timer(string, number, function)
 */
export function timerNamed(name: string, seconds: number, callback: Lambda): void {
  timerRepeating(name, seconds, 1, callback);
}

/**
 * Starts a timer that calls a function after a delay in seconds, and returns the timer's name. An optional second
 * number is the number of calls.
 * @e2 timer(number, function): string
 * @e2 timer(number, number, function): string
 */
export function timerUnnamed(seconds: number, repetitions: number | Lambda, callback?: Lambda): string {
  const name = `simpletimer_${++unnamedTimers.count}`;
  timerRepeating(name, seconds, typeof repetitions === "number" ? repetitions : 1, callback ?? (repetitions as Lambda));
  return name;
}

/**
 * Sets a timer's delay, in seconds, and restarts its wait. An optional second number sets the number of calls left.
 * @e2 timerAdjust(string, number, number)
 * @e2 timerSetDelay(string, number)
 */
export function timerSet(name: string, seconds: number, repetitions?: number): void {
  const timer = requireTimer(name);
  if (!timer) return;
  timer.delay = Math.max(seconds || 0, 0);
  if (repetitions !== undefined) {
    timer.repetitions = repetitions;
    timer.left = repetitions > 0 ? repetitions : Number.POSITIVE_INFINITY;
  }
  if (timer.left > 0) armTimer(timer);
}

/**
 * Restarts a timer with its configured number of calls, or with the given number. `timerSetReps` returns 0.
 * @e2 timerRestart(string)
 * @e2 timerSetReps(string, number): number
 */
export function timerRestart(name: string, repetitions = lambdaTimers.get(name)?.repetitions): number {
  timerSet(name, lambdaTimers.get(name)?.delay ?? 0, repetitions);
  return 0;
}

/**
 * Pauses a running timer, or resumes a paused timer. Returns 1 if the timer is running afterwards.
 * @e2 timerToggle(string): number
 */
export function timerToggle(name: string): number {
  const timer = requireTimer(name);
  if (!timer || timer.left <= 0) return 0;
  const wait = timerTimeLeft(name);
  timer.paused = !timer.paused;
  armTimer(timer, wait);
  return timer.paused ? 0 : 1;
}

/**
 * Pauses a timer.
 * @e2 timerPause(string)
 */
export function timerPause(name: string): void {
  if (requireTimer(name)?.paused === false) timerToggle(name);
}

/**
 * Resumes a paused timer.
 * @e2 timerResume(string)
 */
export function timerResume(name: string): void {
  if (requireTimer(name)?.paused) timerToggle(name);
}

/**
 * 1 if a timer that calls a function has this name.
 * @e2 timerExists(string): number
 */
export function timerExists(name: string): number {
  return lambdaTimers.has(name) ? 1 : 0;
}

/**
 * The seconds until a timer next fires.
 * @e2 timerTimeLeft(string): number
 */
export function timerTimeLeft(name: string): number {
  const timer = requireTimer(name);
  return timer ? Math.max(0, timer.due - (timer.paused ? 0 : curtime())) : 0;
}

/**
 * The number of calls that a timer has left. Returns 0 for a timer that repeats forever.
 * @e2 timerRepsLeft(string): number
 */
export function timerRepetitionsLeft(name: string): number {
  const left = requireTimer(name)?.left ?? 0;
  return Number.isFinite(left) ? left : 0;
}

/**
 * The seconds between a timer's calls.
 * @e2 timerGetDelay(string): number
 */
export function timerPeriod(name: string): number {
  return requireTimer(name)?.delay ?? 0;
}

/**
 * The number of calls that a timer was configured to make.
 * @e2 timerGetReps(string): number
 */
export function timerRepetitions(name: string): number {
  return requireTimer(name)?.repetitions ?? 0;
}

/**
 * The function that a timer calls.
 * @e2 timerGetCallback(string): function
 */
export function timerFunction(name: string): Lambda | null {
  return requireTimer(name)?.callback ?? null;
}
