import { type Complex, complexExp, complexLog } from "../complex/complex";
import { Quaternion } from "../core/values";
import { type QuatOperand, quatFrom, quatImaginary, quatOf } from "./quaternion";

/**
 * The quaternion with every component negated.
 * @e2 operator -(quaternion): quaternion
 */
export function quatNegate(q: Quat): Quat {
  return q.mul(-1);
}

/**
 * The sum.
 * @e2 operator +(quaternion, quaternion): quaternion
 * @e2 operator +(quaternion, number): quaternion
 * @e2 operator +(number, quaternion): quaternion
 * @e2 operator +(quaternion, complex): quaternion
 * @e2 operator +(complex, quaternion): quaternion
 */
export function quatAdd(a: QuatOperand, b: QuatOperand): Quat {
  return quatFrom(a).add(quatFrom(b));
}

/**
 * The difference.
 * @e2 operator -(quaternion, quaternion): quaternion
 * @e2 operator -(quaternion, number): quaternion
 * @e2 operator -(number, quaternion): quaternion
 * @e2 operator -(quaternion, complex): quaternion
 * @e2 operator -(complex, quaternion): quaternion
 */
export function quatSubtract(a: QuatOperand, b: QuatOperand): Quat {
  return quatFrom(a).sub(quatFrom(b));
}

/**
 * The product. The product of two rotations applies the right operand first, and then the left.
 * @e2 operator *(quaternion, quaternion): quaternion
 * @e2 operator *(quaternion, number): quaternion
 */
export function quatMultiply(a: Quat, b: Quat | number): Quat {
  return a.mul(b);
}

/**
 * The product, after the other operand is converted to a quaternion.
 * @e2 operator *(number, quaternion): quaternion
 * @e2 operator *(quaternion, complex): quaternion
 * @e2 operator *(complex, quaternion): quaternion
 * @e2 operator *(quaternion, vector): quaternion
 * @e2 operator *(vector, quaternion): quaternion
 */
export function quatMultiplyMixed(a: QuatOperand, b: QuatOperand): Quat {
  return quatFrom(a).mul(quatFrom(b));
}

/**
 * The left operand times the inverse of the right one.
 * @e2 operator /(quaternion, quaternion): quaternion
 * @e2 operator /(quaternion, number): quaternion
 * @e2 operator /(number, quaternion): quaternion
 * @e2 operator /(quaternion, complex): quaternion
 * @e2 operator /(complex, quaternion): quaternion
 */
export function quatDivide(a: QuatOperand, b: QuatOperand): Quat {
  const q = quatFrom(a);
  if (typeof b === "number") return new Quaternion(q.w / b, q.x / b, q.y / b, q.z / b);
  const divisor = quatFrom(b);
  return quatDivide(q.mul(divisor.conj()), divisor.dot(divisor));
}

/**
 * The quaternion raised to a power. For a rotation, this multiplies the rotation angle.
 * @e2 operator ^(quaternion, number): quaternion
 */
export function quatPower(q: Quat, power: number): Quat {
  return quatExp(quatLog(q).mul(power));
}

/**
 * A number to the power of a quaternion.
 * @e2 operator ^(number, quaternion): quaternion
 */
export function quatAsExponent(base: number, q: Quat): Quat {
  return base === 0 ? quatOf() : quatExp(q.mul(Math.log(base)));
}

/**
 * The norm, which is 1 for a rotation.
 * @e2 abs(quaternion): number
 */
export function quatAbs(q: Quat): number {
  return q.length();
}

/**
 * The conjugate: the quaternion with its i, j and k components negated.
 * @e2 conj(quaternion): quaternion
 */
export function quatConjugate(q: Quat): Quat {
  return q.conj();
}

/**
 * The inverse. The zero quaternion returns zero.
 * @e2 inv(quaternion): quaternion
 */
export function quatInverse(q: Quat): Quat {
  return q.inv();
}

/**
 * The quaternion divided by its norm.
 * @e2 quaternion:normalized(): quaternion
 */
export function quatNormalized(q: Quat): Quat {
  return quatDivide(q, q.length());
}

/**
 * The dot product of the two quaternions' four components.
 * @e2 quaternion:dot(quaternion): number
 */
export function quatDot(a: Quat, b: Quat): number {
  return a.dot(b);
}

/** Applies a complex function in the plane spanned by 1 and the quaternion's imaginary part. */
function quatInPlane(q: Quat, apply: (z: Complex) => Complex): Quat {
  const height = quatImaginary(q).length();
  const [real, imaginary] = apply([q.w, height]);
  const scale = height === 0 ? 0 : imaginary / height;
  return new Quaternion(real, q.x * scale, q.y * scale, q.z * scale);
}

/**
 * e raised to this power.
 * @e2 exp(quaternion): quaternion
 */
export function quatExp(q: Quat): Quat {
  return quatInPlane(q, complexExp);
}

/**
 * The natural logarithm.
 * @e2 log(quaternion): quaternion
 */
export function quatLog(q: Quat): Quat {
  return quatInPlane(q, complexLog);
}
