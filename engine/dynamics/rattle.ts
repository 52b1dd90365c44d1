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
import { composeInto, scratchQuat, spinInto } from "../math/quat";
import { addScaledInto, clear, isZero, length, scaleInto } from "../math/vec3";
import type { Row } from "./constraint";
import type { ConstraintSystem } from "./constraint-system";
import { addKineticEnergy, energyOf } from "./energy";
import type { SolverBody } from "./solver-body";

/** The most that a body or a rope turns in a substep, in radians. */
const MAX_TURN = 0.2;
/** The most phase, in radians, that a vibration under tension goes through in a substep. It is unstable at 2. */
const MAX_PHASE = 1;
/** With less turn than this in a step, the energy's error is too small to be worth correcting. */
const SLOW_TURN = 0.04;

/** Errors in units. Newton's method stops at the first. A row is at its limit within the second. */
const TOLERANCE = 1e-4;
const AT_LIMIT = 0.02;
/** A wider gap was made by a teleport or by joints that fight, and is left to Jolt. */
const MAX_GAP = 8;
/** A row at its limit has left it if it moves away faster than this, in units/s. */
const LEAVING_SPEED = 2e-3;

const MAX_ITERATIONS = 16;

const TURN = scratchQuat();

const violation = ({ value, min, max, scale }: Row): number => Math.max(value - max, min - value, 0) * scale;

function activate(row: Row, side: number): void {
  row.isActive = true;
  row.side = row.min === row.max ? 0 : side;
  row.target = side > 0 ? row.max : row.min;
}

export class Rattle {
  readonly #dynamic: readonly SolverBody[];
  /** Whether a limit was hit or a rope came taut in this step, which loses energy. */
  #hadImpact = false;

  constructor(
    private readonly system: ConstraintSystem,
    private readonly maxSubsteps: number,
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
        side * (row.target - row.value) * row.scale < AT_LIMIT &&
        (side * row.rate(a.now, b.now) * row.scale > -LEAVING_SPEED ||
          (link.settings.kind === "distance" && link.load > 0));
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
    for (let count = Math.max(1, Math.ceil(turn / MAX_TURN)); count <= this.maxSubsteps; ) {
      const needed = this.#integrate(seconds, count, count > 1 || turn > SLOW_TURN);
      if (needed === count) {
        this.#finishVelocities(seconds, isHeld);
        return true;
      }
      if (count === this.maxSubsteps || needed > 2 * this.maxSubsteps) break;
      count = Math.min(needed, this.maxSubsteps);
      this.restart();
    }
    return false;
  }

  #fastestSpin(): number {
    let fastest = 0;
    for (const { now } of this.system.bodies) fastest = Math.max(fastest, length(now.spin));
    for (const constraint of this.system.constraints) fastest = Math.max(fastest, constraint.lineSpin());
    return fastest;
  }

  /** Closes the gaps that Jolt has left, by moving the bodies' start and not their velocities. */
  #closeGaps(): boolean {
    const { system } = this;
    for (let iteration = 0; iteration < MAX_ITERATIONS / 2; iteration++) {
      let widest = 0;
      for (const row of system.rows) widest = Math.max(widest, violation(row));
      if (widest < AT_LIMIT) return true;
      if (!(widest < MAX_GAP)) return false;
      for (const row of system.rows) if (violation(row) > 0) row.isActive = true;
      system.factor();
      for (const { now } of this.#dynamic) {
        clear(now.vel);
        clear(now.spin);
      }
      for (const [i, row] of system.activeRows.entries()) system.wanted[i] = row.target - row.value;
      system.solve();
      for (const body of this.#dynamic) {
        body.driftSteadily(1);
        body.start.copy({ ...body.start, pos: body.next.pos, rot: body.next.rot });
      }
      this.restart();
    }
    return false;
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
    const energy = keepsEnergy ? energyOf(bodies) : 0;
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
    if (keepsEnergy) this.#restoreEnergy(energy);
    return count;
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
    let isFactored = true;
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      for (const body of system.bodies) if (body.isDynamic || iteration === 0) body.drift(seconds);
      system.measure();
      let worst = 0;
      for (const row of system.rows) {
        if (!row.isActive && violation(row) > TOLERANCE) {
          activate(row, row.value > row.max ? 1 : -1);
          this.#hadImpact = true;
          isFactored = false;
        }
        if (row.isActive) worst = Math.max(worst, Math.abs(row.target - row.value) * row.scale);
      }
      if (!isFactored) system.factor();
      isFactored = true;
      if (worst <= TOLERANCE && iteration > 0) return true;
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
   */
  #restoreEnergy(energy: number): void {
    const { bodies } = this.system;
    // Something that moves at a set velocity does work on the machine.
    if (
      bodies.some(
        ({ isDynamic, assembly, now }) => (!isDynamic && !isZero(now.vel)) || (!assembly?.turns && !isZero(now.spin)),
      )
    )
      return;
    this.system.projectVelocities();
    const lost = energy - energyOf(this.#dynamic);
    if (lost < 0 || !this.#hadImpact)
      addKineticEnergy(
        this.#dynamic,
        lost,
        this.system.activeRows.some(({ constraint: { a, b } }) => !a.isDynamic || !b.isDynamic),
      );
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
        spinInto(next.spin, composeInto(TURN, now.rot, start.rot, -1), seconds);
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
