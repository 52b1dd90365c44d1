import { InputError } from "../../text/errors";
import { suggest } from "../../text/suggestions";

/** Holds the embedder's events until a tick has ended, when a listener may safely change anything. */
export class EventQueue<Events> {
  readonly #listeners: ReadonlyMap<keyof Events, Set<(event: never) => void>>;
  #queue: [keyof Events, unknown][] = [];
  #delivered = 0;
  #isHeld = false;

  constructor(kinds: readonly (keyof Events)[]) {
    this.#listeners = new Map(kinds.map((kind) => [kind, new Set()]));
  }

  /** Returns a function that removes the listener. Throws `InputError` for an unknown kind. */
  on<K extends keyof Events>(kind: K, listener: (event: Events[K]) => void): () => void {
    const listeners = this.#listeners.get(kind);
    if (!listeners)
      throw new InputError(
        `There is no such event. ${suggest(String(kind), Array.from(this.#listeners.keys(), String))}`,
      );
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  hasListeners(kind: keyof Events): boolean {
    return Boolean(this.#listeners.get(kind)?.size);
  }

  add<K extends keyof Events>(kind: K, event: Events[K]): void {
    this.#queue.push([kind, event]);
  }

  /** Returns a function that drops every event that was added after this call. */
  checkpoint(): () => void {
    const { length } = this.#queue;
    return () => {
      this.#queue.length = length;
    };
  }

  /** Runs `work`, during which no event is delivered. The events that it adds are dropped unless it returns true. */
  holdDuring(work: () => boolean): boolean {
    const drop = this.checkpoint();
    this.#isHeld = true;
    try {
      const isKept = work();
      if (!isKept) drop();
      return isKept;
    } finally {
      this.#isHeld = false;
    }
  }

  /** A listener may add events and call `deliver` again. Each event is still delivered once, in order. */
  deliver(): void {
    if (this.#isHeld) return;
    while (this.#delivered < this.#queue.length) {
      const [kind, event] = this.#queue[this.#delivered++];
      for (const listener of this.#listeners.get(kind) ?? []) listener(event as never);
    }
    this.#queue = [];
    this.#delivered = 0;
  }
}
