/** A player's size, keys, seat and aim. */
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { devicesOf } from "../device/graph";
import { toWorld } from "../math/pose";
import { compose, fromAngles, fromAxisAngle, type Quat, rotate, toAngles } from "../math/quat";
import { clamp, unwrap } from "../math/units";
import { addScaled, type Vec3, vec3, X, Z } from "../math/vec3";
import type { Trace } from "../queries/trace";
import type { PlayerModes } from "./modes";

export type Player = Device<unknown, unknown>;

/** The game's sizes, in units. */
export const HULL = vec3(32, 32, 72);
const EYE_HEIGHT = 64;
/** In a seat's frame. */
const SEATED_EYE = vec3(0, 0, 32);
/** A seat faces its +Y axis, which is this yaw in its own frame. */
const SEAT_FACING = 90;
/** The range of the Use key, in units. */
export const REACH = 85;
/** The range of a trace along the line of sight, in units. */
export const AIM_RANGE = 32_768;

const NO_EFFECT = "Has no effect, but scripts can read it.";

export const KEYS = {
  Forward: "Walks in the direction of `Aim`.",
  Back: "Walks backwards.",
  Left: "Steps to the left.",
  Right: "Steps to the right.",
  Jump: "Jumps from the ground, once per press. In water, the player swims up.",
  Sprint: "Runs.",
  Duck: "Walks at a third of the speed. The player's height does not change. In a seat, switches `ThirdPerson`.",
  Use: "Enters the seat, presses the `wireButton`, or eats the bouncy ball that the player aims at. In a seat, leaves it.",
  Attack: "Holds a body with the physgun, or punts one with the gravity gun.",
  Attack2: "Freezes the held body with the physgun, or picks up or drops a body with the gravity gun.",
  Reload: NO_EFFECT,
  Zoom: NO_EFFECT,
  Walk: NO_EFFECT,
  Noclip: NO_EFFECT,
  TurnLeft: NO_EFFECT,
  TurnRight: NO_EFFECT,
  PrevWeapon: NO_EFFECT,
  NextWeapon: NO_EFFECT,
  Light: NO_EFFECT,
};

export type Key = keyof typeof KEYS;

export const KEY_NAMES = Object.keys(KEYS) as Key[];

/** The input that each key of the keyboard and the mouse is bound to by default in the game. */
const BINDINGS = new Map<string, Key>([
  ["w", "Forward"],
  ["s", "Back"],
  ["a", "Left"],
  ["d", "Right"],
  ["space", "Jump"],
  ["lshift", "Sprint"],
  ["lcontrol", "Duck"],
  ["e", "Use"],
  ["mouse_left", "Attack"],
  ["mouse_right", "Attack2"],
  ["r", "Reload"],
  ["b", "Zoom"],
  ["lalt", "Walk"],
  ["v", "Noclip"],
  ["mouse_wheel_up", "PrevWeapon"],
  ["mouse_wheel_down", "NextWeapon"],
  ["f", "Light"],
]);

const MAX_LISTED_KEYS = 32;

export const isPlayer = (device: Device | undefined): device is Device => device?.setup.typeName === "player";

export const bodyOf = (player: Player): Body => player.b as Body;

export const isAlive = (player: Player): boolean => bodyOf(player).status.health !== 0;

const parsedKeys = new WeakMap<Player, { readonly text: string; readonly keys: ReadonlySet<string> }>();

/** The keys that the input `Keys` lists. A bound key has the name of its input, and any other is in lower case. */
function listedKeys(player: Player): ReadonlySet<string> {
  const text = player.text("Keys");
  let parsed = parsedKeys.get(player);
  if (parsed?.text !== text) {
    const names = text.toLowerCase().match(/\w{1,20}/g) ?? [];
    parsed = { text, keys: new Set(names.slice(0, MAX_LISTED_KEYS).map((name) => BINDINGS.get(name) ?? name)) };
    parsedKeys.set(player, parsed);
  }
  return parsed.keys;
}

export const modesOf = (player: Player): PlayerModes => (player.state as { modes: PlayerModes }).modes;

export function setModes(player: Player, change: PlayerModes): void {
  player.state = { ...(player.state as object), modes: { ...modesOf(player), ...change } };
}

const pressesKeys = (player: Player): boolean => isAlive(player) && !modesOf(player).frozen;

/** A dead or frozen player presses no keys. */
export const keyDown = (player: Player, key: Key): boolean =>
  pressesKeys(player) && (player.number(key) !== 0 || listedKeys(player).has(key));

/** The inputs that are down, and then the listed keys that are bound to none. */
export const keysDown = (player: Player): string[] =>
  pressesKeys(player)
    ? [...new Set([...KEY_NAMES.filter((key) => player.number(key) !== 0), ...listedKeys(player)])]
    : [];

/** The start of `Weapon`, which is long enough for any class in the game. */
export const weaponNameOf = (player: Player): string => player.text("Weapon").slice(0, 64);

/** Whether this is the joint that holds a player, its `a`, in a seat, its `b`. */
export const isRide = ({ setup, broken }: Device): boolean =>
  setup.typeName === "parent" && setup.creator !== undefined && !broken;

/** The body of the seat that the player sits in. */
export const seatBodyOf = (player: Player): Body | undefined => devicesOf(bodyOf(player)).find(isRide)?.b;

/** The orientation in which the driver of a seat looks with an `Aim` of zero. */
export const facingOf = (seatRot: Quat): Quat => compose(seatRot, fromAxisAngle(Z, SEAT_FACING));

export function eyeOf(player: Player): Vec3 {
  const seat = seatBodyOf(player);
  return seat ? toWorld(seat.pose, SEATED_EYE) : addScaled(bodyOf(player).pos, Z, EYE_HEIGHT - HULL.z / 2);
}

/** `Aim` as (pitch, yaw, 0), with the pitch clamped to ±89°. */
export function aimAngles(player: Player): Vec3 {
  const { x: pitch, y: yaw } = player.vector("Aim");
  return vec3(clamp(pitch, -89, 89), yaw, 0);
}

/** The view angles in the frame of the player's seat. Without a seat, they are in the world frame. */
export function localEyeAngles(player: Player): Vec3 {
  const aim = aimAngles(player);
  return seatBodyOf(player) ? vec3(aim.x, unwrap(aim.y + SEAT_FACING, 0, 360), 0) : aim;
}

/** The view's orientation in the world frame. The player looks along its X axis. */
export function eyeRotation(player: Player): Quat {
  const [seat, aim] = [seatBodyOf(player), fromAngles(aimAngles(player))];
  return seat ? compose(facingOf(seat.rot), aim) : aim;
}

/** The view angles in the world frame. */
export const eyeAngles = (player: Player): Vec3 =>
  seatBodyOf(player) ? toAngles(eyeRotation(player)) : aimAngles(player);

export const aimOf = (player: Player): Vec3 => rotate(eyeRotation(player), X);

/** The trace passes through the player's own seat. */
export function traceAim(player: Player, range: number): Trace {
  const [from, seat] = [eyeOf(player), seatBodyOf(player)];
  const to = addScaled(from, aimOf(player), range);
  return player.world.trace({ from, to, hitGround: true, accepts: (body) => body !== player.b && body !== seat });
}
