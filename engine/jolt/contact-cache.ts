import type Jolt from "jolt-physics";
import type { JoltInstance } from "./instance";

/**
 * Jolt keeps only its last step's contacts, to warm-start the next step. When groups of bodies are stepped one after
 * another, this class gives each group the last tick's contacts, and finally merges the contacts of all groups.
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

  /** Restores every kept contact into Jolt, and frees the copies. Returns false if they exceed Jolt's capacity. */
  finish(): boolean {
    let fits = true;
    for (let left = this.#parts - 1; left >= 0 && fits; left--) {
      this.#found.SetIsLastPart(left === 0);
      fits = this.physics.RestoreState(this.#found);
      if (fits || left === 0) continue;
      // Jolt must receive a part marked as the last one before it steps again.
      this.restoreLastTick();
    }
    this.jolt.api.destroy(this.#lastTick);
    this.jolt.api.destroy(this.#found);
    return fits;
  }
}
