/** The interfaces between the sandbox and the code that runs a script in it. */
import type { StackFrame } from "./diagnosis";
import type { Fault, SourceLocation } from "./fault";

/** The files of one script. */
export interface ScriptModules {
  readonly entry: string;
  /**
   * Whether the JavaScript is compiler output. The script then cannot read its functions' source, so QuickJS discards
   * it.
   */
  readonly isGenerated?: boolean;
  /** The files loaded so far. */
  fileNames(): Iterable<string>;
  /** Resolves an import to a file name. This method and `javaScriptOf` may throw `FaultError`. */
  resolve(importer: string, specifier: string): string;
  /** The total length of the files loaded so far, in characters. */
  readonly size: number;
  /** Translates a file to JavaScript. `charge` takes fuel for that work. */
  javaScriptOf(name: string, charge: (fuel: number) => void): string;
  /** Maps a stack frame of the JavaScript to the source. Undefined if it has no counterpart there. */
  toSourceFrame(frame: StackFrame): StackFrame | undefined;
  /** Improves a syntax error's message or location for the script's author. */
  refineSyntaxError?(fault: Fault): Fault;
  /** The first occurrence of `text` in the source, for errors that QuickJS reports without a location. */
  locateText(text: string): SourceLocation;
}

/** The arguments of a host call. Reading one never runs guest code, and never throws for a wrong type. */
export interface Arguments {
  readonly count: number;
  /** NaN if the argument is not a number. */
  number(index: number): number;
  /** Undefined if the argument is not a string. */
  text(index: number): string | undefined;
}

/** The limits and callbacks of one run. */
export interface RunContext {
  readonly fuel: number;
  /** The memory quota, in bytes. */
  readonly memory: number;
  /** The value of `Date.now()`. */
  readonly now: number;
  readonly modules: ScriptModules;
  /** Whether running out of fuel only cancels the run. The sandbox then does not spend time on locating the fault. */
  readonly isPreemptible?: boolean;
  /** Handles a host call. May throw `HostCallError` or `FaultError`. */
  call(args: Arguments): number | string | undefined;
  /** Reports a host call's fuel, including any that the run could not pay. `id` is the call's first argument. */
  afterCall?(id: number, fuel: number): void;
}
