import type Jolt from "jolt-physics";
import type { Pose } from "../math/pose";
import { compose, type Quat, rotate } from "../math/quat";
import { RADIANS_PER_DEGREE } from "../math/trig";
import { clamp, METRES_PER_UNIT } from "../math/units";
import { add, length, maxAbs, type Vec3, vec3, X, Y, Z, ZERO } from "../math/vec3";
import { type JoltInstance, readVector } from "./instance";
import { Motor } from "./motor";
import { isSwingTwistStuck, type SwingTwistSettings, setSwingTwistLimits, swingOntoBisector } from "./swing-twist";

/**
 * The kind and the limits of a constraint between two frames. The axis of each frame is its Z. Angles and travel are
 * those of the first frame relative to the second.
 */
export type ConstraintSettings =
  | { readonly kind: "fixed" | "point" | "distance" }
  /** Constrains nothing, and only applies angular friction. */
  | { readonly kind: "brake" }
  /** Constrains nothing, and has a `Motor` about or along its axis. */
  | { readonly kind: "angularMotor" | "linearMotor" }
  /** A point constraint with limits in degrees: on the angle between the axes, and on the twist about them. */
  | { readonly kind: "cone"; readonly swing: number; readonly twist: number }
  | SwingTwistSettings
  /** Limits are in degrees for a hinge and in units for a slider. */
  | { readonly kind: "hinge" | "slider"; readonly min?: number; readonly max?: number };

/** A frame on a Jolt body, relative to its centre of mass. Without a body, the frame is in world coordinates. */
export interface ConstraintEnd {
  readonly body: Jolt.Body | undefined;
  readonly frame: Pose;
}

const M = METRES_PER_UNIT;
const UNLIMITED = 1e30;
const TRANSLATIONS = [0, 1, 2];
const ROTATIONS = [3, 4, 5];

/**
 * Jolt activates a limit only once it is reached, and a `Mechanism` stops exactly at its limits. So Jolt's limits are
 * inset by this many degrees or units, which exceeds the rounding error.
 */
const LIMIT_MARGIN = 0.005;

const insetLimit = (limit: number, opposite: number): number =>
  limit + clamp((opposite - limit) / 2, -LIMIT_MARGIN, LIMIT_MARGIN);

/** Jolt measures its second body relative to its first, so the engine's first end is Jolt's second. */
function createJoltSettings(
  jolt: JoltInstance,
  spec: ConstraintSettings,
  two: Pose,
  one: Pose,
): Jolt.TwoBodyConstraintSettings {
  const { api } = jolt;
  const axis = (frame: Pose, local: Vec3): Jolt.Vec3 => jolt.vector(rotate(frame.rot, local));
  const sixAxes = (joltX: Vec3, joltY: Vec3): Jolt.SixDOFConstraintSettings => {
    const settings = new api.SixDOFConstraintSettings();
    settings.mSpace = api.EConstraintSpace_LocalToBodyCOM;
    settings.mPosition1 = jolt.point(one.pos);
    settings.mPosition2 = jolt.point(two.pos);
    settings.mAxisX1 = axis(one, joltX);
    settings.mAxisY1 = axis(one, joltY);
    settings.mAxisX2 = axis(two, joltX);
    settings.mAxisY2 = axis(two, joltY);
    return settings;
  };
  if (spec.kind === "swingTwist") {
    const settings = sixAxes(Z, X);
    setSwingTwistLimits(jolt, settings, spec, insetLimit);
    return settings;
  }
  if (spec.kind === "fixed" || spec.kind === "brake" || spec.kind === "angularMotor" || spec.kind === "linearMotor") {
    const settings = sixAxes(X, Y);
    if (spec.kind === "fixed") for (const each of [...TRANSLATIONS, ...ROTATIONS]) settings.MakeFixedAxis(each);
    return settings;
  }
  if (spec.kind === "cone") {
    const settings = new api.SwingTwistConstraintSettings();
    settings.mSpace = api.EConstraintSpace_LocalToBodyCOM;
    settings.mPosition1 = jolt.point(one.pos);
    settings.mPosition2 = jolt.point(two.pos);
    settings.mTwistAxis1 = axis(one, Z);
    settings.mPlaneAxis1 = axis(one, X);
    settings.mTwistAxis2 = axis(two, Z);
    settings.mPlaneAxis2 = axis(two, X);
    settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = insetLimit(spec.swing, 0) * RADIANS_PER_DEGREE;
    settings.mTwistMinAngle = -insetLimit(spec.twist, 0) * RADIANS_PER_DEGREE;
    settings.mTwistMaxAngle = insetLimit(spec.twist, 0) * RADIANS_PER_DEGREE;
    return settings;
  }
  const Settings = {
    point: api.PointConstraintSettings,
    distance: api.DistanceConstraintSettings,
    hinge: api.HingeConstraintSettings,
    slider: api.SliderConstraintSettings,
  }[spec.kind];
  const settings = new Settings();
  settings.mSpace = api.EConstraintSpace_LocalToBodyCOM;
  settings.mPoint1 = jolt.point(one.pos);
  settings.mPoint2 = jolt.point(two.pos);
  if (spec.kind !== "hinge" && spec.kind !== "slider") return settings;
  const axial = settings as Jolt.HingeConstraintSettings & Jolt.SliderConstraintSettings;
  const [along, unit] =
    spec.kind === "hinge" ? (["mHingeAxis", RADIANS_PER_DEGREE] as const) : (["mSliderAxis", M] as const);
  axial[`${along}1`] = axis(one, Z);
  axial[`${along}2`] = axis(two, Z);
  axial.mNormalAxis1 = axis(one, X);
  axial.mNormalAxis2 = axis(two, X);
  if (spec.min !== undefined) axial.mLimitsMin = insetLimit(spec.min, spec.max ?? Infinity) * unit;
  if (spec.max !== undefined) axial.mLimitsMax = insetLimit(spec.max, spec.min ?? -Infinity) * unit;
  return settings;
}

