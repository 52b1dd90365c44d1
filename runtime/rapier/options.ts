import type { RigidBody, World } from "@dimforge/rapier3d-compat";
import { METRES_PER_UNIT } from "../../engine/math/units";
import { unknownOptionMessage } from "../text/suggestions";
import { describeValue } from "../text/validate";
import type { Warn } from "./warnings";

export interface RapierOptions {
  /**
   * The number of script units in one of Rapier's units. The default keeps a script's unit one inch: it is
   * 1 / (0.0254 · `world.lengthUnit`), or 39.37 for a world in metres.
   */
  readonly scale?: number;
  /** The world's up axis. With "y", the default, a script's (x, y, z) is Rapier's (x, −z, y). */
  readonly up?: "y" | "z";
  /** A body's name, if it has one. The default is `body.userData.name`. */
  nameOf?(body: RigidBody): string | undefined;
  /** A body's owner, if it has one. The default is `body.userData.owner`. */
  ownerOf?(body: RigidBody): string | undefined;
  /** The speed above which pushes cannot take a body, in script units per second. The default is 4,000. */
  readonly speedLimit?: number;
  /** The angular speed above which pushes cannot take a body, in rad/s. The default is 61.0865. */
  readonly spinLimit?: number;
}

type RapierSettings = RapierOptions & Required<Pick<RapierOptions, "scale" | "up" | "nameOf" | "ownerOf">>;

const OPTION_NAMES: readonly (keyof RapierOptions)[] = ["scale", "up", "nameOf", "ownerOf", "speedLimit", "spinLimit"];

/** A longer script unit, in metres, suggests that `scale` is inverted: 0.0254 gives a unit of 39 m. */
const LONGEST_USUAL_UNIT = 10;

function fail(message: string): never {
  throw new TypeError(`rapierPhysics: ${message}`);
}

const userDataText =
  (key: string) =>
  ({ userData }: RigidBody): string | undefined =>
    (userData as Record<string, string | undefined> | undefined)?.[key];

function warnOfFrame({ gravity, lengthUnit }: World, { up, scale }: RapierSettings, warn: Warn): void {
  const other = up === "y" ? "z" : "y";
  if (-gravity[other] > Math.abs(gravity[up]))
    warn("up", `up is "${up}", but the world's gravity points along −${other}. Did you mean { up: "${other}" }?`);
  const metres = 1 / (scale * lengthUnit);
  if (metres > LONGEST_USUAL_UNIT)
    warn(
      "scale",
      `With a scale of ${scale}, a script's unit is ${Math.round(metres)} m. ` +
        "The scale is the number of script units in one of Rapier's units, such as 39.37 for a world in metres.",
    );
}

/** Fills in the defaults. Throws `TypeError`. */
export function settingsFor(world: World, options: RapierOptions, warn: Warn): RapierSettings {
  if (typeof world?.castRayAndGetNormal !== "function" || typeof world.gravity?.z !== "number")
    fail("The first argument must be a 3D Rapier World, or a function that returns one.");
  if (typeof options !== "object" || options === null) fail("The options must be an object, such as { scale: 39.37 }.");
  const problem = unknownOptionMessage(options, OPTION_NAMES);
  if (problem) fail(problem);
  const { scale = 1 / (METRES_PER_UNIT * world.lengthUnit), up = "y" } = options;
  const { nameOf = userDataText("name"), ownerOf = userDataText("owner") } = options;
  if (!(Number.isFinite(scale) && scale > 0)) fail(`scale must be a positive number, not ${describeValue(scale)}.`);
  if (up !== "y" && up !== "z") fail(`up must be "y" or "z", not ${describeValue(up)}.`);
  for (const [key, value] of Object.entries({ nameOf, ownerOf }))
    if (typeof value !== "function") fail(`${key} must be a function.`);
  const settings = { ...options, scale, up, nameOf, ownerOf };
  warnOfFrame(world, settings, warn);
  return settings;
}
