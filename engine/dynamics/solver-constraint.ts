/** A link as scalar constraints: the value of each, and its row of the Jacobian. */
import type { Constraint } from "../jolt/constraint";
import type { Motion, Pose } from "../math/pose";
import { composeInto, rotateInto, scratchQuat } from "../math/quat";
import { atan2, RADIANS_PER_DEGREE } from "../math/trig";
import { addScaledInto, clear, crossInto, dot, length, scaleInto, scratch, type Vec3, X, Y, Z } from "../math/vec3";
import type { SolverBody } from "./solver-body";

/** What a row measures, for the first end against the second. */
enum Measure {
  /** The gap between the ends along a world axis. */
  Gap,
  /** The same along an axis of the second end. */
  Travel,
  Distance,
  /** The rotation between the ends about a world axis. */
  Rotation,
  /** How far the ends' Z axes lean apart, about an axis across them. */
  Tilt,
  /** The whole angle between those axes. */
  Swing,
  /** The rotation about those axes. */
  Twist,
}

/** The units that a radian counts for, where errors of both kinds are compared. */
const UNITS_PER_RADIAN = 25;

/** Jolt locks a cone that is narrower than this many degrees, and frees one that is as near to 180. */
const LOCKED_ANGLE = 0.5;

/** One scalar constraint. Its rate is linear·(vA − vB) + angularA·ωA − angularB·ωB. */
export class Row {
  readonly linear = scratch();
  readonly angularA = scratch();
  readonly angularB = scratch();
  /** The change of each end's spin for a unit impulse, but for the second end's sign. */
  readonly responseA = scratch();
  readonly responseB = scratch();
  /** Makes its value a length, to be compared with a tolerance. */
  readonly scale: number;
  /** At the poses that were last measured, and at those where it was linearised. */
  value = 0;
  startValue = 0;
  /** Whether the solver holds it at `target`. */
  isActive = false;
  target = 0;
  /** 1 while it is held at `max`, −1 at `min`, and 0 for an equality. */
  side = 0;
  /** The impulse on the first end in the current substep, and in the whole step. */
  impulse = 0;
  totalImpulse = 0;

  constructor(
    readonly constraint: SolverConstraint,
    readonly measure: Measure,
    readonly axis: Vec3,
    public min = 0,
    public max = 0,
    /** A row that stands for static friction. It is solved only for the bias. */
    readonly isFriction = false,
  ) {
    this.scale = measure >= Measure.Rotation ? UNITS_PER_RADIAN : 1;
  }

  get isLinear(): boolean {
    return this.measure < Measure.Rotation;
  }

  /** How far its value is outside its range, in units. */
  get violation(): number {
    return Math.max(this.value - this.max, this.min - this.value, 0) * this.scale;
  }

  rate(a: Motion, b: Motion): number {
    const { linear } = this;
    return dot(linear, a.vel) - dot(linear, b.vel) + dot(this.angularA, a.angVel) - dot(this.angularB, b.angVel);
  }

  applyImpulse(impulse: number): void {
    const { a, b } = this.constraint;
    this.impulse += impulse;
    if (a.isDynamic) {
      addScaledInto(a.now.vel, a.now.vel, this.linear, impulse * a.inverseMass);
      addScaledInto(a.now.angVel, a.now.angVel, this.responseA, impulse);
    }
    if (b.isDynamic) {
      addScaledInto(b.now.vel, b.now.vel, this.linear, -impulse * b.inverseMass);
      addScaledInto(b.now.angVel, b.now.angVel, this.responseB, -impulse);
    }
  }
}

