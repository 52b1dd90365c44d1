import { numberText } from "../core/number-text";

export type Complex = [real: number, imaginary: number];

/**
 * A complex number from its real and imaginary parts. An omitted part is 0.
 * @e2 comp(): complex
 * @e2 comp(number): complex
 * @e2 comp(number, number): complex
 */
export function complexOf(real = 0, imaginary = 0): Complex {
  return [real, imaginary];
}

/**
 * The imaginary unit, or a multiple of it.
 * @e2 i(): complex
 * @e2 i(number): complex
 */
export function complexUnit(factor = 1): Complex {
  return [0, factor];
}

function complexFrom(value: Complex | number): Complex {
  return typeof value === "number" ? [value, 0] : value;
}

/**
 * 1 if either part is not 0.
 * @e2 operator is(complex): number
 */
export function complexIsTrue(z: Complex): number {
  return z[0] !== 0 || z[1] !== 0 ? 1 : 0;
}

/**
 * 1 if the real parts are equal and the imaginary parts are equal.
 * @e2 operator ==(complex, complex): number
 */
export function complexEquals(a: Complex, b: Complex): number {
  return a[0] === b[0] && a[1] === b[1] ? 1 : 0;
}

/**
 * The complex number with both parts negated.
 * @e2 operator -(complex): complex
 */
export function complexNegate(z: Complex): Complex {
  return [-z[0], -z[1]];
}

/**
 * The sum.
 * @e2 operator +(complex, complex): complex
 * @e2 operator +(complex, number): complex
 * @e2 operator +(number, complex): complex
 */
export function complexAdd(left: Complex | number, right: Complex | number): Complex {
  const a = complexFrom(left);
  const b = complexFrom(right);
  return [a[0] + b[0], a[1] + b[1]];
}

/**
 * The difference.
 * @e2 operator -(complex, complex): complex
 * @e2 operator -(complex, number): complex
 * @e2 operator -(number, complex): complex
 */
export function complexSubtract(left: Complex | number, right: Complex | number): Complex {
  const a = complexFrom(left);
  const b = complexFrom(right);
  return [a[0] - b[0], a[1] - b[1]];
}

/**
 * The product.
 * @e2 operator *(complex, complex): complex
 * @e2 operator *(complex, number): complex
 * @e2 operator *(number, complex): complex
 */
export function complexMultiply(left: Complex | number, right: Complex | number): Complex {
  const a = complexFrom(left);
  const b = complexFrom(right);
  return [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]];
}

/**
 * The quotient.
 * @e2 operator /(complex, complex): complex
 * @e2 operator /(complex, number): complex
 * @e2 operator /(number, complex): complex
 */
export function complexDivide(left: Complex | number, divisor: Complex | number): Complex {
  const a = complexFrom(left);
  if (typeof divisor === "number") return [a[0] / divisor, a[1] / divisor];
  return complexDivide(
    complexMultiply(a, complexConjugate(divisor)),
    divisor[0] * divisor[0] + divisor[1] * divisor[1],
  );
}

/**
 * The principal value of the power.
 * @e2 operator ^(complex, complex): complex
 * @e2 operator ^(complex, number): complex
 */
export function complexPower(z: Complex, power: Complex | number): Complex {
  return complexExp(complexMultiply(complexLog(z), power));
}

/**
 * The modulus: the distance from 0.
 * @e2 abs(complex): number
 */
export function complexAbs(z: Complex): number {
  return Math.sqrt(z[0] * z[0] + z[1] * z[1]);
}

/**
 * The argument: the angle from the positive real axis, in radians. The result is greater than −π and at most π.
 * @e2 arg(complex): number
 */
export function complexArg(z: Complex): number {
  // Adding 0 turns −0 into 0, which keeps the negative real axis at +π.
  return Math.atan2(z[1] + 0, z[0] + 0);
}

/**
 * The angle from the positive real axis, in radians, from −π to π.
 * @e2 atan2(complex): number
 */
export function complexAtan2(z: Complex): number {
  return Math.atan2(z[1], z[0]);
}

/**
 * The conjugate: the number with its imaginary part negated.
 * @e2 conj(complex): complex
 */
export function complexConjugate(z: Complex): Complex {
  return [z[0], -z[1]];
}

/**
 * The real part.
 * @e2 real(complex): number
 */
export function complexReal(z: Complex): number {
  return z[0];
}

/**
 * The imaginary part.
 * @e2 imag(complex): number
 */
export function complexImaginary(z: Complex): number {
  return z[1];
}

/**
 * e raised to this power.
 * @e2 exp(complex): complex
 */
export function complexExp(z: Complex): Complex {
  const radius = Math.exp(z[0]);
  return [radius * Math.cos(z[1]), radius * Math.sin(z[1])];
}

/** Replaces the logarithm of 0. A finite value keeps powers of 0 from being NaN. */
const LOG_OF_ZERO = -1e100;

/**
 * The principal natural logarithm.
 * @e2 log(complex): complex
 */
export function complexLog(z: Complex): Complex {
  const radius = complexAbs(z);
  return [radius === 0 ? LOG_OF_ZERO : Math.log(radius), complexArg(z)];
}

/**
 * The logarithm of the second argument, with the first as its base.
 * @e2 log(complex, complex): complex
 * @e2 log(number, complex): complex
 */
export function complexLogInBase(base: Complex | number, z: Complex): Complex {
  return complexDivide(complexLog(z), typeof base === "number" ? Math.log(base) : complexLog(base));
}

/**
 * The logarithm in base 2.
 * @e2 log2(complex): complex
 */
export function complexLog2(z: Complex): Complex {
  return complexLogInBase(2, z);
}

/**
 * The logarithm in base 10.
 * @e2 log10(complex): complex
 */
export function complexLog10(z: Complex): Complex {
  return complexLogInBase(10, z);
}

/**
 * The square root whose real part is not negative.
 * @e2 sqrt(complex): complex
 */
export function complexSqrt(z: Complex): Complex {
  return complexPower(z, 0.5);
}

/**
 * The square root of a number, which is imaginary if the number is negative.
 * @e2 csqrt(number): complex
 */
export function complexSqrtOfReal(value: number): Complex {
  return value < 0 ? [0, Math.sqrt(-value)] : [Math.sqrt(value), 0];
}

export function thousandthsText(value: number): string {
  return numberText(Math.floor(value * 1000 + 0.5) / 1000);
}

/**
 * The number as a string such as `1.5-2i`, to three decimal places.
 * @e2 toString(complex): string
 * @e2 complex:toString(): string
 */
export function complexText([real, imaginary]: Complex): string {
  if (imaginary === 0) return thousandthsText(real);
  const last = `${thousandthsText(imaginary)}i`;
  return real === 0 ? last : `${thousandthsText(real)}${imaginary > 0 ? "+" : ""}${last}`;
}
