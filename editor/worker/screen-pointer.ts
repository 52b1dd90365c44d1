import { screenNamesOf } from "../../runtime/inspect/index";
import { keyBindingsOf } from "./keyboard";
import type { LiveRun } from "./live-run";

/** The mouse on a picture in the Screens panel. `x` and `y` are in the screen's pixels. */
export interface ScreenPoint {
  readonly screen: string;
  readonly x: number;
  readonly y: number;
  readonly isPressed: boolean;
}

/** The value of a screen's `CursorX` and `CursorY` that leaves the cursor to the players' aim. */
const NO_CURSOR = -1;

/** Turns the mouse into a screen's cursor inputs, and its button into a player's Use key. */
export class ScreenPointer {
  #point: ScreenPoint | undefined;
  /** A press that no tick has seen yet. A quick click would otherwise fall between two ticks. */
  #press: ScreenPoint | undefined;
  #held: { readonly signal: string; readonly since: number } | undefined;
  /** The screens whose cursors the mouse has set. */
  readonly #touched = new Set<string>();
  /** The branch in which the inputs last matched the mouse. A new branch may begin with an old cursor. */
  #appliedTo: number | undefined;

  constructor(
    private readonly live: LiveRun,
    private readonly set: (signal: string, value: number | boolean) => void,
  ) {}

  move(point: ScreenPoint | undefined): void {
    if (point?.isPressed && !this.#point?.isPressed) this.#press = point;
    if (point) this.#touched.add(point.screen);
    this.#point = point;
    this.#appliedTo = undefined;
  }

  /** Call this before a step. An input discards the ticks after it, so in a replay only a click counts. */
  apply(): void {
    const { sim, history, branchId } = this.live;
    if (this.#touched.size === 0 || (this.#appliedTo === branchId && !this.#held)) return;
    if (!this.#press && (sim.ticks < history.lastTick || sim.ticks === this.#held?.since)) return;
    const [press, held] = [this.#press, this.#held];
    if (held && (press || !this.#point?.isPressed)) {
      // The key must be down for one tick, and then up for one, before it can go down again.
      if (sim.ticks === held.since) return;
      this.set(held.signal, false);
      this.#held = undefined;
      this.#appliedTo = undefined;
      return;
    }
    this.#setCursors(press ?? this.#point);
    const player = press && keyBindingsOf(this.live.scene).player;
    if (player) {
      this.#held = { signal: `${player}.Use`, since: sim.ticks };
      this.set(this.#held.signal, true);
    }
    this.#press = undefined;
    this.#appliedTo = press ? undefined : this.live.branchId;
  }

  #setCursors(point: ScreenPoint | undefined): void {
    const { sim } = this.live;
    const present = new Set(screenNamesOf(sim));
    for (const screen of [...this.#touched].filter((name) => present.has(name))) {
      const [x, y] = point?.screen === screen ? [point.x, point.y] : [NO_CURSOR, NO_CURSOR];
      for (const [signal, value] of Object.entries({ [`${screen}.CursorX`]: x, [`${screen}.CursorY`]: y }))
        if (sim.signal(signal) !== value) this.set(signal, value);
    }
  }
}
