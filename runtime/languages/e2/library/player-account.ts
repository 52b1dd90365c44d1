/** Who a player is. There is no server, so every player is an admin. */
import { type Entity, physicsOf } from "./entity";
import { entityId, entityWithId } from "./entity-identity";
import { wantedPlayer } from "./player-aim";
import { isPlayerEntity } from "./player-owner";
import type { List } from "./values";

/** The long form of the Steam ID whose account number is 0. */
const FIRST_STEAM_ID = 76561197960265728n;

/**
 * The short form of a long Steam ID.
 * @e2 steamIDFrom64(string): string
 */
export function steamIdShort(long: string): string {
  const account = /^\d{17}$/.test(long) ? BigInt(long) - FIRST_STEAM_ID : 0n;
  return account > 0n ? `STEAM_0:${account % 2n}:${account / 2n}` : "STEAM_0:0:0";
}

/**
 * The long form of a short Steam ID, or "0".
 * @e2 steamIDTo64(string): string
 */
export function steamIdLong(short: string): string {
  const [, odd, half] = /^STEAM_\d:([01]):(\d{1,10})$/.exec(short) ?? [];
  return half ? String(FIRST_STEAM_ID + 2n * BigInt(half) + BigInt(odd)) : "0";
}

/**
 * A made-up Steam ID, which no other player in the scene has.
 * @e2 entity:steamID(): string
 */
export function playerSteamId(entity: Entity): string {
  return wantedPlayer(entity) ? steamIdShort(playerSteamId64(entity)) : "";
}

/**
 * The same made-up Steam ID, in its long form.
 * @e2 entity:steamID64(): string
 */
export function playerSteamId64(entity: Entity): string {
  return wantedPlayer(entity) ? String(FIRST_STEAM_ID + BigInt(entityId(entity))) : "";
}

/**
 * The player's `id`, or −1.
 * @e2 entity:userID(): number
 * @e2 entity:accountID(): number
 */
export function playerUserId(entity: Entity): number {
  return wantedPlayer(entity) ? entityId(entity) : -1;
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
  return wantedPlayer(entity) ? 1 : 0;
}

/**
 * "superadmin" for any player, as in a single-player game.
 * @e2 entity:getUserGroup(): string
 */
export function playerGroup(entity: Entity): string {
  return wantedPlayer(entity) ? "superadmin" : "";
}

/**
 * Always 0: a player has no such thing here.
 * @e2 entity:armor(): number
 * @e2 entity:frags(): number
 * @e2 entity:ping(): number
 * @e2 entity:isBot(): number
 * @e2 entity:isTyping(): number
 * @e2 entity:isSpeaking(): number
 * @e2 entity:isFlashlightOn(): number
 * @e2 entity:inGodMode(): number
 * @e2 entity:isSteamFriend(entity): number
 */
export function playerAlwaysZero(entity: Entity): number {
  wantedPlayer(entity);
  return 0;
}

/**
 * Always 0: a player cannot fly.
 * @e2 entity:inNoclip(): number
 */
export function playerInNoclip(): number {
  return 0;
}

/**
 * 1 for a player with no health left, since none respawns.
 * @e2 entity:deaths(): number
 */
export function playerDeaths(entity: Entity): number {
  return wantedPlayer(entity) && physicsOf(entity)?.health() === 0 ? 1 : 0;
}

/**
 * For any player, the seconds since the scene began.
 * @e2 entity:timeConnected(): number
 */
export function playerTimeConnected(entity: Entity): number {
  return wantedPlayer(entity) ? curtime() : 0;
}

/**
 * Always empty: players have no friends.
 * @e2 entity:friends(): array
 * @e2 entity:steamFriends(): array
 */
export function playerFriends(): List {
  return [undefined];
}

/**
 * 1 if the two are the same: a player trusts no other.
 * @e2 entity:trusts(entity): number
 */
export function playerTrusts(entity: Entity, other: Entity): number {
  return entity === other ? 1 : 0;
}
