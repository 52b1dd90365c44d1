import { z } from "zod";
import type { Body } from "../body/body";
import { type Device, defineDevice } from "../device/device";
import { type Pose, poseToWorld } from "../math/pose";
import { distance, number } from "../math/value-schemas";
import { dot, length, normalize, scale, sub, type Vec3, ZERO } from "../math/vec3";
import { LENGTH_OUTPUTS, measureLength, span } from "./measurements";
import { holdSpring } from "./spring";

type Elastic = Device<{ constant: number; damping: number; stretchOnly: boolean }, { rest: number; tension: number }>;

const MAX_CONSTANT = 50_000;

const constantOf = ({ settings }: Elastic): number => Math.min(settings.constant, MAX_CONSTANT);

/** The most speed that a unit impulse at this frame can give it, whichever way it points. */
function mobilityBound(body: Body | undefined, frame: Pose): number {
  if (!body || body.assembly.hasInfiniteMass) return 0;
  const lever = poseToWorld(body.offset, frame).pos;
  return 1 / body.assembly.mass + dot(lever, lever) * body.assembly.maxInverseInertiaAcross(lever);
}

/**
 * The steps in a tick in which the spring is applied as a plain force, or 0 if it goes to the solver.
 *
 * A plain force keeps the spring's energy, but blows up when k·h²/m nears 4 or c·h/m nears 2. It is used up to an eighth
 * of that, which leaves room for several on one body. The solver's spring is always stable, but adds a damping of k·dt.
 * So a spring takes substeps only if that would be far more than its own damping.
 */
function stepsOf(device: Elastic): number {
  const { damping } = device.settings;
  const constant = constantOf(device);
  const { tickInterval, settings } = device.world;
  const mobility = mobilityBound(device.a, device.frameA) + mobilityBound(device.b, device.frameB);
  const most = 4 * damping < constant * tickInterval ? settings.maxSubsteps : 1;
  for (let count = 1; count <= most; count++) {
    const step = tickInterval / count;
    if ((constant * step * step + 2 * damping * step) * mobility < 0.5) return count;
  }
  return 0;
}

/** Sets the tension for the ends' present motion, and gives the force on the first end. */
function pull(device: Elastic): Vec3 {
  const { b, settings, state } = device;
  const [from, to] = [device.endA.pos, device.endB.pos];
  const along = normalize(sub(to, from));
  const stretch = length(sub(to, from)) - state.rest;
  const rate = dot(sub(b?.assembly.velocityAt(to) ?? ZERO, device.velocity), along);
  const tension = constantOf(device) * stretch + settings.damping * rate;
  state.tension = settings.stretchOnly && (stretch < 0 || tension < 0) ? 0 : tension;
  return scale(along, state.tension);
}

export const elastic = defineDevice({
  summary: "A spring between `at` and `to`.",
  law: "Tension = constant·(L − length) + damping·dL/dt.",
  approximation:
    "A stiff spring with little damping takes substeps. One that is well damped, or too stiff for `maxSubsteps`, goes to the solver, where it keeps its stiffness but rings down faster.",
  settings: {
    constant: number(0, 1e12).default(500).describe("In kg/s². Above 50,000 it counts as 50,000."),
    damping: number(0, 1e9).default(3).describe("In kg/s."),
    length: distance.optional().describe("The rest length, in units. Without it, the length as built."),
    stretchOnly: z.boolean().default(false).describe("Go slack below the rest length."),
  },
  twoEnded: true,
  collide: true,
  outputs: LENGTH_OUTPUTS,
  start: (device) => ({ rest: device.settings.length ?? span(device), tension: 0 }),
  links: (device) => (stepsOf(device) ? [] : [{ kind: "distance" }]),
  substeps: stepsOf,
  beforeStep(device) {
    const { a, b, settings, state } = device;
    if (device.constraints.length) {
      holdSpring(device, {
        constant: constantOf(device),
        damping: settings.damping,
        restLength: state.rest,
        pullsOnly: settings.stretchOnly,
      });
      return;
    }
    if (!device.takesSubsteps) {
      const force = pull(device);
      a?.assembly.addForce(force, device.endA.pos);
      b?.assembly.addForce(scale(force, -1), device.endB.pos);
    }
    // The solver does not know of this spring, so it would let one end sleep while the other swings.
    if (
      a &&
      b &&
      a.assembly.joltBody.awake !== b.assembly.joltBody.awake &&
      !a.assembly.hasInfiniteMass &&
      !b.assembly.hasInfiniteMass
    )
      device.wake();
  },
  actsInSubsteps: ({ takesSubsteps }) => takesSubsteps,
  beforeSubstep(device, seconds) {
    const impulse = scale(pull(device), seconds);
    device.a?.assembly.applyImpulseNow(impulse, device.endA.pos);
    device.b?.assembly.applyImpulseNow(scale(impulse, -1), device.endB.pos);
  },
  measure(device) {
    measureLength(device);
    if (!device.constraints.length && !device.broken) device.write("force", Math.abs(device.state.tension));
  },
});
