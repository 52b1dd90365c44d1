/**
 * Solves a mechanism's motors and gears exactly, in joint space.
 *
 * Jolt's iterations converge slowly for a stiff motor that moves a heavy load through a light link. Jolt also takes no
 * account of centrifugal and Coriolis forces within a step, and it has no gear that reacts on the gear's carrier. So this
 * class measures the rates r that the step has really produced, and finds the further impulses x that satisfy every law:
 *
 *   r + S·x + (λ + x) / (h·damping) = targetRate,   with h·minForce ≤ λ + x ≤ h·maxForce.
 *
 * Here λ is the impulse so far, and h is the substep. S is the inverse of the joint-space mass matrix. Each column of S is
 * the response to a unit impulse, after projection onto the joints.
 */

import type { MotorLaw } from "../jolt/motor";
import { BoxQp } from "../math/box-qp";
import { addScaledInto, clear } from "../math/vec3";
import type { ConstraintSystem } from "./constraint-system";
import { isGear, type MotorRow } from "./motor-row";
import type { SolverCoordinate } from "./solver-coordinate";

/** The cost grows with the cube of the number of rows. A mechanism with more is left to Jolt. */
export const MAX_MOTOR_ROWS = 200;

/**
 * Added to the diagonal of S, as a fraction of each row's unconstrained response. Two rigid rows on one joint, such as its
 * friction and its limit, would otherwise make the matrix singular.
 */
const REGULARISATION = 1e-9;

/** A row that is on in the current substep. */
interface ActiveRow {
  readonly row: MotorRow;
  readonly law: MotorLaw;
  /** The impulse before this solver's corrections. */
  readonly initial: number;
  /** The sum of the corrections. */
  added: number;
  /** The rate error per unit impulse that the law allows. */
  readonly compliance: number;
}

function sumOver({ terms }: MotorRow, value: (coordinate: SolverCoordinate) => number): number {
  let sum = 0;
  for (const { coordinate, factor } of terms) sum += factor * value(coordinate);
  return sum;
}

const rateOf = (row: MotorRow): number => sumOver(row, (coordinate) => coordinate.rate());
const meanRateOf = (row: MotorRow): number => sumOver(row, ({ meanRate }) => meanRate);

function applyImpulse({ terms }: MotorRow, impulse: number): void {
  for (const { coordinate, factor } of terms) coordinate.applyImpulse(factor * impulse);
}

export class MotorSolver {
  readonly hasGears: boolean;
  readonly #coordinates: readonly SolverCoordinate[];
  #active: ActiveRow[] = [];
  #seconds = 0;
  /** S, in row-major order. Undefined until the first `correct` of a substep. */
  #response: Float64Array | undefined;
  #program = new BoxQp(0);

  constructor(
    private readonly system: ConstraintSystem,
    private readonly rows: readonly MotorRow[],
  ) {
    this.hasGears = rows.some(isGear);
    this.#coordinates = [...new Set(rows.flatMap(({ terms }) => terms.map(({ coordinate }) => coordinate)))];
  }

  /** Makes Jolt's motors allow for the bodies' `bias`. The bodies' `now` poses must be those at the start of the step. */
  allowForBias(): void {
    this.#lineariseCoordinates();
    for (const { motor, terms } of this.rows) motor?.setHiddenRate(terms[0].coordinate.rate("bias"));
  }

