/** Who the players are, and whose each entity is. */
import { Call } from "../../../protocol/index";
import { bodyWithId, callHost } from "./bridge";
import { type Entity, phantoms, physicsOf, tickStamp, wantedEntity } from "./entity";
import { isOthersBody, isPlayerBody } from "./entity-measures";
import { warnOnce } from "./errors";
import { type List, Quaternion, Vector } from "./values";

export function warnOfStandIn(): void {
  warnOnce(
    'The chip\'s owner has no player in this scene, so owner() is a stand-in at (-128, 0, 0) that faces +X and presses nothing. Add a part of the type "player" to move, aim and press keys.',
  );
}

/** In a scene with no player, a phantom owns the chip. It stands still, faces +X and presses nothing. */
function makeStandIn(): bigint {
  phantoms.set(-1n, {
    className: "player",
    name: "Player",
    model: "",
    parent: null,
    pos(): Vec {
      warnOfStandIn();
      return new Vector(-128, 0, 0);
    },
    quat: () => new Quaternion(1, 0, 0, 0),
    box: () => [new Vector(-16, -16, 0), new Vector(16, 16, 72)],
  });
  return -1n;
}

export const standIn = makeStandIn();

const roster = { stamp: -1, owner: null as Entity, players: [] as Entity[] };

/** A chip whose `find` functions are switched off sees no players. */
function playerBodies(): Body[] {
  try {
    return JSON.parse(callHost(Call.ListPlayers) as string).map(bodyWithId);
  } catch {
    return [];
  }
}

function currentRoster(): typeof roster {
  if (roster.stamp === tickStamp()) return roster;
  const bodies = playerBodies();
  roster.stamp = tickStamp();
  roster.owner = bodies.find((each) => !isOthersBody(each)) ?? standIn;
  roster.players = roster.owner === standIn ? [standIn, ...bodies] : bodies;
  return roster;
}

/** The stand-in is one of them, if it is needed. */
export function allPlayers(): readonly Entity[] {
  return currentRoster().players;
}

export function isPlayerEntity(entity: Entity): boolean {
  if (entity === standIn) return true;
  const own = entity === true ? null : physicsOf(entity);
  return own !== null && isPlayerBody(own);
}

/**
 * The first player that has the chip's owner; or without one, a stand-in.
 * @e2 owner(): entity
 */
export function chipOwner(): Entity {
  return currentRoster().owner;
}

/**
 * The first player that has the same `owner` in the scene. For all that the chip may change, that is `owner()`.
 * @e2 entity:owner(): entity
 */
export function entityOwner(entity: Entity): Entity {
  if (!wantedEntity(entity)) return null;
  if (typeof entity !== "object" || !isOthersBody(entity)) return chipOwner();
  if (isPlayerEntity(entity)) return null;
  const name = entity?.owner();
  return allPlayers().find((each) => physicsOf(each)?.owner() === name) ?? null;
}

/**
 * Every player, with the stand-in if that owns the chip. All count as admins.
 * @e2 players(): array
 * @e2 playersAdmins(): array
 * @e2 playersSuperAdmins(): array
 */
export function playerList(): List {
  return [undefined, ...allPlayers()];
}

/**
 * How many players there are, with the stand-in if that owns the chip.
 * @e2 numPlayers(): number
 */
export function playerCount(): number {
  return allPlayers().length;
}
