import type { Simulation, Snapshot } from "../../runtime/index";
import { HISTORY_SECONDS, SNAPSHOT_BYTES } from "./budget";
import type { Action } from "./commands";

/** A moment, from before anything was done in it. */
interface Keyframe {
  readonly snapshot: Snapshot;
  /** How many actions had been done. */
  readonly done: number;
}

const FIRST_SPACING = 0.5;

/** What was done to a run and when, and snapshots along it. Any moment is a snapshot and a replay away. */
export class History {
  /** In order. Those from `done` on lie ahead. */
  actions: Action[];
  done = 0;
  /** The latest tick that has been reached, or that a replay is heading for. */
  last = 0;
  #keyframes: Keyframe[] = [];
  /** In ticks. */
  #spacing: number;

  constructor(
    private readonly sim: Simulation,
    actions: readonly Action[],
    private readonly budget = SNAPSHOT_BYTES,
  ) {
    this.actions = [...actions];
    this.#spacing = Math.ceil(FIRST_SPACING * sim.tickRate);
    this.noteStep();
  }

  get first(): number {
    return this.#keyframes[0].snapshot.ticks;
  }

  get bytes(): number {
    return this.#keyframes.reduce((sum, { snapshot }) => sum + snapshot.bytes, 0);
  }

  get hasActionsAhead(): boolean {
    return this.done < this.actions.length;
  }

  /** The next action, if its time has come. It then counts as done. */
  takeDue(): Action | undefined {
    return this.actions[this.done]?.tick <= this.sim.ticks ? this.actions[this.done++] : undefined;
  }

  noteDone(action: Action): void {
    this.actions.splice(this.done++, 0, action);
  }

  noteStep(): void {
    const { sim } = this;
    const keyframes = this.#keyframes;
    this.last = Math.max(this.last, sim.ticks);
    if (sim.ticks < (keyframes.at(-1)?.snapshot.ticks ?? -Infinity) + this.#spacing) return;
    keyframes.push({ snapshot: sim.snapshot(), done: this.done });
    while (keyframes[1]?.snapshot.ticks <= sim.ticks - HISTORY_SECONDS * sim.tickRate) keyframes.shift();
    while (this.bytes > this.budget && this.#keyframes.length > 2) {
      this.#keyframes = this.#keyframes.filter((_, i) => i % 2 === 0);
      this.#spacing = Math.min(2 * this.#spacing, HISTORY_SECONDS * sim.tickRate);
    }
  }

  /** Restores the last snapshot that is not after a tick, unless the simulation is nearer to it as it is. */
  approach(tick: number): void {
    const { snapshot, done } = this.#keyframes.findLast((each) => each.snapshot.ticks <= tick) ?? this.#keyframes[0];
    if (this.sim.ticks < tick && this.sim.ticks >= snapshot.ticks) return;
    this.sim.restore(snapshot);
    this.done = done;
  }

  /** The future is about to differ. Of the actions that lie ahead, those that `keep` accepts will still be done. */
  branch(keep: (action: Action) => boolean): void {
    const { ticks } = this.sim;
    this.#keyframes = this.#keyframes.filter(({ snapshot }) => snapshot.ticks <= ticks);
    this.actions = [...this.actions.slice(0, this.done), ...this.actions.slice(this.done).filter(keep)];
    this.last = ticks;
  }
}
