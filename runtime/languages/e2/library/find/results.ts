/** Reading the last search's results, and looking up players. */
import { host, idOfBody } from "../core/bridge";
import type { E2Array, Entity, Table } from "../core/values";
import { entityIsValid } from "../entity/entity";
import { entityPos } from "../entity/pose";
import { playerSteamId, playerSteamId64 } from "../player/account";
import { allPlayers } from "../player/owner";
import { playerNamed } from "./filter";
import { type Found, findState, foundBodies, foundEntities, validFound } from "./find";
import { takeFindToken } from "./rate-limit";

/** The index counts from 0. */
function foundEntityAt(found: Found, index: number): Entity {
  const id = found.ids[index - found.entities.length];
  return id === undefined ? (found.entities[index] ?? null) : foundBodies(found, [id])[0];
}

/**
 * The last search's first result, or its result at an index that counts from 1.
 * @e2 find(): entity
 * @e2 findResult(number): entity
 */
export function foundAt(index = 1): Entity {
  const entity = foundEntityAt(findState.found, index - 1);
  return entityIsValid(entity) ? entity : null;
}

/**
 * The last search's results, as an array.
 * @e2 findToArray(): array
 */
export function foundArray(): E2Array {
  return ([undefined] as E2Array).concat(foundEntities());
}

/**
 * The last search's results, as a table with keys from 1.
 * @e2 findToTable(): table
 */
export function foundTable(): Table {
  return new Map(foundEntities().map((each, i) => [i + 1, ["entity", each]]));
}

/** The indices of the results, nearest first, up to `count` of them. The host measures the bodies. */
function indicesByDistance({ entities, ids }: Found, point: Vec, count: number): number[] {
  const measured = (entity: Entity): number => -Math.min(entityPos(entity).distance(point) || 0, Number.MAX_VALUE);
  const items = entities
    .map((each) => (typeof each === "object" ? idOfBody(each as Body) : measured(each)))
    .concat(ids);
  return items.length > 0
    ? JSON.parse(host.rankByDistance(JSON.stringify(items), point.x, point.y, point.z, count))
    : [];
}

/**
 * The result whose origin is nearest to a point.
 * @e2 findClosest(vector): entity
 */
export function foundNearest(point: Vec): Entity {
  const found = validFound();
  return foundEntityAt(found, indicesByDistance(found, point, 1)[0] ?? 0);
}

/**
 * Sorts the results by distance from a point, nearest first. Returns the number of results.
 * @e2 findSortByDistance(vector): number
 */
export function sortFound(point: Vec): number {
  const found = validFound();
  const indices = indicesByDistance(found, point, Infinity);
  if (found.entities.length === 0) found.ids = indices.map((i) => found.ids[i]);
  else {
    const entities = foundEntities();
    findState.found.entities = indices.map((i) => entities[i]);
  }
  return indices.length;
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
