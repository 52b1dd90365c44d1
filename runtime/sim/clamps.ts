/** Warnings for values that a user gave, and that the engine clamps. */
import { type Body, clampMass } from "../../engine/body";
import type { Limits } from "../../engine/makeup";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { length, type Vec3 } from "../../engine/math/vec3";
import type { World } from "../../engine/world";
import type { Document, Path } from "../scene/document";
import { describeProblem } from "../scene/error";
import type { Contents } from "../scene/schema";

/** A body that an edit has left loose may have no assembly yet. */
const limitsOn = (world: World, body: Body): Limits => body.assembly?.limits ?? world.settings;

/** A value that was read from a body at its limit passes the limit by single-precision rounding. */
const exceeds = (value: Vec3, limit: number): boolean => length(value) > limit * (1 + 1e-5);

const shown = (limit: number): number => Number(limit.toPrecision(6));

export const massClamp = (mass: number): string | undefined =>
  clampMass(mass) === mass ? undefined : `The mass is clamped to the limit of ${clampMass(mass)} kg.`;

export function speedClamp(vel: Vec3, world: World, body: Body): string | undefined {
  const limit = limitsOn(world, body).speedLimit;
  return exceeds(vel, limit)
    ? `The speed is clamped to the limit of ${shown(limit)} units/s, which "speedLimit" sets.`
    : undefined;
}

/** `spin` is in deg/s. */
export function spinClamp(spin: Vec3, world: World, body: Body): string | undefined {
  const limit = limitsOn(world, body).spinLimit * DEGREES_PER_RADIAN;
  return exceeds(spin, limit)
    ? `The spin is clamped to the limit of ${shown(limit)} deg/s, which "spinLimit" sets.`
    : undefined;
}

/** Call it once the contents' bodies are in the world. */
export function warnOfClamps(contents: Contents, document: Document, world: World): void {
  for (const [name, { mass, shapes = [], vel, angVelVector }] of Object.entries(contents.bodies)) {
    const body = world.bodyNamed(name) as Body;
    const check = (path: Path, clamp: string | undefined): void => {
      if (clamp) world.onWarning(describeProblem(document.problem(["bodies", name, ...path], clamp)));
    };
    if (mass !== undefined) check(["mass"], massClamp(mass));
    for (const [i, shape] of shapes.entries())
      if (shape.mass !== undefined) check(["shapes", i, "mass"], massClamp(shape.mass));
    const total = shapes.reduce((sum, shape) => sum + clampMass(shape.mass ?? 0), 0);
    if (mass === undefined && shapes.length > 1 && shapes.some((shape) => shape.mass))
      check(["shapes"], massClamp(total));
    check(["vel"], speedClamp(vel, world, body));
    check(["angVelVector"], spinClamp(angVelVector, world, body));
  }
}
