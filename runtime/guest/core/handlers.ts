import { Limit } from "../../protocol/index";

/** A function that cancels a handler or a timer. Only the first call has an effect. */
export type Cancel = () => void;

/** @internal */
export function expectFunction(value: unknown): void {
  if (typeof value !== "function") throw new TypeError("Expected a function, such as () => { … }");
}

let total = 0;

/** @internal The handlers of one event. A handler that is added during `fire` is first called by the next `fire`. */
export class Handlers<T> {
  /** Copied on write, so that handlers can be added and removed while `fire` iterates. */
  list: { handler: ((value: T) => void) | undefined }[] = [];

  add(handler: (value: T) => void, onChange?: () => void): Cancel {
    expectFunction(handler);
    if (total >= Limit.Handlers) throw new RangeError(`A chip may have at most ${Limit.Handlers} handlers`);
    const entry: (typeof this.list)[0] = { handler };
    total++;
    this.list = [...this.list, entry];
    onChange?.();
    return () => {
      if (!entry.handler) return;
      entry.handler = undefined;
      total--;
      this.list = this.list.filter((other) => other !== entry);
      onChange?.();
    };
  }

  clear(): void {
    for (const entry of this.list) entry.handler = undefined;
    total -= this.list.length;
    this.list = [];
  }

  fire(value: T): void {
    const { list } = this;
    for (let i = 0; i < list.length; i++) {
      const { handler } = list[i];
      handler?.(value);
    }
  }
}
