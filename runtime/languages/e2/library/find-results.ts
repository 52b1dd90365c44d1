/** Reading the last search's results, and looking up players. */
import { type Entity, entityIsValid } from "./entity";
import { entityPos } from "./entity-pose";
import { finding, foundEntities } from "./find";
import { spendFind } from "./find-allowance";
import { playerNamed } from "./find-filter";
import { playerSteamId, playerSteamId64 } from "./player-account";
import { allPlayers } from "./player-owner";
import type { List, Table } from "./values";

/**
 * The first result, or the one at an index.
 * @e2 find(): entity
 * @e2 findResult(number): entity
 */
export function foundAt(index = 1): Entity {
  const entity = finding.results[index - 1] ?? null;
  return entityIsValid(entity) ? entity : null;
}

/**
 * All the results.
 * @e2 findToArray(): array
 */
export function foundList(): List {
  return [undefined, ...foundEntities()];
}

/**
 * All the results, numbered from 1.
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
 * Sorts the results, the nearest to a point first, and says how many there are.
 * @e2 findSortByDistance(vector): number
 */
export function sortFound(point: Vec): number {
  finding.results = foundByDistance(point);
  return finding.results.length;
}

/**
 * The first player that has this text in its name, in any case. It counts as a search.
 * @e2 findPlayerByName(string): entity
 */
export function searchPlayerName(part: string): Entity {
  return spendFind() ? playerNamed(part) : null;
}

/**
 * The player that has this Steam ID, in either form. It counts as a search.
 * @e2 findPlayerBySteamID(string): entity
 * @e2 findPlayerBySteamID64(string): entity
 */
export function searchPlayerId(id: string): Entity {
  if (!spendFind()) return null;
  return allPlayers().find((each) => [playerSteamId(each), playerSteamId64(each)].includes(id)) ?? null;
}
