import type Jolt from "jolt-physics";
import type { Pose } from "../math/pose";
import { rotate } from "../math/quat";
import { RADIANS_PER_DEGREE } from "../math/trig";
import { clamp, METRES_PER_UNIT } from "../math/units";
import { add, length, maxAbs, type Vec3, vec3, X, Y, Z, ZERO } from "../math/vec3";
import { type JoltInstance, readVector } from "./instance";

/** What a link holds between its two frames. Axes are the frames' Z; angles and travel are the first's against the second. */
export type ConstraintSettings =
  | { readonly kind: "fixed" | "point" | "distance" }
  /** Holds nothing; it has only friction against turning. */
  | { readonly kind: "brake" }
  /** A point, with limits in degrees on how far the axes may part and how far the first may turn about its own. */
  | { readonly kind: "cone"; readonly swing: number; readonly twist: number }
  /** Limits are in degrees for a hinge and in units for a slider. */
  | { readonly kind: "hinge" | "slider"; readonly min?: number; readonly max?: number };

/** A frame on a Jolt body, relative to its mass centre. Without a body, a frame in the world. */
export interface ConstraintEnd {
  readonly body: Jolt.Body | undefined;
  readonly frame: Pose;
}

const M = METRES_PER_UNIT;
const UNLIMITED = 1e30;
const TRANSLATIONS = [0, 1, 2];
const ROTATIONS = [3, 4, 5];

/**
 * Jolt sees a limit only once it is reached, and a machine stops exactly on its limits. So Jolt's limits are further in
 * by this much, in degrees or units, which is more than rounding.
 */
const LIMIT_MARGIN = 0.005;

const inwards = (limit: number, opposite: number): number =>
  limit + clamp((opposite - limit) / 2, -LIMIT_MARGIN, LIMIT_MARGIN);

/** Jolt measures its second body against its first, so our first end is its second. */
function describe(jolt: JoltInstance, link: ConstraintSettings, two: Pose, one: Pose): Jolt.TwoBodyConstraintSettings {
  const { api } = jolt;
  const axis = (frame: Pose, local: Vec3): Jolt.Vec3 => jolt.vector(rotate(frame.rot, local));
  if (link.kind === "fixed" || link.kind === "brake") {
    const settings = new api.SixDOFConstraintSettings();
    settings.mSpace = api.EConstraintSpace_LocalToBodyCOM;
    settings.mPosition1 = jolt.point(one.pos);
    settings.mPosition2 = jolt.point(two.pos);
    settings.mAxisX1 = axis(one, X);
    settings.mAxisY1 = axis(one, Y);
    settings.mAxisX2 = axis(two, X);
    settings.mAxisY2 = axis(two, Y);
    if (link.kind === "fixed") for (const each of [...TRANSLATIONS, ...ROTATIONS]) settings.MakeFixedAxis(each);
    return settings;
  }
  if (link.kind === "cone") {
    const settings = new api.SwingTwistConstraintSettings();
    settings.mSpace = api.EConstraintSpace_LocalToBodyCOM;
    settings.mPosition1 = jolt.point(one.pos);
    settings.mPosition2 = jolt.point(two.pos);
    settings.mTwistAxis1 = axis(one, Z);
    settings.mPlaneAxis1 = axis(one, X);
    settings.mTwistAxis2 = axis(two, Z);
    settings.mPlaneAxis2 = axis(two, X);
    settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = inwards(link.swing, 0) * RADIANS_PER_DEGREE;
    settings.mTwistMinAngle = -inwards(link.twist, 0) * RADIANS_PER_DEGREE;
    settings.mTwistMaxAngle = inwards(link.twist, 0) * RADIANS_PER_DEGREE;
    return settings;
  }
  const Settings = {
    point: api.PointConstraintSettings,
    distance: api.DistanceConstraintSettings,
    hinge: api.HingeConstraintSettings,
    slider: api.SliderConstraintSettings,
  }[link.kind];
  const settings = new Settings();
  settings.mSpace = api.EConstraintSpace_LocalToBodyCOM;
  settings.mPoint1 = jolt.point(one.pos);
  settings.mPoint2 = jolt.point(two.pos);
  if (link.kind !== "hinge" && link.kind !== "slider") return settings;
  const axial = settings as Jolt.HingeConstraintSettings & Jolt.SliderConstraintSettings;
  const [along, unit] =
    link.kind === "hinge" ? (["mHingeAxis", RADIANS_PER_DEGREE] as const) : (["mSliderAxis", M] as const);
  axial[`${along}1`] = axis(one, Z);
  axial[`${along}2`] = axis(two, Z);
  axial.mNormalAxis1 = axis(one, X);
  axial.mNormalAxis2 = axis(two, X);
  if (link.min !== undefined) axial.mLimitsMin = inwards(link.min, link.max ?? Infinity) * unit;
  if (link.max !== undefined) axial.mLimitsMax = inwards(link.max, link.min ?? -Infinity) * unit;
  return settings;
}

/** One constraint in Jolt's solver, in the engine's units. What the setters set is not in a snapshot: set it before every step. */
export class Constraint {
  readonly handle: Jolt.TwoBodyConstraint;
  /** Its place in Jolt's list, which decides the order of solving. */
  index = 0;
  readonly ends: readonly [ConstraintEnd, ConstraintEnd];
  /** What `setFriction` and `setRange` last set. */
  friction = 0;
  readonly range = { min: 0, max: 0, isSpring: false };
  /** What the link's machine has added to Jolt's impulse in the last substep, in the axes of `impulse`. */
  extraImpulse = ZERO;
  #cast: unknown;

