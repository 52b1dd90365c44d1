/** The unknowns of `MotorSolver`: the impulse of each motor, and of each gear. */
import type { GearState } from "../device/definition";
import type { Motor, MotorLaw } from "../jolt/motor";
import type { SolverCoordinate } from "./solver-coordinate";

/** The fraction of a gear's position error that is corrected in each substep. */
const ERROR_CORRECTION = 0.2;

/** One impulse, which acts on a weighted sum of joint coordinates. */
export interface MotorRow {
  readonly terms: readonly { readonly coordinate: SolverCoordinate; readonly factor: number }[];
  /** Undefined for a gear. */
  readonly motor?: Motor;
  /** Undefined while the row is off. */
  law(seconds: number): MotorLaw | undefined;
  /** The impulse that the row has applied in this substep. */
  impulse(seconds: number): number;
  /** Records a further impulse. */
  add(impulse: number, seconds: number): void;
  /** Records an impulse at the end of the substep. */
  addEarly(impulse: number, seconds: number): void;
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

/** During Jolt's step, each of the gear's joints has applied its share of the gear's force from the last substep. */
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
