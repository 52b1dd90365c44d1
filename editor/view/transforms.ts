/** From the simulation's lists of numbers to three.js, and back. */
import { Euler, MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import type { Triple } from "../../runtime/simulation/index";

interface Placed {
  readonly pos: Triple;
  readonly quat: readonly number[];
}

export const UP = new Vector3(0, 0, 1);

export const pointOf = (triple: readonly number[]): Vector3 => new Vector3().fromArray(triple);

export const turnOf = ([w, x, y, z]: readonly number[]): Quaternion => new Quaternion(x, y, z, w);

/** Rz(yaw)·Ry(pitch)·Rx(roll). */
export function turnOfAngles(angles: Triple): Quaternion {
  const [pitch, yaw, roll] = angles.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(roll, pitch, yaw, "ZYX"));
}

export function anglesOf(turn: Quaternion): Triple {
  const { x, y, z } = new Euler().setFromQuaternion(turn, "ZYX");
  return [y, z, x].map(MathUtils.radToDeg) as Triple;
}

/** As a person would type it. */
export const tidy = (values: readonly number[], digits = 2): Triple =>
  values.map((value) => Number(value.toFixed(digits)) + 0) as Triple;

export function placeBetween(object: Object3D, before: Placed, now: Placed, fraction: number): void {
  object.position.fromArray(before.pos).lerp(pointOf(now.pos), fraction);
  object.quaternion.copy(turnOf(before.quat)).slerp(turnOf(now.quat), fraction);
}

/** Each of `now`, with itself a tick earlier if it was there. */
export function* paired<T extends { name: string }>(before: readonly T[], now: readonly T[]): Iterable<[T, T]> {
  for (const [i, each] of now.entries()) yield [before[i]?.name === each.name ? before[i] : each, each];
}
