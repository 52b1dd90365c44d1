interface Visit<Node> {
  readonly index: number;
  readonly sources: readonly Node[];
  /** The number of sources that have been followed. */
  followed: number;
  lowLink: number;
}

/**
 * The strongly connected components of a graph, each after all the components that it has a source in. This is Tarjan's
 * algorithm with a stack of its own, because a chain may be deeper than the call stack.
 */
export function stronglyConnectedComponents<Node>(
  nodes: Iterable<Node>,
  sourcesOf: (node: Node) => readonly Node[],
): Node[][] {
  const components: Node[][] = [];
  /** Each visited node's place in `open`, or infinity once its component is complete. */
  const indices = new Map<Node, number>();
  const open: Node[] = [];
  const path: Visit<Node>[] = [];
  const enter = (node: Node): void => {
    const index = open.push(node) - 1;
    indices.set(node, index);
    path.push({ index, sources: sourcesOf(node), followed: 0, lowLink: index });
  };
  for (const root of nodes) {
    if (!indices.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      if (visit.followed < visit.sources.length) {
        const source = visit.sources[visit.followed++];
        const index = indices.get(source);
        if (index === undefined) enter(source);
        else visit.lowLink = Math.min(visit.lowLink, index);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.lowLink = Math.min(caller.lowLink, visit.lowLink);
      if (visit.lowLink < visit.index) continue;
      // Reversed, most of a component's nodes follow their sources.
      const component = open.splice(visit.index).reverse();
      for (const node of component) indices.set(node, Number.POSITIVE_INFINITY);
      components.push(component);
    }
  }
  return components;
}
