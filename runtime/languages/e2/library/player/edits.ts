/**
 * Functions that change a player, most of them from the third-party extensions PlayerCore and E2Power. A chip may change
 * only its own owner's players, and sees a change from the next tick.
 */
import type { PlayerModesInfo } from "../../../../protocol/index";
import { host, idOfBody } from "../core/bridge";
import type { Entity } from "../core/values";
import { PLAYER_FEET } from "../entity/body-info";
import { entityBody, requireBody, trySoftly } from "../entity/entity";
import { warnOfStandIn } from "../entity/players";
import { playerState, requirePlayer } from "./aim";
import { chipOwner } from "./owner";
import { playerVehicle, vehicleEject } from "./vehicles";

/** The stand-in has no body, and cannot be changed. */
function changePlayer(entity: Entity, change: (body: Body) => void): void {
  if (!requirePlayer(entity)) return;
  const body = entityBody(entity);
  if (body) trySoftly(undefined, () => change(body));
  else warnOfStandIn();
}

export function editPlayer(entity: Entity, edit: object): void {
  changePlayer(entity, (body) => host.editPlayer(idOfBody(body), JSON.stringify(edit)));
}

function playerModes(entity: Entity): Partial<PlayerModesInfo> {
  const body = requirePlayer(entity) && entityBody(entity);
  return body ? JSON.parse(host.describePlayerModes(idOfBody(body))) : {};
}

const playerSpeedLimit = (speed: number): number => Math.max(0, Math.min(3500, speed));

/**
 * Sets the player's aim. For a seated player, the angles are in the seat's frame, as for `eyeAnglesVehicle`.
 * @e2 entity:setEyeAngles(angle)
 * @e2 entity:plySetAng(angle)
 */
export function playerSetAim(entity: Entity, { pitch, yaw }: Ang): void {
  editPlayer(entity, { aim: [pitch, playerState(entity)?.seat ? yaw - 90 : yaw, 0] });
}

/**
 * Sets the aim of the chip's owner.
 * @e2 setEyeAngles(angle)
 */
export function ownerSetAim(angles: Ang): void {
  playerSetAim(chipOwner(), angles);
}

/**
 * Moves the player's feet to a world point. A seated player does not move.
 * @e2 entity:plySetPos(vector)
 */
export function playerSetFeet(entity: Entity, pos: Vec): void {
  changePlayer(entity, (body) => playerVehicle(entity) ?? body.setPos(pos.sub(PLAYER_FEET)));
}

/**
 * Adds the vector to the player's velocity, in units/s. A seated player does not move.
 * @e2 entity:plyApplyForce(vector)
 */
export function playerAddVelocity(entity: Entity, change: Vec): void {
  changePlayer(entity, (body) => playerVehicle(entity) ?? body.applyForce(change.mul(body.mass())));
}

/**
 * Sets the player's health. A number below 1 kills the player.
 * @e2 entity:plySetHealth(number)
 */
export function playerSetHealth(entity: Entity, health: number): void {
  if (health >= 1) editPlayer(entity, { health: Math.min(health, 1e9) });
  else changePlayer(entity, (body) => body.damage(body.health() ?? 0));
}

/**
 * Restores the player's health to 100, where the player is.
 * @e2 entity:plySpawn()
 */
export function playerRespawn(entity: Entity): void {
  playerSetHealth(entity, 100);
}

/**
 * Sets the player on fire for this many seconds, or for 300.
 * @e2 entity:plyIgnite()
 * @e2 entity:plyIgnite(number)
 */
export function playerIgnite(entity: Entity, seconds = 300): void {
  changePlayer(entity, (body) => body.ignite(seconds));
}

/**
 * With a nonzero number, impacts, blasts, bullets and fire do not hurt the player.
 * @e2 entity:plyGod(number)
 */
export function playerSetGod(entity: Entity, on: number): void {
  editPlayer(entity, { god: on !== 0 });
}

/**
 * 1 after `plyGod(1)`.
 * @e2 entity:inGodMode(): number
 * @e2 entity:plyHasGod(): number
 */
