import { z } from "zod";
import { defineDevice, type SettingsOf } from "../device/definition";
import { windAt } from "../fluids/volumes";
import { atan2Deg } from "../math/trig";
import { number, vector } from "../math/value-schemas";
import { addScaled, cross, dot, length, normalize, scale, sub, type Vec3, vec3 } from "../math/vec3";

const SETTINGS = {
  law: z
    .enum(["addon", "guide"])
    .default("addon")
    .describe('`"addon"` uses the law in the Fin tool\'s code. `"guide"` uses the simpler law that players measured.'),
  efficiency: number(0, 1000).default(70).describe("The efficiency e in the law."),
  flat: z.boolean().default(true).describe("Turns on the tool's flat surface dynamics."),
  lift: z
    .enum(["none", "normal", "bernoulli"])
    .default("none")
    .describe('The lift model: `"none"`, `"normal"` (lift by plane normal) or `"bernoulli"`.'),
  wind: vector.optional().describe("The wind W in the law, in world axes and units/s."),
  thermal: z.boolean().default(false).describe("Turns on the tool's thermal cline, an upward wind."),
};

const THERMAL = vec3(0, 0, 100);

const withWind = (v: Vec3, n: Vec3, wind: Vec3, strength: number): Vec3 =>
  addScaled(v, sub(scale(n, 2 * dot(wind, n)), wind), Math.abs(dot(wind, n)) * strength);

/** The addon changes the velocity's direction at constant speed, and then adds the winds. */
function addonVelocity(
  v: Vec3,
  n: Vec3,
  { efficiency: e, flat, lift, wind, thermal }: SettingsOf<typeof SETTINGS>,
): Vec3 {
  const s = length(v);
  const c = s === 0 ? 0 : dot(n, v) / s;
  let u = v;
  // The addon computes sign(s^|c| − 1), which equals sign(s − 1).
  if (flat && c !== 0)
    u = addScaled(u, normalize(addScaled(v, n, 10 * Math.sign(c) - 2 * dot(v, n))), e * Math.sign(s - 1));
  if (lift !== "none") u = addScaled(u, n, ((lift === "normal" ? 1 - Math.abs(c) : Math.sign(c) - c) * s * e) / 700);
  u = scale(normalize(u), s);
  if (wind) u = withWind(u, n, wind, e / 500_000);
  return thermal ? withWind(u, n, THERMAL, e / 50_000) : u;
}

function guideVelocity(v: Vec3, n: Vec3, dt: number): Vec3 {
  const through = dot(n, v);
  const attack = atan2Deg(Math.abs(through), length(cross(n, v)));
  return addScaled(v, n, -Math.sign(through) * Math.min(attack * length(v) * dt, Math.abs(through)));
}

export const fin = defineDevice({
  summary:
    "Makes its body a wing whose normal n is `direction`. The force acts at the body's centre, and is proportional to the body's mass.",
  law: "The addon law runs each tick, starting from s = ‖v‖, c = n·v/s and u = v. Flat: u += e·sign(s^|c| − 1)·ŵ, where w = v − 2(v·n)n + 10·sign(c)·n. Lift by normal: u += n·(1 − |c|)·s·e/700. Bernoulli: u += n·(sign c − c)·s·e/700. Then v = s·û. Wind: v += (2(W·n)n − W)·|W·n|·e/500000. Thermal: as wind, with W = (0, 0, 100) and the divisor 50000. The guide law is F = m·α·s·n, where α is the angle of attack in degrees.",
  approximation:
    "The guide law's force is capped at the force that stops the flow through the fin in one tick. In both laws, v is relative to the world's wind.",
  settings: SETTINGS,
  beforeStep({ a: body, axis, settings, world }) {
    if (!body?.assembly.joltBody.awake) return;
    const { pos } = body;
    const vel = sub(body.vel, windAt(world.settings.windAreas, world.fluids.wind, pos));
    const after =
      settings.law === "guide" ? guideVelocity(vel, axis, world.tickInterval) : addonVelocity(vel, axis, settings);
    body.assembly.addForce(scale(sub(after, vel), body.settings.mass * world.tickRate), pos);
  },
});
