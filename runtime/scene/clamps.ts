/** Warnings for values that a user gave, and that the engine clamps. */
import { type Body, clampMass } from "../../engine/body/body";
import type { VelocityLimits } from "../../engine/body/mass-properties";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { length, type Vec3 } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import { formatProblem } from "../text/errors";
import type { JsonDocument, JsonPath } from "../text/json-document";
import type { Contents } from "./schema/scene";

/** A body that an edit has left loose may have no assembly yet. */
const limitsOn = (world: World, body: Body): VelocityLimits => body.assembly?.limits ?? world.settings;

/** A value that was read from a body at its limit passes the limit by single-precision rounding. */
const exceeds = (value: Vec3, limit: number): boolean => length(value) > limit * (1 + 1e-5);

const shown = (limit: number): number => Number(limit.toPrecision(6));

export const massClampWarning = (mass: number): string | undefined =>
  clampMass(mass) === mass ? undefined : `The mass is clamped to the limit of ${clampMass(mass)} kg.`;

export function speedClampWarning(vel: Vec3, world: World, body: Body): string | undefined {
  const limit = limitsOn(world, body).speedLimit;
  return exceeds(vel, limit)
    ? `The speed is clamped to the limit of ${shown(limit)} units/s, which "speedLimit" sets.`
    : undefined;
}

/** `spin` is in deg/s. */
export function angVelClampWarning(spin: Vec3, world: World, body: Body): string | undefined {
  const limit = limitsOn(world, body).spinLimit * DEGREES_PER_RADIAN;
  return exceeds(spin, limit)
    ? `The spin is clamped to the limit of ${shown(limit)} deg/s, which "spinLimit" sets.`
    : undefined;
}

/** Call it once the contents' bodies are in the world. */
export function warnOfClamps(contents: Contents, document: JsonDocument, world: World): void {
  for (const [name, { mass, shapes = [], vel, angVelVector }] of Object.entries(contents.bodies)) {
    const body = world.bodyNamed(name) as Body;
    const check = (path: JsonPath, clamp: string | undefined): void => {
      if (clamp) world.onWarning(formatProblem(document.problem(["bodies", name, ...path], clamp)));
    };
    if (mass !== undefined) check(["mass"], massClampWarning(mass));
    for (const [i, shape] of shapes.entries())
      if (shape.mass !== undefined) check(["shapes", i, "mass"], massClampWarning(shape.mass));
    const total = shapes.reduce((sum, shape) => sum + clampMass(shape.mass ?? 0), 0);
    if (mass === undefined && shapes.length > 1 && shapes.some((shape) => shape.mass))
      check(["shapes"], massClampWarning(total));
    check(["vel"], speedClampWarning(vel, world, body));
    check(["angVelVector"], angVelClampWarning(angVelVector, world, body));
  }
}
