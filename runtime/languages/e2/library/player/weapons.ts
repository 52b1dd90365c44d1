/** Weapons. A player has at most one, which the player's input `Weapon` names. There is no ammunition. */
import type { E2Array, Entity } from "../core/values";
import { requireEntity, virtualEntities } from "../entity/entity";
import { entityId } from "../entity/identity";
import { entityQuat } from "../entity/pose";
import { playerEyePos, playerState, requirePlayer } from "./aim";
import { editPlayer } from "./edits";

/** The weapons that have a law, by their classes in Garry's Mod. Any other class is its own value of `Weapon`. */
const WEAPON_INPUTS = new Map([
  ["weapon_physgun", "physgun"],
  ["weapon_physcannon", "gravityGun"],
]);

const weaponClassOf = (input: string): string => [...WEAPON_INPUTS].find(([, each]) => each === input)?.[0] ?? input;

/** By the player's id and the class. The keys of weapons count down from −2000. */
const weaponEntities = new Map<string, bigint>();

/** The entity for a value of a player's `Weapon`. */
export function weaponEntity(player: Entity, input: string | undefined): Entity {
  if (!input || !playerState(player)) return null;
  const className = weaponClassOf(input);
  const name = `${entityId(player)} ${className}`;
  const key = weaponEntities.get(name) ?? BigInt(-2000 - weaponEntities.size);
  if (!weaponEntities.has(name)) {
    const pose = { pos: () => playerEyePos(player), quat: () => entityQuat(player) };
    virtualEntities.set(key, { className, model: "", parent: player, ...pose });
    weaponEntities.set(name, key);
  }
  return key;
}

/**
 * The player's weapon, or `noentity()`. With a class, such as "weapon_physgun", the weapon must have that class.
 * @e2 entity:weapon(): entity
 * @e2 entity:weapon(string): entity
 */
export function playerWeapon(entity: Entity, className?: string): Entity {
  const input = (requirePlayer(entity) && playerState(entity)?.weapon) || "";
  return className === undefined || className === weaponClassOf(input) ? weaponEntity(entity, input) : null;
}

/**
 * 1 if the player's weapon has this class.
 * @e2 entity:hasWeapon(string): number
 */
export function playerHasWeapon(entity: Entity, className: string): number {
  return playerWeapon(entity, className) === null ? 0 : 1;
}

/**
 * An array of the player's one weapon, or an empty array.
 * @e2 entity:weapons(): array
 */
export function playerWeapons(entity: Entity): E2Array {
  const weapon = playerWeapon(entity);
  return weapon === null ? [undefined] : [undefined, weapon];
}

/**
 * 1 if the entity is a player's weapon.
 * @e2 entity:isWeapon(): number
 */
export function entityIsWeapon(entity: Entity): number {
  return requireEntity(entity) && [...weaponEntities.values()].includes(entity as bigint) ? 1 : 0;
}

/**
 * Replaces the player's weapon with one of this class, from the next tick.
 * @e2 entity:selectWeapon(string)
 */
export function playerSelectWeapon(entity: Entity, className: string): void {
  editPlayer(entity, { weapon: WEAPON_INPUTS.get(className) ?? className });
}

/**
 * As `selectWeapon`, and returns the new weapon. The number is ignored.
 * @e2 entity:giveWeapon(string): entity
 * @e2 entity:giveWeapon(string, number): entity
 */
export function playerGiveWeapon(entity: Entity, className: string): Entity {
  playerSelectWeapon(entity, className);
  return weaponEntity(entity, className);
}

/**
 * Takes away the player's weapon. With a class, the weapon must have that class.
 * @e2 entity:stripWeapons()
 * @e2 entity:stripWeapon(string)
 */
export function playerStripWeapon(entity: Entity, className?: string): void {
  if (playerWeapon(entity, className) !== null) playerSelectWeapon(entity, "");
}

/**
 * Always 0: there is no ammunition.
 * @e2 entity:ammoCount(string): number
 * @e2 entity:clip1(): number
 * @e2 entity:clip2(): number
 * @e2 entity:clip1Size(): number
 * @e2 entity:clip2Size(): number
 */
export function ammunitionCount(entity: Entity): number {
  requireEntity(entity);
  return 0;
}

/**
 * Returns 0: there is no ammunition.
 * @e2 entity:setClip1(number): number
 * @e2 entity:setClip2(number): number
 * @e2 entity:giveAmmo(number, string): number
 * @e2 entity:giveAmmo(number, string, number): number
 * @noEffect
 */
export function ammunitionGive(entity: Entity): number {
  return ammunitionCount(entity);
}

/**
 * There is no ammunition.
 * @e2 entity:setAmmo(number, string)
 * @e2 entity:setAmmo(string, number)
 * @e2 entity:removeAmmo(number, string)
 * @e2 entity:removeAllAmmo()
 * @noEffect
 */
export function ammunitionChange(entity: Entity): void {
  requireEntity(entity);
}