function rowsOf(constraint: SolverConstraint): Row[] {
  const { settings } = constraint.link;
  const equal = (measure: Measure, axes: readonly Vec3[]): Row[] =>
    axes.map((axis) => new Row(constraint, measure, axis));
  const within = (measure: Measure, min: number, max: number, unit: number): Row =>
    new Row(constraint, measure, Z, min * unit, max * unit);
  const friction = (measure: Measure, axes: readonly Vec3[]): Row[] =>
    axes.map((axis) => new Row(constraint, measure, axis, -Infinity, Infinity, true));
  const point = equal(Measure.Gap, [X, Y, Z]);
  switch (settings.kind) {
    case "point":
      return point;
    case "fixed":
      return [...point, ...equal(Measure.Rotation, [X, Y, Z])];
    case "hinge": {
      const { min, max } = settings;
      const limit = min === undefined || max === undefined ? [] : [within(Measure.Twist, min, max, RADIANS_PER_DEGREE)];
      return [...point, ...equal(Measure.Tilt, [X, Y]), ...limit, ...friction(Measure.Twist, [Z])];
    }
    case "slider": {
      const { min = -Infinity, max = Infinity } = settings;
      const held = [...equal(Measure.Travel, [X, Y]), within(Measure.Travel, min, max, 1)];
      return [...held, ...equal(Measure.Rotation, [X, Y, Z]), ...friction(Measure.Travel, [Z])];
    }
    case "cone": {
      const { swing, twist } = settings;
      const rows = [...point];
      if (swing < LOCKED_ANGLE) rows.push(...equal(Measure.Tilt, [X, Y]));
      else if (swing < 180 - LOCKED_ANGLE) rows.push(within(Measure.Swing, -Infinity, swing, RADIANS_PER_DEGREE));
      if (twist < 180 - LOCKED_ANGLE)
        rows.push(within(Measure.Twist, -twist, twist, twist < LOCKED_ANGLE ? 0 : RADIANS_PER_DEGREE));
      return [...rows, ...friction(Measure.Rotation, [X, Y, Z])];
    }
    default:
      return [within(Measure.Distance, 0, 0, 1)];
  }
}

// The link's geometry at the poses that were last placed.
const LEVER_A = scratch();
const LEVER_B = scratch();
const GAP = scratch();
const ROT_A = scratchQuat();
const ROT_B = scratchQuat();
const AXIS_A = scratch();
const AXIS_B = scratch();
/** The second end's Z crossed with the first's. */
const TILT = scratch();
/** The rotation from the second end to the first, in world axes. */
const RELATIVE = scratchQuat();
const DIRECTION = scratch();

/** The angle that differs from `angle` by whole revolutions, and is nearest to `near`. */
const unwrap = (angle: number, near: number): number =>
  angle - 2 * Math.PI * Math.round((angle - near) / (2 * Math.PI));

/** The most angular acceleration, for each radian that a lever is turned away from a unit force on its end. */
const leverTurnability = ({ assembly }: SolverBody, lever: Vec3): number =>
  length(lever) * (assembly?.maxInverseInertiaAcross(lever) ?? 0);

export class SolverConstraint {
  /** Those that carry a force come first. */
  readonly rows: readonly Row[];
  /** Those of its rows that are in the matrix, and the index there of the first. */
  activeRows: Row[] = [];
  firstRow = 0;
  /** The constraints that share a dynamic body with it and come before it, in order. */
  earlierNeighbours: readonly SolverConstraint[] = [];
  /** Whether friction holds the joint still as the step begins. */
  isStuck = false;
  readonly #hasAngles: boolean;
  readonly #turnabilities: readonly number[];

  constructor(
    readonly link: Constraint,
    readonly a: SolverBody,
    readonly b: SolverBody,
  ) {
    this.rows = rowsOf(this);
    this.#hasAngles = !["point", "distance"].includes(link.settings.kind);
    this.#turnabilities = [a, b].map((body, i) => leverTurnability(body, link.ends[i].frame.pos));
  }

  /** Takes in what the joint has set on its link for this step, and forgets the last step. */
  begin(): void {
    const { link, rows } = this;
    if (link.settings.kind === "distance") {
      const { min, max } = link.range;
      // A rope's ends may meet, and have no direction between them there.
      rows[0].min = min > 0 ? min : -Infinity;
      rows[0].max = max;
    }
    for (const row of rows) {
      row.isActive = false;
      row.totalImpulse = 0;
      row.impulse = 0;
      if (row.measure === Measure.Twist) row.value = row.isFriction ? 0 : (row.min + row.max) / 2;
    }
  }

  /** Sets each row's Jacobian and value for the bodies' current poses. An active row is then held at that value. */
  linearise(): void {
    this.#place(this.a.now, this.b.now);
    for (const row of this.rows) {
      if (row.isFriction && !this.isStuck) continue;
      this.#direct(row);
      row.value = this.#valueOf(row);
      row.startValue = row.value;
      row.target = row.value;
    }
  }

  /** Sets each row's value for the poses that the bodies drift to. */
  measure(): void {
    this.#place(this.a.next, this.b.next);
    for (const row of this.rows) if (!row.isFriction || this.isStuck) row.value = this.#valueOf(row);
  }

