/** Which of the assemblies that are awake could affect each other within a tick. */
import type { Assembly } from "../body/assembly";
import { devicesOn } from "../body/body";
import { type PredictedImpact, sweepAndPrune, sweptBoundsOf } from "../collision/time-of-impact";
import { length, sub } from "../math/vec3";

/** Covers the distance at which the solver makes a contact, and a jointed body's motion beyond its own, in units. */
const MARGIN = 2;

interface Reach {
  readonly assembly: Assembly;
  readonly low: number;
  readonly high: number;
  readonly y: readonly [number, number];
  readonly z: readonly [number, number];
}

/** A body may bounce in any direction, so its bounds grow on every side. */
function reachOf(assembly: Assembly, tickInterval: number): Reach {
  const {
    bounds: [min, max],
    travel,
  } = sweptBoundsOf(assembly, tickInterval);
  const turn = Math.min(1, length(assembly.joltBody.angVel) * tickInterval);
  const by = MARGIN + length(travel) + (turn * length(sub(max, min))) / 2;
  return { assembly, low: min.x - by, high: max.x + by, y: [min.y - by, max.y + by], z: [min.z - by, max.z + by] };
}

const overlap = (p: readonly number[], q: readonly number[]): boolean => p[0] <= q[1] && q[0] <= p[1];

/** Gives each assembly the representative of its island: all that it may touch or meet, or has a link to. */
export function findIslands(
  awake: readonly Assembly[],
  meetings: readonly PredictedImpact[],
  tickInterval: number,
): (assembly: Assembly) => Assembly {
  const parents = new Map<Assembly, Assembly>();
  const rootOf = (assembly: Assembly): Assembly => {
    let root = assembly;
    for (let parent = parents.get(root); parent; parent = parents.get(root)) {
      const grandparent = parents.get(parent) ?? parent;
      parents.set(root, grandparent);
      root = grandparent;
    }
    return root;
  };
  const join = (p: Assembly, q: Assembly): void => {
    const [first, second] = [rootOf(p), rootOf(q)];
    if (first !== second) parents.set(second, first);
  };
  sweepAndPrune(
    awake.map((assembly) => reachOf(assembly, tickInterval)),
    (p, q) => overlap(p.y, q.y) && overlap(p.z, q.z) && join(p.assembly, q.assembly),
  );
  for (const { pair } of meetings) join(...pair);
  // A link wakes a sleeping neighbour within the step, so the search goes on through sleepers.
  const linked = new Set(awake.filter(({ isConstrained: isLinked }) => isLinked));
  for (const assembly of linked) {
    for (const { couplesBodies: couplesEnds, bodies } of devicesOn(assembly.members)) {
      for (const { assembly: other } of couplesEnds ? bodies : []) {
        if (!other.isStatic) join(assembly, other);
        if (!other.hasInfiniteMass) linked.add(other);
      }
    }
  }
  return rootOf;
}
