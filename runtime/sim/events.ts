import { toTriple } from "../../engine/math/vec3";
import type { Triple } from "../../engine/settings";
import type { World } from "../../engine/world";
import type { Fault } from "../sandbox/fault";
import { InputError } from "../scene/error";
import { suggest } from "../scene/nearest";

/** What `Simulation.on` can listen for. `tick` is the number of steps that were done at the time. */
export interface SimulationEvents {
  /** A chip wrote a line, or was warned. */
  log: { chip: string; tick: number; level: "info" | "warning"; text: string };
  /** A chip halted. A reload that fails halts nothing, and is not told here. */
  fault: { chip: string; tick: number; fault: Fault };
  /** Two bodies began to touch. `a` is `"world"` for the ground. The normal points from `a` to `b`. */
  collision: { tick: number; a: string; b: string; pos: Triple; normal: Triple; speed: number; impulse: number };
  /** Something is amiss in the scene as a whole. */
  warning: { tick: number; text: string };
}

type Kind = keyof SimulationEvents;
type Listener<K extends Kind> = (event: SimulationEvents[K]) => void;

/** Holds events until the simulation is between ticks, when a listener may do as it likes. */
export class Events {
  readonly #listeners: { [K in Kind]: Set<Listener<K>> } = {
    log: new Set(),
    fault: new Set(),
    collision: new Set(),
    warning: new Set(),
  };
  #queue: [Kind, unknown][] = [];
  #delivered = 0;

  on<K extends Kind>(kind: K, listener: Listener<K>): () => void {
    if (!Object.hasOwn(this.#listeners, kind)) {
      throw new InputError(`There is no such event. ${suggest(String(kind), Object.keys(this.#listeners))}`);
    }
    this.#listeners[kind].add(listener);
    return () => void this.#listeners[kind].delete(listener);
  }

  add<K extends Kind>(kind: K, event: SimulationEvents[K]): void {
    this.#queue.push([kind, event]);
  }

  addCollisions(world: World, tick: number): void {
    if (this.#listeners.collision.size === 0) return;
    const nameOf = (id: number): string => world.body(id)?.name ?? "world";
    for (const { a, b, point, normal, speed, impulse } of world.contacts.collisions) {
      this.add("collision", {
        tick,
        a: nameOf(a),
        b: nameOf(b),
        pos: toTriple(point),
        normal: toTriple(normal),
        speed,
        impulse,
      });
    }
  }

  /** Runs `work`; if it throws, the events that it added are dropped. */
  tentatively(work: () => void): void {
    const { length } = this.#queue;
    try {
      work();
    } catch (error) {
      this.#queue.length = length;
      throw error;
    }
  }

  /** A listener may cause more events, and deliver them; each is still heard once, in order. */
  deliver(): void {
    while (this.#delivered < this.#queue.length) {
      const [kind, event] = this.#queue[this.#delivered++];
      for (const listener of this.#listeners[kind]) listener(event as never);
    }
    this.#queue = [];
    this.#delivered = 0;
  }
}
