/** The range through which a hinge or a slider can move, for the editor to draw and to drag. */
import type { Body } from "../../engine/body/body";
import type { Device } from "../../engine/device/device";
import { positionOf } from "../../engine/joints/coordinate";
import { toLocal } from "../../engine/math/pose";
import { compose, fromAxisAngle } from "../../engine/math/quat";
import { atan2Deg } from "../../engine/math/trig";
import { X, Z } from "../../engine/math/vec3";
import { freeSideOf } from "../../engine/world/posing";
import { type Placement, placementOf } from "../simulation/views";

/**
 * The placement is fixed to the side that stays when the joint is set. The other side moves along its +Z, or turns about
 * it right-handedly, as the position grows. A hinge's +X points to where the moving body is at an angle of 0.
 */
export interface JointTravel extends Placement {
  readonly coordinate: "angle" | "length";
  readonly position: number;
  /** Infinite if there is no limit. */
  readonly min: number;
  readonly max: number;
  /** False if neither side is free to move. */
  readonly canBeSet: boolean;
}

/** A body whose centre of mass is within this many units of a hinge's axis lies in no direction from the axis. */
const ON_AXIS = 0.1;

/** The search for a joint's free side visits its whole mechanism, so it is made once and not for every tick. */
const freeSides = new WeakMap<Device, 1 | -1 | undefined>();

function bearingOf(joint: Device, body: Body | undefined, sign: number): number {
  if (!body) return 0;
  const { x, y } = toLocal(sign > 0 ? joint.endA : joint.endB, body.pos);
  return x * x + y * y < ON_AXIS * ON_AXIS ? 0 : atan2Deg(y, x);
}

export function travelOf(joint: Device): JointTravel | undefined {
  const { coordinate } = joint.type;
  if (!coordinate || joint.setup.kind !== "joint") return undefined;
  if (!freeSides.has(joint)) freeSides.set(joint, freeSideOf(joint.a, joint.b, joint)?.sign);
  const sign = freeSides.get(joint) ?? 1;
  const { pos, rot } = sign > 0 ? joint.endB : joint.endA;
  const isHinge = coordinate.name === "angle";
  const turned = compose(rot, fromAxisAngle(Z, isHinge ? bearingOf(joint, sign > 0 ? joint.a : joint.b, sign) : 0));
  const { min = -Infinity, max = Infinity } = joint.settings as { min?: number; max?: number };
  const isLimited = !(coordinate.wraps && max - min >= 360);
  return {
    ...placementOf({ pos, rot: sign > 0 ? turned : compose(turned, fromAxisAngle(X, 180)) }),
    coordinate: coordinate.name,
    position: coordinate.wraps ? positionOf(joint, isLimited ? (min + max) / 2 : 0) : positionOf(joint),
    min: isLimited ? min : -Infinity,
    max: isLimited ? max : Infinity,
    canBeSet: freeSides.get(joint) !== undefined,
  };
}
