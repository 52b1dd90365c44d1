/** Reading the last search's results, and looking up players. */
import type { E2Array, Entity, Table } from "../core/values";
import { entityIsValid } from "../entity/entity";
import { entityPos } from "../entity/pose";
import { playerSteamId, playerSteamId64 } from "../player/account";
import { allPlayers } from "../player/owner";
import { playerNamed } from "./filter";
import { findState, foundEntities } from "./find";
import { takeFindToken } from "./rate-limit";

/**
 * The last search's first result, or its result at an index that counts from 1.
 * @e2 find(): entity
 * @e2 findResult(number): entity
 */
export function foundAt(index = 1): Entity {
  const entity = findState.results[index - 1] ?? null;
  return entityIsValid(entity) ? entity : null;
}

/**
 * The last search's results, as an array.
 * @e2 findToArray(): array
 */
export function foundArray(): E2Array {
  return [undefined, ...foundEntities()];
}

/**
 * The last search's results, as a table with keys from 1.
 * @e2 findToTable(): table
 */
export function foundTable(): Table {
  return new Map(foundEntities().map((each, i) => [i + 1, ["entity", each]]));
}

function foundByDistance(point: Vec): Entity[] {
  return foundEntities()
    .map((entity) => ({ entity, distance: entityPos(entity).distance(point) }))
    .sort((p, q) => p.distance - q.distance)
    .map(({ entity }) => entity);
}

/**
 * The result whose origin is nearest to a point.
 * @e2 findClosest(vector): entity
 */
export function foundNearest(point: Vec): Entity {
  return foundByDistance(point)[0] ?? null;
}

/**
 * Sorts the results by distance from a point, nearest first. Returns the number of results.
 * @e2 findSortByDistance(vector): number
 */
export function sortFound(point: Vec): number {
  findState.results = foundByDistance(point);
  return findState.results.length;
}

/**
 * The first player whose name contains the string, ignoring case. This call counts as a search in `findCount()`.
 * @e2 findPlayerByName(string): entity
 */
export function searchPlayerName(name: string): Entity {
  return takeFindToken() ? playerNamed(name) : null;
}

/**
 * The player with this Steam ID, in its short or its 64-bit form. This call counts as a search in `findCount()`.
 * @e2 findPlayerBySteamID(string): entity
 * @e2 findPlayerBySteamID64(string): entity
 */
export function searchPlayerId(id: string): Entity {
  if (!takeFindToken()) return null;
  return allPlayers().find((each) => [playerSteamId(each), playerSteamId64(each)].includes(id)) ?? null;
}
