/** A player's physgun and gravity gun. */
import type { Body } from "../body/body";
import { type DeviceType, defineDevice } from "../device/definition";
import type { Device } from "../device/device";
import { driveTowards, physgun } from "../joints/physgun";
import { compose, fromAxisAngle, type Quat } from "../math/quat";
import { addScaled, length, scale, sub, type Vec3, Z } from "../math/vec3";
import { aimOf, eyeAngles, eyeOf, isAlive, type Key, keyDown, type Player, traceAim } from "./controls";

/** In units. */
const PHYSGUN_RANGE = 4096;
const GRAVITY_GUN_RANGE = 250;
/** The distance from the eye to the near side of a body that the gravity gun holds. */
const GRAVITY_GUN_GAP = 32;

/** Measured in the game: the largest mass that the gravity gun lifts, in kg. */
const GRAVITY_GUN_MASS = 250;
/** The speed that a punt adds, in units/s. A body above `GRAVITY_GUN_MASS` receives the impulse for that mass. */
const PUNT_SPEED = 1000;

interface HoldSettings {
  readonly weapon: string;
  /** The distance from the eye to the held point, in units. */
  readonly distance: number;
  /** The body's orientation when the player's yaw is 0. */
  readonly rot: Quat;
}

/** The joint by which a player holds a body. It has no law of its own: `steerHeld` moves the body. */
const hold = (heldMass?: number): DeviceType =>
  defineDevice({ summary: "", law: "", settings: {}, connects: false, heldMass });

export const HOLDS: Record<string, DeviceType> = { physgun: hold(physgun.heldMass), gravityGun: hold() };

/** The name of the joint by which a player's weapon holds a body. */
export const weaponHoldName = (player: string): string => `${player} holds`;

export const holdJointOf = ({ world, name }: Player): Device<HoldSettings> | undefined =>
  world.devices.named(weaponHoldName(name)) as Device<HoldSettings> | undefined;

function grab(player: Player, weapon: string, body: Body, pos: Vec3, distance: number): void {
  const rot = compose(fromAxisAngle(Z, -eyeAngles(player).y), body.rot);
  const { name, world } = player;
  const settings: HoldSettings = { weapon, distance, rot };
  const frame = { pos, rot };
  const setup = { name: weaponHoldName(name), kind: "joint", typeName: weapon, type: HOLDS[weapon], settings } as const;
  world.addDevice({ ...setup, collide: true, creator: name }, body, undefined, frame, frame);
}

const movable = (body: Body | undefined): body is Body =>
  body !== undefined && !body.settings.kinematic && !body.settings.shape.immovable;

function usePhysgun(player: Player, held: Device<HoldSettings> | undefined, pressed: (key: Key) => boolean): void {
  const { world } = player;
  if (held) {
    if (pressed("Attack2")) world.changeBody(held.a as Body, { frozen: true });
    if (pressed("Attack2") || !keyDown(player, "Attack")) world.removeDevice(held);
  } else if (pressed("Attack")) {
    const { body, pos, distance } = traceAim(player, PHYSGUN_RANGE);
    if (!movable(body)) return;
    if (body.settings.frozen) world.changeBody(body, { frozen: false });
    grab(player, "physgun", body, pos, distance);
  }
}

function useGravityGun(player: Player, held: Device<HoldSettings> | undefined, pressed: (key: Key) => boolean): void {
  const [punts, lifts] = [pressed("Attack"), pressed("Attack2")];
  const isOutOfRange = held && length(sub(held.endA.pos, eyeOf(player))) > GRAVITY_GUN_RANGE + held.settings.distance;
  if (!punts && !lifts && !isOutOfRange) return;
  const body = held ? held.a : traceAim(player, GRAVITY_GUN_RANGE).body;
  if (held) player.world.removeDevice(held);
  if (!body || body.assembly.hasInfiniteMass) return;
  const { mass } = body.assembly;
  if (punts)
    body.assembly.addImpulse(body.clampedImpulse(scale(aimOf(player), PUNT_SPEED * Math.min(mass, GRAVITY_GUN_MASS))));
  else if (!held && mass <= GRAVITY_GUN_MASS)
    grab(player, "gravityGun", body, body.pos, GRAVITY_GUN_GAP + body.settings.shape.boundingRadius);
}

/** Runs the weapon for one tick. `pressed` tells whether a key has gone down since the last tick. */
export function useWeapon(player: Player, pressed: (key: Key) => boolean): void {
  const weapon = isAlive(player) ? player.text("Weapon") : "";
  const stale = holdJointOf(player);
  if (stale && stale.settings.weapon !== weapon) player.world.removeDevice(stale);
  if (weapon === "physgun") usePhysgun(player, holdJointOf(player), pressed);
  if (weapon === "gravityGun") useGravityGun(player, holdJointOf(player), pressed);
}

export function steerHeld(player: Player): void {
  const held = holdJointOf(player);
  if (!held) return;
  const { distance, rot } = held.settings;
  const target = addScaled(eyeOf(player), aimOf(player), distance);
  driveTowards(held, held.a as Body, held.endA.pos, target, compose(fromAxisAngle(Z, eyeAngles(player).y), rot));
}
