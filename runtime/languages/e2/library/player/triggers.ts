/** Runs for what befalls players. Each is noticed in the tick after it happens. */
import { clearedAtEnd, executeRun, scriptState } from "../core/run";
import type { Entity } from "../core/values";
import { chipCarrier, entityBody } from "../entity/entity";
import { playerEyeTrace, requirePlayer } from "./aim";
import { playerKeyUse } from "./keys";
import { allPlayers } from "./owner";

type PlayerNews = "connect" | "disconnect" | "death" | "use";

/** How near a player must be to use something, in units. */
const USE_REACH = 85;

const playerWatch = {
  wanted: clearedAtEnd(new Set<PlayerNews>()),
  stop: undefined as Cancel | undefined,
  /** What was so of each player at the last look. */
  seen: new Map<Entity, { dead: boolean; using: boolean }>(),
  /** Why the script is running now. */
  cause: undefined as PlayerNews | undefined,
  last: {} as Partial<Record<PlayerNews, Entity>>,
  deathTimes: new Map<Entity, number>(),
};

function lookAtPlayers(): typeof playerWatch.seen {
  const real = allPlayers().filter(entityBody);
  return new Map(real.map((each) => [each, { dead: entityBody(each)?.health() === 0, using: playerKeyUse(each) > 0 }]));
}

function tellOfPlayer(news: PlayerNews, who: Entity): void {
  playerWatch.last[news] = who;
  if (news === "death") playerWatch.deathTimes.set(who, curtime());
  if (!playerWatch.wanted.has(news)) return;
  playerWatch.cause = news;
  executeRun(scriptState.main, {});
  playerWatch.cause = undefined;
}

function reachesChip(who: Entity): boolean {
  const trace = playerEyeTrace(who);
  return Boolean(trace?.body && trace.body === chipCarrier && trace.distance <= USE_REACH);
}

function watchPlayers(): void {
  const before = playerWatch.seen;
  playerWatch.seen = lookAtPlayers();
  for (const who of before.keys()) if (!playerWatch.seen.has(who)) tellOfPlayer("disconnect", who);
  for (const [who, { dead, using }] of playerWatch.seen) {
    const was = before.get(who);
    if (!was) tellOfPlayer("connect", who);
    if (dead && !was?.dead) tellOfPlayer("death", who);
    if (using && !was?.using && reachesChip(who)) tellOfPlayer("use", who);
  }
}

function wantPlayerNews(news: PlayerNews, on: number): void {
  if (on === 0) playerWatch.wanted.delete(news);
  else playerWatch.wanted.add(news);
  if (on === 0 || playerWatch.stop) return;
  playerWatch.seen = lookAtPlayers();
  playerWatch.stop = onTick(watchPlayers);
}

/**
 * With a nonzero argument, the script runs when a player is added to the scene. 0 turns this off. A player spawns only
 * when it is added.
 * @e2 runOnPlayerConnect(number)
 * @e2 runOnSpawn(number)
 */
export function runOnArrival(on: number): void {
  wantPlayerNews("connect", on);
}

/**
 * 1 if the addition of a player caused this run.
 * @e2 playerConnectClk(): number
 * @e2 spawnClk(): number
 */
export function isArrivalRun(): number {
  return playerWatch.cause === "connect" ? 1 : 0;
}

/**
 * The last player that was added since the script first turned on a player trigger, such as `runOnSpawn`.
 * @e2 lastConnectedPlayer(): entity
 * @e2 lastSpawnedPlayer(): entity
 */
export function lastArrival(): Entity {
  return playerWatch.last.connect ?? null;
}

/**
 * With a nonzero argument, the script runs when a player is removed from the scene. 0 turns this off.
 * @e2 runOnPlayerDisconnect(number)
 */
export function runOnDeparture(on: number): void {
  wantPlayerNews("disconnect", on);
}

/**
 * 1 if the removal of a player caused this run.
 * @e2 playerDisconnectClk(): number
 */
export function isDepartureRun(): number {
  return playerWatch.cause === "disconnect" ? 1 : 0;
}

/**
 * The last player that was removed since the script first turned on a player trigger, such as `runOnPlayerDisconnect`.
 * The entity is invalid.
 * @e2 lastDisconnectedPlayer(): entity
 */
export function lastDeparture(): Entity {
  return playerWatch.last.disconnect ?? null;
}

/**
 * With a nonzero argument, the script runs when a player's health reaches 0. An argument of 0 turns this off.
 * @e2 runOnDeath(number)
 */
export function runOnPlayerDeath(on: number): void {
  wantPlayerNews("death", on);
}

/**
 * 1 if a player's death caused this run.
 * @e2 deathClk(): number
 */
export function isDeathRun(): number {
  return playerWatch.cause === "death" ? 1 : 0;
}

/**
 * The last player that died since the script first turned on a player trigger, such as `runOnDeath`.
 * @e2 lastDeathVictim(): entity
 */
export function lastVictim(): Entity {
  return playerWatch.last.death ?? null;
}

/**
 * The `curtime()` of the last death, or of the given player's death, in seconds. Returns 0 if there has been no such
 * death since the script first turned on a player trigger, such as `runOnDeath`.
 * @e2 lastDeathTime(): number
 * @e2 lastDeathTime(entity): number
 */
export function timeOfDeath(who?: Entity): number {
  if (who !== undefined) requirePlayer(who);
  return playerWatch.deathTimes.get(who === undefined ? lastVictim() : who) ?? 0;
}

/**
 * Always `noentity()`: the engine does not record the attacker or the weapon.
 * @e2 lastDeathAttacker(): entity
 * @e2 lastDeathAttacker(entity): entity
 * @e2 lastDeathInflictor(): entity
 * @e2 lastDeathInflictor(entity): entity
 */
export function unknownKiller(): Entity {
  return null;
}

/**
 * With a nonzero argument, the script runs when a player presses `Use` on the chip's carrier from within 85 units. 0
 * turns this off.
 * @e2 runOnUse(number)
 */
export function runOnChipUse(on: number): void {
  wantPlayerNews("use", on);
}

/**
 * The player that used the chip, if `runOnUse` caused this run. Otherwise `noentity()`.
 * @e2 useClk(): entity
 */
export function chipUser(): Entity {
  return playerWatch.cause === "use" ? (playerWatch.last.use ?? null) : null;
}
