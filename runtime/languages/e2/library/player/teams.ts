/** Teams. As in Garry's Mod's Sandbox mode, there is only one. */
import { type E2Array, type Entity, Vector } from "../core/values";
import { requirePlayer } from "./aim";
import { allPlayers } from "./owner";

/** Garry's Mod's team number for players who have no team. */
const UNASSIGNED_TEAM = 1001;

/**
 * The player's team number. This is always 1001, the team "Unassigned".
 * @e2 entity:team(): number
 */
export function playerTeam(entity: Entity): number {
  return requirePlayer(entity) ? UNASSIGNED_TEAM : 0;
}

/**
 * An array of the team numbers. The only team is 1001.
 * @e2 teams(): array
 */
export function teamList(): E2Array {
  return [undefined, UNASSIGNED_TEAM];
}

/**
 * The team's name: "Unassigned" for team 1001, and otherwise an empty string.
 * @e2 teamName(number): string
 * @e2 number:teamName(): string
 */
export function teamNameOf(team: number): string {
  return team === UNASSIGNED_TEAM ? "Unassigned" : "";
}

/**
 * Always the pale yellow of the only team, `vec(255, 255, 100)`.
 * @e2 teamColor(number): vector
 */
export function teamColorOf(): Vec {
  return new Vector(255, 255, 100);
}

/**
 * An array of the team's players. Every player is in team 1001.
 * @e2 teamMembers(number): array
 */
export function teamMembersOf(team: number): E2Array {
  return [undefined, ...(team === UNASSIGNED_TEAM ? allPlayers() : [])];
}

/**
 * The number of players in the team.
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
 * @noEffect
 */
export function teamScoreOf(): number {
  return 0;
}