function inBasis(settings: ConstraintSettings, end: ConstraintEnd): ConstraintEnd {
  if (settings.kind !== "swingTwist") return end;
  return { body: end.body, frame: { pos: end.frame.pos, rot: compose(end.frame.rot, settings.basis) } };
}

/**
 * One Jolt constraint, in the engine's units. Snapshots omit the values that the setters set, so set them before every
 * step.
 */
export class Constraint {
  readonly handle: Jolt.TwoBodyConstraint;
  /** The index in Jolt's constraint list, which determines the solving order. */
  index = 0;
  readonly ends: readonly [ConstraintEnd, ConstraintEnd];
  /** The values from the last calls of `setFriction` and `setRange`. */
  friction = 0;
  readonly range = { min: 0, max: 0, isSpring: false };
  /** The impulse that the `Mechanism` added to Jolt's in the last substep, in the axes of `impulse`. */
  extraImpulse = ZERO;
  readonly motor: Motor | undefined;
  #cast: unknown;

  constructor(
    private readonly jolt: JoltInstance,
    readonly settings: ConstraintSettings,
    endA: ConstraintEnd,
    endB: ConstraintEnd,
  ) {
    const [first, second] = [inBasis(settings, endA), inBasis(settings, endB)];
    this.ends = [first, second];
    const ground = jolt.api.JoltInterface.prototype.sGetFixedToWorldBody();
    this.handle = jolt.using(createJoltSettings(jolt, settings, first.frame, second.frame), (joltSettings) =>
      jolt.api.castObject(joltSettings.Create(second.body ?? ground, first.body ?? ground), jolt.api.TwoBodyConstraint),
    );
    if (settings.kind === "angularMotor" || settings.kind === "linearMotor")
      this.motor = new Motor(jolt, this.#as(jolt.api.SixDOFConstraint), settings.kind === "angularMotor");
  }

  /**
   * The last substep's impulse, in kg·unit/s. For a fixed constraint it is the world vector on the first end. For other
   * kinds only its length is meaningful.
   */
  get impulse(): Vec3 {
    return add(this.#joltImpulse(), this.extraImpulse);
  }

  #joltImpulse(): Vec3 {
    const { api } = this.jolt;
    switch (this.settings.kind) {
      case "fixed":
      case "swingTwist":
        return readVector(this.#as(api.SixDOFConstraint).GetTotalLambdaPosition(), M);
      case "point":
        return readVector(this.#as(api.PointConstraint).GetTotalLambdaPosition(), M);
      case "cone":
        return readVector(this.#as(api.SwingTwistConstraint).GetTotalLambdaPosition(), M);
      case "hinge":
        return readVector(this.#as(api.HingeConstraint).GetTotalLambdaPosition(), M);
      case "distance":
        return vec3(0, 0, this.#as(api.DistanceConstraint).GetTotalLambdaPosition() / M);
      case "slider": {
        const across = this.#as(api.SliderConstraint).GetTotalLambdaPosition();
        return vec3(across.GetComponent(0) / M, across.GetComponent(1) / M, this.axialImpulse);
      }
      default:
        return ZERO;
    }
  }

  get impulseMagnitude(): number {
    return length(this.impulse);
  }

  /** The impulse that a hinge's or a slider's friction and limits applied about or along its axis in the last substep. */
  get axialImpulse(): number {
    const { api } = this.jolt;
    // Jolt reports friction as the motor's impulse.
    if (this.settings.kind === "slider") {
      const slider = this.#as(api.SliderConstraint);
      return (slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor()) / M;
    }
    const hinge = this.#as(api.HingeConstraint);
    return (hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor()) / (M * M);
  }

  /** Sets the friction limit: a torque in kg·unit²/s², or for a slider a force in kg·unit/s². */
  setFriction(limit: number): void {
    const { api } = this.jolt;
    if (limit === this.friction) return;
    this.friction = limit;
    if (this.settings.kind === "hinge") this.#as(api.HingeConstraint).SetMaxFrictionTorque(limit * M * M);
    else if (this.settings.kind === "slider") this.#as(api.SliderConstraint).SetMaxFrictionForce(limit * M);
    else if (this.settings.kind === "cone") this.#as(api.SwingTwistConstraint).SetMaxFrictionTorque(limit * M * M);
    else for (const axis of ROTATIONS) this.#as(api.SixDOFConstraint).SetMaxFriction(axis, limit * M * M);
  }

  /** Whether static friction held the joint still in the last step, whose length was `seconds`. */
  isStuck(seconds: number): boolean {
    const { api } = this.jolt;
    if (this.settings.kind === "swingTwist")
      return isSwingTwistStuck(this.#as(api.SixDOFConstraint), this.settings, seconds);
    const maxImpulse = 0.99 * this.friction * seconds;
    if (maxImpulse === 0) return false;
    switch (this.settings.kind) {
      case "hinge":
        return Math.abs(this.#as(api.HingeConstraint).GetTotalLambdaMotor()) < maxImpulse * M * M;
      case "slider":
        return Math.abs(this.#as(api.SliderConstraint).GetTotalLambdaMotor()) < maxImpulse * M;
      case "cone":
        return maxAbs(readVector(this.#as(api.SwingTwistConstraint).GetTotalLambdaMotor())) < maxImpulse * M * M;
      default:
        return false;
    }
  }

  /** Sets the range of a distance constraint. The range is rigid, unless a positive `stiffness` makes it a spring. */
  setRange(min: number, max: number, stiffness = 0, damping = 0): void {
    const { api } = this.jolt;
    const distance = this.#as(api.DistanceConstraint);
    this.range.min = min;
    this.range.max = max;
    this.range.isSpring = stiffness > 0;
    distance.SetDistance(min * M, (stiffness > 0 ? max : insetLimit(max, min)) * M);
    const spring = distance.GetLimitsSpringSettings();
    spring.mMode = api.ESpringMode_StiffnessAndDamping;
    spring.mStiffness = stiffness;
    spring.mDamping = damping;
  }

  /**
   * Jolt lets a hinge or a slider overshoot its limit for one step, and a fast hinge can wrap round to the other limit.
   * This method uses the motor as a brake: it caps the speed so that the joint reaches the limit just as the step ends.
   * `position` is in radians or units, and `rate` is its derivative. Call this after `setFriction`.
   */
  brakeForLimit(position: number, rate: number, seconds: number): void {
    const { settings, friction } = this;
    if (settings.kind !== "hinge" && settings.kind !== "slider") return;
    const { api } = this.jolt;
    const isHinge = settings.kind === "hinge";
    const unit = isHinge ? RADIANS_PER_DEGREE : 1;
    const [min, max] = [(settings.min ?? -Infinity) * unit, (settings.max ?? Infinity) * unit];
    const predicted = position + rate * seconds;
    const side = max - predicted < predicted - min ? 1 : -1;
    const distanceToLimit = Math.max(0, side * ((side > 0 ? max : min) - position));
    const joint = isHinge ? this.#as(api.HingeConstraint) : this.#as(api.SliderConstraint);
    // The motor replaces friction, so a joint with friction uses the motor only in the step that reaches the limit.
    const brakes =
      friction === 0 ? distanceToLimit < Infinity : side * rate * seconds > distanceToLimit && distanceToLimit > 0;
    joint.SetMotorState(brakes ? api.EMotorState_Velocity : api.EMotorState_Off);
    if (!brakes) return;
    const motor = joint.GetMotorSettings();
    const [lower, upper] = side > 0 ? [-UNLIMITED, 0] : [0, UNLIMITED];
    if (isHinge) {
      (joint as Jolt.HingeConstraint).SetTargetAngularVelocity((side * distanceToLimit) / seconds);
      motor.mMinTorqueLimit = lower;
      motor.mMaxTorqueLimit = upper;
    } else {
      (joint as Jolt.SliderConstraint).SetTargetVelocity(((side * distanceToLimit) / seconds) * M);
      motor.mMinForceLimit = lower;
      motor.mMaxForceLimit = upper;
    }
  }

  /** For a constraint that limits only its twist. `relative` is the first end's rotation in the second end's frame. */
  alignTwistAxis(relative: Quat): void {
    swingOntoBisector(this.jolt, this.handle, [this.ends[0].frame.rot, this.ends[1].frame.rot], relative);
  }

  setIterations(velocity: number, position: number): void {
    this.handle.SetNumVelocityStepsOverride(velocity);
    this.handle.SetNumPositionStepsOverride(position);
  }

  /** One cached cast suffices, since each kind of constraint has one Jolt type. */
  #as<T>(type: new () => T): T {
    this.#cast ??= this.jolt.api.castObject(this.handle, type);
    return this.#cast as T;
  }
}
