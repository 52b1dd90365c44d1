/** Attachments are named points of a model. A body has no model, so the only attachment is a player's "eyes". */
import { Angle, type Entity, Vector } from "../core/values";
import { requireEntity } from "../entity/entity";
import { isPlayerEntity } from "../entity/players";
import { playerEyeAngles, playerEyePos } from "../player/aim";

const EYES_INDEX = 1;

function isEyesAttachment(entity: Entity, attachment: number | string): boolean {
  return requireEntity(entity) && (attachment === "eyes" || attachment === EYES_INDEX) && isPlayerEntity(entity);
}

/**
 * The index of an attachment: 1 for a player's "eyes", which is the only attachment, and otherwise 0.
 * @e2 entity:lookupAttachment(string): number
 */
export function attachmentIndex(entity: Entity, name: string): number {
  return isEyesAttachment(entity, name) ? EYES_INDEX : 0;
}

/**
 * The position of a player's "eyes" in the world frame. Any other attachment gives the zero vector.
 * @e2 entity:attachmentPos(number): vector
 * @e2 entity:attachmentPos(string): vector
 */
export function attachmentPosition(entity: Entity, attachment: number | string): Vec {
  return isEyesAttachment(entity, attachment) ? playerEyePos(entity) : new Vector(0, 0, 0);
}

/**
 * The angles of a player's "eyes" in the world frame. Any other attachment gives the zero angle.
 * @e2 entity:attachmentAng(number): angle
 * @e2 entity:attachmentAng(string): angle
 */
export function attachmentAngles(entity: Entity, attachment: number | string): Ang {
  return isEyesAttachment(entity, attachment) ? playerEyeAngles(entity) : new Angle(0, 0, 0);
}
