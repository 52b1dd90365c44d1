/** Converts positions and rotations between the simulation's arrays and three.js. */
import { Euler, MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import type { Triple } from "../../runtime/simulation/index";

interface Pose {
  readonly pos: Triple;
  readonly quat: readonly number[];
}

export const UP = new Vector3(0, 0, 1);

export const vectorOf = (triple: readonly number[]): Vector3 => new Vector3().fromArray(triple);

export const quaternionOf = ([w, x, y, z]: readonly number[]): Quaternion => new Quaternion(x, y, z, w);

/** Rz(yaw)·Ry(pitch)·Rx(roll). */
export function quaternionOfAngles(angles: Triple): Quaternion {
  const [pitch, yaw, roll] = angles.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(roll, pitch, yaw, "ZYX"));
}

export function anglesOf(rotation: Quaternion): Triple {
  const { x, y, z } = new Euler().setFromQuaternion(rotation, "ZYX");
  return [y, z, x].map(MathUtils.radToDeg) as Triple;
}

/** Rounds to the few digits that a user would type. Adding 0 turns −0 into 0. */
export const rounded = (values: readonly number[], digits = 2): Triple =>
  values.map((value) => Number(value.toFixed(digits)) + 0) as Triple;

export function interpolatePose(object: Object3D, before: Pose, now: Pose, fraction: number): void {
  object.position.fromArray(before.pos).lerp(vectorOf(now.pos), fraction);
  object.quaternion.copy(quaternionOf(before.quat)).slerp(quaternionOf(now.quat), fraction);
}

/** Pairs each item of `now` with its state a tick earlier, or with itself if `before` has another item at its index. */
export function* withPrevious<T extends { name: string }>(before: readonly T[], now: readonly T[]): Iterable<[T, T]> {
  for (const [i, each] of now.entries()) yield [before[i]?.name === each.name ? before[i] : each, each];
}