export function playerHasGod(entity: Entity): number {
  return playerModes(entity).god ? 1 : 0;
}

/**
 * With a nonzero number, the player flies in the direction of the aim, and has no collisions.
 * @e2 entity:plyNoclip(number)
 * @e2 entity:playerNoclip(number)
 */
export function playerSetNoclip(entity: Entity, on: number): void {
  editPlayer(entity, { noclip: on !== 0 });
}

/**
 * 1 for a player after `plyNoclip(1)`.
 * @e2 entity:inNoclip(): number
 */
export function playerInNoclip(entity: Entity): number {
  return playerState(entity) && playerModes(entity).noclip ? 1 : 0;
}

/**
 * Makes the player's keys stay up. An argument of 0 frees them.
 * @e2 entity:plyFreeze(number)
 * @e2 entity:playerFreeze()
 */
export function playerSetFrozen(entity: Entity, on = 1): void {
  editPlayer(entity, { frozen: on !== 0 });
}

/**
 * Undoes `playerFreeze`.
 * @e2 entity:playerUnFreeze()
 */
export function playerThaw(entity: Entity): void {
  playerSetFrozen(entity, 0);
}

/**
 * Multiplies the gravity that the scene gives the player by this number. As in the game, 0 stands for 1.
 * @e2 entity:plySetGravity(number)
 */
export function playerSetGravity(entity: Entity, scale: number): void {
  editPlayer(entity, { gravityScale: Math.max(-100, Math.min(100, scale || 1)) });
}

/**
 * The number from `plySetGravity`, which is 1 at first.
 * @e2 entity:plyGetGravity(): number
 */
export function playerGravity(entity: Entity): number {
  return playerModes(entity).gravityScale ?? 0;
}

/**
 * Sets the player's walking speed, in units/s.
 * @e2 entity:plyWalkSpeed(number)
 * @e2 entity:plySetWalkSpeed(number)
 */
export function playerSetWalkSpeed(entity: Entity, speed: number): void {
  editPlayer(entity, { walkSpeed: playerSpeedLimit(speed) });
}

/**
 * Sets the player's running speed, in units/s.
 * @e2 entity:plyRunSpeed(number)
 * @e2 entity:plySetRunSpeed(number)
 */
export function playerSetRunSpeed(entity: Entity, speed: number): void {
  editPlayer(entity, { runSpeed: playerSpeedLimit(speed) });
}

/**
 * The player's walking speed, in units/s.
 * @e2 entity:plyGetSpeed(): number
 */
export function playerWalkSpeed(entity: Entity): number {
  return playerModes(entity).walkSpeed ?? 0;
}

/**
 * Sets the player's upward speed at the start of a jump, in units/s.
 * @e2 entity:plyJumpPower(number)
 * @e2 entity:plySetJumpPower(number)
 */
export function playerSetJumpSpeed(entity: Entity, speed: number): void {
  editPlayer(entity, { jumpSpeed: playerSpeedLimit(speed) });
}

/**
 * The player's upward speed at the start of a jump, in units/s.
 * @e2 entity:plyGetJumpPower(): number
 */
export function playerJumpSpeed(entity: Entity): number {
  return playerModes(entity).jumpSpeed ?? 0;
}

/**
 * Makes the player use the entity from any distance, as with the `Use` key. A player who uses an empty seat sits down.
 * @e2 entity:plyEnterVehicle(entity)
 */
export function playerUseEntity(entity: Entity, used: Entity): void {
  const target = requireBody(used);
  if (target) changePlayer(entity, (body) => host.useBody(idOfBody(body), idOfBody(target)));
}

/**
 * Makes the chip's owner use the entity from any distance, as with the `Use` key.
 * @e2 entity:use()
 */
export function ownerUseEntity(entity: Entity): void {
  playerUseEntity(chipOwner(), entity);
}

/**
 * Makes the player leave a seat that the chip owns.
 * @e2 entity:plyExitVehicle()
 */
export function playerExitVehicle(entity: Entity): void {
  const seat = playerVehicle(entity);
  if (seat) vehicleEject(seat);
}
