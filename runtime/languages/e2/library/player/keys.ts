/** The state of a player's keys. For an entity that is not a player, every key is up. */
import type { Entity } from "../core/values";
import { playerState } from "./aim";

function playerKeyDown(entity: Entity, key: string): number {
  return playerState(entity)?.keys.includes(key) ? 1 : 0;
}

/**
 * 1 while the player's `Forward` key is down.
 * @e2 entity:keyForward(): number
 */
export function playerKeyForward(entity: Entity): number {
  return playerKeyDown(entity, "Forward");
}

/**
 * 1 while the player's `Back` key is down.
 * @e2 entity:keyBack(): number
 */
export function playerKeyBack(entity: Entity): number {
  return playerKeyDown(entity, "Back");
}

/**
 * 1 while the player's `Left` key is down.
 * @e2 entity:keyLeft(): number
 */
export function playerKeyLeft(entity: Entity): number {
  return playerKeyDown(entity, "Left");
}

/**
 * 1 while the player's `Right` key is down.
 * @e2 entity:keyRight(): number
 */
export function playerKeyRight(entity: Entity): number {
  return playerKeyDown(entity, "Right");
}

/**
 * 1 while the player's `Jump` key is down.
 * @e2 entity:keyJump(): number
 */
export function playerKeyJump(entity: Entity): number {
  return playerKeyDown(entity, "Jump");
}

/**
 * 1 while the player's `Sprint` key is down.
 * @e2 entity:keySprint(): number
 */
export function playerKeySprint(entity: Entity): number {
  return playerKeyDown(entity, "Sprint");
}

/**
 * 1 while the player's `Duck` key is down.
 * @e2 entity:keyDuck(): number
 * @e2 entity:isCrouch(): number
 */
export function playerKeyDuck(entity: Entity): number {
  return playerKeyDown(entity, "Duck");
}

/**
 * 1 while the player's `Use` key is down.
 * @e2 entity:keyUse(): number
 */
export function playerKeyUse(entity: Entity): number {
  return playerKeyDown(entity, "Use");
}

/**
 * 1 while the player's `Attack` key is down.
 * @e2 entity:keyAttack1(): number
 */
export function playerKeyAttack1(entity: Entity): number {
  return playerKeyDown(entity, "Attack");
}

/**
 * 1 while the player's `Attack2` key is down.
 * @e2 entity:keyAttack2(): number
 */
export function playerKeyAttack2(entity: Entity): number {
  return playerKeyDown(entity, "Attack2");
}

/**
 * 1 while the player's `Reload` key is down.
 * @e2 entity:keyReload(): number
 */
export function playerKeyReload(entity: Entity): number {
  return playerKeyDown(entity, "Reload");
}

/**
 * 1 while the player's `Zoom` key is down.
 * @e2 entity:keyZoom(): number
 */
export function playerKeyZoom(entity: Entity): number {
  return playerKeyDown(entity, "Zoom");
}

/**
 * 1 while the player's `Walk` key is down.
 * @e2 entity:keyWalk(): number
 */
export function playerKeyWalk(entity: Entity): number {
  return playerKeyDown(entity, "Walk");
}

/**
 * 1 while the player's `TurnLeft` key is down.
 * @e2 entity:keyLeftTurn(): number
 */
export function playerKeyTurnLeft(entity: Entity): number {
  return playerKeyDown(entity, "TurnLeft");
}

/**
 * 1 while the player's `TurnRight` key is down.
 * @e2 entity:keyRightTurn(): number
 */
export function playerKeyTurnRight(entity: Entity): number {
  return playerKeyDown(entity, "TurnRight");
}

/** For each player input, Garry's Mod's default key and the name of its bind. */
export const DEFAULT_BINDS: Record<string, [key: string, bind: string]> = {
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
  Zoom: ["b", "zoom"],
  Walk: ["lalt", "walk"],
  Noclip: ["v", "noclip"],
  TurnLeft: ["", "left"],
  TurnRight: ["", "right"],
  PrevWeapon: ["mouse_wheel_up", "invprev"],
  NextWeapon: ["mouse_wheel_down", "invnext"],
  Light: ["f", "impulse 100"],
};

const INPUT_OF_KEY = new Map(Object.entries(DEFAULT_BINDS).map(([name, [key]]) => [key, name]));

/**
 * 1 while the player holds the named key, such as "w", "t", "lshift", "up", "pad_1" or "mouse_left".
 * @e2 entity:keyPressed(string): number
 */
export function playerKeyPressed(entity: Entity, key: string): number {
  const name = key.toLowerCase();
  return name ? playerKeyDown(entity, INPUT_OF_KEY.get(name) ?? name) : 0;
}
