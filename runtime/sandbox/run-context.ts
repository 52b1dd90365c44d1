/** What the sandbox asks of whoever runs a script in it. */
import type { StackFrame } from "./diagnosis";
import type { Fault, SourceLocation } from "./fault";

/** The files of one script. */
export interface ScriptModules {
  readonly entry: string;
  /** The script cannot ask for the text of its JavaScript functions, so none is kept. */
  readonly isGenerated?: boolean;
  /** The files loaded so far. */
  fileNames(): Iterable<string>;
  /** The file that an import means. It and `code` may throw `Stop`. */
  resolve(importer: string, specifier: string): string;
  /** The characters in all the files loaded so far. */
  readonly size: number;
  /** A file as JavaScript. `charge` takes fuel for the work. */
  javaScriptOf(name: string, charge: (fuel: number) => void): string;
  /** A frame of that JavaScript as one of the source, if it stands for any. */
  toSourceFrame(frame: StackFrame): StackFrame | undefined;
  /** A syntax error as the script's author should see it. */
  refineSyntaxError?(fault: Fault): Fault;
  /** Where a name is first mentioned, for errors that QuickJS gives no place. */
  locateText(text: string): SourceLocation;
}

/** What the script passed to the host. Reading never runs script code, and never throws for a wrong type. */
export interface Arguments {
  readonly count: number;
  /** NaN if it is no number. */
  number(index: number): number;
  /** Undefined if it is no string. */
  text(index: number): string | undefined;
}

/** The terms of one stay of an image in the sandbox. */
export interface RunContext {
  readonly fuel: number;
  /** The most bytes that the script may hold. */
  readonly memory: number;
  /** What `Date.now()` gives. */
  readonly now: number;
  readonly modules: ScriptModules;
  /** Answers the script API. It may throw `Refusal` or `Stop`. */
  call(args: Arguments): number | string | undefined;
}
