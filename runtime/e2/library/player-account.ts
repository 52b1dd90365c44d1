/** Who a player is. There is no server, so every player is an admin in the sandbox's one team. */
import { type Entity, physicsOf } from "./entity";
import { entityId, entityWithId } from "./entity-identity";
import { allPlayers, isPlayerEntity } from "./owner";
import { wantedPlayer } from "./player-aim";
import { type List, Vector } from "./values";

/**
 * A made-up Steam ID, which no other player in the scene has.
 * @e2 entity:steamID(): string
 */
export function playerSteamId(entity: Entity): string {
  return wantedPlayer(entity) ? `STEAM_0:${entityId(entity) % 2}:${entityId(entity) >> 1}` : "";
}

/**
 * The same made-up Steam ID, in its long form.
 * @e2 entity:steamID64(): string
 */
export function playerSteamId64(entity: Entity): string {
  return wantedPlayer(entity) ? String(76561197960265728n + BigInt(entityId(entity))) : "";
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

/** The game's number for players in no team, which is every player in the sandbox. */
const UNASSIGNED_TEAM = 1001;

/**
 * 1001 for any player: the team "Unassigned".
 * @e2 entity:team(): number
 */
export function playerTeam(entity: Entity): number {
  return wantedPlayer(entity) ? UNASSIGNED_TEAM : 0;
}

/**
 * The numbers of the teams. There is only 1001.
 * @e2 teams(): array
 */
export function teamList(): List {
  return [undefined, UNASSIGNED_TEAM];
}

/**
 * "Unassigned" for the team 1001, and else empty.
 * @e2 teamName(number): string
 * @e2 number:teamName(): string
 */
export function teamNameOf(team: number): string {
  return team === UNASSIGNED_TEAM ? "Unassigned" : "";
}

/**
 * Always the pale yellow of the sandbox's one team.
 * @e2 teamColor(number): vector
 */
export function teamColorOf(): Vec {
  return new Vector(255, 255, 100);
}

/**
 * A team's players. All are in the team 1001.
 * @e2 teamMembers(number): array
 */
export function teamMembersOf(team: number): List {
  return [undefined, ...(team === UNASSIGNED_TEAM ? allPlayers() : [])];
}

/**
 * How many players a team has.
 * @e2 teamMemberCount(number): number
 * @e2 teamPlayers(number): number
 * @e2 number:teamPlayers(): number
 */
export function teamSize(team: number): number {
  return teamMembersOf(team).length - 1;
}

/**
 * Always 0: no score is kept.
 * @e2 teamScore(number): number
 * @e2 teamFrags(number): number
 * @e2 teamDeaths(number): number
 * @e2 number:teamScore(): number
 * @e2 number:teamFrags(): number
 * @e2 number:teamDeaths(): number
 */
export function teamScoreOf(): number {
  return 0;
}
