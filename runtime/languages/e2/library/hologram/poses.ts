/** A hologram's position, orientation and parent. */

import { Angle, type Entity, Vector } from "../core/values";
import { entityIsValid } from "../entity/entity";
import { rotationOfAngles } from "./frames";
import { hologramAt } from "./hologram";

/**
 * Sets a hologram's position in the world frame.
 * @e2 holoPos(number, vector)
 */
export function hologramSetPos(index: number, pos: Vec): void {
  hologramAt(index)?.setPose(pos);
}

/**
 * Sets a hologram's angles in the world frame.
 * @e2 holoAng(number, angle)
 */
export function hologramSetAngles(index: number, angles: Ang): void {
  hologramAt(index)?.setPose(undefined, rotationOfAngles(angles));
}

/**
 * Sets a hologram's position in its parent's frame.
 * @e2 holoLocalPos(number, vector)
 */
export function hologramSetLocalPos(index: number, pos: Vec): void {
  hologramAt(index)?.setLocalPos(pos);
}

/**
 * Sets a hologram's angles in its parent's frame.
 * @e2 holoLocalAng(number, angle)
 */
export function hologramSetLocalAngles(index: number, angles: Ang): void {
  hologramAt(index)?.setLocalRotation(rotationOfAngles(angles));
}

/**
 * A hologram's position in the world frame.
 * @e2 holoPos(number): vector
 */
export function hologramPos(index: number): Vec {
  return hologramAt(index)?.pos() ?? new Vector(0, 0, 0);
}

/**
 * A hologram's angles in the world frame, in degrees.
 * @e2 holoAng(number): angle
 */
export function hologramAngles(index: number): Ang {
  return hologramAt(index)?.quat().toAngle() ?? new Angle(0, 0, 0);
}

/**
 * Parents a hologram to an entity or to another hologram, without moving it. The hologram then follows its parent, and
 * is deleted with its parent. There are no attachments or bones, so a third argument is ignored.
 * @e2 holoParent(number, number)
 * @e2 holoParent(number, entity)
 * @e2 holoParentAttachment(number, number, string)
 * @e2 holoParentAttachment(number, entity, string)
 * @e2 holoParentBone(number, number, number)
 * @e2 holoParentBone(number, entity, number)
 */
export function hologramSetParent(index: number, target: Entity | number): void {
  const [hologram, parent] = [
    hologramAt(index),
    typeof target === "number" ? (hologramAt(target)?.key ?? null) : target,
  ];
  if (hologram && entityIsValid(parent)) hologram.attach(parent);
}

/**
 * Detaches a hologram from its parent.
 * @e2 holoUnparent(number)
 */
export function hologramUnparent(index: number): void {
  hologramAt(index)?.attach(null);
}
