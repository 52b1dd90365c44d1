/** Detects a body's change events by comparing two observations of it. */

import { ORIGIN, type Pose } from "../math/pose";
import { compose, inverse } from "../math/quat";
import { maxAbs, sub } from "../math/vec3";
import type { Body } from "./body";

export const BODY_CHANGES = ["move", "rotate", "parentChange", "collisionChange", "sleep", "wake"] as const;
export type BodyChange = (typeof BODY_CHANGES)[number];

/** Smaller changes are rounding errors, which an edit causes. `rotation` is the sine of half the angle. */
const TOLERANCE = { units: 1e-5, rotation: 1e-7 };

export interface ObservedState {
  /** A child never moves relative to its parent, so its pose here is always `ORIGIN`. */
  readonly pose: Pose;
  /** The parent's id, 0 for the world, or undefined for none. */
  readonly parent: number | undefined;
  readonly collides: boolean;
  readonly awake: boolean;
}

export function observeBody(body: Body): ObservedState {
  const joint = body.devices.find(({ a, broken, setup }) => a === body && !broken && setup.typeName === "parent");
  return {
    pose: joint ? ORIGIN : body.origin,
    parent: joint && (joint.b?.id ?? 0),
    collides: body.collides,
    awake: body.awake,
  };
}

/**
 * A body with no earlier observation is new, which counts as `collisionChange`. A change of parent also counts as
 * `move`.
 */
export function changesBetween(before: ObservedState | undefined, now: ObservedState): BodyChange[] {
  if (!before) return ["collisionChange"];
  const [was, is] = [before.pose, now.pose];
  const reparented = before.parent !== now.parent;
  const happened: Record<BodyChange, boolean> = {
    move: reparented || maxAbs(sub(was.pos, is.pos)) > TOLERANCE.units,
    rotate: !reparented && maxAbs(compose(is.rot, inverse(was.rot))) > TOLERANCE.rotation,
    parentChange: reparented,
    collisionChange: before.collides !== now.collides,
    sleep: before.awake && !now.awake,
    wake: now.awake && !before.awake,
  };
  return BODY_CHANGES.filter((change) => happened[change]);
}
