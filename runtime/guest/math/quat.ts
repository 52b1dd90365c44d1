import { Ang } from "./ang";
import { DEGREES, formatComponent, RADIANS, toPrimitiveString } from "./scalar";
import { Vec } from "./vec";

/**
 * A quaternion (w, x, y, z). As an orientation, it rotates local vectors into the parent frame. It is immutable:
 * operations return new values.
 */
export class Quat {
  /** The real part: the cosine of half the angle. */
  declare readonly w: number;
  /** The rotation axis's x, times the sine of half the angle. */
  declare readonly x: number;
  /** The rotation axis's y, times the sine of half the angle. */
  declare readonly y: number;
  /** The rotation axis's z, times the sine of half the angle. */
  declare readonly z: number;

  constructor(w: number, x: number, y: number, z: number) {
    this.w = w;
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Composes two rotations: first `other`, then this one. A number multiplies each component. */
  mul(other: Quat | number): Quat {
    const { w, x, y, z } = this;
    if (typeof other === "number") return new Quat(w * other, x * other, y * other, z * other);
    return new Quat(
      w * other.w - x * other.x - y * other.y - z * other.z,
      w * other.x + x * other.w + y * other.z - z * other.y,
      w * other.y - x * other.z + y * other.w + z * other.x,
      w * other.z + x * other.y - y * other.x + z * other.w,
    );
  }

  /**
   * Multiplies by the inverse of `other`. `target.div(now)` is the rotation from `now` to `target`, in the world frame.
   */
  div(other: Quat | number): Quat {
    return this.mul(typeof other === "number" ? 1 / other : other.inv());
  }

  /** Adds component by component. */
  add(other: Quat): Quat {
    return new Quat(this.w + other.w, this.x + other.x, this.y + other.y, this.z + other.z);
  }

  /** Subtracts component by component. */
  sub(other: Quat): Quat {
    return this.add(other.mul(-1));
  }

  /** The conjugate, which for a unit quaternion is the inverse. */
  conj(): Quat {
    return new Quat(this.w, -this.x, -this.y, -this.z);
  }

  /** The inverse rotation. `now.inv().mul(target)` is the rotation from `now` to `target`, in the local frame. */
  inv(): Quat {
    const squared = this.dot(this) || 1;
    return new Quat(this.w / squared, -this.x / squared, -this.y / squared, -this.z / squared);
  }

  /** The dot product of the four components. */
  dot(other: Quat): number {
    return this.w * other.w + this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** The norm, which is 1 for a rotation. */
  length(): number {
    return Math.sqrt(this.dot(this));
  }

  /** The same rotation with norm 1. A zero quaternion stays zero. */
  normalized(): Quat {
    return this.div(this.length() || 1);
  }

  /** Rotates a vector from the local frame into the parent frame. The quaternion must have norm 1. */
  rotate(v: Vec): Vec {
    const axis = new Vec(this.x, this.y, this.z);
    const t = axis.cross(v).mul(2);
    return t.mul(this.w).add(axis.cross(t)).add(v);
  }

  /** Local +X, as a unit vector in the parent frame. */
  forward(): Vec {
    return this.rotate(new Vec(1, 0, 0));
  }

  /** Local −Y, as a unit vector in the parent frame. */
  right(): Vec {
    return this.rotate(new Vec(0, -1, 0));
  }

  /** Local +Z, as a unit vector in the parent frame. */
  up(): Vec {
    return this.rotate(new Vec(0, 0, 1));
  }

  /** The same orientation as pitch, yaw and roll in degrees. If it points straight up or down, roll is 0. */
  toAngle(): Ang {
    const unit = this.normalized();
    return anglesFromAxes(unit.forward(), unit.right().neg(), unit.up());
  }

  /** The rotation axis times the angle in degrees, for the shortest rotation. */
  rotationVector(): Vec {
    const { w, x, y, z } = this;
    const sine = Math.sqrt(x * x + y * y + z * z);
    if (sine === 0) return new Vec(0, 0, 0);
    const scale = ((w < 0 ? -2 : 2) * DEGREES * Math.atan2(sine, Math.abs(w))) / sine;
    return new Vec(x * scale, y * scale, z * scale);
  }

  /** Interpolates towards the orientation `other` by `fraction`, along the shortest arc and at a constant rate. */
  slerp(other: Quat, fraction: number): Quat {
    return this.mul(qRotation(this.inv().mul(other).rotationVector().mul(fraction)));
  }

  /** Formats as `quat(w, x, y, z)`, with six significant digits. */
  toString(): string {
    return `quat(${formatComponent(this.w)}, ${formatComponent(this.x)}, ${formatComponent(this.y)}, ${formatComponent(this.z)})`;
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    return toPrimitiveString(this, hint);
  }
}

/** @internal */
export function anglesFromAxes(forward: Vec, left: Vec, up: Vec): Ang {
  const horizontal = Math.hypot(forward.x, forward.y);
  const pitch = Math.atan2(0 - forward.z, horizontal) * DEGREES;
  if (horizontal < 1e-6) return new Ang(pitch, Math.atan2(0 - left.x, left.y) * DEGREES, 0);
  return new Ang(pitch, Math.atan2(forward.y, forward.x) * DEGREES, Math.atan2(left.z, up.z) * DEGREES);
}

function lookRotation(forward: Vec, up: Vec): Quat {
  const x = forward.normalized();
  const y = up.cross(x).normalized();
  return (y.length() === 0 ? x.toAngle() : anglesFromAxes(x, y, x.cross(y))).toQuat();
}

/** The identity rotation, (1, 0, 0, 0). This differs from Expression 2, whose `quat()` is zero. */
export function quat(): Quat;
/** The orientation that pitch, yaw and roll in degrees describe. */
export function quat(angles: Ang): Quat;
/** The orientation whose +X is `forward`, and whose +Z is as near to `up` as possible. Both are in the parent frame. */
export function quat(forward: Vec, up: Vec): Quat;
/** A quaternion from its components, real part first. */
export function quat(w: number, x: number, y: number, z: number): Quat;
export function quat(a?: Ang | Vec | number, b?: Vec | number, y?: number, z?: number): Quat {
  if (a === undefined) return new Quat(1, 0, 0, 0);
  if (a instanceof Ang) return a.toQuat();
  if (a instanceof Vec && b instanceof Vec) return lookRotation(a, b);
  if (z !== undefined) return new Quat(a as number, b as number, y as number, z);
  throw new TypeError("quat takes an angle, a forward and an up vector, four numbers, or nothing");
}

/** The right-handed rotation about `axis` by `degrees`. Without `degrees`, the axis's length is the angle. */
export function qRotation(axis: Vec, degrees: number = axis.length()): Quat {
  const half = axis.length() === 0 ? 0 : (degrees * RADIANS) / 2;
  const { x, y, z } = axis.normalized().mul(Math.sin(half));
  return new Quat(Math.cos(half), x, y, z);
}

/** The axis of `q` times its angle in degrees, for the shortest rotation. The result is in the same frame as `q`. */
export function rotationVector(q: Quat): Vec {
  return q.rotationVector();
}

/** Interpolates between two orientations in the same frame by `fraction`, along the shortest arc. */
export function slerp(from: Quat, to: Quat, fraction: number): Quat {
  return from.slerp(to, fraction);
}
