/**
 * Jolt moves jointed bodies along straight lines, and pulls their joints shut afterwards. That loses energy and
 * angular momentum in every step. So a machine takes from Jolt's step only the impulses of contacts, friction and
 * springs, and then moves its bodies itself.
 */
import type { Assembly } from "../body/assembly";
import type { Contacts } from "../collision/contacts";
import { addScaledInto, clampLength, clear, scaleInto, vec3, ZERO } from "../math/vec3";
import type { ConstraintSystem } from "./constraint-system";
import { Rattle } from "./rattle";
import type { SolverBody } from "./solver-body";
import type { Row } from "./solver-constraint";

/** A held machine whose joints would open by less than this many units in a step is left to Jolt. */
const MIN_CURVATURE = 2e-4;
/** The inverse mass of what must take no bias is multiplied by this. */
const HELD_WEIGHT = 1e-5;

/** In units. Jolt would let a rope or a socket pass its limit by this much, so the machine moves even if it is held. */
const MAX_OVERSHOOT = 0.25;

/** Hinges and sliders brake for their limits within Jolt's step. */
const overshoots = (row: Row): boolean =>
  !row.isActive && ["distance", "cone"].includes(row.constraint.link.settings.kind) && row.violation > MAX_OVERSHOOT;

const assemblyOf = (body: SolverBody): Assembly => body.assembly as Assembly;

const isAwake = (body: SolverBody): boolean => assemblyOf(body).joltBody.awake;

/** Assemblies that rigid links join, and their integrator. */
export class Mechanism {
  readonly #dynamic: readonly SolverBody[];
  readonly #rattle: Rattle;
  /** Whether the machine will move its bodies after the coming step. */
  #isPrepared = false;
  /** How far the joints would open in the step, in units; or 0 if neither contacts nor friction hold the machine. */
  #curvature = 0;
  #meetsLimit = false;

  constructor(
    private readonly system: ConstraintSystem,
    shortestSubstep: number,
  ) {
    this.#dynamic = system.bodies.filter(({ isDynamic }) => isDynamic);
    this.#rattle = new Rattle(system, shortestSubstep);
  }

  /** Call it once the bodies have their forces. */
  beforeStep(seconds: number, contacts: Contacts): void {
    this.#isPrepared = this.#dynamic.every(isAwake);
    this.#curvature = 0;
    this.#meetsLimit = false;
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
      constraint.isStuck = constraint.link.isStuck(seconds);
      isStuck ||= constraint.isStuck;
    }
    if (isTouching || isStuck) this.#applyBias(seconds, contacts, isTouching);
  }

  /** Call it before the bodies' gyroscopic terms, which it takes the place of. */
  afterStep(seconds: number, contacts: Contacts): void {
    const { constraints } = this.system;
    for (const { link } of constraints) link.extraImpulse = ZERO;
    if (!this.#isPrepared || !isAwake(this.#dynamic[0])) return;
    const isHeld = this.#curvature > 0;
    const hasConverged = !isHeld || this.#solverError() * seconds < this.#curvature;
    if (isHeld) this.#addBias(1);
    // Only Jolt sweeps a fast body, and pushes overlapping bodies apart.
    const wasStruck = this.#dynamic.some((body) => assemblyOf(body).members.some(({ id }) => contacts.wasStruck(id)));
    if (wasStruck || !(hasConverged || this.#meetsLimit)) return;
    for (const body of this.#dynamic) {
      const { vel, angVel: spin } = assemblyOf(body).joltBody.peek();
      scaleInto(body.start.vel, vel, 1);
      scaleInto(body.start.angVel, spin, 1);
    }
    if (!this.#rattle.advance(seconds, isHeld)) return;
    for (const body of this.#dynamic) {
      const assembly = assemblyOf(body);
      assembly.gyroscopic?.cancel();
      assembly.joltBody.moveTo(body.now);
      assembly.setVelocity(body.now.vel, body.now.angVel);
    }
    for (const { link, rows } of constraints)
      link.extraImpulse =
        rows.length === 1
          ? vec3(0, 0, rows[0].totalImpulse)
          : vec3(rows[0].totalImpulse, rows[1].totalImpulse, rows[2].totalImpulse);
  }

  /**
   * Contacts and friction must feel a machine's centripetal forces, or they would slip in every step. Jolt solves for
   * J·v = 0, where a velocity that follows the joints' curves has J·v = b. So Jolt is given v − w, and w is added to
   * its result. The bias w has J·w = b, and is nearly zero wherever a contact or friction acts.
   */
  #applyBias(seconds: number, contacts: Contacts, isTouching: boolean): void {
    const { system } = this;
    this.#rattle.restart();
    // A stuck joint's friction takes the place of its limits.
    for (const { isStuck, rows } of system.constraints)
      if (isStuck) for (const row of rows) row.isActive = row.isFriction || row.side === 0;
    const rows = system.constraints.flatMap((constraint) => constraint.rows.filter(({ isActive }) => isActive));
    const straight = rows.map((row) => row.value + seconds * row.rate(row.constraint.a.now, row.constraint.b.now));
    for (const body of system.bodies) body.drift(seconds);
    system.measure();
    this.#meetsLimit = system.rows.some(overshoots);
    const openings = rows.map((row, i) => (row.isFriction && !row.isLinear ? 0 : row.value - straight[i]));
    const curvature = rows.reduce((most, row, i) => Math.max(most, Math.abs(openings[i]) * row.scale), 0);
    if (curvature < MIN_CURVATURE) {
      this.#isPrepared = !isTouching || this.#meetsLimit;
      return;
    }
    this.#curvature = curvature;
    for (const body of this.#dynamic) {
      body.weight = contacts.isAssemblyTouching(assemblyOf(body)) ? HELD_WEIGHT : 1;
      clear(body.now.vel);
      clear(body.now.angVel);
    }
    system.factor();
    for (const [i, opening] of openings.entries()) system.wanted[i] = -opening / seconds;
    system.solve();
    for (const body of this.#dynamic) {
      body.weight = 1;
      scaleInto(body.bias.vel, body.now.vel, 1);
      scaleInto(body.bias.spin, body.now.angVel, 1);
    }
    this.#addBias(-1);
  }

  #addBias(sign: 1 | -1): void {
    for (const body of this.#dynamic) {
      const { joltBody: rigid, limits } = assemblyOf(body);
      const { vel, angVel: spin } = rigid.peek();
      rigid.vel = clampLength(addScaledInto(body.now.vel, vel, body.bias.vel, sign), limits.speedLimit);
      rigid.angVel = clampLength(addScaledInto(body.now.angVel, spin, body.bias.spin, sign), limits.spinLimit);
    }
  }

  /** How fast Jolt's iterations have left the joints opening, in units/s. To close those would move held bodies. */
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
