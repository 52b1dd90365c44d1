/** The debugger's part of the messages between the page and the simulation worker. */
import type { BreakpointRequest, Profile, SignalBreakpoint, Stop } from "../../runtime/debug/index";
import type { Files } from "../project/project";

/** One file's breakpoints. Their lines refer to `text`, which may differ from the text that is running. */
export interface FileBreakpoints {
  readonly text: string;
  readonly breakpoints: readonly BreakpointRequest[];
}

export interface DebugSettings {
  /** Identifies these settings in a `DebugState`. */
  readonly revision: number;
  /** By the file's path from the entry's folder. */
  readonly files: Readonly<Record<string, FileBreakpoints>>;
  readonly signalConditions: readonly string[];
  readonly stopsOnFault: boolean;
}

export interface BreakpointStatus {
  readonly file: string;
  /** The line in the settings. */
  readonly line: number;
  /** The next line with code, if the breakpoint's own line has none and the file runs unchanged. */
  readonly movedTo?: number;
  /** Why the breakpoint cannot be hit. */
  readonly problem?: string;
}

export interface DebugState {
  /** The revision of the settings that `breakpoints` and `signalConditions` describe. */
  readonly revision: number;
  /** Increases at each stop. */
  readonly stopCount: number;
  readonly stop: Stop | undefined;
  /** The running text of the files in the stop's frames. */
  readonly sources: Files;
  /** Whether a step or a backward search is unfinished. */
  readonly isSearching: boolean;
  /** Whether a step waits for a chip that does not run in every tick. The playback must run for it to finish. */
  readonly isWaiting: boolean;
  readonly breakpoints: readonly BreakpointStatus[];
  readonly signalConditions: readonly SignalBreakpoint[];
}

export interface VariablesQuery {
  readonly frame: number;
  readonly watches: readonly string[];
  /** Whether each node shows its members, by `VariableNode.key`. By default only scopes do. */
  readonly expanded: Readonly<Record<string, boolean>>;
}

/** A scope, a watch, a variable or a member. */
export interface VariableNode {
  /** The path from the root, which is the same at every stop. */
  readonly key: string;
  readonly name: string;
  readonly value: string;
  readonly type: string;
  /** Whether `value` is the message of a watch that failed. */
  readonly isError?: boolean;
  readonly hasMembers: boolean;
  /** Present if the node is expanded. */
  readonly members?: readonly VariableNode[];
}

export interface VariableTrees {
  readonly scopes: readonly VariableNode[];
  readonly watches: readonly VariableNode[];
}

export interface SourcedProfile extends Profile {
  /** The text that the profile's lines refer to. */
  readonly sources: Files;
}
