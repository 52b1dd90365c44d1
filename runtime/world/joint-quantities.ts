/** The signals that set the position and the speed of a hinge or a slider. */

import type { Device } from "../../engine/device/device";
import { limitsOf, scaleOf, speedOf } from "../../engine/joints/coordinate";
import { clamp, MAX_COORDINATE } from "../../engine/math/units";
import { setCoordinate } from "../../engine/world/posing";
import type { World } from "../../engine/world/world";
import type { Quantities, Quantity } from "../chip/quantities";
import { InputError } from "../text/errors";
import { formatNumber } from "../text/numbers";

/** Empty for a device that is neither a hinge nor a slider. The position comes before the speed. */
export function coordinateQuantities(world: World, joint: Device): Quantities {
  const { coordinate } = joint.type;
  if (!coordinate) return [];
  const quantity = (name: string, what: "position" | "speed", min: number, max: number): [string, Quantity] => {
    const port = joint.ports.get(name);
    const set = (value: number): void => {
      if (joint.broken) throw new InputError(`The joint "${joint.name}" is broken.`);
      const held = setCoordinate(world, joint, what, value);
      if (held)
        throw new InputError(
          `Neither side of the joint "${held.name}" is free to move. Each is frozen, fixed to the world, or part of a closed loop of joints.`,
        );
    };
    const prepare = (value: unknown): (() => void) => {
      if (!((value as number) >= min && (value as number) <= max))
        throw new InputError(`Must be from ${formatNumber(min, 6)} to ${formatNumber(max, 6)}.`);
      return () => set(value as number);
    };
    return [name, { type: "number", port, read: () => port?.value ?? speedOf(joint), prepare }];
  };
  const { spinLimit, speedLimit } = world.settings;
  const maxSpeed = coordinate.name === "angle" ? spinLimit * Math.abs(scaleOf(joint)) : speedLimit;
  const [min, max] = limitsOf(joint).map((limit) => clamp(limit, -MAX_COORDINATE, MAX_COORDINATE));
  return [quantity(coordinate.name, "position", min, max), quantity("speed", "speed", -maxSpeed, maxSpeed)];
}
