/**
 * Integrates a mechanism through one Jolt step by RATTLE (Andersen, 1983). In this file, a substep is one of the equal
 * parts into which RATTLE divides that step.
 *
 * For poses q, velocities v, accelerations a, constraint values C(q) and their Jacobian J(q), a substep of length h is
 *
 *   v′ = v + h·a + M⁻¹·J(q)ᵀ·λ     kick
 *   q′ = drift(q, v′, h)           force-free motion, with precession
 *   C(q′) = C(q)                   the condition that determines λ
 *
 * To first order, a change Δλ changes C(q′) by h·J·M⁻¹·Jᵀ·Δλ. So Newton's method repeats
 *
 *   (J·M⁻¹·Jᵀ)·Δλ = (C(q) − C(q′)) / h
 *
 * and keeps the Jacobian of q, so that one factorisation serves every iteration. The first kick uses h/2, and a last
 * kick of h/2 follows the final substep. Joint impulses are equal and opposite, so linear and angular momentum are
 * conserved. The method is symplectic, so the energy does not drift.
 *
 * Between Jolt steps a velocity lags its pose by half a step, as a free body's does. So half of the step's force is
 * removed from the velocity before the first substep, and again after the last.
 */
import { composeInto, scratchQuat, toAngVelInto } from "../math/quat";
import { clamp } from "../math/units";
import { addScaledInto, clear, isZero, length, scaleInto } from "../math/vec3";
import type { ConstraintSystem } from "./constraint-system";
import { addKineticEnergy, kineticEnergyOf, workOn } from "./energy";
import type { SolverBody } from "./solver-body";
import type { Row } from "./solver-constraint";

/** The largest rotation of a body or a rope in a substep, in radians. */
const MAX_ANGLE = 0.2;
/** The largest phase advance of a tension vibration in a substep, in radians. The integrator is unstable at 2. */
const MAX_PHASE = 1.2;
/** Below this rotation in a step, in radians, the energy error is too small to be worth correcting. */
const MIN_ANGLE_FOR_ENERGY = 0.04;
/** As a fraction of the kinetic energy. */
const MAX_ENERGY_ERROR = 0.005;

/**
 * Newton's method stops at an error of `TOLERANCE` units, or of `ACCELERATION_TOLERANCE`·h² if that is smaller. In a
 * short substep, a small position error corresponds to a large tension.
 */
const TOLERANCE = 1e-4;
const ACCELERATION_TOLERANCE = 50;
/** A row within this many units of its limit counts as at the limit. */
const AT_LIMIT = 0.02;
/**
 * Thresholds for joint gaps, in units. The substeps preserve any existing gap, so a gap wider than `small` is closed
 * before them. The step is left to Jolt if a gap stays wider than `lasting`, or starts wider than `teleport`.
 */
const GAP = { inLoop: 1e-5, small: 2e-3, lasting: 1, teleport: 25 };
/** A limit row is deactivated if it moves away from the limit faster than this, in units/s. */
const LEAVING_SPEED = 2e-3;

const MAX_ITERATIONS = 16;

const DELTA = scratchQuat();

const limitOf = ({ side, min, max }: Row): number => (side > 0 ? max : min);

/** Whether the body moves at a prescribed velocity, and so does work on the mechanism. */
const isDriven = ({ isDynamic, assembly, now }: SolverBody): boolean =>
  (!isDynamic && !isZero(now.vel)) || (!assembly?.canRotate && !isZero(now.angVel));

function activate(row: Row, side: number): void {
  row.isActive = true;
  row.side = row.min === row.max ? 0 : side;
}

export class Rattle {
  readonly #dynamic: readonly SolverBody[];
  /** Whether a limit was hit or a rope became taut in this step. Either one dissipates energy. */
  #hadImpact = false;

  constructor(
    private readonly system: ConstraintSystem,
    /** In seconds. */
    private readonly shortestSubstep: number,
  ) {
    this.#dynamic = system.bodies.filter(({ isDynamic }) => isDynamic);
  }

  /**
   * Resets the bodies to the start of the step. Activates the equalities, and the limits that are reached and not
   * separating.
   */
  restart(): void {
    const { system } = this;
    for (const body of system.bodies) body.now.copy(body.start);
    for (const constraint of system.constraints) constraint.begin();
    system.linearise();
    for (const row of system.rows) {
      const side = row.max - row.value < row.value - row.min ? 1 : -1;
      activate(row, side);
      if (row.side === 0) continue;
      const { a, b, source } = row.constraint;
      row.isActive =
        side * (limitOf(row) - row.value) * row.scale < AT_LIMIT &&
        (side * row.rate(a.now, b.now) * row.scale > -LEAVING_SPEED ||
          (source.settings.kind === "distance" && source.impulseMagnitude > 0));
    }
  }

