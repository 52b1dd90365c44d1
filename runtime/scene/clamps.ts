/** Warnings for values that the engine clamps. Each function returns undefined for a value within the limit. */

import { type Body, clampMass } from "../../engine/body/body";
import type { VelocityLimits } from "../../engine/math/impulse";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { length, type Vec3 } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import { formatNumber } from "../text/numbers";

/** A body has no assembly while an edit has it disassembled. */
const limitsOn = (world: World, body: Body): VelocityLimits => body.assembly?.limits ?? world.settings;

/**
 * The tolerance is for a value read back from a body at its limit, which single-precision rounding can put above it.
 */
const exceeds = (value: Vec3, limit: number): boolean => length(value) > limit * (1 + 1e-5);

export const massClampWarning = (mass: number): string | undefined =>
  clampMass(mass) === mass ? undefined : `The mass is clamped to the limit of ${clampMass(mass)} kg.`;

export function speedClampWarning(vel: Vec3, world: World, body: Body): string | undefined {
  const limit = limitsOn(world, body).speedLimit;
  return exceeds(vel, limit)
    ? `The speed is clamped to the limit of ${formatNumber(limit, 6)} units/s, which "speedLimit" sets.`
    : undefined;
}

/** `angVel` is in deg/s. */
export function angVelClampWarning(angVel: Vec3, world: World, body: Body): string | undefined {
  const limit = limitsOn(world, body).spinLimit * DEGREES_PER_RADIAN;
  return exceeds(angVel, limit)
    ? `The angular velocity is clamped to the limit of ${formatNumber(limit, 6)} deg/s, which "spinLimit" sets.`
    : undefined;
}
