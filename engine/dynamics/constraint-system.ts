import { Skyline } from "../math/skyline";
import { dot } from "../math/vec3";
import type { SolverBody } from "./solver-body";
import type { Row, SolverConstraint } from "./solver-constraint";

/**
 * A closed loop of joints can constrain one degree of freedom twice, as four coplanar hinges do, which makes the matrix
 * singular. This value is far above the single-precision residue of such a pivot, and far below the pivots of the
 * largest mass ratio.
 */
const LOOP_REGULARISATION = 2e-7;

/**
 * The direct solver for a mechanism's active rows.
 *
 * Stack the bodies' velocities in v, and the rows' Jacobians in J, so that the constraint velocities are J·v. Impulses
 * λ along the rows change v by M⁻¹·Jᵀ·λ. To change the constraint velocities by b, solve
 *
 *   (J·M⁻¹·Jᵀ)·λ = b.
 *
 * The matrix is symmetric and positive semi-definite. An entry is non-zero only if its two rows share a dynamic body,
 * so a chain gives a banded matrix, which `Skyline` factors in linear time.
 */
export class ConstraintSystem {
  /** Every row except the friction rows. */
  readonly rows: readonly Row[];
  /** In the matrix's order. */
  readonly activeRows: Row[] = [];
  /** The vector b, indexed like `activeRows`. Fill it in before `solve`, which overwrites it. */
  readonly rhs: Float64Array;
  readonly #matrix: Skyline;

  constructor(
    readonly bodies: readonly SolverBody[],
    readonly constraints: readonly SolverConstraint[],
    readonly hasLoops: boolean,
  ) {
    const all = constraints.flatMap(({ rows }) => rows);
    this.rows = all.filter(({ isFriction }) => !isFriction);
    this.rhs = new Float64Array(all.length);
    this.#matrix = new Skyline(all.length);
  }

  linearise(): void {
    for (const constraint of this.constraints) constraint.linearise();
  }

  measure(): void {
    for (const constraint of this.constraints) constraint.measure();
  }

  /** Call this after `linearise`, and whenever a row joins or leaves the active set. */
  factor(): void {
    const matrix = this.#matrix;
    const { activeRows } = this;
    matrix.clear();
    for (const body of this.bodies) body.updateInverseInertia();
    let count = 0;
    for (const constraint of this.constraints) {
      const { a, b, earlierNeighbours } = constraint;
      const own = constraint.activeRows;
      let ownCount = 0;
      for (const row of constraint.rows) if (row.isActive) own[ownCount++] = row;
      if (own.length !== ownCount) own.length = ownCount;
      constraint.firstRow = count;
      const firstColumn = earlierNeighbours.length ? earlierNeighbours[0].firstRow : count;
      for (let i = 0; i < ownCount; i++) {
        const row = own[i];
        activeRows[count++] = row;
        if (a.isDynamic) a.applyInverseInertiaInto(row.responseA, row.angularA);
        if (b.isDynamic) b.applyInverseInertiaInto(row.responseB, row.angularB);
        const rowOffset = matrix.addRow(firstColumn);
        for (const other of earlierNeighbours) this.#couple(row, other, other.activeRows.length, rowOffset);
        this.#couple(row, constraint, i + 1, rowOffset);
      }
    }
    if (activeRows.length !== count) activeRows.length = count;
    matrix.factor(this.hasLoops ? LOOP_REGULARISATION : 0);
  }

  /** Applies the impulses that change the constraint velocities by `rhs`. */
  solve(): void {
    const { activeRows, rhs } = this;
    this.#matrix.solve(rhs);
    for (let i = 0; i < activeRows.length; i++) activeRows[i].applyImpulse(rhs[i]);
  }

  /** Removes every component of velocity that violates an active row. */
  projectVelocities(): void {
    const { activeRows, rhs } = this;
    for (let i = 0; i < activeRows.length; i++) {
      const { a, b } = activeRows[i].constraint;
      rhs[i] = -activeRows[i].rate(a.now, b.now);
    }
    this.solve();
  }

  /** Adds the entries between a row and the first `count` active rows of a constraint. */
  #couple(row: Row, other: SolverConstraint, count: number, rowOffset: number): void {
    const { a, b } = row.constraint;
    if (a.isDynamic && (a === other.a || a === other.b)) this.#coupleThrough(a, row, other, count, rowOffset);
    if (b.isDynamic && (b === other.a || b === other.b)) this.#coupleThrough(b, row, other, count, rowOffset);
  }

  /**
   * A matrix entry is the change in the other row's velocity that a unit impulse on `row` causes through a shared body.
   */
  #coupleThrough(body: SolverBody, row: Row, other: SolverConstraint, count: number, rowOffset: number): void {
    const { values } = this.#matrix;
    const isFirst = row.constraint.a === body;
    const otherIsFirst = other.a === body;
    const sign = isFirst === otherIsFirst ? 1 : -1;
    const response = isFirst ? row.responseA : row.responseB;
    const { inverseMass } = body;
    for (let j = 0, at = rowOffset + other.firstRow; j < count; j++, at++) {
      const { linear, angularA, angularB } = other.activeRows[j];
      values[at] += sign * (inverseMass * dot(row.linear, linear) + dot(response, otherIsFirst ? angularA : angularB));
    }
  }
}
