/** Interpolates poses between two ticks. */
import type { Object3D } from "three";
import { type Placement, quaternionOf, vectorOf } from "../build/geometry/pose";

export function interpolatePose(object: Object3D, before: Placement, now: Placement, fraction: number): void {
  object.position.fromArray(before.pos).lerp(vectorOf(now.pos), fraction);
  object.quaternion.copy(quaternionOf(before.quat)).slerp(quaternionOf(now.quat), fraction);
}

/** Pairs each item of `now` with its state a tick earlier, or with itself if `before` has another item at its index. */
export function* withPrevious<T extends { name: string }>(before: readonly T[], now: readonly T[]): Iterable<[T, T]> {
  for (const [i, each] of now.entries()) yield [before[i]?.name === each.name ? before[i] : each, each];
}
