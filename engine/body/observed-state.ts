/** What can be seen to have happened to a body between two looks at it. */

import { ORIGIN, type Pose } from "../math/pose";
import { compose, inverse } from "../math/quat";
import { maxAbs, sub } from "../math/vec3";
import type { Body } from "./body";

export const BODY_CHANGES = ["move", "rotate", "parentChange", "collisionChange", "sleep", "wake"] as const;
export type BodyChange = (typeof BODY_CHANGES)[number];

/** Less than this is rounding, which an edit causes. A turn is the sine of half its angle. */
const STILL = { units: 1e-5, turn: 1e-7 };

export interface ObservedState {
  /** A child never moves against its parent, so all children have the same pose here. */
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

/** Without an earlier sight the body is new, which counts as a change of its collisions. A new parent is a move too. */
export function changesBetween(before: ObservedState | undefined, now: ObservedState): BodyChange[] {
  if (!before) return ["collisionChange"];
  const [was, is] = [before.pose, now.pose];
  const adopted = before.parent !== now.parent;
  const happened: Record<BodyChange, boolean> = {
    move: adopted || maxAbs(sub(was.pos, is.pos)) > STILL.units,
    rotate: !adopted && maxAbs(compose(is.rot, inverse(was.rot))) > STILL.turn,
    parentChange: adopted,
    collisionChange: before.collides !== now.collides,
    sleep: before.awake && !now.awake,
    wake: now.awake && !before.awake,
  };
  return BODY_CHANGES.filter((change) => happened[change]);
}
