/** The effect of an impulse on a rigid body's motion. Every resulting velocity is clamped to the body's limits. */
import type { Motion, Pose } from "./pose";
import { type Quat, rotate, rotateInto, unrotateInto } from "./quat";
import { applyRotated, invert, type Tensor, transformInPlace } from "./tensor";
import { add, addScaled, clampLength, cross, type Scratch, scale, scratch, sub, type Vec3, ZERO } from "./vec3";

export interface VelocityLimits {
  /** units/s */
  readonly speedLimit: number;
  /** rad/s */
  readonly spinLimit: number;
}

export const DEFAULT_LIMITS: VelocityLimits = { speedLimit: 4000, spinLimit: 61.0865 };

/** The properties that decide how a dynamic rigid body responds to an impulse. */
export interface MassData {
  /** kg */
  readonly mass: number;
  /** In the body's own axes and in row-major order, in 1/(kg·unit²). */
  readonly inverseInertia: readonly number[];
  /** Whether an angular impulse changes the angular velocity. */
  readonly canRotate: boolean;
  readonly limits: VelocityLimits;
}

/** A linear and an angular impulse, in world axes. */
export interface Impulse {
  /** kg·unit/s */
  readonly linear: Vec3;
  /** kg·unit²/s, about the mass centre. */
  readonly angular: Vec3;
}

export const ZERO_IMPULSE: Impulse = { linear: ZERO, angular: ZERO };

export const addImpulses = (a: Impulse, b: Impulse): Impulse => ({
  linear: add(a.linear, b.linear),
  angular: add(a.angular, b.angular),
});

/**
 * A finite push before clamping: a world impulse at a world point (by default the mass centre), or an angular impulse
 * in the body's own axes.
 */
export type PushRequest = { readonly impulse: Vec3; readonly point?: Vec3 } | { readonly torque: Vec3 };

/** Far above any angular impulse that the velocity limit allows, and far below the value whose square overflows. */
const MAX_ANGULAR_IMPULSE = 1e30;

/** Clamps a linear impulse so that, on its own, it cannot exceed the speed limit. */
export const clampLinearImpulse = (linear: Vec3, mass: number, limits: VelocityLimits): Vec3 =>
  clampLength(linear, mass * limits.speedLimit);

/** Converts a finite angular impulse from the axes of a body with the orientation `rot` to world axes. */
export const angularImpulseToWorld = (rot: Quat, local: Vec3): Vec3 =>
  rotate(rot, clampLength(local, MAX_ANGULAR_IMPULSE));

/** A push on a body whose mass centre has this pose. The linear part is clamped, but the spin that results is not. */
export function impulseOfPush({ pos, rot }: Pose, push: PushRequest, mass: number, limits: VelocityLimits): Impulse {
  if ("torque" in push) return { linear: ZERO, angular: angularImpulseToWorld(rot, push.torque) };
  const linear = clampLinearImpulse(push.impulse, mass, limits);
  return { linear, angular: cross(sub(push.point ?? pos, pos), linear) };
}

/** The change of angular velocity that an angular impulse causes, in world axes. The result is `out` or `ZERO`. */
export function angVelChangeInto(out: Scratch, body: MassData, rot: Quat, angular: Vec3): Vec3 {
  if (!body.canRotate) return ZERO;
  unrotateInto(out, rot, angular);
  return rotateInto(out, rot, transformInPlace(out, body.inverseInertia));
}

const accelerated = (
  { pos, rot, vel, angVel }: Motion,
  linear: Vec3,
  angVelChange: Vec3,
  { mass, limits }: Pick<MassData, "mass" | "limits">,
): Motion => ({
  pos,
  rot,
  vel: clampLength(addScaled(vel, linear, 1 / mass), limits.speedLimit),
  angVel: clampLength(add(angVel, angVelChange), limits.spinLimit),
});

/** The motion of a dynamic body's mass centre just after an impulse. */
export const motionAfterImpulse = (motion: Motion, { linear, angular }: Impulse, body: MassData): Motion =>
  accelerated(motion, linear, angVelChangeInto(scratch(), body, motion.rot, angular), body);

/**
 * As `motionAfterImpulse`, but clamps the push first. The inertia is per kilogram, as a shape gives it, so this
 * function also serves a body that has no assembly yet.
 */
export function motionAfterPush(
  motion: Motion,
  push: PushRequest,
  body: Omit<MassData, "inverseInertia"> & { readonly inertiaPerKilogram: Tensor },
): Motion {
  const { mass, limits } = body;
  const { linear, angular } = impulseOfPush(motion, push, mass, limits);
  const change = scale(applyRotated(invert(body.inertiaPerKilogram), motion.rot, angular), 1 / mass);
  return accelerated(motion, linear, body.canRotate ? clampLength(change, limits.spinLimit) : ZERO, body);
}
