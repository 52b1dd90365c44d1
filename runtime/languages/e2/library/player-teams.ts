/** Teams. The sandbox has one. */
import type { Entity } from "./entity";
import { wantedPlayer } from "./player-aim";
import { allPlayers } from "./player-owner";
import { type List, Vector } from "./values";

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
