/** The order of a tick. */
import type { Assembly } from "../body/assembly";
import { detectSensorOverlaps } from "../collision/sensor-overlaps";
import { updateStackIterations } from "../collision/stacks";
import { mayTunnel } from "../collision/time-of-impact";
import { GroupStep } from "../dynamics/group-step";
import { isResting, rotatesSlowly, SlowRotation } from "../dynamics/slow-rotation";
import { slowDown } from "../fluids/damping";
import { driveKinematics, stopArrivals } from "./kinematics";
import { restless } from "./sleep";
import { planSteps, type StepPlan, substepsOf } from "./substeps";
import type { World } from "./world";

/** The assemblies that are awake as a step begins. */
export interface AwakeSet {
  readonly all: Assembly[];
  /** Those that could pass through something within the tick. */
  readonly fast: Assembly[];
  /** Those that ask for substeps, or took steps of their own in the last tick. */
  readonly substepped: Assembly[];
  /** Those with a gyroscopic term or a link. */
  readonly corrected: Assembly[];
  readonly slowTurns: SlowRotation[];
}

/**
 * Gives the solver each assembly's forces. It is one pass, since fetching an assembly from memory costs more
 * than its laws do. So a law here must not read another free assembly's spin, which may have been pushed already.
 */
function applyForces(world: World): AwakeSet {
  const { settings, tickRate, tickInterval } = world;
  const astir: AwakeSet = { all: [], fast: [], substepped: [], corrected: [], slowTurns: [] };
  for (const assembly of world.structure.active) {
    const { joltBody: rigid } = assembly;
    const { pushed } = assembly.accumulator;
    if (pushed) rigid.wake();
    if (!rigid.awake) {
      assembly.skipStep();
      continue;
    }
    const now = rigid.peek();
    if (!assembly.hasInfiniteMass) slowDown(world, assembly, now);
    if (!pushed && restless(world, assembly, now)) rigid.wake();
    assembly.submitForces(now, settings.gravity, tickRate);
    astir.all.push(assembly);
    if (mayTunnel(assembly, now.vel, tickInterval)) astir.fast.push(assembly);
    if (assembly.history.lastInterval > 0 || substepsOf(assembly, tickInterval) > 1) astir.substepped.push(assembly);
    if (assembly.gyroscopic || assembly.isConstrained) astir.corrected.push(assembly);
    if (!assembly.isConstrained && rotatesSlowly(rigid.peekAngVel(), tickInterval) && !isResting(world, assembly))
      astir.slowTurns.push(new SlowRotation(assembly));
  }
  return astir;
}

function noteIntervals(world: World, { substepped }: AwakeSet, plans: readonly StepPlan[]): void {
  world.substeps = plans.reduce((most, { intervals }) => Math.max(most, intervals.length), 1);
  for (const assembly of substepped) assembly.updateHistory({ lastInterval: 0 });
  for (const { assemblies, intervals } of plans) {
    const last = intervals[intervals.length - 1];
    if (last !== world.substepInterval)
      for (const assembly of assemblies) assembly.updateHistory({ lastInterval: last });
  }
}

export function step(world: World): void {
  const { contacts, damage, devices, joltWorld: space } = world;
  driveKinematics(world);
  devices.beforeStep();
  damage.beforeStep();
  const astir = applyForces(world);
  const plans = planSteps(world, astir);

  world.tickCount++;
  space.stepping = true;
  contacts.beginStep();
  const groups = plans.map(
    (plan) => new GroupStep(world, plan, plans.length === 1 ? astir.corrected : plan.assemblies),
  );
  world.overflow = space.step(groups, contacts);
  noteIntervals(world, astir, plans);
  for (const turn of astir.slowTurns) turn.finish(world);
  detectSensorOverlaps(world, astir.all);
  contacts.endStep(astir.all);
  space.stepping = false;

  stopArrivals(world);
  devices.afterStep();
  damage.afterStep();
  updateStackIterations(world);
}
