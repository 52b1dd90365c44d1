/** Seats, which E2 calls vehicles and pods. */
import { bodyWithId, host, idOfBody } from "../core/bridge";
import { softError } from "../core/errors";
import type { E2Array, Entity, TypeName } from "../core/values";
import { bodyClass, isForeignBody, SEAT_CLASS } from "../entity/body-info";
import { entityBody, requireEntity, trySoftly } from "../entity/entity";
import { printItemsWithoutColors, printNotice, printToDestination, printWithoutColors } from "../print/print";
import { playerState, requirePlayer } from "./aim";

/** A chip that is mounted on a seat is not itself a vehicle. */
function vehicleBody(entity: Entity): Body | null {
  const body = entity === true ? null : entityBody(entity);
  return body && bodyClass(body) === SEAT_CLASS ? body : null;
}

/**
 * 1 if the entity is a seat.
 * @e2 entity:isVehicle(): number
 */
export function entityIsVehicle(entity: Entity): number {
  return requireEntity(entity) && vehicleBody(entity) ? 1 : 0;
}

/**
 * The player in the seat, or `noentity()` if the seat is empty.
 * @e2 entity:driver(): entity
 * @e2 entity:passenger(): entity
 */
export function vehicleDriver(entity: Entity): Entity {
  const seat = vehicleBody(entity);
  return seat ? bodyWithId(host.findDriver(idOfBody(seat))) : softError("Invalid vehicle!", null);
}

/**
 * The seat that the player sits in, or `noentity()`.
 * @e2 entity:vehicle(): entity
 */
export function playerVehicle(entity: Entity): Entity {
  return requirePlayer(entity) ? bodyWithId(playerState(entity)?.seat ?? 0) : null;
}

/**
 * 1 if the player sits in a seat.
 * @e2 entity:inVehicle(): number
 */
export function playerInVehicle(entity: Entity): number {
  return playerVehicle(entity) ? 1 : 0;
}

function changeVehicle(entity: Entity, change: (id: number) => void): void {
  const seat = vehicleBody(entity);
  if (seat) trySoftly(undefined, () => change(idOfBody(seat)));
  else softError("Invalid vehicle!", undefined);
}

/**
 * With a nonzero number, the seat takes no new driver. 0 unlocks it. The driver can always leave.
 * @e2 entity:lockPod(number)
 */
export function vehicleLock(entity: Entity, locked: number): void {
  changeVehicle(entity, (id) => host.lockSeat(id, locked !== 0));
}

/**
 * Makes the seat's driver leave before this tick's physics step.
 * @e2 entity:ejectPod()
 */
export function vehicleEject(entity: Entity): void {
  changeVehicle(entity, (id) => host.ejectDriver(id, false));
}

/**
 * Kills the seat's driver, who then leaves the seat.
 * @e2 entity:killPod()
 */
export function vehicleKill(entity: Entity): void {
  changeVehicle(entity, (id) => host.ejectDriver(id, true));
}

/**
 * Takes away the weapon of the seat's driver.
 * @e2 entity:podStripWeapons()
 */
export function vehicleDisarm(entity: Entity): void {
  changeVehicle(entity, (id) => host.disarmDriver(id));
}

/**
 * A seat keeps the name that it has in the scene.
 * @e2 entity:podSetName(string)
 * @noEffect
 */
export function vehicleRename(entity: Entity): void {
  changeVehicle(entity, () => {});
}

/** Returns 1 if the chip owns the seat and the seat has a driver. Only then is the message shown. */
function tellDriver(entity: Entity, show: () => void): number {
  if (isForeignBody(vehicleBody(entity))) return softError("You do not own this vehicle!", 0);
  if (!vehicleDriver(entity)) return 0;
  show();
  return 1;
}

/**
 * Writes the text to the log and returns 1, if the seat has a driver. The number is ignored.
 * @e2 entity:hintDriver(string, number): number
 */
export function hintToDriver(entity: Entity, text: string): number {
  return tellDriver(entity, () => printNotice(text));
}

/**
 * Writes the text to the log and returns 1, if the seat has a driver and the text has no quotation mark.
 * @e2 entity:printDriver(string): number
 */
export function printToDriver(entity: Entity, text: string): number {
  return text.includes('"') ? 0 : hintToDriver(entity, text);
}

/**
 * As `printDriver(string)`. The number is one of the `_HUD_PRINT` constants.
 * @e2 entity:printDriver(number, string): number
 */
export function printToDriverAt(entity: Entity, destination: number, text: string): number {
  return text.includes('"') ? 0 : tellDriver(entity, () => printToDestination(destination, text));
}

/**
 * As `printColor`, if the seat has a driver.
 * @e2 entity:printColorDriver(...)
 */
export function printColorsToDriver(entity: Entity, values: unknown[], types: TypeName[]): void {
  tellDriver(entity, () => printWithoutColors(values, types));
}

/**
 * As `printColor`, if the seat has a driver.
 * @e2 entity:printColorDriver(array)
 */
export function printItemsToDriver(entity: Entity, items: E2Array): void {
  tellDriver(entity, () => printItemsWithoutColors(items));
}
