/** How an impulse changes a body's motion. Every impulse, and every resulting velocity, is clamped to the limits. */
import type { Motion } from "../math/pose";
import { type Quat, rotate } from "../math/quat";
import { applyRotated, invert } from "../math/tensor";
import { add, addScaled, clampLength, cross, scale, sub, type Vec3, ZERO } from "../math/vec3";
import type { BodyState } from "./body";
import type { VelocityLimits } from "./mass-properties";

/** A linear and an angular impulse, in world axes. */
export interface Impulse {
  /** kg·unit/s */
  readonly linear: Vec3;
  /** kg·unit²/s, about the assembly's mass centre. */
  readonly angular: Vec3;
}

export const ZERO_IMPULSE: Impulse = { linear: ZERO, angular: ZERO };

export const addImpulses = (a: Impulse, b: Impulse): Impulse => ({
  linear: add(a.linear, b.linear),
  angular: add(a.angular, b.angular),
});

/**
 * A push before clamping: a world impulse at a world point (by default the mass centre), or an angular impulse in the
 * body's own axes.
 */
export type PushRequest = { readonly impulse: Vec3; readonly point?: Vec3 } | { readonly torque: Vec3 };

/** Far above any angular impulse that the velocity limit allows, and far below the value whose square overflows. */
export const MAX_ANGULAR_IMPULSE = 1e30;

/** Clamps a linear impulse so that, on its own, it cannot exceed the speed limit. */
export const clampLinearImpulse = (linear: Vec3, mass: number, limits: VelocityLimits): Vec3 =>
  clampLength(linear, mass * limits.speedLimit);

/** Converts a finite angular impulse from the axes of a body with the orientation `rot` to world axes. */
export const angularImpulseToWorld = (rot: Quat, local: Vec3): Vec3 =>
  rotate(rot, clampLength(local, MAX_ANGULAR_IMPULSE));

export const velAfter = (vel: Vec3, linear: Vec3, mass: number, limits: VelocityLimits): Vec3 =>
  clampLength(addScaled(vel, linear, 1 / mass), limits.speedLimit);

export const angVelAfter = (angVel: Vec3, change: Vec3, limits: VelocityLimits): Vec3 =>
  clampLength(add(angVel, change), limits.spinLimit);

/** The counterpart of `Assembly.motionAfter` for a body that has no assembly yet. It treats the body as unwelded. */
export function motionAfterPush({ settings, motion }: BodyState, push: PushRequest, limits: VelocityLimits): Motion {
  if (settings.frozen || settings.kinematic) return motion;
  const { mass, shape } = settings;
  const linear = "torque" in push ? ZERO : clampLinearImpulse(push.impulse, mass, limits);
  const angular =
    "torque" in push
      ? angularImpulseToWorld(motion.rot, push.torque)
      : cross(sub(push.point ?? motion.pos, motion.pos), linear);
  const change = settings.fixedRotation
    ? ZERO
    : clampLength(scale(applyRotated(invert(shape.inertia), motion.rot, angular), 1 / mass), limits.spinLimit);
  return {
    ...motion,
    vel: velAfter(motion.vel, linear, mass, limits),
    angVel: angVelAfter(motion.angVel, change, limits),
  };
}
