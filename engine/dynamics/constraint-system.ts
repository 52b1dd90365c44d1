import { Skyline } from "../math/skyline";
import { dot } from "../math/vec3";
import type { SolverBody } from "./solver-body";
import type { Row, SolverConstraint } from "./solver-constraint";

/**
 * A loop of joints can hold one freedom twice, as four hinges in a plane do, and its matrix is then singular. This is
 * far above what single precision leaves of such a pivot, and far below the pivots of the largest mass ratio.
 */
const LOOP_REGULARISATION = 2e-7;

/** The direct solver for a machine's active rows: J·M⁻¹·Jᵀ·λ = the wanted change in their rates. */
export class ConstraintSystem {
  /** Every row but friction's. */
  readonly rows: readonly Row[];
  /** In the matrix's order. */
  readonly activeRows: Row[] = [];
  /** For each active row: fill in the change of rate that is wanted, and call `solve`. */
  readonly wanted: Float64Array;
  readonly #matrix: Skyline;

  constructor(
    readonly bodies: readonly SolverBody[],
    readonly constraints: readonly SolverConstraint[],
    readonly hasLoops: boolean,
  ) {
    const all = constraints.flatMap(({ rows }) => rows);
    this.rows = all.filter(({ isFriction }) => !isFriction);
    this.wanted = new Float64Array(all.length);
    this.#matrix = new Skyline(all.length);
  }

  linearise(): void {
    for (const constraint of this.constraints) constraint.linearise();
  }

  measure(): void {
    for (const constraint of this.constraints) constraint.measure();
  }

  /** Call it after `linearise`, and whenever a row joins or leaves the active set. */
  factor(): void {
    const matrix = this.#matrix;
    const { activeRows } = this;
    matrix.clear();
    for (const body of this.bodies) body.orient();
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
        if (a.isDynamic) a.spinFromInto(row.responseA, row.angularA);
        if (b.isDynamic) b.spinFromInto(row.responseB, row.angularB);
        const origin = matrix.addRow(firstColumn);
        for (const other of earlierNeighbours) this.#couple(row, other, other.activeRows.length, origin);
        this.#couple(row, constraint, i + 1, origin);
      }
    }
    if (activeRows.length !== count) activeRows.length = count;
    matrix.factor(this.hasLoops ? LOOP_REGULARISATION : 0);
  }

  /** Applies the impulses that change the rates by `wanted`. */
  solve(): void {
    const { activeRows, wanted } = this;
    this.#matrix.solve(wanted);
    for (let i = 0; i < activeRows.length; i++) activeRows[i].applyImpulse(wanted[i]);
  }

  /** Removes all motion that the active rows forbid. */
  projectVelocities(): void {
    const { activeRows, wanted } = this;
    for (let i = 0; i < activeRows.length; i++) {
      const { a, b } = activeRows[i].constraint;
      wanted[i] = -activeRows[i].rate(a.now, b.now);
    }
    this.solve();
  }

  /** Adds the entries between a row and the first `count` active rows of a constraint. */
  #couple(row: Row, other: SolverConstraint, count: number, origin: number): void {
    const { a, b } = row.constraint;
    if (a.isDynamic && (a === other.a || a === other.b)) this.#coupleThrough(a, row, other, count, origin);
    if (b.isDynamic && (b === other.a || b === other.b)) this.#coupleThrough(b, row, other, count, origin);
  }

  /** An entry is the change in the other row's rate that a unit impulse on `row` makes through a body of both. */
  #coupleThrough(body: SolverBody, row: Row, other: SolverConstraint, count: number, origin: number): void {
    const { values } = this.#matrix;
    const isFirst = row.constraint.a === body;
    const otherIsFirst = other.a === body;
    const sign = isFirst === otherIsFirst ? 1 : -1;
    const response = isFirst ? row.responseA : row.responseB;
    const { inverseMass } = body;
    for (let j = 0, at = origin + other.firstRow; j < count; j++, at++) {
      const { linear, angularA, angularB } = other.activeRows[j];
      values[at] += sign * (inverseMass * dot(row.linear, linear) + dot(response, otherIsFirst ? angularA : angularB));
    }
  }
}
