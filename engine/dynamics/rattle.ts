/**
 * Moves a machine through one of the solver's steps by RATTLE (Andersen, 1983), in substeps of its own.
 *
 * In each substep the bodies drift freely. Newton's method finds the impulses, at the substep's first pose, after
 * which that drift ends with every joint closed. Joint impulses are equal and opposite, so both momenta are kept.
 * The method is symplectic, so the energy does not drift.
 *
 * Between steps a velocity lags its pose by half a step, as a free body's does. So half of the step's force is taken
 * out of the velocity before the first substep, and again after the last.
 */
import { composeInto, scratchQuat, toAngVelInto } from "../math/quat";
import { clamp } from "../math/units";
import { addScaledInto, clear, isZero, length, scaleInto } from "../math/vec3";
import type { ConstraintSystem } from "./constraint-system";
import { addKineticEnergy, kineticEnergyOf, workOn } from "./energy";
import type { SolverBody } from "./solver-body";
import type { Row } from "./solver-constraint";

/** The most that a body or a rope turns in a substep, in radians. */
const MAX_TURN = 0.2;
/** The most phase, in radians, that a vibration under tension goes through in a substep. It is unstable at 2. */
const MAX_PHASE = 1.2;
/** With less turn than this in a step, the energy's error is too small to be worth correcting. */
const SLOW_TURN = 0.04;
/** A share of the kinetic energy. */
const MAX_ENERGY_ERROR = 0.005;

/**
 * Newton's method stops at this error in units, or at what this acceleration moves in a substep if that is less.
 * In a short substep a small error stands for a great tension.
 */
const TOLERANCE = 1e-4;
const ACCELERATION_TOLERANCE = 50;
/** A row is at its limit within this many units. */
const AT_LIMIT = 0.02;
/**
 * Gaps in joints, in units. The substeps keep a gap as it is, and one wider than `small` is closed before them. A gap
 * that stays wider than `lasting` is left to Jolt, and so is one wider than `teleport`.
 */
const GAP = { inLoop: 1e-5, small: 2e-3, lasting: 1, teleport: 25 };
/** A row at its limit has left it if it moves away faster than this, in units/s. */
const LEAVING_SPEED = 2e-3;

const MAX_ITERATIONS = 16;

const TURN = scratchQuat();

const limitOf = ({ side, min, max }: Row): number => (side > 0 ? max : min);

/** Whether it moves at a set velocity, and so does work on the machine. */
const isDriven = ({ isDynamic, assembly, now }: SolverBody): boolean =>
  (!isDynamic && !isZero(now.vel)) || (!assembly?.canRotate && !isZero(now.angVel));

function activate(row: Row, side: number): void {
  row.isActive = true;
  row.side = row.min === row.max ? 0 : side;
}

export class Rattle {
  readonly #dynamic: readonly SolverBody[];
  /** Whether a limit was hit or a rope came taut in this step, which loses energy. */
  #hadImpact = false;

  constructor(
    private readonly system: ConstraintSystem,
    /** In seconds. */
    private readonly shortestSubstep: number,
  ) {
    this.#dynamic = system.bodies.filter(({ isDynamic }) => isDynamic);
  }

  /** Puts the bodies at the step's start. The equalities are active, and the limits that are not being left. */
  restart(): void {
    const { system } = this;
    for (const body of system.bodies) body.now.copy(body.start);
    for (const constraint of system.constraints) constraint.begin();
    system.linearise();
    for (const row of system.rows) {
      const side = row.max - row.value < row.value - row.min ? 1 : -1;
      activate(row, side);
      if (row.side === 0) continue;
      const { a, b, link } = row.constraint;
      row.isActive =
        side * (limitOf(row) - row.value) * row.scale < AT_LIMIT &&
        (side * row.rate(a.now, b.now) * row.scale > -LEAVING_SPEED ||
          (link.settings.kind === "distance" && link.impulseMagnitude > 0));
    }
  }

  /**
   * Takes each body from `start` to `now`. It gives false if the joints cannot be solved within the most substeps.
   * A machine that `isHeld` by contacts or friction ends with the velocity that keeps those still.
   */
  advance(seconds: number, isHeld: boolean): boolean {
    this.restart();
    if (!this.#closeGaps()) return false;
    const turn = this.#fastestSpin() * seconds;
    const most = Math.ceil(seconds / this.shortestSubstep);
    for (let count = clamp(Math.ceil(turn / MAX_TURN), 1, most); ; ) {
      const needed = this.#integrate(seconds, count, count > 1 || turn > SLOW_TURN);
      if (needed === count) {
        this.#finishVelocities(seconds, isHeld);
        return true;
      }
      if (count === most || !(needed <= 2 * most)) return false;
      count = Math.min(needed, most);
      this.restart();
    }
  }

  #fastestSpin(): number {
    let fastest = 0;
    for (const { now } of this.system.bodies) fastest = Math.max(fastest, length(now.angVel));
    for (const constraint of this.system.constraints) fastest = Math.max(fastest, constraint.lineSpin());
    return fastest;
  }

