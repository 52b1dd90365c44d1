import { Limit, Slot } from "../../protocol/index";
import { shared } from "./bridge";
import { deliverEvents } from "./event-queue";
import { type Cancel, expectFunction, Handlers } from "./handlers";

interface Timer {
  /** The tick in which the timer next fires. */
  due: number;
  /** `due` before it is rounded up. A repeating timer advances this value, so that it does not drift. */
  exact: number;
  /** The ticks between firings, or undefined for a one-shot timer. */
  readonly period: number | undefined;
  readonly callback: () => void;
}

const tickHandlers = new Handlers<void>();
/** In the order in which they were set. */
const timers = new Set<Timer>();
let earliest = Number.POSITIVE_INFINITY;

/** Tells the host the tick of the chip's next run. The chip uses no fuel until then. */
function publishDue(): void {
  shared[Slot.Due] = tickHandlers.list.length ? 0 : earliest;
}

function arm(timer: Timer): void {
  timer.due = Math.max(Math.ceil(timer.exact - 1e-9), shared[Slot.NextRun]);
  earliest = Math.min(earliest, timer.due);
}

function setTimer(seconds: number, repeats: boolean, callback: () => void): Cancel {
  if (typeof seconds !== "number" || !(seconds >= 0)) throw new TypeError("Expected a time in seconds, 0 or more");
  expectFunction(callback);
  if (timers.size >= Limit.Timers) throw new RangeError(`A chip may have at most ${Limit.Timers} timers and sleeps`);
  const delay = seconds * shared[Slot.TickRate];
  const timer = { due: 0, exact: shared[Slot.Tick] + delay, period: repeats ? delay : undefined, callback };
  timers.add(timer);
  arm(timer);
  publishDue();
  return () => void timers.delete(timer);
}

function fireTimers(now: number): void {
  const due: Timer[] = [];
  earliest = Number.POSITIVE_INFINITY;
  for (const timer of timers) {
    if (timer.due <= now) due.push(timer);
    else earliest = Math.min(earliest, timer.due);
  }
  for (const timer of due) {
    if (!timers.has(timer)) continue;
    const { period, callback } = timer;
    if (period === undefined) timers.delete(timer);
    else {
      // A timer that is overdue after a pause fires once, and not once for each period that it has missed.
      const isOverdue = period > 0 && timer.due + 1 < shared[Slot.Tick];
      timer.exact += period * (isOverdue ? 1 + Math.floor((shared[Slot.Tick] - timer.exact) / period) : 1);
      arm(timer);
    }
    callback();
  }
  publishDue();
}

/** @internal One run of the chip: its events, then its timers, and then its tick handlers. */
export function run(): void {
  if (shared[Slot.HasEvents]) deliverEvents();
  // After a pause or a wait for the budget, overdue timers fire over several runs. Together they could exceed the quota.
  if (earliest <= shared[Slot.Tick]) fireTimers(Math.min(shared[Slot.Tick], earliest + 1));
  const { list } = tickHandlers;
  // Most chips have one handler, and a call is slow in QuickJS.
  const only = list.length === 1 && list[0].handler;
  if (only) only();
  else tickHandlers.fire();
}

/**
 * Calls `handler` once in every tick, before the physics step. Handlers run after timers, in the order in which they
 * were added.
 */
export function onTick(handler: () => void): Cancel {
  return tickHandlers.add(handler, publishDue);
}

/** Calls `callback` once, in the first tick that is at least `seconds` of simulated time from now. */
export function after(seconds: number, callback: () => void): Cancel {
  return setTimer(seconds, false, callback);
}

/** Calls `callback` every `seconds` of simulated time, without drift, and at most once per tick. */
export function every(seconds: number, callback: () => void): Cancel {
  return setTimer(seconds, true, callback);
}

/** Resolves after `seconds` of simulated time: `await sleep(2)`. */
export function sleep(seconds: number): Promise<void> {
  let wake!: () => void;
  const slept = new Promise<void>((resolve) => {
    wake = resolve;
  });
  setTimer(seconds, false, wake);
  return slept;
}

/**
 * Resolves in the chip's next tick, which has a new quota of fuel. To spread long work over several ticks, use `if
 * (!perf()) await nextTick()`.
 */
export function nextTick(): Promise<void> {
  return sleep(0);
}
