import { Ang } from "./ang";
import { DEGREES, formatComponent, RADIANS, toPrimitiveString } from "./scalar";
import { Vec } from "./vec";

/** A quaternion (w, x, y, z). As an orientation it turns local axes into the parent's. Operations return new values. */
export class Quat {
  /** The real part: the cosine of half the angle. */
  declare readonly w: number;
  /** The axis's x, times the sine of half the angle. */
  declare readonly x: number;
  /** The axis's y, likewise. */
  declare readonly y: number;
  /** The axis's z, likewise. */
  declare readonly z: number;

  constructor(w: number, x: number, y: number, z: number) {
    this.w = w;
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** The rotation `other`, then this one; or each component times a number. */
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

  /** This times the inverse of `other`. `target.div(now)` is the turn from `now` to `target`, in the world frame. */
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

  /** The opposite rotation. `now.inv().mul(target)` is the turn from `now` to `target`, in the local frame. */
  inv(): Quat {
    const squared = this.dot(this) || 1;
    return new Quat(this.w / squared, -this.x / squared, -this.y / squared, -this.z / squared);
  }

  /** The dot product of the four components. */
  dot(other: Quat): number {
    return this.w * other.w + this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** The norm: 1 for a rotation. */
  length(): number {
    return Math.sqrt(this.dot(this));
  }

  /** The same rotation with norm 1. Zero stays zero. */
  normalized(): Quat {
    return this.div(this.length() || 1);
  }

  /** Turns a vector from the local frame into the parent's. The quaternion must have norm 1. */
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

  /** The same orientation in degrees. Pointing straight up or down, roll is 0. */
  toAngle(): Ang {
    const unit = this.normalized();
    return anglesFromAxes(unit.forward(), unit.right().neg(), unit.up());
  }

  /** The axis times the angle in degrees, the shortest way round. */
  rotationVector(): Vec {
    const { w, x, y, z } = this;
    const sine = Math.sqrt(x * x + y * y + z * z);
    if (sine === 0) return new Vec(0, 0, 0);
    const scale = ((w < 0 ? -2 : 2) * DEGREES * Math.atan2(sine, Math.abs(w))) / sine;
    return new Vec(x * scale, y * scale, z * scale);
  }

  /** The orientation a `fraction` of the way to `other`, at a steady rate and the shortest way round. */
  slerp(other: Quat, fraction: number): Quat {
    return this.mul(qRotation(this.inv().mul(other).rotationVector().mul(fraction)));
  }

  /** `quat(w, x, y, z)`, to six digits. */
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
  const level = Math.hypot(forward.x, forward.y);
  const pitch = Math.atan2(0 - forward.z, level) * DEGREES;
  if (level < 1e-6) return new Ang(pitch, Math.atan2(0 - left.x, left.y) * DEGREES, 0);
  return new Ang(pitch, Math.atan2(forward.y, forward.x) * DEGREES, Math.atan2(left.z, up.z) * DEGREES);
}

function looking(forward: Vec, up: Vec): Quat {
  const x = forward.normalized();
  const y = up.cross(x).normalized();
  return (y.length() === 0 ? x.toAngle() : anglesFromAxes(x, y, x.cross(y))).toQuat();
}

/** No rotation: (1, 0, 0, 0). Expression 2's `quat()` is zero instead. */
export function quat(): Quat;
/** The orientation that pitch, yaw and roll in degrees describe. */
export function quat(angles: Ang): Quat;
/** The orientation whose +X is `forward` and whose +Z is as near to `up` as it can be. Both are in the parent frame. */
export function quat(forward: Vec, up: Vec): Quat;
/** A quaternion from its components, real part first. */
export function quat(w: number, x: number, y: number, z: number): Quat;
export function quat(a?: Ang | Vec | number, b?: Vec | number, y?: number, z?: number): Quat {
  if (a === undefined) return new Quat(1, 0, 0, 0);
  if (a instanceof Ang) return a.toQuat();
  if (a instanceof Vec && b instanceof Vec) return looking(a, b);
  if (z !== undefined) return new Quat(a as number, b as number, y as number, z);
  throw new TypeError("quat takes an angle, a forward and an up vector, four numbers, or nothing");
}

/** The right-handed rotation about `axis` by `degrees`. Without `degrees`, the axis's length is the angle. */
export function qRotation(axis: Vec, degrees: number = axis.length()): Quat {
  const half = axis.length() === 0 ? 0 : (degrees * RADIANS) / 2;
  const { x, y, z } = axis.normalized().mul(Math.sin(half));
  return new Quat(Math.cos(half), x, y, z);
}

/** A rotation's axis times its angle in degrees, the shortest way round. It is in the frame that `q` is in. */
export function rotationVector(q: Quat): Vec {
  return q.rotationVector();
}

/** The orientation a `fraction` of the way between two others in one frame, the shortest way round. */
export function slerp(from: Quat, to: Quat, fraction: number): Quat {
  return from.slerp(to, fraction);
}
