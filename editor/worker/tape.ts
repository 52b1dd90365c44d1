/** Numeric signals over the last so many ticks. */
export class Tape {
  /** The ticks that it covers. */
  first = 0;
  last = -1;
  /** Rings, in which a tick's place is its remainder. */
  #columns = new Map<string, Float64Array>();

  constructor(readonly capacity: number) {}

  get signals(): string[] {
    return [...this.#columns.keys()];
  }

  get size(): number {
    return this.#columns.size;
  }

  has(signal: string): boolean {
    return this.#columns.has(signal);
  }

  /** Where to write a signal's samples, at the place that `begin` gives. */
  column(signal: string): Float64Array {
    if (!this.#columns.has(signal)) this.#columns.set(signal, new Float64Array(this.capacity).fill(Number.NaN));
    return this.#columns.get(signal) as Float64Array;
  }

  drop(signal: string): void {
    this.#columns.delete(signal);
  }

  /** Makes room for a tick, unless it has been here before, and gives its place. */
  begin(tick: number): number {
    const place = tick % this.capacity;
    if (tick <= this.last) return place;
    for (const column of this.#columns.values()) column[place] = Number.NaN;
    this.last = tick;
    this.first = Math.max(this.first, tick - this.capacity + 1);
    return place;
  }

  /** Forgets what comes after a tick. */
  cut(tick: number): void {
    this.last = Math.min(this.last, tick);
    this.first = Math.min(this.first, tick);
  }

  at(signal: string, tick: number): number {
    return (
      (tick >= this.first && tick <= this.last ? this.#columns.get(signal)?.[tick % this.capacity] : undefined) ??
      Number.NaN
    );
  }

  slice(signal: string, from: number, to: number): Float64Array {
    return Float64Array.from({ length: Math.max(0, to - from + 1) }, (_, i) => this.at(signal, from + i));
  }

  copy(): Tape {
    const copy = Object.assign(new Tape(this.capacity), { first: this.first, last: this.last });
    copy.#columns = structuredClone(this.#columns);
    return copy;
  }
}
