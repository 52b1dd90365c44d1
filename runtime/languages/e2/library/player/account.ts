/** A player's ids and account details. There is no server, so every player is an admin. */
import type { E2Array, Entity } from "../core/values";
import { entityBody, requireEntity } from "../entity/entity";
import { entityId, entityWithId } from "../entity/identity";
import { isPlayerEntity } from "../entity/players";
import { requirePlayer } from "./aim";
import { entityOwner } from "./owner";

/** The 64-bit Steam ID of account number 0. */
const FIRST_STEAM_ID = 76561197960265728n;

/**
 * Converts a 64-bit Steam ID to the short form, such as "STEAM_0:1:4".
 * @e2 steamIDFrom64(string): string
 */
export function steamIdShort(long: string): string {
  const account = /^\d{17}$/.test(long) ? BigInt(long) - FIRST_STEAM_ID : 0n;
  return account > 0n ? `STEAM_0:${account % 2n}:${account / 2n}` : "STEAM_0:0:0";
}

/**
 * Converts a short Steam ID to the 64-bit form. Returns "0" if the ID is malformed.
 * @e2 steamIDTo64(string): string
 */
export function steamIdLong(short: string): string {
  const [, odd, half] = /^STEAM_\d:([01]):(\d{1,10})$/.exec(short) ?? [];
  return half ? String(FIRST_STEAM_ID + 2n * BigInt(half) + BigInt(odd)) : "0";
}

/**
 * The player's Steam ID. The ID is made up, and is unique in the scene.
 * @e2 entity:steamID(): string
 */
export function playerSteamId(entity: Entity): string {
  return requirePlayer(entity) ? steamIdShort(playerSteamId64(entity)) : "";
}

/**
 * The player's made-up Steam ID, in its 64-bit form.
 * @e2 entity:steamID64(): string
 */
export function playerSteamId64(entity: Entity): string {
  return requirePlayer(entity) ? String(FIRST_STEAM_ID + BigInt(entityId(entity))) : "";
}

/**
 * The player's `id`, or −1 if the entity is not a player.
 * @e2 entity:userID(): number
 * @e2 entity:accountID(): number
 */
export function playerUserId(entity: Entity): number {
  return requirePlayer(entity) ? entityId(entity) : -1;
}

/**
 * The player that has this `userID`.
 * @e2 player(number): entity
 */
export function playerWithId(id: number): Entity {
  const entity = entityWithId(id);
  return isPlayerEntity(entity) ? entity : null;
}

/**
 * 1 for any player, as in a single-player game.
 * @e2 entity:isAdmin(): number
 * @e2 entity:isSuperAdmin(): number
 */
export function playerIsAdmin(entity: Entity): number {
  return requirePlayer(entity) ? 1 : 0;
}

/**
 * "superadmin" for any player, as in a single-player game.
 * @e2 entity:getUserGroup(): string
 */
export function playerGroup(entity: Entity): string {
  return requirePlayer(entity) ? "superadmin" : "";
}

/**
 * Always 0: Tickchip's players do not have this property.
 * @e2 entity:armor(): number
 * @e2 entity:frags(): number
 * @e2 entity:ping(): number
 * @e2 entity:isBot(): number
 * @e2 entity:isTyping(): number
 * @e2 entity:isSpeaking(): number
 * @e2 entity:isFlashlightOn(): number
 * @e2 entity:isSteamFriend(entity): number
 * @noEffect
 */
export function playerAlwaysZero(entity: Entity): number {
  requirePlayer(entity);
  return 0;
}

/**
 * 1 if the player has no health left, and otherwise 0.
 * @e2 entity:deaths(): number
 */
export function playerDeaths(entity: Entity): number {
  return requirePlayer(entity) && entityBody(entity)?.health() === 0 ? 1 : 0;
}

/**
 * The seconds since the scene began, for any player.
 * @e2 entity:timeConnected(): number
 */
export function playerTimeConnected(entity: Entity): number {
  return requirePlayer(entity) ? curtime() : 0;
}

/**
 * Always an empty array: players have no friend lists.
 * @e2 entity:friends(): array
 * @e2 entity:steamFriends(): array
 * @noEffect
 */
export function playerFriends(): E2Array {
  return [undefined];
}

/**
 * 1 if both entities are the same: a player trusts no other player.
 * @e2 entity:trusts(entity): number
 */
export function playerTrusts(entity: Entity, other: Entity): number {
  return entity === other ? 1 : 0;
}

/**
 * 1 if the player owns the entity. Any further arguments are ignored.
 * @e2 entity:canTool(entity, string): number
 * @e2 entity:canProperty(entity, string): number
 * @e2 entity:canEditVariable(entity, string, string): number
 * @e2 entity:canDrive(entity): number
 */
export function playerMayChange(entity: Entity, target: Entity): number {
  return requirePlayer(entity) && entityOwner(target) === entity ? 1 : 0;
}

/**
 * 1 for any player and any valid entity: a player's hands and weapons ignore owners.
 * @e2 entity:canPhysgun(entity): number
 * @e2 entity:canPickup(entity): number
 * @e2 entity:canPunt(entity): number
 * @e2 entity:canUse(entity): number
 * @e2 entity:canDamage(entity): number
 */
export function playerMayTouch(entity: Entity, target: Entity): number {
  return requirePlayer(entity) && requireEntity(target) ? 1 : 0;
}
