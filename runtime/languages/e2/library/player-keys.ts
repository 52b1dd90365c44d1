/** What a player presses. Anything that is no player presses nothing. */
import type { Entity } from "./entity";
import { stanceOf } from "./player-aim";

function playerHolds(entity: Entity, key: string | undefined): number {
  return stanceOf(entity)?.keys[key as string] ? 1 : 0;
}

/**
 * 1 while the player's `Forward` is down.
 * @e2 entity:keyForward(): number
 */
export function playerKeyForward(entity: Entity): number {
  return playerHolds(entity, "Forward");
}

/**
 * 1 while the player's `Back` is down.
 * @e2 entity:keyBack(): number
 */
export function playerKeyBack(entity: Entity): number {
  return playerHolds(entity, "Back");
}

/**
 * 1 while the player's `Left` is down.
 * @e2 entity:keyLeft(): number
 */
export function playerKeyLeft(entity: Entity): number {
  return playerHolds(entity, "Left");
}

/**
 * 1 while the player's `Right` is down.
 * @e2 entity:keyRight(): number
 */
export function playerKeyRight(entity: Entity): number {
  return playerHolds(entity, "Right");
}

/**
 * 1 while the player's `Jump` is down.
 * @e2 entity:keyJump(): number
 */
export function playerKeyJump(entity: Entity): number {
  return playerHolds(entity, "Jump");
}

/**
 * 1 while the player's `Sprint` is down.
 * @e2 entity:keySprint(): number
 */
export function playerKeySprint(entity: Entity): number {
  return playerHolds(entity, "Sprint");
}

/**
 * 1 while the player's `Duck` is down.
 * @e2 entity:keyDuck(): number
 * @e2 entity:isCrouch(): number
 */
export function playerKeyDuck(entity: Entity): number {
  return playerHolds(entity, "Duck");
}

/**
 * 1 while the player's `Use` is down.
 * @e2 entity:keyUse(): number
 */
export function playerKeyUse(entity: Entity): number {
  return playerHolds(entity, "Use");
}

/**
 * 1 while the player's `Attack` is down.
 * @e2 entity:keyAttack1(): number
 */
export function playerKeyAttack1(entity: Entity): number {
  return playerHolds(entity, "Attack");
}

/**
 * 1 while the player's `Attack2` is down.
 * @e2 entity:keyAttack2(): number
 */
export function playerKeyAttack2(entity: Entity): number {
  return playerHolds(entity, "Attack2");
}

/**
 * 1 while the player's `Reload` is down.
 * @e2 entity:keyReload(): number
 */
export function playerKeyReload(entity: Entity): number {
  return playerHolds(entity, "Reload");
}

/**
 * Always 0: a player has no such key.
 * @e2 entity:keyZoom(): number
 * @e2 entity:keyWalk(): number
 * @e2 entity:keyLeftTurn(): number
 * @e2 entity:keyRightTurn(): number
 */
export function playerKeyAbsent(): number {
  return 0;
}

/** The player's input that each key is bound to, as the game comes. */
export const DEFAULT_BINDS = new Map([
  ["w", "Forward"],
  ["s", "Back"],
  ["a", "Left"],
  ["d", "Right"],
  ["space", "Jump"],
  ["lshift", "Sprint"],
  ["lcontrol", "Duck"],
  ["e", "Use"],
  ["r", "Reload"],
  ["mouse_left", "Attack"],
  ["mouse_right", "Attack2"],
]);

/**
 * 1 while a key is down. A player has w, a, s, d, e, r, space, lshift, lcontrol, mouse_left and mouse_right.
 * @e2 entity:keyPressed(string): number
 */
export function playerKeyPressed(entity: Entity, key: string): number {
  return playerHolds(entity, DEFAULT_BINDS.get(key.toLowerCase()));
}
