/** A player's size, keys and aim. */
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { fromAngles, rotate } from "../math/quat";
import { clamp } from "../math/units";
import { addScaled, type Vec3, vec3, X, Z } from "../math/vec3";
import type { Trace } from "../queries/trace";

export type Player = Device<unknown, unknown>;

/** The game's sizes, in units. */
export const HULL = vec3(32, 32, 72);
const EYE_HEIGHT = 64;
/** The range of the Use key, in units. */
export const REACH = 85;

export const KEYS = {
  Forward: "Walks in the direction of `Aim`.",
  Back: "Walks backwards.",
  Left: "Steps to the left.",
  Right: "Steps to the right.",
  Jump: "Jumps from the ground, once per press. In water, the player swims up.",
  Sprint: "Runs.",
  Duck: "Walks at a third of the speed. The player's height does not change.",
  Use: "Eats the bouncy ball that the player aims at.",
  Attack: "Holds a body with the physgun, or punts one with the gravity gun.",
  Attack2: "Freezes the held body with the physgun, or picks up or drops a body with the gravity gun.",
  Reload: "Has no effect, but scripts can read it.",
};

export type Key = keyof typeof KEYS;

export const isPlayer = (device: Device | undefined): device is Device => device?.setup.typeName === "player";

export const bodyOf = (player: Player): Body => player.b as Body;

export const isAlive = (player: Player): boolean => bodyOf(player).status.health !== 0;

/** A dead player presses no keys. */
export const keyDown = (player: Player, key: Key): boolean => isAlive(player) && player.number(key) !== 0;

export const eyeOf = (player: Player): Vec3 => addScaled(bodyOf(player).pos, Z, EYE_HEIGHT - HULL.z / 2);

/** (pitch, yaw, 0), with the pitch clamped to ±89°. */
export function eyeAngles(player: Player): Vec3 {
  const { x: pitch, y: yaw } = player.vector("Aim");
  return vec3(clamp(pitch, -89, 89), yaw, 0);
}

export const aimOf = (player: Player): Vec3 => rotate(fromAngles(eyeAngles(player)), X);

export function traceAim(player: Player, range: number): Trace {
  const from = eyeOf(player);
  const to = addScaled(from, aimOf(player), range);
  return player.world.trace({ from, to, hitGround: true, accepts: (body) => body !== player.b });
}
