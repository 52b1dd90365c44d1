/** A constraint with separate limits and friction about three axes. Jolt's six-axis constraint implements it. */
import type Jolt from "jolt-physics";
import { compose, type Quat, quat, rotate, shortestArc, unrotate } from "../math/quat";
import { RADIANS_PER_DEGREE } from "../math/trig";
import { METRES_PER_UNIT } from "../math/units";
import { add, length, normalize, Z } from "../math/vec3";
import type { JoltInstance } from "./instance";

export interface AxisRange {
  /** In degrees. */
  readonly min: number;
  readonly max: number;
  /** The largest friction torque, in kg·unit²/s². */
  readonly friction: number;
}

export interface SwingTwistSettings {
  readonly kind: "swingTwist";
  /** Turns both ends' frames into the frames whose axes `ranges` refers to. */
  readonly basis: Quat;
  /** The swings about X and Y, and the twist about Z. */
  readonly ranges: readonly AxisRange[];
  /** False if the constraint leaves the ends' positions free. */
  readonly sharesPoint: boolean;
}

/** Jolt locks an axis whose limits are within this many degrees of 0, and frees one whose limits are this close to 180. */
export const LOCKED_ANGLE = 0.5;

export const isLocked = ({ min, max }: AxisRange): boolean => min > -LOCKED_ANGLE && max < LOCKED_ANGLE;

export const isFree = ({ min, max }: AxisRange): boolean => min < LOCKED_ANGLE - 180 && max > 180 - LOCKED_ANGLE;

/** The index among Jolt's rotation axes of each range. Jolt twists about its X axis. */
const JOLT_AXES = [1, 2, 0];
const FIRST_ROTATION = 3;

/** Jolt treats an axis with equal limits as fixed at 0, so each range is at least this many degrees wide. */
const MIN_WIDTH = 1e-3;

const TORQUE_TO_SI = METRES_PER_UNIT * METRES_PER_UNIT;

/** `inset` moves a limit slightly towards the opposite limit. */
export function setSwingTwistLimits(
  { api }: JoltInstance,
  settings: Jolt.SixDOFConstraintSettings,
  { ranges, sharesPoint }: SwingTwistSettings,
  inset: (limit: number, opposite: number) => number,
): void {
  settings.mSwingType = api.ESwingType_Pyramid;
  if (sharesPoint) for (let axis = 0; axis < FIRST_ROTATION; axis++) settings.MakeFixedAxis(axis);
  for (const [i, range] of ranges.entries()) {
    const axis = FIRST_ROTATION + JOLT_AXES[i];
    if (isLocked(range)) {
      settings.MakeFixedAxis(axis);
      continue;
    }
    settings.set_mMaxFriction(axis, range.friction * TORQUE_TO_SI);
    if (isFree(range)) continue;
    const min = inset(range.min, range.max);
    const max = Math.max(inset(range.max, range.min), min + MIN_WIDTH);
    settings.SetLimitedAxis(axis, min * RADIANS_PER_DEGREE, max * RADIANS_PER_DEGREE);
  }
}

/** Whether the constraint limits only the twist, as a constant-velocity joint does. */
export const hasOnlyTwistLimits = ({ ranges }: SwingTwistSettings): boolean =>
  isFree(ranges[0]) && isFree(ranges[1]) && !isFree(ranges[2]);

/** The offsets in Jolt's `SixDOFConstraint`, in floats, of the frames' rotations on the engine's first and second end. */
const FRAME_OFFSETS = [24, 20];

/** Takes Jolt's X, Y and Z to the engine's Z, X and Y. */
const FROM_JOLT_AXES = quat(0.5, -0.5, -0.5, -0.5);

/**
 * Jolt applies a twist's torque about one end's axis, which transmits nothing at a swing of 90°. The twist's true gradient
 * is along the bisector of the two axes. So this function swings both of Jolt's frames onto the bisector, which leaves the
 * twist as it is. `frames` are the two ends' rotations on their bodies, and `relative` is the first end's in the second.
 */
export function swingOntoBisector(
  { api }: JoltInstance,
  constraint: Jolt.Constraint,
  frames: readonly Quat[],
  relative: Quat,
): void {
  const sum = add(Z, rotate(relative, Z));
  // Opposite axes have no bisector, and no twist.
  const bisectors = length(sum) < 1e-3 ? [Z, Z] : [unrotate(relative, normalize(sum)), normalize(sum)];
  const start = api.getPointer(constraint) >> 2;
  for (const [i, frame] of frames.entries()) {
    const { w, x, y, z } = compose(compose(frame, shortestArc(Z, bisectors[i])), FROM_JOLT_AXES);
    api.HEAPF32.set([x, y, z, w], start + FRAME_OFFSETS[i]);
  }
}

/** Whether static friction held every axis that is not locked in the last step, whose length was `seconds`. */
export function isSwingTwistStuck(
  constraint: Jolt.SixDOFConstraint,
  { ranges }: SwingTwistSettings,
  seconds: number,
): boolean {
  if (ranges.every(isLocked) || ranges.some((range) => !isLocked(range) && range.friction === 0)) return false;
  const impulses = constraint.GetTotalLambdaMotorRotation();
  return ranges.every(
    (range, i) =>
      isLocked(range) || Math.abs(impulses.GetComponent(JOLT_AXES[i])) < 0.99 * range.friction * TORQUE_TO_SI * seconds,
  );
}
