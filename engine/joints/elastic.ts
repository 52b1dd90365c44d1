import { z } from "zod";
import type { Body } from "../body";
import { type Device, defineDevice } from "../device";
import { type Pose, poseToWorld } from "../math/pose";
import { dot, length, normalize, scale, sub, ZERO } from "../math/vec3";
import { distance, number } from "../settings";
import { LENGTH_OUTPUTS, measureLength, span } from "./common";
import { holdSpring } from "./spring";

/** The most speed that a unit impulse at this frame can give it, whichever way it points. */
function mobilityBound(body: Body | undefined, frame: Pose): number {
  if (!body || body.assembly.fixed) return 0;
  const lever = poseToWorld(body.offset, frame).pos;
  return 1 / body.assembly.mass + dot(lever, lever) * body.assembly.turnability;
}

/**
 * A spring applied as a plain force keeps its energy, but blows up when k·dt²/m nears 4 or c·dt/m
 * nears 2. It is used up to an eighth of that, which leaves room for several on one body.
 */
function isSoft(device: Device<{ constant: number; damping: number }, unknown>): boolean {
  const { constant, damping } = device.settings;
  const dt = device.world.tickInterval;
  const mobility = mobilityBound(device.a, device.frameA) + mobilityBound(device.b, device.frameB);
  return (constant * dt * dt + 2 * damping * dt) * mobility < 0.5;
}

export const elastic = defineDevice({
  summary: "A spring between `at` and `to`.",
  law: "Tension = constant·(L − length) + damping·dL/dt.",
  approximation:
    "A spring too stiff for its masses and the tick goes to the solver, where it keeps its stiffness but rings down faster.",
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
  links: (device) => (isSoft(device) ? [] : [{ kind: "distance" }]),
  beforeStep(device) {
    const { a, b, settings, state } = device;
    const { damping, stretchOnly } = settings;
    const constant = Math.min(settings.constant, 50_000);
    if (device.links.length)
      return holdSpring(device, { constant, damping, restLength: state.rest, pullsOnly: stretchOnly });
    const [from, to] = [device.endA.pos, device.endB.pos];
    const along = normalize(sub(to, from));
    const stretch = length(sub(to, from)) - state.rest;
    const rate = dot(sub(b?.assembly.velocityAt(to) ?? ZERO, device.velocity), along);
    const tension = constant * stretch + damping * rate;
    state.tension = stretchOnly && (stretch < 0 || tension < 0) ? 0 : tension;
    a?.assembly.addForce(scale(along, state.tension), from);
    b?.assembly.addForce(scale(along, -state.tension), to);
    // The solver does not know of this spring, so it would let one end sleep while the other swings.
    if (a && b && a.assembly.rigid.awake !== b.assembly.rigid.awake && !a.assembly.fixed && !b.assembly.fixed)
      device.wake();
  },
  measure(device) {
    measureLength(device);
    if (!device.links.length && !device.broken) device.write("force", Math.abs(device.state.tension));
  },
});
