import type { ChipEvent } from "../protocol/index";
import type { HostCall } from "./call";
import type { Chip } from "./chip";
import type { Namespace } from "./namespace";
import type { Run } from "./run";

/**
 * A piece of host state that each chip has, and that runs change through a draft. A call gets the draft from
 * `run.draftOf(slice)`. Snapshots, rollback after a fault, and trial runs then need no further code.
 */
export interface StateSlice<State, Draft> {
  /** The key under which a chip stores the state. */
  readonly name: string;
  /** A state is plain data that is replaced and never modified, so that snapshots can share it. */
  readonly initial: State;
  /**
   * Creates a run's draft, when the run first needs it. For the trial run of a reload, `state` is the state after the
   * new script's top level, and `from` is that top level's uncommitted draft.
   */
  begin(run: Run, state: State, from?: Draft): Draft;
  /** The chip's state if the run succeeds. It must have no side effects. */
  stateAfter(draft: Draft): State;
  /** Applies the run's effects outside the chip. A faulted run or a trial run is never committed. */
  commit?(draft: Draft): void;
}

/** A set of host calls with their state and hooks. Everything that a chip can do comes from an extension. */
// biome-ignore lint/suspicious/noExplicitAny: the runtime holds extensions of many types, and passes each only its own values.
export interface Extension<State = any, Draft = any> extends StateSlice<State, Draft> {
  readonly calls: Readonly<Record<string, HostCall<Draft>>>;
  /** The things that signals, wires and body ports can name besides chips. At most one extension has this. */
  readonly namespace?: Namespace;
  /** State that belongs to the runtime and to no chip. Snapshots hold what `save` returns, which must never change. */
  readonly shared?: { save(): SharedState | undefined; load(state: SharedState | undefined): void };
  /** Writes the extension's shared slots. The chip's image has been loaded, and no guest code has run. May throw `FaultError`. */
  beforeRun?(run: Run): void;
  /** The state that a new version of the script starts from. The default is `initial`. */
  stateForReload?(state: State): State;
  /** Prepares for a hot reload. The runtime calls the returned function if the reload is refused. */
  beforeReload?(): (() => void) | undefined;
  /**
   * The chip's events for this tick, and its state after their delivery. A chip whose state is `initial` has none. The chip
   * is charged `fuel` for the search, even if it then has no run.
   */
  events?(chip: Chip, state: State): [events: ChipEvent[], state: State, fuel?: number] | undefined;
  /** The fuel that the chip's state cost the host in the last tick, outside its runs. It counts against the budget. */
  fuelOutsideRuns?(state: State): number;
  /** Cleans up after a chip that has been removed. */
  removed?(state: State, chip: Chip): void;
}

/** Plain data, with an estimate of its size. */
export interface SharedState {
  readonly bytes: number;
}

/** By extension name. */
export type SharedStates = Readonly<Record<string, SharedState>>;

/** A chip's states, by slice name. A slice whose state is still `initial` may be absent. */
export type SliceStates = Readonly<Record<string, unknown>>;

/** Most chips have this, and so need no search for events. */
export const INITIAL_STATES: SliceStates = {};

export const stateIn = <State>(states: SliceStates, { name, initial }: StateSlice<State, unknown>): State =>
  states === INITIAL_STATES ? initial : ((states[name] as State | undefined) ?? initial);

export const withState = <State>(states: SliceStates, slice: StateSlice<State, unknown>, state: State): SliceStates =>
  state === stateIn(states, slice) ? states : { ...states, [slice.name]: state };
