/** The samples of numeric signals over the last `capacity` ticks. A missing sample is NaN. */
export class SignalTrace {
  firstTick = 0;
  lastTick = -1;
  /** A ring buffer for each signal, indexed by the tick modulo the capacity. */
  #columns = new Map<string, Float64Array>();

  constructor(readonly capacity: number) {}

  get signals(): string[] {
    return [...this.#columns.keys()];
  }

  has(signal: string): boolean {
    return this.#columns.has(signal);
  }

  /** The buffer for a signal's samples, which is created on demand. Write to it at the index from `beginTick`. */
  column(signal: string): Float64Array {
    if (!this.#columns.has(signal)) this.#columns.set(signal, new Float64Array(this.capacity).fill(Number.NaN));
    return this.#columns.get(signal) as Float64Array;
  }

  dropColumn(signal: string): void {
    this.#columns.delete(signal);
  }

  /** Returns a tick's index in the columns. A tick that is new to the trace starts with no samples. */
  beginTick(tick: number): number {
    const index = tick % this.capacity;
    if (tick <= this.lastTick) return index;
    for (const column of this.#columns.values()) column[index] = Number.NaN;
    this.lastTick = tick;
    this.firstTick = Math.max(this.firstTick, tick - this.capacity + 1);
    return index;
  }

  dropAfter(tick: number): void {
    this.lastTick = Math.min(this.lastTick, tick);
    this.firstTick = Math.min(this.firstTick, tick);
  }

  at(signal: string, tick: number): number {
    if (tick < this.firstTick || tick > this.lastTick) return Number.NaN;
    return this.#columns.get(signal)?.[tick % this.capacity] ?? Number.NaN;
  }

  /** The samples from `from` to `to`, both included. */
  slice(signal: string, from: number, to: number): Float64Array {
    return Float64Array.from({ length: Math.max(0, to - from + 1) }, (_, i) => this.at(signal, from + i));
  }

  copy(): SignalTrace {
    const copy = Object.assign(new SignalTrace(this.capacity), { firstTick: this.firstTick, lastTick: this.lastTick });
    copy.#columns = structuredClone(this.#columns);
    return copy;
  }
}
