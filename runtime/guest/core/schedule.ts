import { Limit, Slot } from "../../protocol/index";
import { shared } from "./bridge";
import { type Cancel, expectFunction, Handlers } from "./handlers";

interface Timer {
  /** The tick at which it next fires. */
  due: number;
  /** The same before rounding up, so that a repeating timer does not drift. */
  exact: number;
  /** Ticks between firings; undefined if it fires once. */
  readonly period: number | undefined;
  readonly callback: () => void;
}

const ticks = new Handlers<void>();
/** In the order in which they were set. */
const timers = new Set<Timer>();
let earliest = Number.POSITIVE_INFINITY;

/** Tells the host when to run the chip next. Until then it costs nothing. */
function publishDue(): void {
  shared[Slot.Due] = ticks.list.length ? 0 : earliest;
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
      timer.exact += period;
      arm(timer);
    }
    callback();
  }
  publishDue();
}

/** @internal */
export function runSchedule(): void {
  if (earliest <= shared[Slot.Tick]) fireTimers(shared[Slot.Tick]);
  ticks.fire();
}

/** Calls `handler` once every tick, before the physics step. Handlers run in the order given, after timers. */
export function onTick(handler: () => void): Cancel {
  return ticks.add(handler, publishDue);
}

/** Calls `callback` once, in the first tick that is at least `seconds` of simulated time from now. */
export function after(seconds: number, callback: () => void): Cancel {
  return setTimer(seconds, false, callback);
}

/** Calls `callback` every `seconds` of simulated time, without drift, and at most once a tick. */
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

/** Resolves in the chip's next tick, with fresh fuel. Spread long work with `if (!perf()) await nextTick()`. */
export function nextTick(): Promise<void> {
  return sleep(0);
}
