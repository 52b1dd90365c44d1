import type { History } from "../history/history";
import type { Simulation } from "../simulation/simulation";
import type {
  Breakpoint,
  BreakpointRequest,
  Evaluation,
  Profile,
  RunRequest,
  RunResult,
  Scope,
  SignalBreakpoint,
  Stop,
  Variable,
} from "./messages";

/**
 * Debugs the chips of a simulation, forwards and backwards. Nothing is suspended at a stop: between any two calls, the
 * simulation is between ticks, and its owner may read it, seek in it or execute a command. A seek or a command ends the stop.
 */
export declare class Debugger {
  /** Loads the debug build of QuickJS. At the simulation's first tick, the first motion starts before the top levels. */
  static attach(sim: Simulation, history: History): Promise<Debugger>;
  /** Whether a fault stops a motion. True at first. */
  stopsOnFault: boolean;
  /** Undefined during a motion, and after a seek or a command. */
  get stop(): Stop | undefined;
  detach(): void;
  /** Replaces a file's breakpoints. The answers are in the order of the requests. */
  setBreakpoints(file: string, requests: readonly BreakpointRequest[]): Breakpoint[];
  /** Every source breakpoint, checked against the scripts that are loaded now. */
  breakpoints(): Breakpoint[];
  /** Replaces the signal breakpoints. */
  setSignalBreakpoints(conditions: readonly string[]): SignalBreakpoint[];
  /** Moves through the history, and simulates new ticks at its end. */
  run(request: RunRequest): RunResult;
  /** Ends the unfinished motion, between two ticks. */
  pause(): Stop;
  /** A frame's scopes, or `Signals` at a stop that has no frames. */
  scopes(frame?: number): Scope[];
  /** Empty for a reference that is unknown or out of date. */
  variables(reference: number): Variable[];
  /** Evaluates an expression in a frame, in the script's language. A signal's name works too, even without a stop. */
  evaluate(expression: string, frame?: number): Evaluation;
  /** A file's text as the stopped chip loaded it, or else as any chip has. It may differ from the file on disk. */
  source(file: string): string | undefined;
  /** Repeats past ticks to measure their fuel. The default is the last second before the current tick. The stop stays. */
  profile(range?: { from?: number; to?: number }): Profile;
}
