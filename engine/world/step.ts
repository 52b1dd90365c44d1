/** The phases of a physics tick, in order. */
import type { Assembly } from "../body/assembly";
import { detectSensorOverlaps } from "../collision/sensor-overlaps";
import { updateStackIterations } from "../collision/stacks";
import { mayTunnel } from "../collision/time-of-impact";
import { GroupStep, type StepPlan } from "../dynamics/group-step";
import { isResting, rotatesSlowly, SlowRotation } from "../dynamics/slow-rotation";
import { applyResistance } from "../fluids/damping";
import { scale, ZERO } from "../math/vec3";
import { driveKinematics, stopArrivedKinematics } from "./kinematics";
import { mustStayAwake } from "./sleep";
import { minSubstepsOf, planSteps } from "./substeps";
import type { World } from "./world";

/** The assemblies that are awake at the start of a tick. */
export interface AwakeSet {
  readonly all: Assembly[];
  /** The assemblies that could tunnel through something within the tick. */
  readonly fast: Assembly[];
  /** The assemblies that need extra substeps, or took them in the last tick. */
  readonly substepped: Assembly[];
  /** The assemblies with a gyroscopic term or a constraint. */
  readonly corrected: Assembly[];
  readonly slowRotations: SlowRotation[];
}

/**
 * Passes each assembly's forces to Jolt. All laws share one loop, because loading an assembly from memory costs more
 * than the laws do. A law here must therefore not read another dynamic assembly's angular velocity, which may already
 * include this tick's impulses.
 */
function applyForces(world: World): AwakeSet {
  const { settings, tickRate, tickInterval } = world;
  const awake: AwakeSet = { all: [], fast: [], substepped: [], corrected: [], slowRotations: [] };
  for (const assembly of world.structure.active) {
    const { joltBody } = assembly;
    const { hasImpulse } = assembly.accumulator;
    if (hasImpulse) joltBody.wake();
    if (!joltBody.awake) {
      assembly.skipStep();
      continue;
    }
    const now = joltBody.peek();
    if (!assembly.hasInfiniteMass) applyResistance(world, assembly, now);
    if (!hasImpulse && mustStayAwake(world, assembly, now)) joltBody.wake();
    assembly.submitForces(now, settings.gravity, tickRate);
    awake.all.push(assembly);
    if (mayTunnel(assembly, now.vel, tickInterval)) awake.fast.push(assembly);
    if (assembly.history.lastInterval > 0 || minSubstepsOf(assembly, tickInterval) > 1) awake.substepped.push(assembly);
    if (assembly.gyroscopic || assembly.isConstrained) awake.corrected.push(assembly);
    if (!assembly.isConstrained && rotatesSlowly(joltBody.peekAngVel(), tickInterval) && !isResting(world, assembly))
      awake.slowRotations.push(new SlowRotation(assembly));
  }
  return awake;
}

/** A steady load acts as an impulse in each tick, exactly as a chip's push does. */
function applySteadyLoads({ bodyTable, tickInterval }: World): void {
  for (const body of bodyTable.loaded.bodies) {
    const { force = ZERO, torque = ZERO } = body.status.load ?? {};
    body.assembly.addImpulse(body.clampedImpulse(scale(force, tickInterval)));
    body.assembly.addImpulse(body.clampedAngularImpulse(scale(torque, tickInterval)));
  }
}

function recordIntervals(world: World, { substepped }: AwakeSet, plans: readonly StepPlan[]): void {
  world.substeps = plans.reduce((largest, { intervals }) => Math.max(largest, intervals.length), 1);
  for (const assembly of substepped) assembly.updateHistory({ lastInterval: 0 });
  for (const { assemblies, intervals } of plans) {
    const last = intervals[intervals.length - 1];
    if (last !== world.substepInterval)
      for (const assembly of assemblies) assembly.updateHistory({ lastInterval: last });
  }
}

export function step(world: World): void {
  const { contacts, damage, devices, joltWorld } = world;
  driveKinematics(world);
  devices.beforeStep();
  damage.beforeStep();
  applySteadyLoads(world);
  const awake = applyForces(world);
  const plans = planSteps(world, awake);

  world.tickCount++;
  joltWorld.stepping = true;
  contacts.beginStep();
  const groups = plans.map(
    (plan) => new GroupStep(world, plan, plans.length === 1 ? awake.corrected : plan.assemblies),
  );
  world.overflow = joltWorld.step(groups, contacts);
  recordIntervals(world, awake, plans);
  for (const rotation of awake.slowRotations) rotation.finish(world);
  detectSensorOverlaps(world, awake.all);
  contacts.endStep(awake.all);
  joltWorld.stepping = false;

  stopArrivedKinematics(world);
  devices.afterStep();
  damage.afterStep();
  updateStackIterations(world);
}
