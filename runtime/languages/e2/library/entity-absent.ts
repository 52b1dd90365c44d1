/** Questions about what the game has and the engine has not. Each gets the answer that is true here. */
import { type Entity, wantedEntity } from "./entity";
import { complain } from "./errors";
import { Angle, type List, Vector } from "./values";

/**
 * Always 0: there are no vehicles, NPCs or ragdolls, and no weapon is an entity.
 * @e2 entity:isVehicle(): number
 * @e2 entity:inVehicle(): number
 * @e2 entity:isNPC(): number
 * @e2 entity:isNextBot(): number
 * @e2 entity:isRagdoll(): number
 * @e2 entity:isWeapon(): number
 * @e2 entity:hasWeapon(string): number
 * @e2 entity:ammoCount(string): number
 * @e2 entity:clip1(): number
 * @e2 entity:clip2(): number
 * @e2 entity:clip1Size(): number
 * @e2 entity:clip2Size(): number
 */
export function absentKind(entity: Entity): number {
  wantedEntity(entity);
  return 0;
}

/**
 * Always no entity: there are no vehicles or NPCs, and no weapon is an entity.
 * @e2 entity:vehicle(): entity
 * @e2 entity:weapon(): entity
 * @e2 entity:weapon(string): entity
 * @e2 entity:npcGetTarget(): entity
 */
export function absentEntity(entity: Entity): Entity {
  wantedEntity(entity);
  return null;
}

/**
 * Always no entity, and an error under `@strict`: there are no vehicles.
 * @e2 entity:driver(): entity
 * @e2 entity:passenger(): entity
 */
export function absentRider(): Entity {
  return complain("Invalid vehicle!", null);
}

/**
 * Does nothing, and is an error under `@strict`: there are no vehicles.
 * @e2 entity:lockPod(number)
 * @e2 entity:killPod()
 * @e2 entity:ejectPod()
 * @e2 entity:podStripWeapons()
 * @e2 entity:podSetName(string)
 */
export function absentPod(): void {
  absentRider();
}

/**
 * Always empty: there is no tool gun and no ammunition.
 * @e2 entity:tool(): string
 * @e2 entity:primaryAmmoType(): string
 * @e2 entity:secondaryAmmoType(): string
 */
export function absentText(): string {
  return "";
}

/**
 * Always empty: a body has no model, and so no attachments, bones, flexes or textures; and no weapon is an entity.
 * @e2 entity:attachments(): array
 * @e2 entity:getModelBones(): array
 * @e2 entity:getFlexes(): array
 * @e2 entity:getMaterials(): array
 * @e2 entity:weapons(): array
 */
export function absentList(entity: Entity): List {
  wantedEntity(entity);
  return [undefined];
}

/**
 * Always 0: a body has no model, and so no attachments, bones or flexes.
 * @e2 entity:lookupAttachment(string): number
 * @e2 entity:getModelBoneCount(): number
 * @e2 entity:getFlexCount(): number
 * @e2 entity:hasFlexes(): number
 */
export function absentPart(entity: Entity): number {
  return absentKind(entity);
}

/**
 * Always zero, as for any attachment that is not there.
 * @e2 entity:attachmentPos(number): vector
 * @e2 entity:attachmentPos(string): vector
 */
export function absentPlace(entity: Entity): Vec {
  wantedEntity(entity);
  return new Vector(0, 0, 0);
}

/**
 * Always zero, as for any attachment that is not there.
 * @e2 entity:attachmentAng(number): angle
 * @e2 entity:attachmentAng(string): angle
 */
export function absentAngles(entity: Entity): Ang {
  wantedEntity(entity);
  return new Angle(0, 0, 0);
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
 */
export function absentNpc(): void {
  complain("Invalid NPC!", undefined);
}

/**
 * Always empty, and an error under `@strict`: there are no NPCs.
 * @e2 entity:npcDisp(entity): string
 */
export function absentNpcMood(): string {
  return complain("Invalid NPC!", "");
}

/**
 * Always zero, as on a map with no sun.
 * @e2 sunDirection(): vector
 */
export function absentSun(): Vec {
  return new Vector(0, 0, 0);
}
