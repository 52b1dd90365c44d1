/** The order of a tick. */
import type { Assembly } from "./assembly";
import { sense } from "./collision/sensing";
import { tuneStacks } from "./collision/stacks";
import { slowDown } from "./damping";
import { driveKinematics, stopArrivals } from "./kinematics";
import { restless } from "./sleep";
import { planSteps, sweeps } from "./substeps";
import type { World } from "./world";

/** The assemblies that are awake as a step begins. */
export interface Astir {
  readonly all: Assembly[];
  /** Those that could pass through something within the tick. */
  readonly fast: Assembly[];
  /** The longest step that they all allow, in seconds. */
  maxTimeStep: number;
}

/**
 * Gives the solver each assembly's forces. It is one pass, since fetching an assembly from memory costs more
 * than its laws do. So a law here must not read another free assembly's spin, which may have been pushed already.
 */
function applyForces(world: World): Astir {
  const { settings, tickRate, tickInterval } = world;
  const astir: Astir = { all: [], fast: [], maxTimeStep: 1 };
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
    if (assembly.maxTimeStep < astir.maxTimeStep) astir.maxTimeStep = assembly.maxTimeStep;
  }
  return astir;
}

export function step(world: World): void {
  const { contacts, damage, devices, space } = world;
  driveKinematics(world);
  devices.beforeStep();
  damage.beforeStep();
  const astir = applyForces(world);
  world.intervals = planSteps(world, astir);

  world.steps++;
  space.stepping = true;
  contacts.beginStep();
  world.overflow = space.step(world.intervals, astir.all, contacts);
  sense(world, astir.all);
  contacts.endStep(astir.all);
  space.stepping = false;

  stopArrivals(world);
  devices.afterStep();
  damage.afterStep();
  tuneStacks(world);
}
