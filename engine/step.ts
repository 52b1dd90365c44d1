/** The order of a tick. */
import type { Assembly } from "./assembly";
import { sweeps } from "./collision/meetings";
import { sense } from "./collision/sensing";
import { tuneStacks } from "./collision/stacks";
import { slowDown } from "./damping";
import { GroupStep } from "./dynamics/group-step";
import { isResting, SlowTurn, turnsSlowly } from "./dynamics/slow-turn";
import { driveKinematics, stopArrivals } from "./kinematics";
import { restless } from "./sleep";
import { planSteps, type StepPlan, substepsOf } from "./substeps";
import type { World } from "./world";

/** The assemblies that are awake as a step begins. */
export interface Astir {
  readonly all: Assembly[];
  /** Those that could pass through something within the tick. */
  readonly fast: Assembly[];
  /** Those that ask for substeps, or took steps of their own in the last tick. */
  readonly substepped: Assembly[];
  /** Those with a gyroscopic term or a link. */
  readonly corrected: Assembly[];
  readonly slowTurns: SlowTurn[];
}

/**
 * Gives the solver each assembly's forces. It is one pass, since fetching an assembly from memory costs more
 * than its laws do. So a law here must not read another free assembly's spin, which may have been pushed already.
 */
function applyForces(world: World): Astir {
  const { settings, tickRate, tickInterval } = world;
  const astir: Astir = { all: [], fast: [], substepped: [], corrected: [], slowTurns: [] };
  for (const assembly of world.structure.busy) {
    const { rigid } = assembly;
    const { pushed } = assembly.tally;
    if (pushed) rigid.wake();
    if (!rigid.awake) {
      assembly.rest();
      continue;
    }
    const now = rigid.peek();
    if (!assembly.fixed) slowDown(world, assembly, now);
    if (!pushed && restless(world, assembly, now)) rigid.wake();
    assembly.flush(now, settings.gravity, tickRate);
    astir.all.push(assembly);
    if (sweeps(assembly, now.vel, tickInterval)) astir.fast.push(assembly);
    if (assembly.carried.lastInterval > 0 || substepsOf(assembly, tickInterval) > 1) astir.substepped.push(assembly);
    if (assembly.gyroscopic || assembly.isLinked) astir.corrected.push(assembly);
    if (!assembly.isLinked && turnsSlowly(rigid.peekSpin(), tickInterval) && !isResting(world, assembly))
      astir.slowTurns.push(new SlowTurn(assembly));
  }
  return astir;
}

function noteIntervals(world: World, { substepped }: Astir, plans: readonly StepPlan[]): void {
  world.substeps = plans.reduce((most, { intervals }) => Math.max(most, intervals.length), 1);
  for (const assembly of substepped) assembly.carry({ lastInterval: 0 });
  for (const { assemblies, intervals } of plans) {
    const last = intervals[intervals.length - 1];
    if (last !== world.stepInterval) for (const assembly of assemblies) assembly.carry({ lastInterval: last });
  }
}

export function step(world: World): void {
  const { contacts, damage, devices, space } = world;
  driveKinematics(world);
  devices.beforeStep();
  damage.beforeStep();
  const astir = applyForces(world);
  const plans = planSteps(world, astir);

  world.steps++;
  space.stepping = true;
  contacts.beginStep();
  const groups = plans.map(
    (plan) => new GroupStep(world, plan, plans.length === 1 ? astir.corrected : plan.assemblies),
  );
  world.overflow = space.step(groups, contacts);
  noteIntervals(world, astir, plans);
  for (const turn of astir.slowTurns) turn.finish(world);
  sense(world, astir.all);
  contacts.endStep(astir.all);
  space.stepping = false;

  stopArrivals(world);
  devices.afterStep();
  damage.afterStep();
  tuneStacks(world);
}
