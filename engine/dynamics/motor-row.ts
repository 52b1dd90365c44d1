/** The unknowns of `MotorSolver`: the impulse of each motor, of each gear, and of each passive joint's friction and limits. */
import type { GearState } from "../device/definition";
import type { Constraint } from "../jolt/constraint";
import { frictionLaw, limitLaw, type Motor, type MotorLaw } from "../jolt/motor";
import { RADIANS_PER_DEGREE } from "../math/trig";
import { clamp, unwrap } from "../math/units";
import type { SolverCoordinate } from "./solver-coordinate";

/** The fraction of a gear's position error that is corrected in each substep. */
const ERROR_CORRECTION = 0.2;

/** One impulse, which acts on a weighted sum of joint coordinates. */
export interface MotorRow {
  readonly terms: readonly { readonly coordinate: SolverCoordinate; readonly factor: number }[];
  readonly motor?: Motor;
  /** Undefined while the row is off. */
  law(seconds: number): MotorLaw | undefined;
  /** The impulse that the row has applied in this substep. */
  impulse(seconds: number): number;
  /** Records a further impulse. */
  add?(impulse: number, seconds: number): void;
  /** Records an impulse at the end of the substep. A row without this method gets none. */
  addEarly?(impulse: number, seconds: number): void;
}

export const isGear = ({ terms }: MotorRow): boolean => terms.length > 1;

/** The friction and the limits that Jolt's hinge or slider has itself. The rows divide its axial impulse between them. */
export function passiveRows(constraint: Constraint, coordinate: SolverCoordinate): MotorRow[] {
  const { settings } = constraint;
  if (settings.kind !== "hinge" && settings.kind !== "slider") return [];
  const terms = [{ coordinate, factor: 1 }];
  const unit = settings.kind === "hinge" ? RADIANS_PER_DEGREE : 1;
  const [min, max] = [(settings.min ?? -Infinity) * unit, (settings.max ?? Infinity) * unit];
  const position = (): number =>
    settings.kind === "hinge" ? unwrap(coordinate.startValue, (min + max) / 2, 2 * Math.PI) : coordinate.startValue;
  const ofFriction = (seconds: number): number =>
    clamp(constraint.axialImpulse, -constraint.friction * seconds, constraint.friction * seconds);
  const limitRow = (side: 1 | -1, limit: number): MotorRow => ({
    terms,
    law: (seconds) => limitLaw(side, side * (limit - position()), seconds),
    impulse: (seconds) => side * Math.min(0, side * (constraint.axialImpulse - ofFriction(seconds))),
  });
  return [
    { terms, law: () => (constraint.friction ? frictionLaw(constraint.friction) : undefined), impulse: ofFriction },
    ...(min > -Infinity ? [limitRow(-1, min)] : []),
    ...(max < Infinity ? [limitRow(1, max)] : []),
  ];
}

export const motorRow = (motor: Motor, coordinate: SolverCoordinate): MotorRow => ({
  terms: [{ coordinate, factor: 1 }],
  motor,
  law: () => motor.law,
  impulse: () => motor.impulse,
  add(impulse) {
    motor.correction += impulse;
  },
  addEarly(impulse) {
    motor.earlyImpulse = impulse;
  },
});

/** During Jolt's step, each of the gear's joints has applied its share of the gear's steady force. */
export function gearRow(gear: { readonly state: GearState }, terms: MotorRow["terms"]): MotorRow {
  const add = (impulse: number, seconds: number): void => {
    gear.state.force += impulse / seconds;
  };
  return {
    terms,
    law: (seconds) => ({
      targetRate: (-ERROR_CORRECTION * gear.state.error) / seconds,
      damping: Infinity,
      minForce: -Infinity,
      maxForce: Infinity,
    }),
    impulse: (seconds) => gear.state.force * seconds,
    add,
    addEarly: add,
  };
}
