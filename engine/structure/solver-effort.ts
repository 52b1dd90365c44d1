/** Chooses the solver iterations and substeps for a contraption. */

import type { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { devicesOn, dynamicAssemblyOf } from "../device/graph";
import { discardLinkage } from "../dynamics/linkage";
import { clamp } from "../math/units";
import { checkLevers, checkMassRatio, checkRedundancy } from "./joint-warnings";

const MAX_ITERATIONS = 255;
const MAX_SUBSTEPS = 8;
/** The highest difficulty that needs only one substep. */
const DIFFICULTY_PER_SUBSTEP = 80;
/** The difficulty that every contraption is allowed, even one that a script built. */
const BASE_DIFFICULTY = 32;

/**
 * Groups the devices whose constraints pass load to each other. An assembly of infinite mass passes none, so it
 * separates groups.
 */
function islandsOf(constrained: readonly Device[]): { joints: Device[]; assemblies: Assembly[] }[] {
  const unvisited = new Set(constrained);
  const islands = [];
  for (const first of unvisited) {
    const joints = new Set([first]);
    const assemblies = new Set<Assembly>();
    for (const joint of joints) {
      unvisited.delete(joint);
      for (const assembly of joint.bodies.map(dynamicAssemblyOf)) {
        if (!assembly || assemblies.has(assembly)) continue;
        assemblies.add(assembly);
        for (const next of devicesOn(assembly.members)) if (next.constraints.length) joints.add(next);
      }
    }
    islands.push({ joints: [...joints], assemblies: [...assemblies].sort((p, q) => p.mass - q.mass) });
  }
  return islands;
}

/** The number of assemblies on the longest path from `root` that takes no detour. */
function depthFrom(root: Assembly): number {
  const depths = new Map([[root, 1]]);
  let deepest = 1;
  for (const [assembly, depth] of depths) {
    deepest = depth;
    for (const { constraints, bodies } of devicesOn(assembly.members))
      for (const next of constraints.length ? bodies.map(dynamicAssemblyOf) : [])
        if (next && !depths.has(next)) depths.set(next, depth + 1);
  }
  return deepest;
}

/**
 * Each iteration of the solver passes about 1/ratio of a load across a light body, and moves a load one joint along a
 * chain. The iteration count therefore grows with both the mass ratio and the length of the load's path. A contraption
 * that is too hard for iterations alone also takes substeps.
 *
 * A passive contraption can hang in any way, so its path may include every assembly. The limbs of a machine with servos
 * carry its heaviest assembly side by side. A stiff servo needs more iterations, but gains nothing from substeps.
 *
 * Only the host's edits raise the allowed difficulty. Otherwise a script could slow the whole world by joining a very
 * light body to a very heavy one.
 */
function setEffort(joints: readonly Device[], ratio: number, assemblies: readonly Assembly[], byHost: boolean): void {
  const stiffest = joints.reduce(
    (largest, joint) => Math.max(largest, joint.type.relativeStiffness?.(joint) ?? -1),
    -1,
  );
  const pathLength = stiffest < 0 ? assemblies.length : depthFrom(assemblies[assemblies.length - 1]);
  const forLoad = ratio * Math.max(1, pathLength / 5) + 4 * pathLength;
  const needed = Math.max(forLoad, Math.min(MAX_ITERATIONS / 2, 3 * Math.sqrt(Math.max(0, stiffest))));
  if (byHost) for (const joint of joints) joint.allowedDifficulty = needed;
  const allowed = joints.reduce((largest, joint) => Math.max(largest, joint.allowedDifficulty), BASE_DIFFICULTY);
  const difficulty = Math.min(needed, allowed);
  const iterations = Math.ceil(clamp(2 * difficulty, 16, MAX_ITERATIONS));
  // Position iterations cost the most. Servos keep a machine's links from whipping, so it needs fewer of them.
  const positionIterations = Math.max(4, Math.ceil(iterations / (stiffest < 0 ? 4 : 12)));
  const substeps = Math.ceil(clamp(Math.sqrt(Math.min(forLoad, allowed) / DIFFICULTY_PER_SUBSTEP), 1, MAX_SUBSTEPS));
  for (const assembly of assemblies) assembly.minSubsteps = Math.max(assembly.minSubsteps, substeps);
  for (const joint of joints)
    for (const constraint of joint.constraints) constraint.setIterations(iterations, positionIterations);
}

/** Sets the iterations and substeps of a contraption that has changed, and returns any warnings about it. */
export function tuneSolver(contraption: ReadonlySet<Body>, byHost: boolean): string[] {
  const devices = devicesOn(contraption).filter((device) => !device.broken);
  const constrained = devices.filter((device) => device.constraints.length > 0);
  const warnings: string[] = [];
  // An assembly can lose a constraint without being rebuilt, for example when the other end is frozen. Its flags must
  // then match those that restoring a snapshot would produce.
  for (const { assembly } of contraption) {
    assembly.isConstrained = false;
    assembly.minSubsteps = 1;
    discardLinkage(assembly);
  }
  for (const device of devices) {
    device.minSubsteps = device.type.minSubsteps?.(device) ?? 0;
    for (const assembly of device.couplesBodies ? device.bodies.map(dynamicAssemblyOf) : []) {
      if (!assembly) continue;
      assembly.isConstrained = true;
      assembly.minSubsteps = Math.max(assembly.minSubsteps, device.minSubsteps);
    }
  }
  for (const { joints, assemblies } of islandsOf(constrained)) {
    const ratio = assemblies[assemblies.length - 1].mass / assemblies[0].mass;
    setEffort(joints, ratio, assemblies, byHost);
    warnings.push(...checkMassRatio(joints, ratio, assemblies[0]));
  }
  return [...warnings, ...checkRedundancy(devices), ...checkLevers(devices, contraption)];
}
