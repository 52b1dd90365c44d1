/**
 * Jolt moves jointed bodies along straight lines, and then corrects the joints' position errors. That loses energy and
 * angular momentum in every step. So a mechanism takes only the impulses of contacts, friction and springs from Jolt's
 * step, and then integrates its bodies itself.
 *
 * A mechanism is held if one of its bodies has a contact, or if static friction locks one of its joints.
 */
import type { Assembly } from "../body/assembly";
import type { Contacts } from "../collision/contacts";
import { add, addScaledInto, clampLength, clear, length, scaleInto, vec3, ZERO } from "../math/vec3";
import type { ConstraintSystem } from "./constraint-system";
import type { MotorRow } from "./motor-row";
import { MotorSolver } from "./motor-solver";
import { Rattle } from "./rattle";
import type { SolverBody } from "./solver-body";
import type { Row } from "./solver-constraint";

/**
 * A held mechanism is left to Jolt if straight-line motion would open its joints by less than this many units in a
 * step.
 */
const MIN_CURVATURE = 2e-4;
/** Scales the inverse mass of a body with a contact, so that the body gets almost no bias. */
const HELD_WEIGHT = 1e-5;

/**
 * If Jolt would let a rope or a socket overshoot its limit by this many units, even a held mechanism integrates itself.
 */
const MAX_OVERSHOOT = 0.25;

/**
 * If Jolt's result is kept, the bodies have moved without their bias. A machine with motors therefore gets no bias that
 * would move a body by more than this many units in a step.
 */
const MAX_BIAS_TRAVEL = 0.25;

/** The motors are corrected, and the step is repeated, until their rates are within this many rad/s or units/s. */
const MOTOR_TOLERANCE = 5e-4;
const MAX_MOTOR_CORRECTIONS = 8;

/** Hinges and sliders brake for their limits within Jolt's step. */
const KINDS_THAT_OVERSHOOT = ["distance", "cone", "swingTwist"];

const overshoots = (row: Row): boolean =>
  !row.isActive && KINDS_THAT_OVERSHOOT.includes(row.constraint.source.settings.kind) && row.violation > MAX_OVERSHOOT;

const assemblyOf = (body: SolverBody): Assembly => body.assembly as Assembly;

const isAwake = (body: SolverBody): boolean => assemblyOf(body).joltBody.awake;

/** Assemblies that rigid constraints connect, and their integrator. */
export class Mechanism {
  readonly #dynamic: readonly SolverBody[];
  readonly #rattle: Rattle;
  readonly #motors: MotorSolver | undefined;
  #isAwake = false;
  #isHeld = false;
  /** Whether the mechanism will integrate its bodies after the next Jolt step. */
  #isPrepared = false;
  /**
   * The largest joint gap that straight-line motion would open in this step, in units. 0 if the mechanism is not held.
   */
  #curvature = 0;
  #overshootsLimit = false;

  constructor(
    private readonly system: ConstraintSystem,
    shortestSubstep: number,
    motorRows: readonly MotorRow[],
  ) {
    this.#motors = motorRows.length ? new MotorSolver(system, motorRows) : undefined;
    this.#dynamic = system.bodies.filter(({ isDynamic }) => isDynamic);
    this.#rattle = new Rattle(system, shortestSubstep);
  }

