import type Jolt from "jolt-physics";
import { clamp, METRES_PER_UNIT } from "../math/units";
import { vec3 } from "../math/vec3";
import type { JoltInstance } from "./instance";

/**
 * The law of a motor for one substep: force = clamp(damping·(targetRate − rate), minForce, maxForce), where `rate` is the
 * joint's mean rate over that substep. For an angular motor, rates are in rad/s and forces are torques.
 */
export interface MotorLaw {
  readonly targetRate: number;
  /** Above 0. Infinity makes the motor rigid. */
  readonly damping: number;
  readonly minForce: number;
  readonly maxForce: number;
}

export const constantForce = (force: number): MotorLaw => ({
  targetRate: 0,
  damping: Infinity,
  minForce: force,
  maxForce: force,
});

export const frictionLaw = (force: number): MotorLaw => ({
  targetRate: 0,
  damping: Infinity,
  minForce: -force,
  maxForce: force,
});

/** The fraction of an overshoot past a limit that is corrected in each substep. */
const LIMIT_RECOVERY = 0.2;

/**
 * A one-sided motor that lets a joint reach its limit no sooner than the end of the substep. `side` is 1 for an upper
 * limit. `room` is the distance left, in radians or units.
 */
export const limitLaw = (side: 1 | -1, room: number, seconds: number): MotorLaw => ({
  targetRate: (side * (room < 0 ? LIMIT_RECOVERY * room : room)) / seconds,
  damping: Infinity,
  minForce: side > 0 ? -Infinity : 0,
  maxForce: side > 0 ? 0 : Infinity,
});

/** The indices of Z among the six axes of Jolt's `SixDOFConstraint`. */
const TRANSLATION_Z = 2;
const ROTATION_Z = 5;

/** Jolt's single-precision arithmetic overflows beyond these magnitudes. */
const MAX_MAGNITUDE = 1e20;
const MIN_DAMPING = 1e-15;

const bounded = (value: number): number => clamp(value, -MAX_MAGNITUDE, MAX_MAGNITUDE);

/** A force along, or a torque about, the Z axis of a constraint that restricts nothing else. */
export class Motor {
  /** Undefined while the motor is off. */
  law: MotorLaw | undefined;
  /** The part of the last substep's impulse that Jolt did not apply. */
  correction = 0;
  /** The part of the next substep's impulse that `MotorSolver` has already applied. Snapshots include it. */
  earlyImpulse = 0;
  readonly #axis: number;
  /** Converts a force or a torque to Jolt's units. */
  readonly #forceUnit: number;
  readonly #settings: Jolt.MotorSettings;
  readonly #spring: Jolt.SpringSettings;
  /** `earlyImpulse` as a force over the current substep. */
  #earlyForce = 0;

  constructor(
    private readonly jolt: JoltInstance,
    private readonly constraint: Jolt.SixDOFConstraint,
    private readonly isAngular: boolean,
  ) {
    this.#axis = isAngular ? ROTATION_Z : TRANSLATION_Z;
    this.#forceUnit = isAngular ? METRES_PER_UNIT * METRES_PER_UNIT : METRES_PER_UNIT;
    this.#settings = constraint.GetMotorSettings(this.#axis);
    this.#spring = this.#settings.mSpringSettings;
    this.#spring.mMode = jolt.api.ESpringMode_StiffnessAndDamping;
    this.#spring.mStiffness = 0;
  }

  /** The impulse on the first end in the last substep. */
  get impulse(): number {
    const { constraint } = this;
    if (!this.law) return 0;
    const impulses = this.isAngular
      ? constraint.GetTotalLambdaMotorRotation()
      : constraint.GetTotalLambdaMotorTranslation();
    return impulses.GetZ() / this.#forceUnit + this.correction;
  }

  /** Sets the law for the next substep, whose length is `seconds`. Undefined turns the motor off. */
  setLaw(law: MotorLaw | undefined, seconds: number): void {
    const { api } = this.jolt;
    const settings = this.#settings;
    this.law = law;
    this.correction = this.earlyImpulse;
    this.#earlyForce = this.earlyImpulse / seconds;
    this.earlyImpulse = 0;
    this.constraint.SetMotorState(this.#axis, law ? api.EMotorState_PositionAndVelocity : api.EMotorState_Off);
    if (!law) return;
    const min = bounded((law.minForce - this.#earlyForce) * this.#forceUnit);
    const max = bounded((law.maxForce - this.#earlyForce) * this.#forceUnit);
    if (this.isAngular) {
      settings.mMinTorqueLimit = min;
      settings.mMaxTorqueLimit = max;
    } else {
      settings.mMinForceLimit = min;
      settings.mMaxForceLimit = max;
    }
    this.#spring.mDamping = clamp(law.damping * (this.isAngular ? this.#forceUnit : 1), MIN_DAMPING, MAX_MAGNITUDE);
    this.setHiddenRate(0);
  }

  /** Tells the motor the part of the joint's rate that has been subtracted from the velocities that Jolt sees. */
  setHiddenRate(rate: number): void {
    const { law, jolt, constraint } = this;
    if (!law) return;
    const target = vec3(0, 0, bounded(law.targetRate - rate - this.#earlyForce / law.damping));
    if (this.isAngular) constraint.SetTargetAngularVelocityCS(jolt.vector(target));
    else constraint.SetTargetVelocityCS(jolt.vector(target, METRES_PER_UNIT));
  }
}