  /** Starts a solve, after Jolt's step. Returns false if every impulse is prescribed, or if there are too many. */
  begin(seconds: number): boolean {
    this.#seconds = seconds;
    this.#response = undefined;
    this.#active = [];
    for (const row of this.rows) {
      const law = row.law(seconds);
      if (law && law.minForce < law.maxForce)
        this.#active.push({
          row,
          law,
          initial: row.impulse(seconds),
          added: 0,
          compliance: 1 / (seconds * law.damping),
        });
    }
    const { length } = this.#active;
    return length > 0 && length <= MAX_MOTOR_ROWS;
  }

  /** Prepares for `estimate` and `correct`. The system must be linearised at the start of the step. */
  linearise(): void {
    this.system.factor();
    this.#lineariseCoordinates();
  }

  /** Takes the rates from the bodies' `now` velocities, without integrating the step. */
  estimate(): void {
    this.system.projectVelocities();
    for (const coordinate of this.#coordinates) coordinate.meanRate = coordinate.rate();
  }

  /** Measures the rates of a step from the bodies' `start` to their `now`. */
  measure(): void {
    for (const coordinate of this.#coordinates) coordinate.measure(this.#seconds);
  }

  /** An estimate of the largest change of rate that another `correct` would make. Call this after one, and a `measure`. */
  remainingError(): number {
    const { length } = this.#active;
    let worst = 0;
    for (const [i, active] of this.#active.entries()) {
      const response = (this.#response as Float64Array)[i * length + i];
      const wanted = -this.#gradientOf(active) / (response + active.compliance);
      const [lower, upper] = this.#boundsOf(active);
      worst = Math.max(worst, Math.abs(Math.min(upper, Math.max(lower, wanted))) * response);
    }
    return worst;
  }

  /**
   * Solves for the further impulses, and leaves their effect in the bodies' `now` velocities. Call `linearise` first.
   */
  correct(): void {
    this.#response ??= this.#measureResponse();
    const { gradient, lower, upper } = this.#programWith(({ compliance }) => compliance);
    for (const [i, active] of this.#active.entries()) {
      gradient[i] = this.#gradientOf(active);
      [lower[i], upper[i]] = this.#boundsOf(active);
    }
    this.#clearVelocities();
    for (const [i, impulse] of this.#solveAndApply().entries()) this.#active[i].added += impulse;
  }

  /** Adds the result of `correct` to the velocities with which the step starts. */
  addToStart(): void {
    for (const { start, now } of this.system.bodies) {
      addScaledInto(start.vel, start.vel, now.vel, 1);
      addScaledInto(start.angVel, start.angVel, now.angVel, 1);
    }
  }

  /** Records the corrections in the motors and gears. */
  commit(): void {
    for (const { row, added } of this.#active) row.add?.(added, this.#seconds);
  }

  /**
   * A motor applies its impulse at the start of a substep, but centrifugal forces act throughout. A joint that holds its
   * angle under such a force would therefore end each substep with a speed. This method removes that speed by applying
   * part of the next substep's impulse now. No time passes in between, so the trajectory does not change.
   *
   * The system must be factored at the end of the step.
   */
  applyEarlyImpulses(): void {
    this.#lineariseCoordinates();
    const { gradient, lower, upper } = this.#programWith(() => 0);
    for (const [i, active] of this.#active.entries()) {
      const { row } = active;
      const isSaturated = this.#boundsOf(active).some((bound) => Math.abs(bound) <= 1e-9 * Math.abs(active.initial));
      gradient[i] = rateOf(row) - meanRateOf(row);
      [lower[i], upper[i]] = isSaturated || !row.addEarly ? [0, 0] : [-Infinity, Infinity];
    }
    for (const [i, impulse] of this.#solveAndApply().entries()) this.#active[i].row.addEarly?.(impulse, this.#seconds);
  }

  #gradientOf({ row, law, initial, added, compliance }: ActiveRow): number {
    return meanRateOf(row) + compliance * (initial + added) - law.targetRate;
  }

  /** The range of a further impulse. It includes 0 even if rounding has put the impulse just beyond its limit. */
  #boundsOf({ law, initial, added }: ActiveRow): [number, number] {
    const impulse = initial + added;
    return [Math.min(0, law.minForce * this.#seconds - impulse), Math.max(0, law.maxForce * this.#seconds - impulse)];
  }

  #lineariseCoordinates(): void {
    for (const coordinate of this.#coordinates) coordinate.linearise();
  }

  #clearVelocities(): void {
    for (const { now } of this.system.bodies) {
      clear(now.vel);
      clear(now.angVel);
    }
  }

  #measureResponse(): Float64Array {
    const { length } = this.#active;
    const response = new Float64Array(length * length);
    for (const [i, { row }] of this.#active.entries()) {
      this.#clearVelocities();
      applyImpulse(row, 1);
      this.system.projectVelocities();
      for (let j = 0; j <= i; j++) response[i * length + j] = response[j * length + i] = rateOf(this.#active[j].row);
      for (const { coordinate, factor } of row.terms)
        response[i * length + i] += REGULARISATION * factor * factor * coordinate.unconstrainedResponse();
    }
    return response;
  }

  /** The program whose matrix is S, with the rows' compliances added to its diagonal. */
  #programWith(complianceOf: (row: ActiveRow) => number): BoxQp {
    const { length } = this.#active;
    if (this.#program.size !== length) this.#program = new BoxQp(length);
    const { matrix } = this.#program;
    matrix.set(this.#response as Float64Array);
    for (const [i, active] of this.#active.entries()) matrix[i * length + i] += complianceOf(active);
    return this.#program;
  }

  #solveAndApply(): Float64Array {
    const program = this.#program;
    program.solve();
    for (const [i, { row }] of this.#active.entries()) applyImpulse(row, program.solution[i]);
    this.system.projectVelocities();
    return program.solution;
  }
}
