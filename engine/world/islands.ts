/** Finds islands: groups of awake assemblies that could affect each other within one tick. */

import type { Assembly } from "../body/assembly";
import { type PredictedImpact, sweepAndPrune, sweptBoundsOf } from "../collision/time-of-impact";
import { devicesOn } from "../device/graph";
import { length, sub } from "../math/vec3";

/** In units. It covers Jolt's speculative contact distance, and any motion that a joint adds to a body's own. */
const MARGIN = 2;

interface ExpandedBounds {
  readonly assembly: Assembly;
  readonly low: number;
  readonly high: number;
  readonly y: readonly [number, number];
  readonly z: readonly [number, number];
}

/** A body may bounce in any direction, so its bounds grow on every side. */
function expandedBoundsOf(assembly: Assembly, tickInterval: number): ExpandedBounds {
  const {
    bounds: [min, max],
    travel,
  } = sweptBoundsOf(assembly, tickInterval);
  const rotation = Math.min(1, length(assembly.joltBody.angVel) * tickInterval);
  const margin = MARGIN + length(travel) + (rotation * length(sub(max, min))) / 2;
  return {
    assembly,
    low: min.x - margin,
    high: max.x + margin,
    y: [min.y - margin, max.y + margin],
    z: [min.z - margin, max.z + margin],
  };
}

const overlap = (p: readonly number[], q: readonly number[]): boolean => p[0] <= q[1] && q[0] <= p[1];

/**
 * Returns a function that maps an assembly to the representative of its island, by union-find. Two assemblies share an
 * island if they may touch, have a predicted impact, or are coupled by a device.
 */
export function findIslands(
  awake: readonly Assembly[],
  impacts: readonly PredictedImpact[],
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
    awake.map((assembly) => expandedBoundsOf(assembly, tickInterval)),
    (p, q) => overlap(p.y, q.y) && overlap(p.z, q.z) && join(p.assembly, q.assembly),
  );
  for (const { pair } of impacts) join(...pair);
  // A constraint wakes a sleeping neighbour during the step, so the search continues through sleeping assemblies.
  const constrained = new Set(awake.filter(({ isConstrained }) => isConstrained));
  for (const assembly of constrained) {
    for (const { couplesBodies, bodies } of devicesOn(assembly.members)) {
      for (const { assembly: other } of couplesBodies ? bodies : []) {
        if (!other.isStatic) join(assembly, other);
        if (!other.hasInfiniteMass) constrained.add(other);
      }
    }
  }
  return rootOf;
}
