/** Fires E2's player events from the host's, and runs the script for `runOnKeys`. */
import { bodyWithId, host } from "../core/bridge";
import { arrayLength } from "../core/collections";
import { softError } from "../core/errors";
import { addGameEventHandlers, type GameEventHandlers } from "../core/game-events";
import { clearedAtEnd, currentRun, executeRun, fireEvent, scriptState } from "../core/run";
import { type E2Array, type Entity, isEntityValue } from "../core/values";
import { chipCarrier } from "../entity/entity";
import { isPlayerEntity } from "../entity/players";
import { DEFAULT_BINDS } from "./keys";
import { weaponEntity } from "./weapons";

/** The keys and binds that run the script, for each player. An empty list means every key. */
const keyTriggers = clearedAtEnd(new Map<Entity, unknown[]>());

const PLAYER_HANDLERS: GameEventHandlers = {
  key([, id, name, down]) {
    const [player, [key, bind]] = [
      bodyWithId(id),
      Object.hasOwn(DEFAULT_BINDS, name) ? DEFAULT_BINDS[name] : [name, ""],
    ];
    fireEvent("keyPressed", player, key, down, bind);
    const filter = keyTriggers.get(player);
    if (filter && (filter.length === 0 || filter.includes(key) || filter.includes(bind)))
      executeRun(scriptState.main, { press: { player, key, bind, down } });
  },
  use([, id, target]) {
    const [user, used] = [bodyWithId(id), bodyWithId(target)];
    fireEvent("playerUse", user, used);
    if (used === chipCarrier) fireEvent("chipUsed", user);
  },
  hold([, id, target, weapon, isHeld]) {
    const name = `player${weapon === "physgun" ? "Physgun" : "GravGun"}${isHeld ? "Pickup" : "Drop"}`;
    fireEvent(name, bodyWithId(id), bodyWithId(target));
  },
  seat: ([, id, seat, hasEntered]) =>
    fireEvent(hasEntered ? "playerEnteredVehicle" : "playerLeftVehicle", bodyWithId(id), bodyWithId(seat)),
  join([, id]) {
    fireEvent("playerConnected", bodyWithId(id));
    fireEvent("playerSpawn", bodyWithId(id));
  },
  leave: ([, id]) => fireEvent("playerDisconnected", bodyWithId(id)),
  life: ([, id, alive]) => fireEvent(alive ? "playerSpawn" : "playerDeath", bodyWithId(id), null, null),
};

export function subscribeToPlayers(): void {
  if (addGameEventHandlers(PLAYER_HANDLERS)) host.subscribeToPlayerInput();
}

const WEAPON_HANDLERS: GameEventHandlers = {
  weapon([, id, before, now]) {
    const player = bodyWithId(id);
    if (now) fireEvent("weaponPickup", weaponEntity(player, now), player);
    fireEvent("weaponSwitched", player, weaponEntity(player, before), weaponEntity(player, now));
  },
};

export function subscribeToWeapons(): void {
  if (addGameEventHandlers(WEAPON_HANDLERS)) host.subscribeToPlayerInput();
}

/**
 * With a nonzero number, the script runs when one of the given players presses or releases a key. 0 turns this off. A
 * last array limits the trigger to the keys or binds that it names.
 * @e2 runOnKeys(entity, number)
 * @e2 runOnKeys(entity, number, array)
 * @e2 runOnKeys(array, number)
 * @e2 runOnKeys(array, number, array)
 */
export function setKeyTrigger(who: Entity | E2Array, on: number, keys: E2Array = []): void {
  for (const each of (Array.isArray(who) ? who.slice(1, arrayLength(who) + 1) : [who]) as Entity[]) {
    if (!isEntityValue(each) || !isPlayerEntity(each)) softError("Invalid player!", undefined);
    else if (on === 0) keyTriggers.delete(each);
    else keyTriggers.set(each, keys.slice(1, arrayLength(keys) + 1));
  }
  if (keyTriggers.size > 0) subscribeToPlayers();
}

/**
 * The player whose key caused this run.
 * @e2 keyClk(): entity
 */
export function keyRunPlayer(): Entity {
  return currentRun.cause.press?.player ?? null;
}

/**
 * 1 if this player caused this run by pressing a key, −1 if by releasing one, and otherwise 0.
 * @e2 keyClk(entity): number
 */
export function keyRunDirection(player: Entity): number {
  const { press } = currentRun.cause;
  return press?.player === player ? 2 * press.down - 1 : 0;
}

/**
 * The key that caused this run, such as "w". Returns an empty string if no key did.
 * @e2 keyClkPressed(): string
 */
export function keyRunKey(): string {
  return currentRun.cause.press?.key ?? "";
}

/**
 * The bind of the key that caused this run, such as "forward". Returns an empty string if no key did.
 * @e2 keyClkPressedBind(): string
 */
export function keyRunBind(): string {
  return currentRun.cause.press?.bind ?? "";
}
