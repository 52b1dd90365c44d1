import { defineDevice } from "../device/definition";
import type { Device } from "../device/device";
import { devicesOn, dynamicAssemblyOf, groupByAssemblies } from "../device/graph";
import { MAX_BREAKABLE_WELDS } from "../jolt/capacity";
import type { Constraint } from "../jolt/constraint";
import { number } from "../math/value-schemas";
import { addScaled, length, type Vec3, ZERO } from "../math/vec3";
import { anchorDistance, FORCE_OUTPUT, inverseSubstepInterval } from "./measurements";

/** Measured in the game: a weld breaks at forceLimit · 30.325 · √m. */
const BREAK_FORCE = 30.325;

export const TOO_MANY_BREAKABLE_WELDS = `A world holds at most ${MAX_BREAKABLE_WELDS} breakable welds, counting magnets' holds`;

interface ParallelWelds {
  readonly welds: readonly Device[];
  /** The magnitude of the welds' total impulse, and the tick for which it was computed. */
  load: number;
  tick: number;
}

/**
 * Maps each fixed constraint to all the welds between the same two assemblies. An edit of either assembly replaces all
 * of those constraints, so no entry goes stale.
 */
const parallelWelds = new WeakMap<Constraint, ParallelWelds>();

/** Welds between the same two assemblies do not divide a load, so each one reports the total for all of them. */
function sharedLoad(device: Device): number {
  const [constraint] = device.constraints;
  const assembly = dynamicAssemblyOf(device.a) ?? dynamicAssemblyOf(device.b);
  if (!constraint || !assembly) return 0;
  if (!parallelWelds.has(constraint)) {
    const fixed = devicesOn(assembly.members).filter(({ constraints }) => constraints[0]?.settings.kind === "fixed");
    for (const welds of groupByAssemblies(fixed)) {
      const shared = { welds: welds.sort((p, q) => (p.name < q.name ? -1 : 1)), tick: -1, load: 0 };
      for (const { constraints } of welds) parallelWelds.set(constraints[0], shared);
    }
  }
  const shared = parallelWelds.get(constraint) as ParallelWelds;
  if (shared.tick !== device.world.tickCount) {
    const side = dynamicAssemblyOf(shared.welds[0].a);
    const sum = (total: Vec3, { a, constraints }: Device): Vec3 =>
      addScaled(total, constraints[0].impulse, dynamicAssemblyOf(a) === side ? 1 : -1);
    shared.load = length(shared.welds.reduce(sum, ZERO));
    shared.tick = device.world.tickCount;
  }
  return shared.load;
}

export function measureWeld(device: Device<unknown, unknown>): void {
  device.write("force", sharedLoad(device as Device) * inverseSubstepInterval(device));
}

export const weld = defineDevice({
  summary: "Fixes two bodies together. A weld with a `forceLimit`, called a forceweld, can break.",
  law: "Without a limit, the bodies move as one rigid body at any mass ratio, and `force` reads 0. With a limit, the weld breaks when its force exceeds forceLimit·30.325·√m, where m is the mass of the lighter body that can move. Torque never breaks a weld. Several welds do not divide a load: each carries all of it.",
  approximation:
    "Each weld carries the whole load only if the welds join the same two assemblies (groups of welded bodies).",
  settings: {
    forceLimit: number(0, 1e12)
      .default(0)
      .describe("The value of the tool's force limit. With 0, the weld never breaks."),
  },
  outputs: FORCE_OUTPUT,
  holds: "frames",
  mergeMode: ({ settings }) => (settings.forceLimit === 0 ? "welded" : undefined),
  constraints: () => [{ kind: "fixed" }],
  constraintError: anchorDistance,
  measure: measureWeld,
  afterStep(device) {
    if (device.settings.forceLimit === 0) return;
    const limit = device.settings.forceLimit * BREAK_FORCE * Math.sqrt(device.lighterMass);
    if (device.number("force", 0, Number.MAX_VALUE) > limit) device.world.setBroken(device, true);
  },
});
