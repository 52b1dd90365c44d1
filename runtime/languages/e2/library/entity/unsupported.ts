/** Functions for features of Garry's Mod that Tickchip lacks. Each returns the value that means "none". */

import { softError } from "../core/errors";
import { type E2Array, type Entity, type Table, Vector } from "../core/values";
import { requireEntity } from "./entity";

/**
 * Always 0: there are no NPCs or ragdolls.
 * @e2 entity:isNPC(): number
 * @e2 entity:isNextBot(): number
 * @e2 entity:isRagdoll(): number
 */
export function unsupportedNumber(entity: Entity): number {
  requireEntity(entity);
  return 0;
}

/**
 * Always `noentity()`: there are no NPCs.
 * @e2 entity:npcGetTarget(): entity
 */
export function unsupportedEntity(entity: Entity): Entity {
  requireEntity(entity);
  return null;
}

/**
 * Always an empty string: there is no tool gun and no ammunition.
 * @e2 entity:tool(): string
 * @e2 entity:primaryAmmoType(): string
 * @e2 entity:secondaryAmmoType(): string
 * @noEffect
 */
export function unsupportedString(): string {
  return "";
}

/**
 * Always an empty array. A body has no model, so it has no attachments, bones, flexes or textures.
 * @e2 entity:attachments(): array
 * @e2 entity:getModelBones(): array
 * @e2 entity:getFlexes(): array
 * @e2 entity:getFlexBounds(number): array
 * @e2 entity:getFlexBounds(string): array
 * @e2 entity:getMaterials(): array
 * @noEffect
 */
export function unsupportedArray(entity: Entity): E2Array {
  requireEntity(entity);
  return [undefined];
}

/**
 * Always 0: a body has no model, so it has no model bones or flexes.
 * @e2 entity:getModelBoneCount(): number
 * @e2 entity:getFlexCount(): number
 * @e2 entity:hasFlexes(): number
 * @noEffect
 */
export function unsupportedModelNumber(entity: Entity): number {
  return unsupportedNumber(entity);
}

/**
 * Does nothing, and is an error under `@strict`: there are no NPCs.
 * @e2 entity:npcGoWalk(vector)
 * @e2 entity:npcGoRun(vector)
 * @e2 entity:npcFace(vector)
 * @e2 entity:npcAttack()
 * @e2 entity:npcShoot()
 * @e2 entity:npcStop()
 * @e2 entity:npcGiveWeapon()
 * @e2 entity:npcGiveWeapon(string)
 * @e2 entity:npcSetTarget(entity)
 * @e2 entity:npcRelationship(entity, string, number)
 * @e2 entity:npcRelationship(string, string, number)
 * @noEffect
 */
export function unsupportedNpcAction(): void {
  softError("Invalid NPC!", undefined);
}

/**
 * Always an empty string, and an error under `@strict`: there are no NPCs.
 * @e2 entity:npcDisp(entity): string
 * @noEffect
 */
export function unsupportedNpcDisposition(): string {
  return softError("Invalid NPC!", "");
}

/**
 * Always the zero vector, as on a map with no sun.
 * @e2 sunDirection(): vector
 * @noEffect
 */
export function unsupportedSunDirection(): Vec {
  return new Vector(0, 0, 0);
}

/**
 * Always 0: a body has no model, render effects or editable properties, and Tickchip has no duplicator.
 * @e2 entity:getFlexWeight(number): number
 * @e2 entity:getFlexWeight(string): number
 * @e2 entity:getFlexScale(): number
 * @e2 entity:getEffects(): number
 * @e2 entity:isEffectActive(number): number
 * @e2 entity:isEditable(): number
 * @e2 entity:propIsDupeable(): number
 * @e2 entity:propCanSetDupeable(): number
 * @noEffect
 */
export function unsupportedProperty(entity: Entity): number {
  requireEntity(entity);
  return 0;
}

/**
 * Always −1: a body has no model or blood, and is not part of a map.
 * @e2 entity:getFlexID(string): number
 * @e2 entity:getModelBoneIndex(string): number
 * @e2 entity:getBloodColor(): number
 * @e2 entity:mapCreationID(): number
 * @noEffect
 */
export function unsupportedIndex(entity: Entity): number {
  requireEntity(entity);
  return -1;
}

/**
 * Always an empty string: a body has no model, and no editable properties.
 * @e2 entity:getFlexName(number): string
 * @e2 entity:getModelBoneName(number): string
 * @e2 entity:getBodygroupName(number): string
 * @e2 entity:getEditProperty(string): string
 * @noEffect
 */
export function unsupportedModelName(entity: Entity): string {
  requireEntity(entity);
  return "";
}

/**
 * Always an empty table: a body has no key values, and no editable properties.
 * @e2 entity:keyvalues(): table
 * @e2 entity:getEditData(): table
 * @noEffect
 */
export function unsupportedTable(entity: Entity): Table {
  requireEntity(entity);
  return new Map();
}

/**
 * Returns 0, and is an error under `@strict`: no entity has editable properties.
 * @e2 entity:setEditProperty(string, string): number
 * @noEffect
 */
export function unsupportedEdit(): number {
  return softError("Tried to edit non-editable entity!", 0);
}

/**
 * Does nothing, and is an error under `@strict`: each entity has only one bone, so there is nothing to stiffen.
 * @e2 entity:makeStatue(number)
 * @noEffect
 */
export function unsupportedStatue(): void {
  softError("You can only makeStatue on ragdolls!", undefined);
}

/**
 * Always the zero vector: a body has no animation that moves it.
 * @e2 entity:velGroundSpeed(): vector
 * @noEffect
 */
export function unsupportedGroundSpeed(entity: Entity): Vec {
  requireEntity(entity);
  return new Vector(0, 0, 0);
}

/**
 * Always 0, and an error under `@strict`: there are no NPCs.
 * @e2 entity:npcRelationshipByOwner(entity, string, number): number
 * @noEffect
 */
export function unsupportedNpcCount(): number {
  return softError("Invalid NPC!", 0);
}
