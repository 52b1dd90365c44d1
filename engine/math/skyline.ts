/**
 * A symmetric positive semi-definite matrix in skyline storage: each row is stored from its first non-zero column to
 * the diagonal. The factors L·D·Lᵀ fit in the same storage.
 */
export class Skyline {
  values = new Float64Array(0);
  #size = 0;
  readonly #firstColumns: Int32Array;
  /** Entry (row, column) is at `values[#rowOffsets[row] + column]`. */
  readonly #rowOffsets: Int32Array;
  readonly #inversePivots: Float64Array;
  readonly #diagonal: Float64Array;
  readonly #excess: Float64Array;
  #regularisation = 0;
  #used = 0;

  constructor(maxSize: number) {
    this.#firstColumns = new Int32Array(maxSize);
    this.#rowOffsets = new Int32Array(maxSize);
    this.#inversePivots = new Float64Array(maxSize);
    this.#diagonal = new Float64Array(maxSize);
    this.#excess = new Float64Array(maxSize);
  }

  clear(): void {
    this.#size = 0;
    this.#used = 0;
  }

  /**
   * Appends a row of zeros, and returns the index in `values` that its column 0 would have. May reallocate `values`.
   */
  addRow(firstColumn: number): number {
    const row = this.#size++;
    const start = this.#used;
    this.#used += row - firstColumn + 1;
    if (this.#used > this.values.length) {
      const larger = new Float64Array(2 * this.#used);
      larger.set(this.values);
      this.values = larger;
    }
    const { values } = this;
    for (let i = start; i < this.#used; i++) values[i] = 0;
    this.#firstColumns[row] = firstColumn;
    this.#rowOffsets[row] = start - firstColumn;
    return start - firstColumn;
  }

  /**
   * Factors the matrix in place, with its diagonal scaled by 1 + `regularisation`. A row with a zero pivot is ignored.
   */
  factor(regularisation: number): void {
    this.#regularisation = regularisation;
    const { values } = this;
    const firstColumns = this.#firstColumns;
    const rowOffsets = this.#rowOffsets;
    const inversePivots = this.#inversePivots;
    for (let i = 0; i < this.#size; i++) {
      const first = firstColumns[i];
      const own = rowOffsets[i];
      for (let j = first + 1; j < i; j++) {
        const other = rowOffsets[j];
        let sum = values[own + j];
        for (let k = Math.max(first, firstColumns[j]); k < j; k++) sum -= values[own + k] * values[other + k];
        values[own + j] = sum;
      }
      const diagonal = values[own + i];
      this.#diagonal[i] = diagonal;
      let pivot = diagonal * (1 + regularisation);
      for (let j = first; j < i; j++) {
        const scaled = values[own + j] * inversePivots[j];
        pivot -= scaled * values[own + j];
        values[own + j] = scaled;
      }
      inversePivots[i] = pivot > 1e-14 * diagonal ? 1 / pivot : 0;
    }
  }

  /**
   * Replaces the right-hand side x with the solution. For a regularised matrix the solution is
   * (A + εD)⁻¹·A·(A + εD)⁻¹·x, which tends to the least-norm solution. A single substitution would multiply by 1/ε any
   * component of x outside the range of A.
   */
  solve(x: Float64Array): void {
    this.#substitute(x);
    if (this.#regularisation === 0) return;
    const excess = this.#excess;
    for (let i = 0; i < this.#size; i++) excess[i] = this.#regularisation * this.#diagonal[i] * x[i];
    this.#substitute(excess);
    for (let i = 0; i < this.#size; i++) x[i] -= excess[i];
  }

  #substitute(x: Float64Array): void {
    const { values } = this;
    const firstColumns = this.#firstColumns;
    const rowOffsets = this.#rowOffsets;
    const inversePivots = this.#inversePivots;
    for (let i = 0; i < this.#size; i++) {
      const own = rowOffsets[i];
      let sum = x[i];
      for (let j = firstColumns[i]; j < i; j++) sum -= values[own + j] * x[j];
      x[i] = sum;
    }
    for (let i = 0; i < this.#size; i++) x[i] *= inversePivots[i];
    for (let i = this.#size - 1; i > 0; i--) {
      const own = rowOffsets[i];
      const known = x[i];
      for (let j = firstColumns[i]; j < i; j++) x[j] -= values[own + j] * known;
    }
  }
}
