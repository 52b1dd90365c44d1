import { Ang } from "./ang";
import { type Quat, qRotation } from "./quat";
import { DEGREES, formatComponent, toPrimitiveString } from "./scalar";

// The interpreter's fast path for `length` does not look up `Math.sqrt`, which a script may replace.
const { sqrt } = Math;

/** A 3D vector, with no unit or frame of its own. It is immutable: operations return new values. */
export class Vec {
  // Class fields ignore a prototype's setters and read-only properties, as the interpreter's fast path does.
  /** Forward, in a body's frame. */
  readonly x: number;
  /** Left, in a body's frame. */
  readonly y: number;
  /** Up. */
  readonly z: number;

  constructor(x: number, y: number, z: number) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Adds a vector, or a number to each component. */
  add(other: Vec | number): Vec {
    if (typeof other === "number") return new Vec(this.x + other, this.y + other, this.z + other);
    return new Vec(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  /** Subtracts a vector, or a number from each component. */
  sub(other: Vec | number): Vec {
    if (typeof other === "number") return new Vec(this.x - other, this.y - other, this.z - other);
    return new Vec(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  /** Multiplies by a number, or by a vector component by component. */
  mul(other: Vec | number): Vec {
    if (typeof other === "number") return new Vec(this.x * other, this.y * other, this.z * other);
    return new Vec(this.x * other.x, this.y * other.y, this.z * other.z);
  }

  /** Divides by a number, or by a vector component by component. */
  div(other: Vec | number): Vec {
    if (typeof other === "number") return new Vec(this.x / other, this.y / other, this.z / other);
    return new Vec(this.x / other.x, this.y / other.y, this.z / other.z);
  }

  /** The vector with each component negated. */
  neg(): Vec {
    return new Vec(-this.x, -this.y, -this.z);
  }

  /** The dot product. Both vectors must be in the same frame. */
  dot(other: Vec): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** The right-handed cross product. Both vectors must be in the same frame. */
  cross(other: Vec): Vec {
    const { x, y, z } = this;
    return new Vec(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  /** The length, in the vector's own unit. */
  length(): number {
    return sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  /** The distance to another point in the same frame. */
  distance(other: Vec): number {
    return this.sub(other).length();
  }

  /** The unit vector in the same direction. A zero vector stays zero. */
  normalized(): Vec {
    return this.div(this.length() || 1);
  }

  /** The vector shortened to the length `max`, if it is longer than that. */
  clampLength(max: number): Vec {
    const length = this.length();
    return length > max ? this.mul(max / length) : this;
  }

  /** Interpolates linearly: a `fraction` of 0 gives this vector, and 1 gives `other`. */
  lerp(other: Vec, fraction: number): Vec {
    return other.sub(this).mul(fraction).add(this);
  }

  /** A copy with a different x. */
  setX(x: number): Vec {
    return new Vec(x, this.y, this.z);
  }

  /** A copy with a different y. */
  setY(y: number): Vec {
    return new Vec(this.x, y, this.z);
  }

  /** A copy with a different z. */
  setZ(z: number): Vec {
    return new Vec(this.x, this.y, z);
  }

  /** Rotates the vector by an orientation, from that orientation's local frame into its parent frame. */
  rotate(by: Ang | Quat): Vec {
    return (by instanceof Ang ? by.toQuat() : by).rotate(this);
  }

  /** Rotates the vector about an axis in the same frame, by an angle in degrees, right-handed. */
  rotateAroundAxis(axis: Vec, degrees: number): Vec {
    return qRotation(axis, degrees).rotate(this);
  }

  /** The orientation, in degrees, whose forward axis has this direction. Roll is 0, and pitch is negative upwards. */
  toAngle(): Ang {
    const { x, y, z } = this;
    return new Ang(Math.atan2(0 - z, Math.hypot(x, y)) * DEGREES, Math.atan2(y, x) * DEGREES, 0);
  }

  /** Formats as `vec(x, y, z)`, with six significant digits. */
  toString(): string {
    return `vec(${formatComponent(this.x)}, ${formatComponent(this.y)}, ${formatComponent(this.z)})`;
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    return toPrimitiveString(this, hint);
  }
}

/** The zero vector. */
export function vec(): Vec;
/** A vector with all three components equal. */
export function vec(all: number): Vec;
/** Creates a vector. Axes are right-handed with Z up. In a body's frame, X is forward and Y is left. */
export function vec(x: number, y: number, z: number): Vec;
export function vec(x = 0, y?: number, z?: number): Vec {
  if (z !== undefined) return new Vec(x, y as number, z);
  if (y !== undefined) throw new TypeError("vec takes three numbers, one or none");
  return new Vec(x, x, x);
}
