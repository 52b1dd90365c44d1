/** Where holograms are, and what they are fixed to. */
import { type Entity, entityIsValid } from "./entity";
import { hologramAt } from "./hologram";
import { turnOfAngles } from "./hologram-frames";
import { Angle, Vector } from "./values";

/**
 * Moves a hologram to a point in the world.
 * @e2 holoPos(number, vector)
 */
export function hologramSetPos(index: number, pos: Vec): void {
  hologramAt(index)?.place(pos);
}

/**
 * Turns a hologram to angles in the world.
 * @e2 holoAng(number, angle)
 */
export function hologramSetAngles(index: number, angles: Ang): void {
  hologramAt(index)?.place(undefined, turnOfAngles(angles));
}

/**
 * Moves a hologram to a point in its parent's frame.
 * @e2 holoLocalPos(number, vector)
 */
export function hologramSetLocalPos(index: number, pos: Vec): void {
  hologramAt(index)?.setAt(pos);
}

/**
 * Turns a hologram to angles in its parent's frame.
 * @e2 holoLocalAng(number, angle)
 */
export function hologramSetLocalAngles(index: number, angles: Ang): void {
  hologramAt(index)?.setTurn(turnOfAngles(angles));
}

/**
 * A hologram's position in the world.
 * @e2 holoPos(number): vector
 */
export function hologramPos(index: number): Vec {
  return hologramAt(index)?.pos() ?? new Vector(0, 0, 0);
}

/**
 * A hologram's angles in the world.
 * @e2 holoAng(number): angle
 */
export function hologramAngles(index: number): Ang {
  return hologramAt(index)?.quat().toAngle() ?? new Angle(0, 0, 0);
}

/**
 * Fixes a hologram, where it is, to an entity or to another hologram. It then moves with that, and goes when that
 * does. There are no attachments or bones, so the last argument is not used.
 * @e2 holoParent(number, number)
 * @e2 holoParent(number, entity)
 * @e2 holoParentAttachment(number, number, string)
 * @e2 holoParentAttachment(number, entity, string)
 * @e2 holoParentBone(number, number, number)
 * @e2 holoParentBone(number, entity, number)
 */
export function hologramSetParent(index: number, to: Entity | number): void {
  const [hologram, parent] = [hologramAt(index), typeof to === "number" ? (hologramAt(to)?.key ?? null) : to];
  if (hologram && entityIsValid(parent)) hologram.attach(parent);
}

/**
 * Frees a hologram from its parent.
 * @e2 holoUnparent(number)
 */
export function hologramFree(index: number): void {
  hologramAt(index)?.attach(null);
}
