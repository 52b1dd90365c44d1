import { z } from "zod";
import type { Body } from "../body/body";
import { defineDevice } from "../device/definition";
import type { Device } from "../device/device";
import { type Pose, poseToWorld } from "../math/pose";
import { distance, number } from "../math/value-schemas";
import { dot, length, normalize, scale, sub, type Vec3, ZERO } from "../math/vec3";
import { anchorDistance, hidden, LENGTH_OUTPUTS, measureLength } from "./measurements";
import { setSpring } from "./spring";

type Elastic = Device<{ constant: number; damping: number; stretchOnly: boolean }, { rest: number; tension: number }>;

const MAX_CONSTANT = 50_000;

const constantOf = ({ settings }: Elastic): number => Math.min(settings.constant, MAX_CONSTANT);

/** An upper bound on the inverse effective mass at this anchor, over all directions, in 1/kg. */
function maxInverseMass(body: Body | undefined, frame: Pose): number {
  if (!body || body.assembly.hasInfiniteMass) return 0;
  const lever = poseToWorld(body.offset, frame).pos;
  return 1 / body.assembly.mass + dot(lever, lever) * body.assembly.maxInverseInertiaAcross(lever);
}

/**
 * The number of substeps per tick that the spring needs as an explicit force, or 0 if it must be a soft constraint.
 *
 * An explicit force conserves the spring's energy, but diverges as k·h²/m nears 4 or c·h/m nears 2. It is used up to an
 * eighth of that limit, which leaves a margin for several springs on one body. A soft constraint is always stable, but
 * adds a damping of k·dt. A spring therefore takes substeps only if that would far exceed its own damping.
 */
function explicitSubstepsOf(device: Elastic): number {
  const { damping } = device.settings;
  const constant = constantOf(device);
  const { tickInterval, settings } = device.world;
  const inverseMass = maxInverseMass(device.a, device.frameA) + maxInverseMass(device.b, device.frameB);
  const maxCount = 4 * damping < constant * tickInterval ? settings.maxSubsteps : 1;
  for (let count = 1; count <= maxCount; count++) {
    const step = tickInterval / count;
    if ((constant * step * step + 2 * damping * step) * inverseMass < 0.5) return count;
  }
  return 0;
}

/** Updates the tension from the current motion of the ends, and returns the force on end A. */
function updateTension(device: Elastic): Vec3 {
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
    "A stiff spring with little damping takes substeps. A spring that is well damped, or too stiff for `maxSubsteps`, becomes a solver constraint. It then keeps its stiffness, but its oscillation decays faster.",
  settings: {
    constant: number(0, 1e12)
      .default(500)
      .describe("The spring constant, in kg/s². Values above 50,000 are treated as 50,000."),
    damping: number(0, 1e9).default(3).describe("The damping coefficient, in kg/s."),
    length: distance
      .optional()
      .describe("The rest length, in units. The default is the initial distance between the ends."),
    stretchOnly: z.boolean().default(false).describe("Makes the spring slack below its rest length."),
    hidden,
  },
  twoEnded: true,
  collide: true,
  outputs: LENGTH_OUTPUTS,
  start: (device) => ({ rest: device.settings.length ?? anchorDistance(device), tension: 0 }),
  constraints: (device) => (explicitSubstepsOf(device) ? [] : [{ kind: "distance" }]),
  beforeStep(device) {
    const { a, b, settings, state } = device;
    if (device.constraints.length) {
      setSpring(device, {
        constant: constantOf(device),
        damping: settings.damping,
        restLength: state.rest,
        pullsOnly: settings.stretchOnly,
      });
      return;
    }
    if (device.minSubsteps === 0) {
      const force = updateTension(device);
      a?.assembly.addForce(force, device.endA.pos);
      b?.assembly.addForce(scale(force, -1), device.endB.pos);
    }
    // An explicit spring has no constraint, so Jolt would let one end sleep while the other moves.
    if (
      a &&
      b &&
      a.assembly.joltBody.awake !== b.assembly.joltBody.awake &&
      !a.assembly.hasInfiniteMass &&
      !b.assembly.hasInfiniteMass
    )
      device.wake();
  },
  minSubsteps(device) {
    const count = explicitSubstepsOf(device);
    // A spring that needs only one substep adds its force in `beforeStep` instead.
    return count > 1 ? count : 0;
  },
  beforeSubstep(device, seconds) {
    const impulse = scale(updateTension(device), seconds);
    device.a?.assembly.applyImpulseNow(impulse, device.endA.pos);
    device.b?.assembly.applyImpulseNow(scale(impulse, -1), device.endB.pos);
  },
  measure(device) {
    measureLength(device);
    if (!device.constraints.length && !device.broken) device.write("force", Math.abs(device.state.tension));
  },
});