  /** Closes the gaps that rounding or Jolt has left, by moving the bodies' start and not their velocities. */
  #closeGaps(): boolean {
    const { system } = this;
    for (let iteration = 0; ; iteration++) {
      let widest = 0;
      for (const row of system.rows)
        widest = Math.max(widest, row.isActive ? Math.abs(limitOf(row) - row.value) * row.scale : row.violation);
      // Any gap makes the rows that a loop holds twice differ.
      if (widest < (system.hasLoops && iteration === 0 ? GAP.inLoop : GAP.small)) return true;
      if (!(widest < GAP.teleport)) return false;
      if (iteration >= (widest < AT_LIMIT ? 1 : MAX_ITERATIONS / 2)) return widest < GAP.lasting;
      for (const row of system.rows) if (row.violation > 0) row.isActive = true;
      system.factor();
      for (const { now } of this.#dynamic) {
        clear(now.vel);
        clear(now.angVel);
      }
      for (const [i, row] of system.activeRows.entries()) system.wanted[i] = limitOf(row) - row.value;
      system.solve();
      // A whole step of Newton's method would fold light links under a heavy load.
      const frequency = this.#tensionFrequency(1);
      const share = 1 / Math.max(1, frequency * frequency);
      for (const body of this.#dynamic) {
        body.driftSteadily(share);
        body.start.copy({ ...body.start, pos: body.next.pos, rot: body.next.rot });
      }
      this.restart();
    }
  }

  /** Gives `count` if that many substeps were enough, and otherwise the count to try next. */
  #integrate(seconds: number, count: number, keepsEnergy: boolean): number {
    const { system } = this;
    const bodies = this.#dynamic;
    const step = seconds / count;
    this.#hadImpact = false;
    system.factor();
    for (const body of bodies) body.accelerate(-seconds / 2);
    system.projectVelocities();
    this.#bankImpulses();
    const energy = keepsEnergy ? kineticEnergyOf(bodies) : 0;
    for (let i = 0; i < count; i++) {
      const kick = i === 0 ? step / 2 : step;
      for (const body of bodies) body.accelerate(kick);
      if (!this.#closeJoints(step)) return 2 * count;
      const phase = this.#tensionFrequency(kick) * step;
      if (phase > MAX_PHASE) return Math.ceil((1.2 * count * phase) / MAX_PHASE);
      for (const body of system.bodies) body.now.copy(body.next);
      if (this.#fastestSpin() * step > 2 * MAX_TURN) return 2 * count;
      system.linearise();
      system.factor();
      // The next substep starts from this one's tension.
      this.#bankImpulses(i === count - 1 ? 0 : step / kick);
    }
    for (const body of bodies) body.accelerate(step / 2);
    return !keepsEnergy || this.#restoreEnergy(energy) ? count : 2 * count;
  }

  /** Adds the rows' impulses to their totals, and applies the share `again` of each once more. */
  #bankImpulses(again = 0): void {
    for (const row of this.system.activeRows) {
      const { impulse } = row;
      row.totalImpulse += impulse;
      row.impulse = 0;
      if (again) row.applyImpulse(again * impulse);
    }
  }

  /** Newton's method, with the Jacobian of the substep's first pose. Limits join and leave the active set on the way. */
  #closeJoints(seconds: number): boolean {
    const { system } = this;
    const { activeRows, wanted } = system;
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
      // The rows that a loop holds twice cannot all be met to the last bit.
      if (system.hasLoops && worst < GAP.small && worst > 0.9 * previous) return true;
      previous = worst;
      if (!(worst < Infinity)) return false;
      for (let i = 0; i < activeRows.length; i++) wanted[i] = (activeRows[i].target - activeRows[i].value) / seconds;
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

  /** An upper bound, in rad/s. */
  #tensionFrequency(seconds: number): number {
    for (const body of this.#dynamic) body.tensionStiffness = 0;
    for (const constraint of this.system.constraints) constraint.addTensionStiffness(seconds);
    let most = 0;
    for (const body of this.#dynamic) most = Math.max(most, body.tensionStiffness);
    return Math.sqrt(most);
  }

  /**
   * Removes the error that this step's substeps have made in the energy, which would add up as their count changes.
   * It hides no loss: contacts, friction and drag have acted before the step, and an impact within it is left alone.
   * It gives false if the error is so large that the substeps were too long.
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
   * The part of a velocity that the joints forbid has no effect on the next step, so it is chosen for what scripts read.
   * It is zero for a machine in the open. For a held one it is that of the step's mean velocity, in which a body that
   * a contact holds is at rest.
   */
  #finishVelocities(seconds: number, isHeld: boolean): void {
    const { system } = this;
    for (const body of this.#dynamic) body.accelerate(-seconds / 2);
    if (isHeld) {
      for (const { start, now, next } of system.bodies) {
        scaleInto(next.vel, addScaledInto(next.vel, now.pos, start.pos, -1), 1 / seconds);
        toAngVelInto(next.angVel, composeInto(TURN, now.rot, start.rot, -1), seconds);
      }
      for (const [i, row] of system.activeRows.entries()) {
        const { a, b } = row.constraint;
        system.wanted[i] = row.rate(a.next, b.next) - row.rate(a.now, b.now);
      }
      system.solve();
    } else system.projectVelocities();
    this.#bankImpulses();
  }
}
