import { type Body, clampMass } from "../../../engine/body/body";
import type { World } from "../../../engine/world/world";
import type { CheckedBody } from "../../scene/check";
import { angVelClampWarning, massClampWarning, speedClampWarning } from "../../scene/clamps";
import { formatProblem } from "../../text/errors";
import type { JsonPath } from "../../text/json-document";

/** Looks up a body reference that the check stage has accepted. `"world"` is the fixed frame, which has no body. */
export const referencedBody = (world: World, name: string): Body | undefined =>
  name === "world" ? undefined : world.bodyNamed(name);

/**
 * Warns of each written value that the engine clamps. Welds affect the limits, so call this after adding the joints.
 */
export function warnOfClamps(world: World, { name, entry, location }: CheckedBody): void {
  const { mass, shapes = [], vel, angVelVector } = entry;
  const body = world.bodyNamed(name) as Body;
  const warn = (path: JsonPath, warning: string | undefined): void => {
    if (warning) world.onWarning(formatProblem(location.child(...path).problem(warning)));
  };
  if (mass !== undefined) warn(["mass"], massClampWarning(mass));
  for (const [i, shape] of shapes.entries())
    if (shape.mass !== undefined) warn(["shapes", i, "mass"], massClampWarning(shape.mass));
  const total = shapes.reduce((sum, shape) => sum + clampMass(shape.mass ?? 0), 0);
  if (mass === undefined && shapes.length > 1 && shapes.some((shape) => shape.mass))
    warn(["shapes"], massClampWarning(total));
  warn(["vel"], speedClampWarning(vel, world, body));
  warn(["angVelVector"], angVelClampWarning(angVelVector, world, body));
}
