import { Quat } from "./quat";
import { angnorm, formatComponent, RADIANS, toPrimitiveString } from "./scalar";
import type { Vec } from "./vec";

/**
 * Pitch, yaw and roll. As an orientation, it is in degrees: yaw about Z, then pitch about the new Y, then roll about
 * the new X. It is immutable: operations return new values.
 */
export class Ang {
  /** The rotation about Y. Positive lowers the nose. */
  declare readonly pitch: number;
  /** The rotation about Z. Positive turns left. */
  declare readonly yaw: number;
  /** The rotation about X. Positive lowers the right side. */
  declare readonly roll: number;

  constructor(pitch: number, yaw: number, roll: number) {
    this.pitch = pitch;
    this.yaw = yaw;
    this.roll = roll;
  }

  /** Adds component by component. This does not compose two rotations; use `Quat.mul` for that. */
  add(other: Ang | number): Ang {
    const { pitch, yaw, roll } = toAng(other);
    return new Ang(this.pitch + pitch, this.yaw + yaw, this.roll + roll);
  }

  /** Subtracts component by component. Call `normalized()` on the result to get the shorter direction. */
  sub(other: Ang | number): Ang {
    return this.add(toAng(other).neg());
  }

  /** Multiplies by a number, or component by component. */
  mul(other: Ang | number): Ang {
    const { pitch, yaw, roll } = toAng(other);
    return new Ang(this.pitch * pitch, this.yaw * yaw, this.roll * roll);
  }

  /** Divides by a number, or component by component. */
  div(other: Ang | number): Ang {
    const { pitch, yaw, roll } = toAng(other);
    return new Ang(this.pitch / pitch, this.yaw / yaw, this.roll / roll);
  }

  /** Negates each component. */
  neg(): Ang {
    return this.mul(-1);
  }

  /** Wraps each component into the range from −180 up to 180 degrees. */
  normalized(): Ang {
    return new Ang(angnorm(this.pitch), angnorm(this.yaw), angnorm(this.roll));
  }

  /** This orientation's +X, as a unit vector in the parent frame. */
  forward(): Vec {
    return this.toQuat().forward();
  }

  /** This orientation's −Y, as a unit vector in the parent frame. */
  right(): Vec {
    return this.toQuat().right();
  }

  /** This orientation's +Z, as a unit vector in the parent frame. */
  up(): Vec {
    return this.toQuat().up();
  }

  /** The same orientation as a unit quaternion. */
  toQuat(): Quat {
    const half = RADIANS / 2;
    const yaw = new Quat(Math.cos(this.yaw * half), 0, 0, Math.sin(this.yaw * half));
    const pitch = new Quat(Math.cos(this.pitch * half), 0, Math.sin(this.pitch * half), 0);
    const roll = new Quat(Math.cos(this.roll * half), Math.sin(this.roll * half), 0, 0);
    return yaw.mul(pitch).mul(roll);
  }

  /** Formats as `ang(pitch, yaw, roll)`, with six significant digits. */
  toString(): string {
    return `ang(${formatComponent(this.pitch)}, ${formatComponent(this.yaw)}, ${formatComponent(this.roll)})`;
  }

  /** @internal */
  [Symbol.toPrimitive](hint: string): string {
    return toPrimitiveString(this, hint);
  }
}

const toAng = (value: Ang | number): Ang => (typeof value === "number" ? new Ang(value, value, value) : value);

/**
 * Creates an angle, in degrees for an orientation. Positive pitch lowers the nose, positive yaw turns left, and
 * positive roll lowers the right side.
 */
export function ang(pitch = 0, yaw = 0, roll = 0): Ang {
  return new Ang(pitch, yaw, roll);
}
