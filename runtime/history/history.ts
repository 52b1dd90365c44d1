import { CapacityError } from "../../engine/math/capacity-error";
import type { Snapshot } from "../chip/embedding/snapshots";
import type { Fault } from "../sandbox/fault";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { SceneError } from "../text/errors";
import { CommandLog } from "./command-log";
import { type Command, type CommandKind, isDisturbance, type TimedCommand } from "./commands";
import { HISTORY_SECONDS, Keyframes } from "./keyframes";
import { SignalTrace } from "./signal-trace";
import type { TrackedFiles } from "./tracked-files";

/** The tick at which a run ended, and its hash there. */
export interface EndState {
  readonly tick: number;
  readonly hash: string;
}

/** An earlier run, kept for comparison. */
export interface Ghost {
  readonly trace: SignalTrace;
  readonly end: EndState;
}

export interface HistoryListener {
  beforeStep(): void;
  /**
   * The place to write the tick's samples to `History.trace`. `error` is present if the step missed contacts, or if a
   * simulation that replays its own recording met an invalid input.
   */
  afterStep(error: CapacityError | SceneError | undefined): void;
  /** A replay has reached the tick at which the earlier run ended. */
  replayEnded(hash: string, earlierHash: string): void;
  /**
   * The commands that release whatever a replay was holding when it stopped, such as keys. `cause` is the disturbance
   * that interrupted the replay, if there was one.
   */
  releases(cause: Command | undefined): Command[];
}

/** The commands that a new history replays, and the state that they should lead to. */
export interface Schedule {
  readonly commands: readonly TimedCommand[];
  readonly end?: EndState;
}

/**
 * Steps a simulation and keeps its past. A seek restores a keyframe and replays the commands from there.
 * A command in the past starts a new branch.
 */
export class History {
  readonly commands: CommandLog;
  readonly trace: SignalTrace;
  /** The latest tick that this branch has reached. */
  lastTick: number;
  /** Increases whenever simulated ticks are discarded, so that measurements of them can be discarded too. */
  branchCount = 0;
  readonly #keyframes: Keyframes;
  /** The ghost, and the tick at which this branch left it. A disturbance ends the replay, and clears `from`. */
  #comparison: { readonly ghost: Ghost; readonly from: number | undefined } | undefined;
  /** The state that the current replay should reach. */
  #expectedEnd: EndState | undefined;
  /** Every event up to this tick has been emitted before. */
  #repeatsUntil = -1;
  /** The state that the last `rewind` reached. A debugger returns to one tick many times. */
  #rewound: Snapshot | undefined;

  /** The history starts at the current tick. `sim` must have the `record` option, and read its files from `files`. */
  constructor(
    private readonly sim: Simulation,
    files: TrackedFiles,
    schedule: Schedule,
    private readonly listener: HistoryListener,
  ) {
    this.commands = new CommandLog(sim, files, schedule.commands);
    this.trace = new SignalTrace(Math.ceil((HISTORY_SECONDS + 2) * sim.tickRate));
    this.trace.firstTick = sim.ticks;
    this.lastTick = sim.ticks;
    this.#keyframes = new Keyframes(sim);
    this.#expectedEnd = schedule.end;
  }

  /** The earliest tick that a seek can reach. */
  get firstTick(): number {
    return this.#keyframes.firstTick;
  }

  /** Whether the simulation's current events were already emitted before a seek. A log should ignore them. */
  get isRepeating(): boolean {
    return this.sim.ticks <= this.#repeatsUntil;
  }

  get ghostTrace(): SignalTrace | undefined {
    return this.#comparison?.ghost.trace;
  }

  /** The tick at which this branch left the ghost. Undefined once the replay is interrupted or has reached the ghost's end. */
  get comparedFrom(): number | undefined {
    const comparison = this.#comparison;
    return comparison && this.lastTick < comparison.ghost.end.tick ? comparison.from : undefined;
  }

