/** The settings and the force law that both hoverballs share. */
import type { Body } from "../body/body";
import { clamp } from "../math/units";
import { number } from "../math/value-schemas";
import { scale, vec3 } from "../math/vec3";

const MAX_ACCELERATION = 5000;

/** kg */
export const MASS_PER_STRENGTH = 150;

export const HOVER_SETTINGS = {
  strength: number(0.001, 300).default(1).describe("The value of the tool's strength slider."),
  resistance: number(0, 1000).default(0).describe("The value of the tool's air resistance slider."),
};

/**
 * Pushes a ball for one tick towards a target that is `error` units above it. `maxDamping` is a rate, per second. The
 * force is in proportion to `mass`.
 */
export function hover(
  ball: Body,
  error: number,
  resistance: number,
  dt: number,
  maxDamping: number,
  mass = ball.settings.mass,
): void {
  const { vel } = ball.motion();
  const damping = Math.min(dt * 600 * (resistance + 1), maxDamping);
  const drag = Math.min(resistance, maxDamping);
  const lift = clamp(dt * 300 * error * Math.abs(error) - damping * vel.z, -MAX_ACCELERATION, MAX_ACCELERATION);
  const acceleration = vec3(-drag * vel.x, -drag * vel.y, lift);
  ball.assembly.addImpulse(ball.clampedImpulse(scale(acceleration, mass * dt)));
}