  /**
   * A link under tension swings back like a pendulum when it is turned aside. This adds that stiffness to its
   * bodies, from the impulses of a substep whose tension acted for `seconds`.
   */
  addTensionStiffness(seconds: number): void {
    const { a, b, link } = this;
    let squared = 0;
    for (const row of this.activeRows) if (row.isLinear) squared += row.impulse * row.impulse;
    const tension = Math.sqrt(squared) / seconds;
    const perLength = link.settings.kind === "distance" ? 1 / Math.max(this.rows[0].value, 1e-3) : 0;
    if (a.isDynamic) a.tensionStiffness += tension * (this.#turnabilities[0] + perLength * a.inverseMass);
    if (b.isDynamic) b.tensionStiffness += tension * (this.#turnabilities[1] + perLength * b.inverseMass);
  }

  /** How fast the line between a rope's or a rod's ends turns, in rad/s, at most. */
  lineSpin(): number {
    const [row] = this.rows;
    if (row.measure !== Measure.Distance || !row.isActive) return 0;
    return length(addScaledInto(DIRECTION, this.a.now.vel, this.b.now.vel, -1)) / Math.max(row.value, 1e-3);
  }

  #place(a: Pose, b: Pose): void {
    const frameA = this.link.ends[0].frame;
    const frameB = this.link.ends[1].frame;
    rotateInto(LEVER_A, a.rot, frameA.pos);
    rotateInto(LEVER_B, b.rot, frameB.pos);
    GAP.x = a.pos.x + LEVER_A.x - b.pos.x - LEVER_B.x;
    GAP.y = a.pos.y + LEVER_A.y - b.pos.y - LEVER_B.y;
    GAP.z = a.pos.z + LEVER_A.z - b.pos.z - LEVER_B.z;
    if (!this.#hasAngles) return;
    rotateInto(AXIS_A, composeInto(ROT_A, a.rot, frameA.rot), Z);
    rotateInto(AXIS_B, composeInto(ROT_B, b.rot, frameB.rot), Z);
    crossInto(TILT, AXIS_B, AXIS_A);
    composeInto(RELATIVE, ROT_A, ROT_B, -1);
  }

  #direct(row: Row): void {
    const direction = this.#directionOf(row);
    if (!row.isLinear) {
      clear(row.linear);
      scaleInto(row.angularA, direction, 1);
      scaleInto(row.angularB, direction, 1);
      return;
    }
    scaleInto(row.linear, direction, 1);
    crossInto(row.angularA, LEVER_A, direction);
    // Both impulses act at the first end's point, so that they make no torque together.
    crossInto(row.angularB, addScaledInto(row.angularB, LEVER_B, GAP, 1), direction);
  }

  #directionOf({ measure, axis }: Row): Vec3 {
    switch (measure) {
      case Measure.Travel:
      case Measure.Tilt:
        return rotateInto(DIRECTION, ROT_B, axis);
      case Measure.Distance:
        return scaleInto(DIRECTION, GAP, 1 / Math.max(length(GAP), 1e-9));
      case Measure.Swing:
        return scaleInto(DIRECTION, TILT, 1 / Math.max(length(TILT), 1e-9));
      case Measure.Twist:
        return scaleInto(
          DIRECTION,
          addScaledInto(DIRECTION, AXIS_A, AXIS_B, 1),
          1 / Math.max(1 + dot(AXIS_A, AXIS_B), 1e-9),
        );
      default:
        return axis;
    }
  }

  #valueOf(row: Row): number {
    const { w, x, y, z } = RELATIVE;
    const { axis } = row;
    switch (row.measure) {
      case Measure.Gap:
        return dot(GAP, axis);
      case Measure.Travel:
        return dot(GAP, rotateInto(DIRECTION, ROT_B, axis));
      case Measure.Distance:
        return length(GAP);
      case Measure.Rotation:
        return (w < 0 ? -2 : 2) * (x * axis.x + y * axis.y + z * axis.z);
      case Measure.Tilt:
        // The axis stays where it was linearised. If it spun with a wheel, Newton's method would not converge.
        return dot(TILT, row.angularA);
      case Measure.Swing:
        return atan2(length(TILT), dot(AXIS_A, AXIS_B));
      case Measure.Twist:
        return unwrap(2 * atan2(x * AXIS_B.x + y * AXIS_B.y + z * AXIS_B.z, w), row.value);
    }
  }
}
