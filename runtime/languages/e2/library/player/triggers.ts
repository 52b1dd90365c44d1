/** The triggers that run the script for a player's event. The run happens in the tick after the event. */
import { bodyWithId, host } from "../core/bridge";
import { addGameEventHandlers, type GameEventHandlers } from "../core/game-events";
import { clearedAtEnd, currentRun, executeRun, scriptState } from "../core/run";
import type { Entity } from "../core/values";
import { chipCarrier } from "../entity/entity";
import { requirePlayer } from "./aim";

type PlayerTrigger = "connect" | "disconnect" | "death" | "use";

const enabledPlayerTriggers = clearedAtEnd(new Set<PlayerTrigger>());

/** The player of the last event of each kind. */
const lastPlayers: Partial<Record<PlayerTrigger, Entity>> = {};

const deathTimes = new Map<Entity, number>();
const spawnTimes = new Map<Entity, number>();

function firePlayerTrigger(trigger: PlayerTrigger, id: number): void {
  const who = bodyWithId(id);
  lastPlayers[trigger] = who;
  if (trigger === "death") deathTimes.set(who, curtime());
  if (trigger === "connect") spawnTimes.set(who, curtime());
  if (enabledPlayerTriggers.has(trigger)) executeRun(scriptState.main, { playerTrigger: trigger });
}

function fireUseTrigger(id: number, used: number): void {
  if (chipCarrier && bodyWithId(used) === chipCarrier) firePlayerTrigger("use", id);
}

const PLAYER_TRIGGER_HANDLERS: GameEventHandlers = {
  join([, id, isAlive, used]) {
    firePlayerTrigger("connect", id);
    if (!isAlive) firePlayerTrigger("death", id);
    fireUseTrigger(id, used);
  },
  leave: ([, id]) => firePlayerTrigger("disconnect", id),
  life([, id, isAlive]) {
    if (!isAlive) firePlayerTrigger("death", id);
  },
  use: ([, id, used]) => fireUseTrigger(id, used),
};

function setPlayerTrigger(trigger: PlayerTrigger, on: number): void {
  if (on === 0) enabledPlayerTriggers.delete(trigger);
  else enabledPlayerTriggers.add(trigger);
  if (on === 0 || !addGameEventHandlers(PLAYER_TRIGGER_HANDLERS)) return;
  try {
    host.subscribeToPlayers();
  } catch {
    // A chip whose "find" family is switched off sees no players, so its triggers never fire.
  }
}

/**
 * With a nonzero argument, the script runs when a player is added to the scene. 0 turns this off. A player spawns only
 * when it is added.
 * @e2 runOnPlayerConnect(number)
 * @e2 runOnSpawn(number)
 */
export function setConnectTrigger(on: number): void {
  setPlayerTrigger("connect", on);
}

/**
 * 1 if the addition of a player caused this run.
 * @e2 playerConnectClk(): number
 * @e2 spawnClk(): number
 */
export function isConnectRun(): number {
  return currentRun.cause.playerTrigger === "connect" ? 1 : 0;
}

/**
 * The last player that was added since the script first turned on a player trigger, such as `runOnSpawn`.
 * @e2 lastConnectedPlayer(): entity
 * @e2 lastSpawnedPlayer(): entity
 */
export function lastConnected(): Entity {
  return lastPlayers.connect ?? null;
}

/**
 * The `curtime()` at which the last player, or the given player, was added, in seconds. Returns 0 if that was before the
 * script first turned on a player trigger, such as `runOnSpawn`.
 * @e2 lastSpawnTime(): number
 * @e2 lastSpawnTime(entity): number
 */
export function timeOfSpawn(who?: Entity): number {
  if (who !== undefined) requirePlayer(who);
  return spawnTimes.get(who === undefined ? lastConnected() : who) ?? 0;
}

/**
 * With a nonzero argument, the script runs when a player is removed from the scene. 0 turns this off.
 * @e2 runOnPlayerDisconnect(number)
 */
export function setDisconnectTrigger(on: number): void {
  setPlayerTrigger("disconnect", on);
}

/**
 * 1 if the removal of a player caused this run.
 * @e2 playerDisconnectClk(): number
 */
export function isDisconnectRun(): number {
  return currentRun.cause.playerTrigger === "disconnect" ? 1 : 0;
}

/**
 * The last player that was removed since the script first turned on a player trigger, such as `runOnPlayerDisconnect`.
 * The entity is invalid.
 * @e2 lastDisconnectedPlayer(): entity
 */
export function lastDisconnected(): Entity {
  return lastPlayers.disconnect ?? null;
}

/**
 * With a nonzero argument, the script runs when a player's health reaches 0. An argument of 0 turns this off.
 * @e2 runOnDeath(number)
 */
export function setDeathTrigger(on: number): void {
  setPlayerTrigger("death", on);
}

/**
 * 1 if a player's death caused this run.
 * @e2 deathClk(): number
 */
export function isDeathRun(): number {
  return currentRun.cause.playerTrigger === "death" ? 1 : 0;
}

/**
 * The last player that died since the script first turned on a player trigger, such as `runOnDeath`.
 * @e2 lastDeathVictim(): entity
 */
export function lastDeadPlayer(): Entity {
  return lastPlayers.death ?? null;
}

/**
 * The `curtime()` of the last death, or of the given player's death, in seconds. Returns 0 if there has been no such
 * death since the script first turned on a player trigger, such as `runOnDeath`.
 * @e2 lastDeathTime(): number
 * @e2 lastDeathTime(entity): number
 */
export function timeOfDeath(who?: Entity): number {
  if (who !== undefined) requirePlayer(who);
  return deathTimes.get(who === undefined ? lastDeadPlayer() : who) ?? 0;
}

/**
 * Always `noentity()`: the engine does not record the attacker or the weapon.
 * @e2 lastDeathAttacker(): entity
 * @e2 lastDeathAttacker(entity): entity
 * @e2 lastDeathInflictor(): entity
 * @e2 lastDeathInflictor(entity): entity
 * @noEffect
 */
export function deathAttacker(): Entity {
  return null;
}

/**
 * With a nonzero argument, the script runs when a player presses `Use` on the chip's carrier from within 85 units. 0
 * turns this off.
 * @e2 runOnUse(number)
 */
export function setUseTrigger(on: number): void {
  setPlayerTrigger("use", on);
}

/**
 * The player that used the chip, if `runOnUse` caused this run. Otherwise `noentity()`.
 * @e2 useClk(): entity
 */
export function useRunPlayer(): Entity {
  return currentRun.cause.playerTrigger === "use" ? (lastPlayers.use ?? null) : null;
}
