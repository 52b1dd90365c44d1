import {
  type Complex,
  complexAdd,
  complexConjugate,
  complexDivide,
  complexLog,
  complexMultiply,
  complexSqrt,
  complexSubtract,
} from "./complex";

/**
 * The sine of a complex angle in radians.
 * @e2 sin(complex): complex
 */
export function complexSin([x, y]: Complex): Complex {
  return [Math.sin(x) * Math.cosh(y), Math.cos(x) * Math.sinh(y)];
}

/**
 * The cosine of a complex angle in radians.
 * @e2 cos(complex): complex
 */
export function complexCos([x, y]: Complex): Complex {
  return [Math.cos(x) * Math.cosh(y), -Math.sin(x) * Math.sinh(y)];
}

/**
 * The tangent of a complex angle in radians.
 * @e2 tan(complex): complex
 */
export function complexTan(z: Complex): Complex {
  return complexDivide(complexSin(z), complexCos(z));
}

/**
 * The cotangent of a complex angle in radians.
 * @e2 cot(complex): complex
 */
export function complexCot(z: Complex): Complex {
  return complexDivide(complexCos(z), complexSin(z));
}

/**
 * The secant of a complex angle in radians.
 * @e2 sec(complex): complex
 */
export function complexSec(z: Complex): Complex {
  return complexDivide(1, complexCos(z));
}

/**
 * The cosecant of a complex angle in radians.
 * @e2 csc(complex): complex
 */
export function complexCsc(z: Complex): Complex {
  return complexDivide(1, complexSin(z));
}

/**
 * The hyperbolic sine.
 * @e2 sinh(complex): complex
 */
export function complexSinh([x, y]: Complex): Complex {
  return [Math.sinh(x) * Math.cos(y), Math.cosh(x) * Math.sin(y)];
}

/**
 * The hyperbolic cosine.
 * @e2 cosh(complex): complex
 */
export function complexCosh([x, y]: Complex): Complex {
  return [Math.cosh(x) * Math.cos(y), Math.sinh(x) * Math.sin(y)];
}

/**
 * The hyperbolic tangent.
 * @e2 tanh(complex): complex
 */
export function complexTanh(z: Complex): Complex {
  return complexDivide(complexSinh(z), complexCosh(z));
}

/**
 * The hyperbolic cotangent.
 * @e2 coth(complex): complex
 */
export function complexCoth(z: Complex): Complex {
  return complexDivide(complexCosh(z), complexSinh(z));
}

/**
 * The hyperbolic secant.
 * @e2 sech(complex): complex
 */
export function complexSech(z: Complex): Complex {
  return complexDivide(1, complexCosh(z));
}

/**
 * The hyperbolic cosecant.
 * @e2 csch(complex): complex
 */
export function complexCsch(z: Complex): Complex {
  return complexDivide(1, complexSinh(z));
}

/** The logarithm divided by i. */
function complexPhase(z: Complex): Complex {
  const [real, imaginary] = complexLog(z);
  return [imaginary, -real];
}

/**
 * The inverse sine, in radians. As in Wiremod, the result is correct only on the real and imaginary axes.
 * @e2 asin(complex): complex
 */
export function complexAsin(z: Complex): Complex {
  const root = complexSqrt(complexConjugate(complexSubtract(1, complexMultiply(z, z))));
  return complexPhase(complexAdd(root, [-z[1], z[0]]));
}

/**
 * An inverse cosine, in radians. As in Wiremod, the result's real part may be negative.
 * @e2 acos(complex): complex
 */
export function complexAcos(z: Complex): Complex {
  return complexPhase(complexAdd(z, complexSqrt(complexSubtract(complexMultiply(z, z), 1))));
}

/**
 * The inverse tangent, in radians.
 * @e2 atan(complex): complex
 */
export function complexAtan(z: Complex): Complex {
  return complexPhase(complexSqrt(complexDivide(complexSubtract([0, 1], z), complexAdd([0, 1], z))));
}
