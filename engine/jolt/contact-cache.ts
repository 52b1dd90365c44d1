import type Jolt from "jolt-physics";
import type { JoltInstance } from "./instance";

/**
 * Jolt keeps only the contacts of its last step, to warm-start the next. When groups of bodies step one after another,
 * this gives each group the last tick's contacts, and at the end joins what all of them have found.
 */
export class ContactCache {
  readonly #lastTick: Jolt.StateRecorderImpl;
  readonly #found: Jolt.StateRecorderImpl;
  #parts = 0;

  constructor(
    private readonly jolt: JoltInstance,
    private readonly physics: Jolt.PhysicsSystem,
  ) {
    this.#lastTick = new jolt.api.StateRecorderImpl();
    this.#found = new jolt.api.StateRecorderImpl();
    physics.SaveState(this.#lastTick, jolt.api.EStateRecorderState_Contacts);
  }

  restoreLastTick(): void {
    this.#lastTick.Rewind();
    this.physics.RestoreState(this.#lastTick);
  }

  keepFound(): void {
    this.physics.SaveState(this.#found, this.jolt.api.EStateRecorderState_Contacts);
    this.#parts++;
  }

  /** Gives Jolt every contact that was kept, and frees the copies. It gives false if Jolt has no room for them. */
  finish(): boolean {
    let fits = true;
    for (let left = this.#parts - 1; left >= 0 && fits; left--) {
      this.#found.SetIsLastPart(left === 0);
      fits = this.physics.RestoreState(this.#found);
      if (fits || left === 0) continue;
      // Jolt must be given a last part before it steps again.
      this.restoreLastTick();
    }
    this.jolt.api.destroy(this.#lastTick);
    this.jolt.api.destroy(this.#found);
    return fits;
  }
}
