/** Puts players into seats and takes them out. A `ride` joint is the only record of who sits where. */
import type { Body } from "../body/body";
import type { DeviceContext } from "../device/context";
import { defineDevice } from "../device/definition";
import type { Device } from "../device/device";
import { devicesOf } from "../device/graph";
import { NO_BODY } from "../math/ports";
import { toWorld } from "../math/pose";
import { IDENTITY, toAngles } from "../math/quat";
import { cosDeg, sinDeg } from "../math/trig";
import { addScaled, type Vec3, vec3, Z, ZERO } from "../math/vec3";
import { bodyOf, facingOf, HULL, isAlive, isPlayer, isRide, type Player, seatBodyOf } from "./controls";
import { sweepHull } from "./movement";
import { holdJointOf } from "./weapons";

export interface SeatState {
  /** The value of `Driver` that the seat has last acted on. */
  requested: number;
  locked: boolean;
  thirdPerson: boolean;
  /** Whether the driver leaves before the next step. */
  ejects: boolean;
}

export type Seat = Device<object, SeatState>;

/** The distances from the seat at which a leaving player looks for room, in units. */
const EXIT_DISTANCES = [48, 96, 160, 256];
/** In degrees from the way that the seat faces: left, right, behind and ahead. */
const EXIT_BEARINGS = [90, -90, 180, 0];

/** The joint that holds a player in a seat. As any parented body, the player has no mass and no collisions. */
export const ride = defineDevice({ summary: "", law: "", settings: {}, holds: "frames", mergeMode: () => "parented" });

export const rideName = (player: string): string => `${player} rides`;

export const isSeat = (device: Device<unknown, unknown> | undefined): device is Seat =>
  device?.setup.typeName === "seat";

export function seatNamed(world: DeviceContext, name: string | undefined): Seat | undefined {
  const device = name === undefined ? undefined : world.devices.named(name);
  return isSeat(device) ? device : undefined;
}

/** The seat whose own body this is. */
export const seatWithBody = (world: DeviceContext, body: Body | undefined): Seat | undefined =>
  seatNamed(world, body?.name);

export function playerWithBody(world: DeviceContext, body: Body | undefined): Player | undefined {
  const device = body && world.devices.named(body.name);
  return isPlayer(device) ? device : undefined;
}

export const playerWithId = (world: DeviceContext, id: number): Player | undefined =>
  playerWithBody(world, world.body(id));

export const seatOf = (player: Player): Seat | undefined => seatWithBody(player.world, seatBodyOf(player));

export const driverOf = (seat: Seat | undefined): Player | undefined =>
  seat && playerWithBody(seat.world, devicesOf(seat.b as Body).find(isRide)?.a);

export const shareOwner = (seat: Seat, player: Player): boolean =>
  seat.b?.settings.owner === bodyOf(player).settings.owner;

/** Removes the player's `ride` joint. `standUp` must follow before the next step. */
function unseat(player: Player): void {
  const joint = player.world.devices.named(rideName(player.name));
  seatOf(player)?.write("Driver", NO_BODY);
  if (joint) player.world.removeDevice(joint);
}

/** The first place near a seated player that has room for the player to stand. */
function exitPosition(player: Player): Vec3 {
  const body = bodyOf(player);
  const seatPos = toWorld(body.pose, vec3(0, 0, -HULL.z / 2));
  const { y: yaw } = toAngles(body.rot);
  const level = vec3(seatPos.x, seatPos.y, seatPos.z + HULL.z / 2 + 1);
  const places = EXIT_DISTANCES.flatMap((distance) => [
    ...EXIT_BEARINGS.map((bearing) =>
      addScaled(level, vec3(cosDeg(yaw + bearing), sinDeg(yaw + bearing), 0), distance),
    ),
    addScaled(level, Z, distance),
  ]);
  return places.find((place) => !sweepHull(player, place, vec3(0, 0, 0.1)).hit) ?? (places.at(-1) as Vec3);
}

/** Puts a player who has lost a seat upright beside it. The player keeps the velocity. The world must be assembled. */
export function standUp(player: Player): void {
  player.state = { ...(player.state as object), seated: false };
  player.world.changeBody(bodyOf(player), {}, { pos: exitPosition(player), rot: IDENTITY, angVel: ZERO });
}

/** Call this only from `editBeforeStep`. */
export function leaveSeat(player: Player): void {
  unseat(player);
  standUp(player);
}

/** The reason that the player cannot take the seat, if there is one. */
export function entryRefusal(seat: Seat, player: Player): string | undefined {
  if (driverOf(seat) === player) return undefined;
  if (!isAlive(player)) return "the player is dead";
  if (seat.state.locked) return "the seat is locked";
  // The joint would have to move the player and its own seat apart.
  const isCarried = player.world.contraptionOf(bodyOf(player)).has(seat.b as Body) && !seatBodyOf(player);
  return isCarried ? "the player is joined to the seat's contraption" : undefined;
}

/** Makes the player the seat's driver, or with `undefined` empties the seat. The old driver still has to `standUp`. */
export function setDriver(seat: Seat, player: Player | undefined): void {
  const { world } = seat;
  const old = driverOf(seat);
  if (old === player) return;
  if (old) unseat(old);
  if (!player) return;
  unseat(player);
  const held = holdJointOf(player);
  if (held) world.removeDevice(held);
  const [body, seatBody] = [bodyOf(player), seat.b as Body];
  const { pos, rot, vel, angVel } = seatBody.motion();
  const pose = { pos: toWorld({ pos, rot }, vec3(0, 0, HULL.z / 2)), rot: facingOf(rot) };
  const setup = { name: rideName(player.name), kind: "joint", typeName: "parent", type: ride, settings: {} } as const;
  world.edit(() => {
    world.changeBody(body, { frozen: false }, { ...pose, vel, angVel });
    world.addDevice({ ...setup, collide: false, creator: player.name }, body, seatBody, pose, pose);
  });
  player.state = { ...(player.state as object), seated: true };
  seat.write("Driver", body.id);
}
