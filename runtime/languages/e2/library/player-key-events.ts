/** What players do: their keys, what they use and hold, their comings and their deaths. */
import { Subject } from "../../../protocol/index";
import { listCount } from "./array-sequences";
import { bodyWithId } from "./bridge";
import { chipCarrier, type Entity, isEntityValue } from "./entity";
import { complain } from "./errors";
import { followNews } from "./news";
import { isPlayerEntity } from "./player-owner";
import { fireEvent, performRun, runCause, running, untilEnd } from "./run";
import type { List } from "./values";

/** For each of a player's inputs, the game's usual key and its bind. */
const GAME_KEYS: Record<string, [key: string, bind: string]> = {
  Forward: ["w", "forward"],
  Back: ["s", "back"],
  Left: ["a", "moveleft"],
  Right: ["d", "moveright"],
  Jump: ["space", "jump"],
  Sprint: ["lshift", "speed"],
  Duck: ["lcontrol", "duck"],
  Use: ["e", "use"],
  Attack: ["mouse_left", "attack"],
  Attack2: ["mouse_right", "attack2"],
  Reload: ["r", "reload"],
};

/** The keys and binds that run the script, for each player. An empty list is all. */
const keyTriggers = untilEnd(new Map<Entity, unknown[]>());

export function followPlayers(): void {
  followNews(Subject.Players, {
    key([, id, name, down]) {
      const [by, [key, bind]] = [bodyWithId(id), GAME_KEYS[name]];
      fireEvent("keyPressed", by, key, down, bind);
      const wanted = keyTriggers.get(by);
      if (wanted && (wanted.length === 0 || wanted.includes(key) || wanted.includes(bind)))
        performRun(running.main, { press: { by, key, bind, down } });
    },
    use([, id, thing]) {
      const [user, used] = [bodyWithId(id), bodyWithId(thing)];
      fireEvent("playerUse", user, used);
      if (used === chipCarrier) fireEvent("chipUsed", user);
    },
    hold([, id, thing, weapon, holds]) {
      const name = `player${weapon === "physgun" ? "Physgun" : "GravGun"}${holds ? "Pickup" : "Drop"}`;
      fireEvent(name, bodyWithId(id), bodyWithId(thing));
    },
    join([, id, isThere]) {
      for (const name of isThere ? ["playerConnected", "playerSpawn"] : ["playerDisconnected"])
        fireEvent(name, bodyWithId(id));
    },
    life: ([, id, alive]) => fireEvent(alive ? "playerSpawn" : "playerDeath", bodyWithId(id), null, null),
  });
}

/**
 * Unless the number is 0, the script runs when these players press or release a key; with an array, only one of
 * its keys or binds. A player has the keys w, a, s, d, e, r, space, lshift, lcontrol, mouse_left and mouse_right.
 * @e2 runOnKeys(entity, number)
 * @e2 runOnKeys(entity, number, array)
 * @e2 runOnKeys(array, number)
 * @e2 runOnKeys(array, number, array)
 */
export function runAtKeys(who: Entity | List, on: number, keys: List = []): void {
  for (const each of (Array.isArray(who) ? who.slice(1, listCount(who) + 1) : [who]) as Entity[]) {
    if (!isEntityValue(each) || !isPlayerEntity(each)) complain("Invalid player!", undefined);
    else if (on === 0) keyTriggers.delete(each);
    else keyTriggers.set(each, keys.slice(1, listCount(keys) + 1));
  }
  if (keyTriggers.size > 0) followPlayers();
}

/**
 * The player whose key caused this run.
 * @e2 keyClk(): entity
 */
export function keyRunPlayer(): Entity {
  return runCause.why.press?.by ?? null;
}

/**
 * 1 if this player caused this run by pressing a key, −1 if by releasing one, and otherwise 0.
 * @e2 keyClk(entity): number
 */
export function keyRunDirection(by: Entity): number {
  const { press } = runCause.why;
  return press?.by === by ? 2 * press.down - 1 : 0;
}

/**
 * The key that caused this run, such as "w", or an empty string.
 * @e2 keyClkPressed(): string
 */
export function keyRunKey(): string {
  return runCause.why.press?.key ?? "";
}

/**
 * The bind of that key, such as "forward".
 * @e2 keyClkPressedBind(): string
 */
export function keyRunBind(): string {
  return runCause.why.press?.bind ?? "";
}
