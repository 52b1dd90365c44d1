import type { DeviceContext } from "../../device/context";
import { action, type Family, POLLED, TIMED } from "../action/action";
import { flag, number } from "../action/ports";
import { flooredModulo } from "../lua/numbers";
import { DAYS_PER_YEAR } from "./selection";

const OUT = number("Out");
const SECONDS_PER_DAY = 86_400;

const STOPWATCH = { ...TIMED, variables: { elapsed: 0 } };
const INTEGRATOR = { ...TIMED, variables: { value: 0 } };

/** The simulated seconds since the scene began. */
export const timeOf = ({ tickCount, tickRate }: DeviceContext): number => tickCount / tickRate;

export const TIME: Family = {
  accumulator: action(
    "The integral of A over time. `Hold` pauses it, and `Reset` holds it at 0.",
    [...number("A"), ...flag("Hold", "Reset")],
    OUT,
    ([rate, hold, reset], { variables, world }) => {
      if (reset) variables.value = 0;
      else if (!hold) variables.value += rate * world.tickInterval;
      return variables.value;
    },
    INTEGRATOR,
  ),
  smoother: action(
    "Moves towards A by at most `Rate` per second.",
    number("A", "Rate"),
    OUT,
    ([target, rate], { variables, world }) => {
      const gap = target - variables.value;
      variables.value += Math.sign(gap) * Math.min(Math.abs(gap), rate * world.tickInterval);
      return variables.value;
    },
    INTEGRATOR,
  ),
  derive: action(
    "A's change in the last tick, per second.",
    number("A"),
    OUT,
    ([a], { variables, world }) => {
      const change = a - variables.previous;
      variables.previous = a;
      return change / world.tickInterval;
    },
    { ...TIMED, variables: { previous: 0 } },
  ),
  timer: action(
    "The seconds for which `Run` has been on. `Reset` holds it at 0.",
    flag("Run", "Reset"),
    OUT,
    ([run, reset], { variables, world }) => {
      if (reset) variables.elapsed = 0;
      else if (run) variables.elapsed += world.tickInterval;
      return variables.elapsed;
    },
    STOPWATCH,
  ),
  pulser: action(
    "While `Run` is on, gives 1 for one tick in every `TickTime` seconds.",
    [...flag("Run", "Reset"), ...number("TickTime")],
    flag("Out"),
    ([run, reset, period], { variables, world }) => {
      if (reset) variables.elapsed = 0;
      if (reset || !run) return false;
      variables.elapsed += world.tickInterval;
      const isDue = variables.elapsed >= period;
      if (isDue) variables.elapsed -= period;
      return isDue;
    },
    STOPWATCH,
  ),
  squarepulse: action(
    "While `Run` is on, a square wave: `Max` for `PulseTime` seconds, then `Min` for `GapTime`.",
    [...flag("Run", "Reset"), ...number("PulseTime", "GapTime", "Min", "Max")],
    OUT,
    ([run, reset, pulse, gap, min, max], { variables, world }) => {
      if (reset) variables.elapsed = 0;
      if (reset || !run) return min;
      variables.elapsed += world.tickInterval;
      if (variables.elapsed <= pulse) return max;
      if (variables.elapsed >= pulse + gap) variables.elapsed = 0;
      return min;
    },
    STOPWATCH,
  ),
  sawpulse: action(
    "While `Run` is on, a trapezoid wave between `Min` and `Max`. The four times are its phases, in seconds.",
    [...flag("Run", "Reset"), ...number("SlopeRaiseTime", "PulseTime", "SlopeDescendTime", "GapTime", "Min", "Max")],
    OUT,
    ([run, reset, ...values], { variables, world }) => {
      const [rise, high, fall, low] = values.map((seconds) => Math.max(seconds, 0));
      const [min, max] = values.slice(4);
      if (reset) variables.elapsed = 0;
      if (reset || !run) return min;
      const phase = flooredModulo(variables.elapsed + world.tickInterval, rise + high + fall + low);
      variables.elapsed = phase;
      if (phase < rise) return min + ((max - min) * phase) / rise;
      if (phase < rise + high) return max;
      return phase < rise + high + fall ? max + ((min - max) * (phase - rise - high)) / fall : min;
    },
    STOPWATCH,
  ),
  delay: action(
    "`Clk` starts a wait of `Delay` seconds, after which `Out` is 1 for `Hold` seconds. `TimeElapsed` is the time in the current phase, and `Remaining` is `Delay` minus that.",
    [...flag("Clk"), ...number("Delay", "Hold"), ...flag("Reset")],
    [...flag("Out"), ...number("TimeElapsed", "Remaining")],
    ([clock, delay, hold, reset], { variables, world }) => {
      const enter = (phase: string): unknown => Object.assign(variables, { phase, elapsed: 0 });
      if (reset) enter("idle");
      const isWaiting = variables.phase === "waiting";
      if (variables.phase === "idle") enter(clock ? "waiting" : "idle");
      else if (variables.elapsed >= (isWaiting ? delay : hold)) enter(isWaiting ? "holding" : "idle");
      else variables.elapsed += world.tickInterval;
      return [variables.phase === "holding", variables.elapsed, delay - variables.elapsed];
    },
    { ...TIMED, variables: { phase: "idle", elapsed: 0 } },
  ),
  monostable: action(
    "`Run` starts a pulse of `Time` seconds. The output is 0 for at least one tick between two pulses.",
    [...flag("Run"), ...number("Time"), ...flag("Reset")],
    flag("Out"),
    ([run, duration, reset], { variables, world }) => {
      if (run || variables.elapsed > 0) variables.elapsed += world.tickInterval;
      if (reset || variables.elapsed > duration) variables.elapsed = 0;
      return variables.elapsed > 0;
    },
    STOPWATCH,
  ),
  servertime: action(
    "The seconds since the scene began. The output is held while `Clk` is 0.",
    number("Clk"),
    OUT,
    ([clock], { variables, world }) => {
      if (clock !== 0) variables.value = timeOf(world);
      return variables.value;
    },
    INTEGRATOR,
  ),
  ostime: action(
    "The whole seconds since midnight. A scene begins at midnight on 1 January 1970.",
    [],
    OUT,
    (_, { world }) => Math.floor(timeOf(world)) % SECONDS_PER_DAY,
    POLLED,
  ),
  osdate: action(
    "366 times the year, plus the day of the year.",
    [],
    OUT,
    (_, { world }) => {
      const milliseconds = timeOf(world) * 1000;
      const year = new Date(milliseconds).getUTCFullYear();
      return year * DAYS_PER_YEAR + Math.floor((milliseconds - Date.UTC(year, 0)) / (SECONDS_PER_DAY * 1000)) + 1;
    },
    POLLED,
  ),
};
