import { addPushes } from "../../engine/assembly";
import { fromTriple } from "../../engine/math/vec3";
import { ticksIn } from "../../engine/units";
import type { World } from "../../engine/world";
import type { Document } from "../scene/document";
import { InputError } from "../scene/error";
import type { TimelineEntry } from "../scene/schema";
import type { Signals } from "./signals";
import { bodyNamed } from "./values";

/** What the scene says happens when. It has no state of its own, so a restore need not touch it. */
export class Timeline {
  readonly #byTick = new Map<number, TimelineEntry[]>();

  /** Throws `SceneError`. */
  constructor(
    entries: readonly TimelineEntry[],
    document: Document,
    private readonly world: World,
    private readonly signals: Signals,
  ) {
    for (const [i, entry] of entries.entries()) {
      const { at, tick, set, push, impulse, torque } = entry;
      const path = ["timeline", i];
      if ((at === undefined) === (tick === undefined)) document.fail(path, 'An entry needs either "at" or "tick".');
      if (!set && push === undefined) document.fail(path, 'An entry needs "set" or "push".');
      if ((push !== undefined) !== Boolean(impulse ?? torque))
        document.fail(path, '"push" goes with "impulse" or "torque".');
      if (push !== undefined) document.at([...path, "push"], () => bodyNamed(world, push));
      for (const [name, value] of Object.entries(set ?? {})) {
        document.at([...path, "set", name], () => signals.prepareSet(name, value), "key");
      }
      const due = tick ?? ticksIn(at as number, world.tickRate);
      if (!this.#byTick.get(due)?.push(entry)) this.#byTick.set(due, [entry]);
    }
  }

  /** Applies what is due. A body or a port may have gone since the load; `skipped` hears of those. */
  apply(tick: number, skipped: (why: string) => void): void {
    const attempt = (act: () => void): void => {
      try {
        act();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        skipped(error.message);
      }
    };
    for (const { set = {}, push, impulse = [0, 0, 0], torque = [0, 0, 0] } of this.#byTick.get(tick) ?? []) {
      for (const [name, value] of Object.entries(set)) attempt(() => this.signals.prepareSet(name, value)());
      if (push === undefined) continue;
      attempt(() => {
        const body = bodyNamed(this.world, push);
        body.assembly.push(addPushes(body.impulse(fromTriple(impulse)), body.twist(fromTriple(torque))));
      });
    }
  }
}
