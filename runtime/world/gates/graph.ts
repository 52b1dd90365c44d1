/** The graph of the wires that end at gates, and the order in which the gates evaluate. */
import { type Evaluator, evaluatorOf, type Gate } from "../../../engine/gates/evaluator";
import { splitSignal } from "../../chip/signals";
import { stronglyConnectedComponents } from "./components";

export class GateNode {
  readonly name: string;
  readonly evaluator: Evaluator;
  readonly isTimed: boolean;
  readonly sources: GateNode[] = [];
  readonly readers: GateNode[] = [];
  /** The node's place in the order of evaluation. */
  rank = 0;
  isInLoop = false;
  /** Whether a reader comes no later in the order, and so needs another sweep after a change. */
  feedsBack = false;
  /** The index of the last chip that feeds the gate, directly or through other gates, or −1. */
  lastFeeder = -1;

  // The fields below hold within one tick.
  /** Whether a source may have changed since the gate was last brought up to date for a chip. */
  isStale = true;
  /** The number of chips that the gate has been brought up to date for. */
  refreshes = 0;
  evaluations = 0;

  constructor(gate: Gate) {
    this.name = gate.name;
    this.evaluator = evaluatorOf(gate);
    this.isTimed = this.evaluator.action.schedule === "timed";
  }
}

/** The gates at the other ends of one chip's wires. */
export interface ChipNode {
  /** The chip's place in the order in which chips run. */
  readonly index: number;
  readonly sources: GateNode[];
  readonly readers: GateNode[];
}

export interface GateGraph {
  /** In the order of evaluation: outside loops, each gate follows its sources. */
  readonly gates: readonly GateNode[];
  readonly chips: ReadonlyMap<string, ChipNode>;
}

/** A timed gate is a loop's natural start, because its output carries the last tick's state. */
function orderLoop(loop: readonly GateNode[]): GateNode[] {
  const members = new Set(loop);
  const sourcesOf = ({ sources }: GateNode): GateNode[] => sources.filter((each) => members.has(each) && !each.isTimed);
  return stronglyConnectedComponents(loop, sourcesOf).flat();
}

/** `wires` gives each wired input's source. */
export function createGateGraph(
  gates: readonly Gate[],
  chipNames: Iterable<string>,
  wires: ReadonlyMap<string, string>,
): GateGraph {
  const nodes = new Map(gates.map((gate) => [gate.name, new GateNode(gate)]));
  const chips = new Map<string, ChipNode>(
    Array.from(chipNames, (name, index) => [name, { index, sources: [], readers: [] }]),
  );
  for (const [input, source] of wires) {
    const [[to], [from]] = [splitSignal(input), splitSignal(source)];
    const [toGate, fromGate, fromChip] = [nodes.get(to), nodes.get(from), chips.get(from)];
    if (fromGate) (toGate ?? chips.get(to))?.sources.push(fromGate);
    if (!toGate) continue;
    (fromGate ?? fromChip)?.readers.push(toGate);
    toGate.lastFeeder = Math.max(toGate.lastFeeder, fromChip?.index ?? -1);
  }
  const ordered = stronglyConnectedComponents(nodes.values(), ({ sources }) => sources).flatMap((component) => {
    const isInLoop = component.length > 1 || component[0].sources.includes(component[0]);
    const lastFeeder = component
      .flatMap((node) => [node, ...node.sources])
      .reduce((last, node) => Math.max(last, node.lastFeeder), -1);
    for (const node of component) Object.assign(node, { isInLoop, lastFeeder });
    return isInLoop ? orderLoop(component) : component;
  });
  for (const [rank, node] of ordered.entries()) node.rank = rank;
  for (const node of ordered) {
    node.feedsBack = node.readers.some(({ rank }) => rank <= node.rank);
    node.evaluator.markWired((input) => wires.has(`${node.name}.${input}`));
  }
  return { gates: ordered, chips };
}