  /**
   * Integrates each body from `start` to `now`. Returns false if the joints cannot be solved within the substep limit.
   * If the mechanism `isHeld`, it ends with velocities that keep its contacts and stuck joints at rest.
   */
  advance(seconds: number, isHeld: boolean): boolean {
    this.restart();
    if (!this.#closeGaps()) return false;
    const angle = this.#maxAngularSpeed() * seconds;
    const maxCount = Math.ceil(seconds / this.shortestSubstep);
    for (let count = clamp(Math.ceil(angle / MAX_ANGLE), 1, maxCount); ; ) {
      const needed = this.#integrate(seconds, count, count > 1 || angle > MIN_ANGLE_FOR_ENERGY);
      if (needed === count) {
        this.#finishVelocities(seconds, isHeld);
        return true;
      }
      if (count === maxCount || !(needed <= 2 * maxCount)) return false;
      count = Math.min(needed, maxCount);
      this.restart();
    }
  }

  #maxAngularSpeed(): number {
    let fastest = 0;
    for (const { now } of this.system.bodies) fastest = Math.max(fastest, length(now.angVel));
    for (const constraint of this.system.constraints) fastest = Math.max(fastest, constraint.lineAngularSpeed());
    return fastest;
  }

  /**
   * Closes the gaps that rounding or Jolt has left, by correcting the bodies' start poses. Velocities do not change.
   */
  #closeGaps(): boolean {
    const { system } = this;
    for (let iteration = 0; ; iteration++) {
      let widest = 0;
      for (const row of system.rows)
        widest = Math.max(widest, row.isActive ? Math.abs(limitOf(row) - row.value) * row.scale : row.violation);
      // In a loop, any gap makes the redundant rows inconsistent.
      if (widest < (system.hasLoops && iteration === 0 ? GAP.inLoop : GAP.small)) return true;
      if (!(widest < GAP.teleport)) return false;
      if (iteration >= (widest < AT_LIMIT ? 1 : MAX_ITERATIONS / 2)) return widest < GAP.lasting;
      for (const row of system.rows) if (row.violation > 0) row.isActive = true;
      system.factor();
      for (const { now } of this.#dynamic) {
        clear(now.vel);
        clear(now.angVel);
      }
      for (const [i, row] of system.activeRows.entries()) system.rhs[i] = limitOf(row) - row.value;
      system.solve();
      // A full Newton step would buckle light bodies under a heavy load, so the step is damped.
      const frequency = this.#tensionFrequency(1);
      const stepFraction = 1 / Math.max(1, frequency * frequency);
      for (const body of this.#dynamic) {
        body.driftWithoutPrecession(stepFraction);
        body.start.copy({ ...body.start, pos: body.next.pos, rot: body.next.rot });
      }
      this.restart();
    }
  }

  /** Returns `count` if that many substeps were enough, and otherwise the count to try next. */
  #integrate(seconds: number, count: number, keepsEnergy: boolean): number {
    const { system } = this;
    const bodies = this.#dynamic;
    const step = seconds / count;
    this.#hadImpact = false;
    system.factor();
    for (const body of bodies) body.accelerate(-seconds / 2);
    system.projectVelocities();
    this.#accumulateImpulses();
    const energy = keepsEnergy ? kineticEnergyOf(bodies) : 0;
    for (let i = 0; i < count; i++) {
      const kick = i === 0 ? step / 2 : step;
      for (const body of bodies) body.accelerate(kick);
      if (!this.#closeJoints(step)) return 2 * count;
      const phase = this.#tensionFrequency(kick) * step;
      if (phase > MAX_PHASE) return Math.ceil((1.2 * count * phase) / MAX_PHASE);
      for (const body of system.bodies) body.now.copy(body.next);
      if (this.#maxAngularSpeed() * step > 2 * MAX_ANGLE) return 2 * count;
      system.linearise();
      system.factor();
      // Warm-start the next substep with this one's tension.
      this.#accumulateImpulses(i === count - 1 ? 0 : step / kick);
    }
    for (const body of bodies) body.accelerate(step / 2);
    return !keepsEnergy || this.#restoreEnergy(energy) ? count : 2 * count;
  }

  /** Adds the rows' impulses to their totals, and applies each impulse again, scaled by `warmStart`. */
  #accumulateImpulses(warmStart = 0): void {
    for (const row of this.system.activeRows) {
      const { impulse } = row;
      row.totalImpulse += impulse;
      row.impulse = 0;
      if (warmStart) row.applyImpulse(warmStart * impulse);
    }
  }

  /**
   * Newton's method, with the Jacobian of the substep's first pose. Limits may join or leave the active set in each
   * iteration.
   */
  #closeJoints(seconds: number): boolean {
    const { system } = this;
    const { activeRows, rhs } = system;
    const tolerance = Math.min(TOLERANCE, ACCELERATION_TOLERANCE * seconds * seconds);
    let isFactored = true;
    let previous = Infinity;
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      for (const body of system.bodies) if (body.isDynamic || iteration === 0) body.drift(seconds);
      system.measure();
      let worst = 0;
      for (const row of system.rows) {
        if (!row.isActive) {
          const allowed = clamp(row.value, Math.min(row.min, row.startValue), Math.max(row.max, row.startValue));
          if (Math.abs(row.value - allowed) * row.scale <= tolerance) continue;
          activate(row, Math.sign(row.value - allowed));
          row.target = allowed;
          this.#hadImpact = true;
          isFactored = false;
        }
        worst = Math.max(worst, Math.abs(row.target - row.value) * row.scale);
      }
      if (!isFactored) system.factor();
      isFactored = true;
      if (worst <= tolerance && iteration > 0) return true;
      // The redundant rows of a loop cannot all be satisfied exactly, so stop when the error stalls.
      if (system.hasLoops && worst < GAP.small && worst > 0.9 * previous) return true;
      previous = worst;
      if (!(worst < Infinity)) return false;
      for (let i = 0; i < activeRows.length; i++) rhs[i] = (activeRows[i].target - activeRows[i].value) / seconds;
      system.solve();
      for (const row of activeRows) {
        if (row.side * row.impulse <= 0) continue;
        row.applyImpulse(-row.impulse);
        row.isActive = false;
        isFactored = false;
      }
    }
    return false;
  }

  /** An upper bound on the frequency of tension vibrations, in rad/s. */
  #tensionFrequency(seconds: number): number {
    for (const body of this.#dynamic) body.tensionStiffness = 0;
    for (const constraint of this.system.constraints) constraint.addTensionStiffness(seconds);
    let stiffest = 0;
    for (const body of this.#dynamic) stiffest = Math.max(stiffest, body.tensionStiffness);
    return Math.sqrt(stiffest);
  }

  /**
   * Removes the energy error of this step's substeps, which would accumulate as their count changes. This hides no real
   * loss: contacts, friction and drag have acted before the substeps, and a loss from an impact within them is kept.
   * Returns false if the error is so large that the substeps were too long.
   */
  #restoreEnergy(kineticAtStart: number): boolean {
    const { system } = this;
    const bodies = this.#dynamic;
    if (system.bodies.some(isDriven)) return true;
    system.projectVelocities();
    const [kinetic, work] = [kineticEnergyOf(bodies), workOn(bodies)];
    const lost = kineticAtStart + work - kinetic;
    if (lost > 0 && this.#hadImpact) return true;
    if (Math.abs(lost) > MAX_ENERGY_ERROR * (kineticAtStart + kinetic + Math.abs(work))) return false;
    const isAnchored = system.activeRows.some(({ constraint: { a, b } }) => !a.isDynamic || !b.isDynamic);
    addKineticEnergy(bodies, lost, isAnchored);
    return true;
  }

  /**
   * The component of velocity that violates the joints has no effect on the next step, so it is chosen to give scripts
   * sensible readings. It is zero unless the mechanism is held. A held mechanism takes it from the step's mean
   * velocity, in which a body that a contact holds is at rest.
   */
  #finishVelocities(seconds: number, isHeld: boolean): void {
    const { system } = this;
    for (const body of this.#dynamic) body.accelerate(-seconds / 2);
    if (isHeld) {
      for (const { start, now, next } of system.bodies) {
        scaleInto(next.vel, addScaledInto(next.vel, now.pos, start.pos, -1), 1 / seconds);
        toAngVelInto(next.angVel, composeInto(DELTA, now.rot, start.rot, -1), seconds);
      }
      for (const [i, row] of system.activeRows.entries()) {
        const { a, b } = row.constraint;
        system.rhs[i] = row.rate(a.next, b.next) - row.rate(a.now, b.now);
      }
      system.solve();
    } else system.projectVelocities();
    this.#accumulateImpulses();
  }
}
