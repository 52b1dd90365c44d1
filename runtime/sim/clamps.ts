/** Warnings for values that a user gave, and that the engine clamps. */
import { clampMass } from "../../engine/body";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { length, type Vec3 } from "../../engine/math/vec3";
import type { WorldSettings } from "../../engine/world-settings";
import type { Document, Path } from "../scene/document";
import { describeProblem } from "../scene/error";
import type { Contents } from "../scene/schema";

type Limits = Pick<WorldSettings, "speedLimit" | "spinLimit">;

/** A value that was read from a body at its limit passes the limit by single-precision rounding. */
const exceeds = (value: Vec3, limit: number): boolean => length(value) > limit * (1 + 1e-5);

const shown = (limit: number): number => Number(limit.toPrecision(6));

export const massClamp = (mass: number): string | undefined =>
  clampMass(mass) === mass ? undefined : `The mass is clamped to the limit of ${clampMass(mass)} kg.`;

export const speedClamp = (vel: Vec3, { speedLimit }: Limits): string | undefined =>
  exceeds(vel, speedLimit)
    ? `The speed is clamped to the limit of ${shown(speedLimit)} units/s, which is world.speedLimit.`
    : undefined;

/** `spin` is in deg/s. */
export function spinClamp(spin: Vec3, { spinLimit }: Limits): string | undefined {
  const limit = spinLimit * DEGREES_PER_RADIAN;
  return exceeds(spin, limit)
    ? `The spin is clamped to the limit of ${shown(limit)} deg/s, which is world.spinLimit.`
    : undefined;
}

export function warnOfClamps(
  contents: Contents,
  document: Document,
  limits: Limits,
  warn: (text: string) => void,
): void {
  for (const [name, { mass, shapes = [], vel, angVelVector }] of Object.entries(contents.bodies)) {
    const check = (path: Path, clamp: string | undefined): void => {
      if (clamp) warn(describeProblem(document.problem(["bodies", name, ...path], clamp)));
    };
    if (mass !== undefined) check(["mass"], massClamp(mass));
    for (const [i, shape] of shapes.entries())
      if (shape.mass !== undefined) check(["shapes", i, "mass"], massClamp(shape.mass));
    const total = shapes.reduce((sum, shape) => sum + clampMass(shape.mass ?? 0), 0);
    if (mass === undefined && shapes.length > 1 && shapes.some((shape) => shape.mass))
      check(["shapes"], massClamp(total));
    check(["vel"], speedClamp(vel, limits));
    check(["angVelVector"], spinClamp(angVelVector, limits));
  }
}
