import type { Bounds } from "../math/bounds";
import { toTriple, type Vec3 } from "../math/vec3";

const LEAF_SIZE = 4;
/**
 * Below this depth a node is split by item count, so that no distribution of items degenerates the tree into a list.
 */
const MAX_SPATIAL_DEPTH = 32;

/** A bounding volume hierarchy over items identified by index. Its traversal order is deterministic. */
export class BoundsTree {
  /** The items' indices. Each node covers a contiguous range of them. */
  readonly #order: Int32Array;
  /** Six numbers per node: its minimum corner, then its maximum corner. */
  readonly #boxes: number[] = [];
  /**
   * Three numbers per node: the start and end of its range, and the index of its second child (0 for a leaf). The first
   * child is the next node.
   */
  readonly #nodes: number[] = [];
  /** Six numbers per item, as in `#boxes`. */
  readonly #itemBoxes: Float32Array;

  /** `items` has six numbers per item: its minimum corner, then its maximum corner. */
  constructor(items: Float64Array) {
    const count = items.length / 6;
    this.#order = new Int32Array(count).map((_, i) => i);
    this.#itemBoxes = new Float32Array(items);
    if (count) this.#build(items, 0, count, 0);
  }

  static around(bounds: readonly Bounds[]): BoundsTree {
    return new BoundsTree(new Float64Array(bounds.flat().flatMap(toTriple)));
  }

  /**
   * Visits each item whose bounds may be within `margin` of a segment, nearer nodes first. `visit` returns the fraction
   * of `delta` beyond which items can be skipped. Returns the number of nodes and items that were visited, and gives up
   * once that exceeds `maxVisits`.
   */
  along(from: Vec3, delta: Vec3, margin: number, visit: (index: number) => number, maxVisits = Infinity): number {
    const [boxes, nodes, start, step] = [this.#boxes, this.#nodes, toTriple(from), toTriple(delta)];
    let maxFraction = 1;
    let visits = 0;
    const entry = (node: number): number => {
      let enter = 0;
      let leave = maxFraction;
      for (let axis = 0; axis < 3; axis++) {
        const low = boxes[6 * node + axis] - margin - start[axis];
        const high = boxes[6 * node + axis + 3] + margin - start[axis];
        const rate = step[axis];
        if (rate !== 0) {
          enter = Math.max(enter, (rate > 0 ? low : high) / rate);
          leave = Math.min(leave, (rate > 0 ? high : low) / rate);
        } else if (low > 0 || high < 0) return Infinity;
      }
      return enter <= leave ? enter : Infinity;
    };
    const descend = (node: number, enter: number): void => {
      if (enter > maxFraction || ++visits > maxVisits) return;
      const second = nodes[3 * node + 2];
      if (second === 0) {
        visits += nodes[3 * node + 1] - nodes[3 * node];
        for (let i = nodes[3 * node]; i < nodes[3 * node + 1]; i++) maxFraction = visit(this.#order[i]);
        return;
      }
      const firstEntry = entry(node + 1);
      const secondEntry = entry(second);
      if (secondEntry < firstEntry) descend(second, secondEntry);
      descend(node + 1, firstEntry);
      if (secondEntry >= firstEntry) descend(second, secondEntry);
    };
    if (nodes.length) descend(0, entry(0));
    return visits;
  }

  /** Visits each item whose bounds an axis-aligned box meets on its way along `delta`, until `visit` returns false. */
  sweep(centre: Vec3, half: Vec3, delta: Vec3, visit: (index: number) => boolean): void {
    const [nodes, start, reach, step] = [this.#nodes, toTriple(centre), toTriple(half), toTriple(delta)];
    const meets = (boxes: ArrayLike<number>, index: number): boolean => {
      let enter = 0;
      let leave = 1;
      for (let axis = 0; axis < 3; axis++) {
        const low = boxes[6 * index + axis] - reach[axis] - start[axis];
        const high = boxes[6 * index + axis + 3] + reach[axis] - start[axis];
        const rate = step[axis];
        if (rate !== 0) {
          enter = Math.max(enter, (rate > 0 ? low : high) / rate);
          leave = Math.min(leave, (rate > 0 ? high : low) / rate);
        } else if (low > 0 || high < 0) return false;
      }
      return enter <= leave;
    };
    const descend = (node: number): boolean => {
      if (!meets(this.#boxes, node)) return true;
      const second = nodes[3 * node + 2];
      if (second !== 0) return descend(node + 1) && descend(second);
      for (let i = nodes[3 * node]; i < nodes[3 * node + 1]; i++)
        if (meets(this.#itemBoxes, this.#order[i]) && !visit(this.#order[i])) return false;
      return true;
    };
    if (nodes.length) descend(0);
  }

  #build(items: Float64Array, start: number, end: number, depth: number): number {
    const order = this.#order;
    const node = this.#nodes.push(start, end, 0) / 3 - 1;
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    // The bounds of the items' centres, doubled.
    const centres = [...box];
    for (let i = start; i < end; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const low = items[6 * order[i] + axis];
        const high = items[6 * order[i] + axis + 3];
        box[axis] = Math.min(box[axis], low);
        box[axis + 3] = Math.max(box[axis + 3], high);
        centres[axis] = Math.min(centres[axis], low + high);
        centres[axis + 3] = Math.max(centres[axis + 3], low + high);
      }
    }
    this.#boxes.push(...box);
    if (end - start <= LEAF_SIZE) return node;
    const spans = [0, 1, 2].map((axis) => centres[axis + 3] - centres[axis]);
    const axis = spans.indexOf(Math.max(...spans));
    const middle = centres[axis] + spans[axis] / 2;
    let split = start;
    for (let i = start; i < end; i++) {
      const item = order[i];
      if (items[6 * item + axis] + items[6 * item + axis + 3] >= middle) continue;
      order[i] = order[split];
      order[split++] = item;
    }
    if (split === start || split === end || depth > MAX_SPATIAL_DEPTH) split = (start + end) >> 1;
    this.#build(items, start, split, depth + 1);
    this.#nodes[3 * node + 2] = this.#build(items, split, end, depth + 1);
    return node;
  }
}
