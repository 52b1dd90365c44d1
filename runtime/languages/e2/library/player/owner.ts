/** The list of players, and the owner of each entity. */
import { bodyWithId, host } from "../core/bridge";
import type { E2Array, Entity } from "../core/values";
import { isForeignBody } from "../entity/body-info";
import { entityBody, requireEntity, tickStamp, virtualEntities } from "../entity/entity";
import { isPlayerEntity, standIn } from "../entity/players";

const playerCache = { stamp: -1, owner: null as Entity, players: [] as Entity[] };

/** Empty if the chip's `find` family is switched off. */
function playerBodies(): Body[] {
  try {
    return JSON.parse(host.listPlayers()).map(bodyWithId);
  } catch {
    return [];
  }
}

function currentPlayers(): typeof playerCache {
  if (playerCache.stamp === tickStamp()) return playerCache;
  const bodies = playerBodies();
  playerCache.stamp = tickStamp();
  playerCache.owner = bodies.find((each) => !isForeignBody(each)) ?? standIn;
  playerCache.players = playerCache.owner === standIn ? [standIn, ...bodies] : bodies;
  return playerCache;
}

/** Includes the stand-in if the chip's owner has no player. */
export function allPlayers(): readonly Entity[] {
  return currentPlayers().players;
}

/**
 * The first player that has the same `owner` as the chip in the scene. If there is none, the result is a stand-in
 * player.
 * @e2 owner(): entity
 */
export function chipOwner(): Entity {
  return currentPlayers().owner;
}

/**
 * The first player that has the same `owner` as the entity in the scene. For every entity that the chip may change, the
 * result is `owner()`.
 * @e2 entity:owner(): entity
 */
export function entityOwner(entity: Entity): Entity {
  if (!requireEntity(entity)) return null;
  const isOthersBody = typeof entity === "object" && isForeignBody(entity);
  const name = isOthersBody ? entity?.owner() : virtualEntities.get(entity as bigint)?.otherOwner;
  if (name === undefined) return chipOwner();
  if (isPlayerEntity(entity)) return null;
  return allPlayers().find((each) => entityBody(each)?.owner() === name) ?? null;
}

/**
 * An array of every player, including the stand-in if it is the chip's owner. Every player is an admin.
 * @e2 players(): array
 * @e2 playersAdmins(): array
 * @e2 playersSuperAdmins(): array
 */
export function playerList(): E2Array {
  return [undefined, ...allPlayers()];
}

/**
 * The number of players, including the stand-in if it is the chip's owner.
 * @e2 numPlayers(): number
 */
export function playerCount(): number {
  return allPlayers().length;
}