  /** Call this after the bodies' forces have been set. */
  beforeStep(seconds: number, contacts: Contacts): void {
    this.#isAwake = this.#isPrepared = this.#dynamic.every(isAwake);
    this.#curvature = 0;
    this.#overshootsLimit = false;
    if (!this.#isPrepared) return;
    for (const { assembly, start, acceleration, isDynamic } of this.system.bodies) {
      if (!assembly) continue;
      start.copy(assembly.joltBody.peek());
      if (isDynamic) scaleInto(acceleration, assembly.joltBody.peekForce(), 1 / assembly.mass);
    }
    const isTouching =
      contacts.pairs.size > 0 && this.#dynamic.some((body) => contacts.isAssemblyTouching(assemblyOf(body)));
    let isStuck = false;
    for (const constraint of this.system.constraints) {
      const isSolvedAsMotor = this.#motors && constraint.hasCoordinate && !isTouching;
      constraint.isStuck = !isSolvedAsMotor && constraint.source.isStuck(seconds);
      isStuck ||= constraint.isStuck;
    }
    this.#isHeld = isTouching || isStuck;
    // The bias keeps each touching body still. A machine on several feet could only do that by throwing its trunk about.
    const isLeftToJolt =
      this.#motors && this.#dynamic.filter((body) => contacts.isAssemblyTouching(assemblyOf(body))).length > 1;
    if (isLeftToJolt) this.#isPrepared = false;
    else if (this.#isHeld) this.#applyBias(seconds, contacts, isTouching);
  }

  /** Call this before the bodies' gyroscopic terms, which it cancels if it moves the bodies. */
  afterStep(seconds: number, contacts: Contacts): void {
    for (const { source } of this.system.constraints) source.extraImpulse = ZERO;
    if (!this.#isAwake || !isAwake(this.#dynamic[0])) return;
    const hasIntegrated = this.#isPrepared && this.#integrate(seconds, contacts);
    if (this.#motors?.hasGears && (this.#isHeld || !hasIntegrated)) this.#correctGears(this.#motors, seconds);
  }

  /** Replaces the result of Jolt's step. Returns false if that result must be kept. */
  #integrate(seconds: number, contacts: Contacts): boolean {
    const { constraints } = this.system;
    const hasBias = this.#curvature > 0;
    const hasConverged = !hasBias || this.#solverError() * seconds < this.#curvature;
    if (hasBias) this.#addBias(1);
    // Only Jolt does continuous collision detection and resolves penetration, so its result is kept after an impact.
    const hadImpact = this.#dynamic.some((body) => assemblyOf(body).members.some(({ id }) => contacts.hadImpact(id)));
    if (hadImpact || !(hasConverged || this.#overshootsLimit)) return false;
    for (const body of this.#dynamic) {
      const { vel, angVel } = assemblyOf(body).joltBody.peek();
      scaleInto(body.start.vel, vel, 1);
      scaleInto(body.start.angVel, angVel, 1);
    }
    const motors = this.#isHeld ? undefined : this.#motors;
    if (!(motors?.begin(seconds) ? this.#advanceWith(motors, seconds) : this.#rattle.advance(seconds, hasBias)))
      return false;
    for (const body of this.#dynamic) {
      const assembly = assemblyOf(body);
      assembly.gyroscopic?.cancel();
      assembly.joltBody.moveTo(body.now);
      assembly.setVelocity(body.now.vel, body.now.angVel);
    }
    for (const { source, rows } of constraints) {
      if (!rows[0].isLinear) continue;
      source.extraImpulse =
        rows.length === 1
          ? vec3(0, 0, rows[0].totalImpulse)
          : vec3(rows[0].totalImpulse, rows[1].totalImpulse, rows[2].totalImpulse);
    }
    return true;
  }

  /** Newton's method on the motors' impulses: integrates, corrects the impulses for the rates that result, and repeats. */
  #advanceWith(motors: MotorSolver, seconds: number): boolean {
    const rattle = this.#rattle;
    for (let corrections = 0; corrections < MAX_MOTOR_CORRECTIONS; corrections++) {
      rattle.restart();
      motors.linearise();
      // Jolt's velocities may be too far from the solution to integrate, so the first correction is linear.
      if (corrections === 0) motors.estimate();
      motors.correct();
      motors.addToStart();
      if (!rattle.advance(seconds, false)) return false;
      motors.measure();
      if (motors.remainingError() < MOTOR_TOLERANCE) break;
    }
    motors.commit();
    motors.applyEarlyImpulses();
    return true;
  }

  /**
   * Jolt's step has applied only the gears' steady forces. This method adds the impulses that the gears still need, and
   * moves the bodies as if those had acted from the start of the step. Contacts feel them in the next step.
   */
  #correctGears(motors: MotorSolver, seconds: number): void {
    if (!motors.begin(seconds)) return;
    for (const { assembly, now } of this.system.bodies) if (assembly) now.copy(assembly.joltBody.peek());
    motors.measure();
    this.#rattle.restart();
    motors.linearise();
    motors.correct();
    motors.commit();
    for (const body of this.#dynamic) {
      const assembly = assemblyOf(body);
      const { pos, rot, vel, angVel } = assembly.joltBody;
      const { now, next } = body;
      const { speedLimit, spinLimit } = assembly.limits;
      now.copy({ pos, rot, vel: clampLength(now.vel, speedLimit), angVel: clampLength(now.angVel, spinLimit) });
      body.driftWithoutPrecession(seconds);
      assembly.joltBody.moveTo(next);
      assembly.setVelocity(add(vel, now.vel), add(angVel, now.angVel));
    }
  }

  /**
   * Contacts and friction must react to a mechanism's centripetal forces, or they would slip in every step.
   *
   * Jolt solves for J·v = 0, but a velocity that follows the joints' curved paths satisfies J·v = b. So Jolt is given
   * v − w, and the bias w is added back to its result. The bias satisfies J·w = b, and is nearly zero wherever a
   * contact or friction acts.
   */
  #applyBias(seconds: number, contacts: Contacts, isTouching: boolean): void {
    const { system } = this;
    this.#rattle.restart();
    // In a stuck joint, the friction rows replace the limit rows.
    for (const { isStuck, rows } of system.constraints)
      if (isStuck) for (const row of rows) row.isActive = row.isFriction || row.side === 0;
    const rows = system.constraints.flatMap((constraint) => constraint.rows.filter(({ isActive }) => isActive));
    const linearPrediction = rows.map(
      (row) => row.value + seconds * row.rate(row.constraint.a.now, row.constraint.b.now),
    );
    for (const body of system.bodies) body.drift(seconds);
    system.measure();
    this.#overshootsLimit = system.rows.some(overshoots);
    const gaps = rows.map((row, i) => (row.isFriction && !row.isLinear ? 0 : row.value - linearPrediction[i]));
    const curvature = rows.reduce((largest, row, i) => Math.max(largest, Math.abs(gaps[i]) * row.scale), 0);
    if (curvature < MIN_CURVATURE) {
      this.#isPrepared = !isTouching || this.#overshootsLimit;
      return;
    }
    this.#curvature = curvature;
    for (const body of this.#dynamic) {
      body.weight = contacts.isAssemblyTouching(assemblyOf(body)) ? HELD_WEIGHT : 1;
      clear(body.now.vel);
      clear(body.now.angVel);
    }
    system.factor();
    for (const [i, gap] of gaps.entries()) system.rhs[i] = -gap / seconds;
    system.solve();
    for (const body of this.#dynamic) {
      body.weight = 1;
      scaleInto(body.bias.vel, body.now.vel, 1);
      scaleInto(body.bias.angVel, body.now.angVel, 1);
    }
    if (this.#motors && this.#dynamic.some(({ bias }) => length(bias.vel) * seconds > MAX_BIAS_TRAVEL)) {
      this.#isPrepared = false;
      this.#curvature = 0;
      return;
    }
    this.#addBias(-1);
    this.#motors?.allowForBias();
  }

  #addBias(sign: 1 | -1): void {
    for (const body of this.#dynamic) {
      const { joltBody, limits } = assemblyOf(body);
      const { vel, angVel } = joltBody.peek();
      joltBody.vel = clampLength(addScaledInto(body.now.vel, vel, body.bias.vel, sign), limits.speedLimit);
      joltBody.angVel = clampLength(addScaledInto(body.now.angVel, angVel, body.bias.angVel, sign), limits.spinLimit);
    }
  }

  /** The largest constraint velocity that Jolt's iterations left, in units/s. Removing it would move held bodies. */
  #solverError(): number {
    for (const body of this.#dynamic) body.next.copy(assemblyOf(body).joltBody.peek());
    let worst = 0;
    for (const row of this.system.rows) {
      const { a, b } = row.constraint;
      if (row.side === 0) worst = Math.max(worst, Math.abs(row.rate(a.next, b.next)) * row.scale);
    }
    return worst;
  }
}
