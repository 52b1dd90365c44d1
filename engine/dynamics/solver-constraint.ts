/** A constraint as scalar rows, each with a value and a Jacobian. */
import type { Constraint } from "../jolt/constraint";
import { isFree, isLocked, LOCKED_ANGLE } from "../jolt/swing-twist";
import type { Motion, Pose } from "../math/pose";
import { composeInto, rotateInto, scratchQuat } from "../math/quat";
import { atan2, RADIANS_PER_DEGREE } from "../math/trig";
import { unwrap } from "../math/units";
import { addScaledInto, clear, crossInto, dot, length, scaleInto, scratch, type Vec3, X, Y, Z } from "../math/vec3";
import type { SolverBody } from "./solver-body";

/** The quantity that a row constrains, for the first end relative to the second. */
enum RowKind {
  /** The gap between the ends along a world axis. */
  Gap,
  /** The gap along an axis of the second end. */
  Travel,
  Distance,
  /** The rotation between the ends about a world axis. */
  Rotation,
  /** The misalignment of the ends' Z axes, about an axis perpendicular to them. */
  Tilt,
  /** The total angle between the Z axes. */
  Swing,
  /** The part of the swing that is about the second end's X or Y axis, as Jolt's pyramid limit measures it. */
  SwingAbout,
  /** The rotation about the Z axes. */
  Twist,
}

/** Converts angular errors to lengths, so that both kinds can be compared with one tolerance. */
const UNITS_PER_RADIAN = 25;

/** One scalar constraint. Its velocity (`rate`) is linear·(vA − vB) + angularA·ωA − angularB·ωB. */
export class Row {
  readonly linear = scratch();
  readonly angularA = scratch();
  readonly angularB = scratch();
  /** The change in each end's angular velocity per unit impulse. `responseB` is applied with the opposite sign. */
  readonly responseA = scratch();
  readonly responseB = scratch();
  /** Converts the row's value to a length, for comparison with a tolerance. */
  readonly scale: number;
  /** The value at the last measured poses. `startValue` is the value at the poses where the row was linearised. */
  value = 0;
  startValue = 0;
  /** Whether the solver constrains the value to `target`. */
  isActive = false;
  target = 0;
  /** 1 at the `max` limit, −1 at the `min` limit, and 0 for an equality. */
  side = 0;
  /** The impulse on the first end in the current RATTLE substep. `totalImpulse` is the sum over the whole Jolt step. */
  impulse = 0;
  totalImpulse = 0;

  constructor(
    readonly constraint: SolverConstraint,
    readonly kind: RowKind,
    readonly axis: Vec3,
    public min = 0,
    public max = 0,
    /** Whether the row models static friction. Such a row is used only to compute the bias. */
    readonly isFriction = false,
  ) {
    this.scale = kind >= RowKind.Rotation ? UNITS_PER_RADIAN : 1;
  }

  get isLinear(): boolean {
    return this.kind < RowKind.Rotation;
  }

