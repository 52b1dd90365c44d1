/**
 * Which of a scene's entities hang on which. A node is a body, a ragdoll or an instance, and an edge is a rigid joint.
 * The world and the frozen bodies are roots. A free mechanism's root is its heaviest node.
 */
import type { DeviceLayout, Layout } from "../../../runtime/inspect/index";
import { definingEntity, kindOf, type SceneJson } from "../refactor/scene-json";

/** A joint's end: 0 on `a`, and 1 on `b`. */
export type End = 0 | 1;

export const otherEnd = (end: End): End => (end ? 0 : 1);

const NODE_KINDS = ["bodies", "ragdolls", "instances"] as const;

interface Edge {
  readonly joint: string;
  /** Undefined for the world. */
  readonly parent: string | undefined;
  readonly childEnd: End;
}

export class KinematicTree {
  /** Every node, with its edge to its parent unless it is a root. A parent precedes its children. */
  readonly nodes = new Map<string, Edge | undefined>();
  /** The joints in the scene's own text, and the joints in an instance that attach it to a body outside. */
  readonly joints = new Map<string, DeviceLayout>();
  readonly #depths = new Map<string | undefined, number>([[undefined, -1]]);

  constructor(
    readonly scene: SceneJson,
    readonly layout: Layout,
  ) {
    const children = new Map<string | undefined, [string, Edge][]>();
    for (const [joint, device] of layout.devices) {
      const nodes = [device.a, device.b].map((body) => this.nodeOf(body));
      const isBetweenNodes = nodes[0] !== nodes[1] && !nodes.includes(undefined);
      if (device.kind !== "joint" || !(kindOf(scene, joint) || isBetweenNodes)) continue;
      this.joints.set(joint, device);
      for (const childEnd of device.isRigid ? ([0, 1] as const) : []) {
        const [child, parent] = [nodes[childEnd], nodes[otherEnd(childEnd)]];
        if (!children.has(parent)) children.set(parent, []);
        if (child !== undefined) children.get(parent)?.push([child, { joint, parent, childEnd }]);
      }
    }
    const grow = (queue: (string | undefined)[]): void => {
      for (const root of queue) if (root !== undefined) this.#add(root, undefined);
      for (const parent of queue)
        for (const [child, edge] of children.get(parent) ?? []) if (this.#add(child, edge)) queue.push(child);
    };
    const { fixed, free } = this.#rootCandidates();
    grow([...fixed, undefined]);
    for (const node of free) if (!this.nodes.has(node)) grow([node]);
  }

  /** The node that places a body. Undefined for the world, and for the body of a part that is mounted on the world. */
  nodeOf(body: string | undefined): string | undefined {
    const entity = body === undefined ? undefined : definingEntity(this.scene, body);
    if (entity === undefined) return undefined;
    return kindOf(this.scene, entity) === "parts" ? this.nodeOf(this.layout.devices.get(entity)?.a) : entity;
  }

  /** The bodies at a joint's two ends. */
  bodiesOf(joint: string): (string | undefined)[] {
    const { a, b } = this.joints.get(joint) ?? {};
    return [a, b];
  }

  nodesOf(joint: string): (string | undefined)[] {
    return this.bodiesOf(joint).map((body) => this.nodeOf(body));
  }

  /** The end that a joint goes with when only one of its bodies moves: the end that is farther from the root. */
  leadingEnd(joint: string): End {
    const [depthA, depthB] = this.nodesOf(joint).map((node) => this.#depths.get(node) ?? 0);
    const { isRigid, a } = this.joints.get(joint) ?? {};
    return a === undefined || (isRigid && depthB > depthA) ? 1 : 0;
  }

  /** The node's farthest ancestor, short of the world. */
  rootOf(node: string): string {
    let root = node;
    for (let edge = this.nodes.get(root); edge?.parent !== undefined; edge = this.nodes.get(root)) root = edge.parent;
    return root;
  }

  /** The nodes among `names`, and with `withChildren` also all that hangs on them. */
  nodesAmong(names: readonly string[], withChildren: boolean): Set<string> {
    const [given, found] = [new Set(names), new Set<string>()];
    for (const [node, edge] of this.nodes)
      if (given.has(node) || (withChildren && found.has(edge?.parent as string))) found.add(node);
    return found;
  }

  #add(node: string, edge: Edge | undefined): boolean {
    if (this.nodes.has(node)) return false;
    this.nodes.set(node, edge);
    this.#depths.set(node, edge ? Math.max(0, this.#depths.get(edge.parent) as number) + 1 : 0);
    return true;
  }

  /** `free` is in order of preference. Of two equal masses, the one that is no joint's `a` is preferred. */
  #rootCandidates(): { fixed: Set<string>; free: string[] } {
    const masses = new Map(NODE_KINDS.flatMap((kind) => Object.keys(this.scene[kind] ?? {}).map((node) => [node, 0])));
    const fixed = new Set<string>();
    for (const [body, { mass, isFixed }] of this.layout.bodies) {
      const node = definingEntity(this.scene, body) ?? "";
      if (!masses.has(node)) continue;
      masses.set(node, (masses.get(node) as number) + mass);
      if (isFixed) fixed.add(node);
    }
    for (const [name, { isRigid, a, b }] of this.layout.devices) {
      const instance = definingEntity(this.scene, name) ?? "";
      if (isRigid && !(a && b) && kindOf(this.scene, instance) === "instances") fixed.add(instance);
    }
    const firstEnds = new Set([...this.joints.keys()].map((joint) => this.nodesOf(joint)[0]));
    const free = [...masses].sort(
      ([p, massP], [q, massQ]) => massQ - massP || Number(firstEnds.has(p)) - Number(firstEnds.has(q)),
    );
    return { fixed, free: free.map(([node]) => node) };
  }
}