  constructor(
    private readonly jolt: JoltInstance,
    readonly settings: ConstraintSettings,
    first: ConstraintEnd,
    second: ConstraintEnd,
  ) {
    this.ends = [first, second];
    const ground = jolt.api.JoltInterface.prototype.sGetFixedToWorldBody();
    this.handle = jolt.using(describe(jolt, settings, first.frame, second.frame), (described) =>
      jolt.api.castObject(described.Create(second.body ?? ground, first.body ?? ground), jolt.api.TwoBodyConstraint),
    );
  }

  /** The last substep's impulse, in kg·unit/s. For a fixed link it is the world vector on the first end; otherwise only its length has meaning. */
  get impulse(): Vec3 {
    return add(this.#joltImpulse(), this.extraImpulse);
  }

  #joltImpulse(): Vec3 {
    const { api } = this.jolt;
    switch (this.settings.kind) {
      case "fixed":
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
        const slider = this.#as(api.SliderConstraint);
        const across = slider.GetTotalLambdaPosition();
        // Jolt counts friction as its motor.
        const along = slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor();
        return vec3(across.GetComponent(0) / M, across.GetComponent(1) / M, along / M);
      }
      default:
        return ZERO;
    }
  }

  get impulseMagnitude(): number {
    return length(this.impulse);
  }

  /** The most that friction resists with: a torque in kg·unit²/s², or on a slider a force in kg·unit/s². */
  setFriction(most: number): void {
    const { api } = this.jolt;
    if (most === this.friction) return;
    this.friction = most;
    if (this.settings.kind === "hinge") this.#as(api.HingeConstraint).SetMaxFrictionTorque(most * M * M);
    else if (this.settings.kind === "slider") this.#as(api.SliderConstraint).SetMaxFrictionForce(most * M);
    else if (this.settings.kind === "cone") this.#as(api.SwingTwistConstraint).SetMaxFrictionTorque(most * M * M);
    else for (const axis of ROTATIONS) this.#as(api.SixDOFConstraint).SetMaxFriction(axis, most * M * M);
  }

  /** Whether friction held the joint still in the last step, which was this long. */
  isStuck(seconds: number): boolean {
    const { api } = this.jolt;
    const most = 0.99 * this.friction * seconds;
    if (most === 0) return false;
    switch (this.settings.kind) {
      case "hinge":
        return Math.abs(this.#as(api.HingeConstraint).GetTotalLambdaMotor()) < most * M * M;
      case "slider":
        return Math.abs(this.#as(api.SliderConstraint).GetTotalLambdaMotor()) < most * M;
      case "cone":
        return maxAbs(readVector(this.#as(api.SwingTwistConstraint).GetTotalLambdaMotor())) < most * M * M;
      default:
        return false;
    }
  }

  /** The range that a distance link keeps to: rigidly, or with a stiffness above 0 as a spring. */
  setRange(min: number, max: number, stiffness = 0, damping = 0): void {
    const { api } = this.jolt;
    const distance = this.#as(api.DistanceConstraint);
    this.range.min = min;
    this.range.max = max;
    this.range.isSpring = stiffness > 0;
    distance.SetDistance(min * M, (stiffness > 0 ? max : inwards(max, min)) * M);
    const spring = distance.GetLimitsSpringSettings();
    spring.mMode = api.ESpringMode_StiffnessAndDamping;
    spring.mStiffness = stiffness;
    spring.mDamping = damping;
  }

  /**
   * Jolt lets a hinge or a slider pass its limit for a step, and a fast hinge can come round to its other side. So its
   * motor, which only ever brakes, keeps the joint to the speed at which it reaches the limit as the step ends.
   * `position` is in radians or units, and `rate` is its speed. Call it after `setFriction`.
   */
  brakeForLimit(position: number, rate: number, seconds: number): void {
    const { settings, friction } = this;
    if (settings.kind !== "hinge" && settings.kind !== "slider") return;
    const { api } = this.jolt;
    const isHinge = settings.kind === "hinge";
    const unit = isHinge ? RADIANS_PER_DEGREE : 1;
    const [min, max] = [(settings.min ?? -Infinity) * unit, (settings.max ?? Infinity) * unit];
    const coming = position + rate * seconds;
    const side = max - coming < coming - min ? 1 : -1;
    const room = Math.max(0, side * ((side > 0 ? max : min) - position));
    const joint = isHinge ? this.#as(api.HingeConstraint) : this.#as(api.SliderConstraint);
    // The motor takes the place of friction, so a joint with friction uses it only in the step that reaches the limit.
    const brakes = friction === 0 ? room < Infinity : side * rate * seconds > room && room > 0;
    joint.SetMotorState(brakes ? api.EMotorState_Velocity : api.EMotorState_Off);
    if (!brakes) return;
    const motor = joint.GetMotorSettings();
    const [least, most] = side > 0 ? [-UNLIMITED, 0] : [0, UNLIMITED];
    if (isHinge) {
      (joint as Jolt.HingeConstraint).SetTargetAngularVelocity((side * room) / seconds);
      motor.mMinTorqueLimit = least;
      motor.mMaxTorqueLimit = most;
    } else {
      (joint as Jolt.SliderConstraint).SetTargetVelocity(((side * room) / seconds) * M);
      motor.mMinForceLimit = least;
      motor.mMaxForceLimit = most;
    }
  }

  setIterations(velocity: number, position: number): void {
    this.handle.SetNumVelocityStepsOverride(velocity);
    this.handle.SetNumPositionStepsOverride(position);
  }

  /** A link is only ever cast to the one type of its kind. */
  #as<T>(type: new () => T): T {
    this.#cast ??= this.jolt.api.castObject(this.handle, type);
    return this.#cast as T;
  }
}