  /** The distance by which the value is outside its range, in units. */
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

function rowsOf(constraint: SolverConstraint, hasAxialLimits: boolean): Row[] {
  const { settings } = constraint.source;
  const equal = (kind: RowKind, axes: readonly Vec3[]): Row[] => axes.map((axis) => new Row(constraint, kind, axis));
  const within = (kind: RowKind, min: number, max: number, unit: number): Row =>
    new Row(constraint, kind, Z, min * unit, max * unit);
  const friction = (kind: RowKind, axes: readonly Vec3[]): Row[] =>
    axes.map((axis) => new Row(constraint, kind, axis, -Infinity, Infinity, true));
  const point = equal(RowKind.Gap, [X, Y, Z]);
  switch (settings.kind) {
    case "point":
      return point;
    case "fixed":
      return [...point, ...equal(RowKind.Rotation, [X, Y, Z])];
    case "hinge": {
      const { min, max } = hasAxialLimits ? settings : {};
      const limit = min === undefined || max === undefined ? [] : [within(RowKind.Twist, min, max, RADIANS_PER_DEGREE)];
      return [...point, ...equal(RowKind.Tilt, [X, Y]), ...limit, ...friction(RowKind.Twist, [Z])];
    }
    case "slider": {
      const { min = -Infinity, max = Infinity } = hasAxialLimits ? settings : {};
      const translation = [...equal(RowKind.Travel, [X, Y]), within(RowKind.Travel, min, max, 1)];
      return [...translation, ...equal(RowKind.Rotation, [X, Y, Z]), ...friction(RowKind.Travel, [Z])];
    }
    case "cone": {
      const { swing, twist } = settings;
      const rows = [...point];
      if (swing < LOCKED_ANGLE) rows.push(...equal(RowKind.Tilt, [X, Y]));
      else if (swing < 180 - LOCKED_ANGLE) rows.push(within(RowKind.Swing, -Infinity, swing, RADIANS_PER_DEGREE));
      if (twist < 180 - LOCKED_ANGLE)
        rows.push(within(RowKind.Twist, -twist, twist, twist < LOCKED_ANGLE ? 0 : RADIANS_PER_DEGREE));
      return [...rows, ...friction(RowKind.Rotation, [X, Y, Z])];
    }
    case "swingTwist": {
      const { ranges, sharesPoint } = settings;
      const swing = isLocked(ranges[0]) && isLocked(ranges[1]) ? RowKind.Tilt : RowKind.SwingAbout;
      const angular = [X, Y, Z].flatMap((axis, i) => {
        const [kind, range] = [axis === Z ? RowKind.Twist : swing, ranges[i]];
        if (isLocked(range)) return equal(kind, [axis]);
        const limit = new Row(constraint, kind, axis, range.min * RADIANS_PER_DEGREE, range.max * RADIANS_PER_DEGREE);
        return [...(isFree(range) ? [] : [limit]), ...friction(kind, [axis])];
      });
      return sharesPoint ? [...point, ...angular] : angular;
    }
    default:
      return [within(RowKind.Distance, 0, 0, 1)];
  }
}

// The constraint's geometry, from the last call of `#computeGeometry`.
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

/**
 * The gradient of θ = 2·atan2(t, c) with respect to the relative angular velocity ω. Here a and b are the ends' Z axes,
 * u is the axis of the swing, t = u·(b × a) and c = 1 + a·b. Since da/dt = ω × a, the gradient of t is
 * (a·b)·u − (u·a)·b, and the gradient of c is −(b × a).
 */
function swingGradient(localAxis: Vec3): Vec3 {
  const u = rotateInto(DIRECTION, ROT_B, localAxis);
  const [t, cosine, alongA] = [dot(TILT, u), dot(AXIS_A, AXIS_B), dot(u, AXIS_A)];
  const c = 1 + cosine;
  scaleInto(DIRECTION, u, c * cosine);
  addScaledInto(DIRECTION, DIRECTION, AXIS_B, -c * alongA);
  addScaledInto(DIRECTION, DIRECTION, TILT, t);
  return scaleInto(DIRECTION, DIRECTION, 2 / Math.max(t * t + c * c, 1e-9));
}

/** For a unit force on a lever's end: the largest angular acceleration per radian between the lever and the force. */
const leverStiffnessOf = ({ assembly }: SolverBody, lever: Vec3): number =>
  length(lever) * (assembly?.maxInverseInertiaAcross(lever) ?? 0);

export class SolverConstraint {
  /** The translational rows come first. */
  readonly rows: readonly Row[];
  /** The rows that are in the matrix. `firstRow` is the matrix index of the first of them. */
  activeRows: Row[] = [];
  firstRow = 0;
  /** The earlier constraints that share a dynamic body with this one, in order. */
  earlierNeighbours: readonly SolverConstraint[] = [];
  /** Whether static friction holds the joint still at the start of the step. */
  isStuck = false;
  /** Whether the constraint is a hinge or a slider. */
  readonly hasCoordinate: boolean;
  readonly #hasAngles: boolean;
  readonly #leverStiffnesses: readonly number[];

  constructor(
    readonly source: Constraint,
    readonly a: SolverBody,
    readonly b: SolverBody,
    /** False if a `MotorSolver` enforces the limits of hinges and sliders. */
    hasAxialLimits: boolean,
  ) {
    this.rows = rowsOf(this, hasAxialLimits);
    this.hasCoordinate = ["hinge", "slider"].includes(source.settings.kind);
    this.#hasAngles = !["point", "distance"].includes(source.settings.kind);
    this.#leverStiffnesses = [a, b].map((body, i) => leverStiffnessOf(body, source.ends[i].frame.pos));
  }

  /** Reads the range that the joint has set for this step, and clears the state of the last step. */
  begin(): void {
    const { source, rows } = this;
    if (source.settings.kind === "distance") {
      const { min, max } = source.range;
      // A rope's ends may coincide. The direction between them is then undefined, so a minimum of 0 is not enforced.
      rows[0].min = min > 0 ? min : -Infinity;
      rows[0].max = max;
    }
    for (const row of rows) {
      row.isActive = false;
      row.totalImpulse = 0;
      row.impulse = 0;
      if (row.kind === RowKind.Twist) row.value = row.isFriction ? 0 : (row.min + row.max) / 2;
    }
  }

