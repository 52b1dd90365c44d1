/** The debugger's requests and answers. All are plain JSON. Lines count from 1, and files are named as in a `Fault`. */
import type { Fault } from "../sandbox/fault";

export interface BreakpointRequest {
  readonly line: number;
  /** An expression in the script's language. The breakpoint is hit only if it is true. */
  readonly condition?: string;
  /** `5` stops at the fifth hit only. The other forms are `== 5`, `> 5`, `>= 5`, `< 5`, `<= 5` and `% 5`. */
  readonly hitCondition?: string;
  /** Text to log in place of a stop. Each `{expression}` in it is replaced by its value. */
  readonly logMessage?: string;
}

export interface Breakpoint {
  /** Unique among source and signal breakpoints. A breakpoint keeps its id for as long as its request is unchanged. */
  readonly id: number;
  readonly file: string;
  /** The first line with code at or after the requested line. An unverified breakpoint has the requested line. */
  readonly line: number;
  readonly verified: boolean;
  /** Why the breakpoint is unverified. */
  readonly message?: string;
}

/** Stops between two ticks, when a condition such as `base.pos.z < 10` becomes true. */
export interface SignalBreakpoint {
  readonly id: number;
  readonly condition: string;
  readonly verified: boolean;
  readonly message?: string;
}

/**
 * `stepBack` is the reverse of `stepOver`, and `stepBackInto` is the reverse of `stepInto`. A step stays in one chip, and
 * goes on to that chip's next or previous run. A breakpoint on the way ends any motion.
 */
export type Motion = "continue" | "stepOver" | "stepInto" | "stepOut" | "reverseContinue" | "stepBack" | "stepBackInto";

export interface RunRequest {
  /** Starts a motion. Without it, the unfinished motion goes on, or `continue` if there is none. */
  readonly motion?: Motion;
  /** The chip to step in. The default is the stopped chip, or else whichever chip runs first. */
  readonly chip?: string;
  /** The call returns after about this many ticks. A backward search takes at least half a second of ticks. */
  readonly maxTicks: number;
  /** A forward motion stops with the reason `end` when this many ticks are complete. */
  readonly endTick?: number;
}

export interface RunResult {
  /** Absent if the motion is unfinished. Call `run` again, or `pause`. */
  readonly stop?: Stop;
  /** The messages of the log points that a forward motion passed. */
  readonly output: readonly LogPointMessage[];
}

export interface LogPointMessage {
  readonly tick: number;
  readonly chip: string;
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

/** `start` is the earliest moment that the history still has. `end` is the request's `endTick`. */
export type StopReason = "breakpoint" | "step" | "fault" | "signal" | "pause" | "start" | "end";

export interface Stop {
  readonly reason: StopReason;
  /** The simulation's `ticks`. The world is as it was before this tick's chips ran. */
  readonly tick: number;
  /** Absent for a stop between ticks, which has no frames. */
  readonly chip?: string;
  /** Innermost first, without the frames of the script API and of E2's library. A frame's index identifies it. */
  readonly frames: readonly Frame[];
  /** The ids of the source or signal breakpoints that caused the stop. */
  readonly breakpoints: readonly number[];
  /** The fault's message, the signal's condition, or the error of a breakpoint's condition. */
  readonly description?: string;
  readonly fault?: Fault;
  /** The lines that the stopped run has printed so far. They reach the chip's log only when the tick completes. */
  readonly printed: readonly string[];
}

export interface Frame {
  /** The function's name, `(anonymous)` or `(top level)`. */
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

export interface Scope {
  /** `Globals` are a module's top-level variables, or E2's. A stop that is in no frame has only `Signals`. */
  readonly name: "Locals" | "Closure" | "Globals" | "Persist" | "Ports" | "Signals";
  /** The argument for `variables`. References last until the next stop. */
  readonly reference: number;
}

export interface Value {
  /** One line, as in `vec(1, 2, 3)`. */
  readonly value: string;
  /** The type, in the script's language. */
  readonly type: string;
  /** The argument for `variables`, or 0 if the value has no members. */
  readonly reference: number;
}

export interface Variable extends Value {
  readonly name: string;
}

export type Evaluation = Value | { readonly error: string };

export interface LineFuel {
  readonly file: string;
  readonly line: number;
  /** Includes the library functions and host calls that the line uses, but not the script's own functions. */
  readonly fuel: number;
}

export interface FunctionFuel extends Frame {
  readonly calls: number;
  /** The fuel of the function's own lines. */
  readonly selfFuel: number;
  /** Includes the script's functions that this one calls. */
  readonly totalFuel: number;
}

export interface ChipProfile {
  readonly chip: string;
  readonly runs: number;
  /** The sum of `overhead` and every line's fuel. */
  readonly fuel: number;
  /** The fuel outside the script's lines: swapping the image in, delivering events and scheduling handlers. */
  readonly overhead: number;
  /** Both lists are sorted by fuel, the highest first. */
  readonly lines: readonly LineFuel[];
  readonly functions: readonly FunctionFuel[];
}

/** The fuel that the chips used in the ticks from `from` up to, but not including, `to`. Top levels are left out. */
export interface Profile {
  readonly from: number;
  readonly to: number;
  readonly chips: readonly ChipProfile[];
}
