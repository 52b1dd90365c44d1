import type { Gate } from "../../../engine/gates/evaluator";
import { isGate } from "../../../engine/gates/gate";
import { workBudgetOf } from "../../../engine/gates/work-budget";
import type { World } from "../../../engine/world/world";
import type { Chip } from "../../chip/chip";
import type { ChipRuntime } from "../../chip/chip-runtime";
import { type ChipNode, createGateGraph, type GateGraph, type GateNode } from "./graph";

/**
 * In one tick, the limit on the evaluations of a gate in a loop, on the sweeps that settle the gates, and on the chips
 * that a gate is brought up to date for. The game likewise passes on 8 changes of an output in a frame.
 */
const MAX_REPEATS = 8;

/**
 * Evaluates a world's gates in the order of their wires. A gate is brought up to date just before a chip that reads it,
 * and once more after the last chip.
 */
export class GateNetwork {
  #gates: readonly Gate[] = [];
  /** Undefined while there are no gates. */
  #graph: GateGraph | undefined;
  /** The world's version and the wires at the last `#updateGraph`. */
  #version: number | undefined;
  #wires: ReadonlyMap<string, string> | undefined;
  /** The chip that had its turn last in this tick. */
  #previous: ChipNode | undefined;

  constructor(
    private readonly world: World,
    private readonly runtime: ChipRuntime,
  ) {}

  beforeChips(): void {
    this.#updateGraph();
    if (!this.#graph) return;
    this.#previous = undefined;
    workBudgetOf(this.world).refill();
    for (const node of this.#graph.gates) {
      node.isStale = true;
      node.refreshes = node.evaluations = 0;
    }
  }

  readonly beforeChip = ({ name }: Chip): void => {
    if (!this.#graph) return;
    if (this.#previous) markStale(this.#previous.readers);
    const chip = this.#graph.chips.get(name);
    this.#previous = chip;
    if (chip?.sources.length) this.#settle(takeStale(chip.sources), chip.index);
  };

  afterChips(): void {
    if (!this.#graph) return;
    this.#updateGraph();
    this.#settle(this.#graph?.gates ?? [], Number.POSITIVE_INFINITY);
    // A snapshot does not hold the budget, so the budget must be full between ticks.
    workBudgetOf(this.world).refill();
  }

  #updateGraph(): void {
    const { world, runtime } = this;
    if (this.#version !== world.version) {
      this.#version = world.version;
      const gates: Gate[] = [];
      for (const device of world.devices) if (isGate(device)) gates.push(device);
      if (gates.length !== this.#gates.length || gates.some((gate, i) => gate !== this.#gates[i])) {
        this.#gates = gates;
        this.#graph = this.#wires = undefined;
      }
    }
    if (this.#gates.length === 0) return;
    const wires = runtime.wires.save();
    if (wires !== this.#wires) this.#graph = createGateGraph(this.#gates, runtime.chips.keys(), wires);
    this.#wires = wires;
  }

  /** `nodes` are in the order of evaluation. `nextChip` is the index of the first chip that has not had its turn. */
  #settle(nodes: readonly GateNode[], nextChip: number): void {
    const { wires } = this.runtime;
    let isSettled = false;
    for (let sweep = 0; sweep < MAX_REPEATS && !isSettled; sweep++) {
      isSettled = true;
      for (const node of nodes) {
        // A timed gate evaluates only once, so it waits for the chips that feed it.
        if (node.isTimed && node.lastFeeder >= nextChip) continue;
        if (node.isInLoop && node.evaluations >= MAX_REPEATS) continue;
        wires.copyTo(node.name);
        if (!node.evaluator.isDue) continue;
        node.evaluations++;
        if (node.evaluator.evaluate() && node.feedsBack) isSettled = false;
      }
    }
  }
}

/** Marks these gates as stale, with every gate that they feed. */
function markStale(first: readonly GateNode[]): void {
  const pending = [...first];
  for (const node of pending) {
    if (node.isStale || node.refreshes >= MAX_REPEATS) continue;
    node.isStale = true;
    for (const reader of node.readers) pending.push(reader);
  }
}

/** Returns the stale gates among these and among all that feed them, in the order of evaluation, and unmarks them. */
function takeStale(last: readonly GateNode[]): GateNode[] {
  const [pending, stale] = [[...last], [] as GateNode[]];
  for (const node of pending) {
    if (!node.isStale) continue;
    node.isStale = false;
    node.refreshes++;
    stale.push(node);
    for (const source of node.sources) pending.push(source);
  }
  return stale.sort((a, b) => a.rank - b.rank);
}