  /** Sets each row's Jacobian and value at the bodies' `now` poses. That value becomes the row's target. */
  linearise(): void {
    this.#computeGeometry(this.a.now, this.b.now);
    for (const row of this.rows) {
      if (row.isFriction && !this.isStuck) continue;
      this.#setJacobian(row);
      row.value = this.#valueOf(row);
      row.startValue = row.value;
      row.target = row.value;
    }
  }

  /** Sets each row's value at the bodies' `next` poses. */
  measure(): void {
    this.#computeGeometry(this.a.next, this.b.next);
    for (const row of this.rows) if (!row.isFriction || this.isStuck) row.value = this.#valueOf(row);
  }

  /**
   * Adds the geometric stiffness of this constraint to its bodies: under tension, a deflected constraint swings back
   * like a pendulum. The tension is the current substep's impulse divided by `seconds`.
   */
  addTensionStiffness(seconds: number): void {
    const { a, b, source } = this;
    let squared = 0;
    for (const row of this.activeRows) if (row.isLinear) squared += row.impulse * row.impulse;
    const tension = Math.sqrt(squared) / seconds;
    const perLength = source.settings.kind === "distance" ? 1 / Math.max(this.rows[0].value, 1e-3) : 0;
    if (a.isDynamic) a.tensionStiffness += tension * (this.#leverStiffnesses[0] + perLength * a.inverseMass);
    if (b.isDynamic) b.tensionStiffness += tension * (this.#leverStiffnesses[1] + perLength * b.inverseMass);
  }

  /** An upper bound on the angular speed of the line between a rope's or a rod's ends, in rad/s. */
  lineAngularSpeed(): number {
    const [row] = this.rows;
    if (row.kind !== RowKind.Distance || !row.isActive) return 0;
    return length(addScaledInto(DIRECTION, this.a.now.vel, this.b.now.vel, -1)) / Math.max(row.value, 1e-3);
  }

  #computeGeometry(a: Pose, b: Pose): void {
    const frameA = this.source.ends[0].frame;
    const frameB = this.source.ends[1].frame;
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

  #setJacobian(row: Row): void {
    const direction = this.#directionOf(row);
    if (!row.isLinear) {
      clear(row.linear);
      scaleInto(row.angularA, direction, 1);
      scaleInto(row.angularB, direction, 1);
      return;
    }
    scaleInto(row.linear, direction, 1);
    crossInto(row.angularA, LEVER_A, direction);
    // Both impulses act at the first end's point, so that they produce no net torque.
    crossInto(row.angularB, addScaledInto(row.angularB, LEVER_B, GAP, 1), direction);
  }

  #directionOf({ kind, axis }: Row): Vec3 {
    switch (kind) {
      case RowKind.Travel:
      case RowKind.Tilt:
        return rotateInto(DIRECTION, ROT_B, axis);
      case RowKind.Distance:
        return scaleInto(DIRECTION, GAP, 1 / Math.max(length(GAP), 1e-9));
      case RowKind.Swing:
        return scaleInto(DIRECTION, TILT, 1 / Math.max(length(TILT), 1e-9));
      case RowKind.SwingAbout:
        return swingGradient(axis);
      case RowKind.Twist:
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
    switch (row.kind) {
      case RowKind.Gap:
        return dot(GAP, axis);
      case RowKind.Travel:
        return dot(GAP, rotateInto(DIRECTION, ROT_B, axis));
      case RowKind.Distance:
        return length(GAP);
      case RowKind.Rotation:
        return (w < 0 ? -2 : 2) * (x * axis.x + y * axis.y + z * axis.z);
      case RowKind.Tilt:
        // The axis is frozen at the linearisation. If it rotated with a wheel, Newton's method would not converge.
        return dot(TILT, row.angularA);
      case RowKind.Swing:
        return atan2(length(TILT), dot(AXIS_A, AXIS_B));
      case RowKind.SwingAbout:
        return 2 * atan2(dot(TILT, rotateInto(DIRECTION, ROT_B, axis)), 1 + dot(AXIS_A, AXIS_B));
      case RowKind.Twist:
        return unwrap(2 * atan2(x * AXIS_B.x + y * AXIS_B.y + z * AXIS_B.z, w), row.value, 2 * Math.PI);
    }
  }
}