  get #isReplaying(): boolean {
    return this.commands.hasPending || this.#expectedEnd !== undefined;
  }

  step(): void {
    this.commands.replayDue();
    this.listener.beforeStep();
    this.#keepStep(this.#stepSimulation());
  }

  /**
   * Simulates a tick, and then asks `accept` whether to keep it. A rejected tick emits no events and is not added to the
   * history, and the caller must then call `rewind`.
   */
  tryStep(accept: () => boolean): boolean {
    const { events } = internalsOf(this.sim).live;
    this.commands.replayDue();
    this.listener.beforeStep();
    events.deliver();
    let error: CapacityError | SceneError | undefined;
    const isKept = events.holdDuring(() => {
      error = this.#stepSimulation();
      return accept();
    });
    if (!isKept) return false;
    events.deliver();
    this.#keepStep(error);
    return true;
  }

  /**
   * Restores the state that a past tick had before its commands. Unlike `seek`, this does not start a replay, whose end
   * would release the keys and so change the run.
   */
  rewind(tick: number): void {
    const { sim } = this;
    const keyframe = this.#keyframes.atOrBefore(tick);
    const last = this.#rewound;
    const from = last && last.ticks <= tick && last.ticks > keyframe.ticks ? last : keyframe;
    this.#repeatsUntil = Math.max(this.#repeatsUntil, this.lastTick);
    this.commands.restore(from);
    while (sim.ticks < tick) this.step();
    this.#rewound = from.ticks === sim.ticks ? from : sim.snapshot();
  }

  /** The latest tick that has a keyframe and is not after `tick`. A rewind to it simulates nothing. */
  keyframeTickAt(tick: number): number {
    return this.#keyframes.atOrBefore(tick).ticks;
  }

  seek(wanted: number): void {
    const { sim, commands } = this;
    const tick = Math.max(this.firstTick, wanted);
    if (tick === sim.ticks) return;
    if (tick < sim.ticks && sim.ticks === this.lastTick) {
      this.#expectedEnd ??= { tick: sim.ticks, hash: sim.hash() };
      this.#repeatsUntil = sim.ticks;
    }
    const keyframe = this.#keyframes.atOrBefore(tick);
    if (tick < sim.ticks || sim.ticks < keyframe.ticks) commands.restore(keyframe);
    while (sim.ticks < tick) this.step();
    if (tick === this.lastTick) commands.replayDue();
  }

  /**
   * Executes a command at the current tick. In the past, a disturbance discards the whole future. An edit keeps the
   * future disturbances, and the run that it replaces becomes the ghost.
   * A failed reload returns its fault, and a rejected command throws. Neither changes the history.
   */
  execute(command: Command, kind: CommandKind): Fault | undefined {
    const { sim } = this;
    const repeatsUntil = this.#repeatsUntil;
    // A new command's events are new, even at a tick that has been simulated before.
    this.#repeatsUntil = Math.min(repeatsUntil, sim.ticks - 1);
    const restoreOutcomes = internalsOf(sim).journal.dropLaterOutcomes();
    let isExecuted = false;
    try {
      const fault = this.commands.execute(command, kind);
      if (fault) return fault;
      isExecuted = true;
    } finally {
      if (!isExecuted) restoreOutcomes();
      this.#repeatsUntil = repeatsUntil;
    }
    if (kind === "disturbance") {
      const wasReplaying = this.#isReplaying;
      this.#discardFuture();
      if (wasReplaying) this.#release(command);
    } else if (sim.ticks < this.lastTick) this.compareWith(this.asGhost());
    else this.commands.filterPending(isDisturbance);
    return undefined;
  }

  /** Ends a replay at the current tick. */
  stopReplay(): void {
    if (!this.#isReplaying) return;
    this.#discardFuture();
    this.#release();
  }

  /** The run to compare the next branch with. A comparison that has not reached its ghost's end keeps that ghost. */
  asGhost(): Ghost {
    const { sim } = this;
    if (this.#comparison && this.comparedFrom !== undefined) return this.#comparison.ghost;
    const isAtEnd = sim.ticks === this.lastTick;
    return {
      trace: this.trace.copy(),
      end: isAtEnd || !this.#expectedEnd ? { tick: sim.ticks, hash: sim.hash() } : this.#expectedEnd,
    };
  }

  /** Starts a new branch at the current tick. The branch keeps the pending disturbances, and drops the pending edits. */
  compareWith(ghost: Ghost): void {
    this.#branch(isDisturbance);
    this.#expectedEnd = ghost.end.tick > this.sim.ticks ? ghost.end : undefined;
    this.#comparison = { ghost, from: this.sim.ticks };
  }

  forgetGhost(): void {
    this.#comparison = undefined;
  }

  #stepSimulation(): CapacityError | SceneError | undefined {
    try {
      this.sim.step();
      return undefined;
    } catch (error) {
      if (error instanceof CapacityError || error instanceof SceneError) return error;
      throw error;
    }
  }

  #keepStep(error: CapacityError | SceneError | undefined): void {
    const { sim } = this;
    this.lastTick = Math.max(this.lastTick, sim.ticks);
    this.#keyframes.captureIfDue();
    this.listener.afterStep(error);
    if (sim.ticks === this.#expectedEnd?.tick) this.#finishReplay(this.#expectedEnd);
    this.#repeatsUntil = Math.max(this.#repeatsUntil, sim.ticks - 1);
  }

  #discardFuture(): void {
    this.#branch(() => false);
    this.#expectedEnd = undefined;
    this.#comparison &&= { ...this.#comparison, from: undefined };
  }

  /** Discards everything after the current tick, except the pending commands that `keep` accepts. */
  #branch(keep: (command: TimedCommand) => boolean): void {
    const { ticks } = this.sim;
    if (ticks < this.lastTick) this.branchCount++;
    this.lastTick = ticks;
    this.commands.filterPending(keep);
    this.#keyframes.dropAfter(ticks);
    this.#rewound = undefined;
    internalsOf(this.sim).journal.dropLaterOutcomes();
    this.trace.dropAfter(ticks);
    this.#repeatsUntil = Math.min(this.#repeatsUntil, ticks - 1);
  }

  #release(cause?: Command): void {
    for (const command of this.listener.releases(cause)) this.commands.tryExecute(command, "disturbance");
  }

  #finishReplay(expected: EndState): void {
    this.commands.replayDue();
    this.#expectedEnd = undefined;
    this.listener.replayEnded(this.sim.hash(), expected.hash);
    if (!this.commands.hasPending) this.#release();
  }
}
