/** Arithmetic on each component of a vector of any size, or of an angle. */

import { flooredRemainder } from "../number/ranges";
import { type Components, componentAt, componentsMap, componentsOf } from "./components";

/**
 * A copy with each component rounded to the given decimal places, or to an integer. A half rounds up.
 * @e2 round(vector2): vector2
 * @e2 round(vector): vector
 * @e2 round(vector4): vector4
 * @e2 round(angle): angle
 * @e2 round(vector2, number): vector2
 * @e2 round(vector, number): vector
 * @e2 round(vector4, number): vector4
 * @e2 round(angle, number): angle
 */
export function componentsRound<T extends Components>(value: T, decimals = 0): T {
  const scale = 10 ** decimals;
  return componentsMap(value, (component) => Math.floor(component * scale + 0.5) / scale);
}

/**
 * A copy with each component rounded up to the given decimal places, or to an integer.
 * @e2 ceil(vector2): vector2
 * @e2 ceil(vector): vector
 * @e2 ceil(vector4): vector4
 * @e2 ceil(angle): angle
 * @e2 ceil(vector2, number): vector2
 * @e2 ceil(vector, number): vector
 * @e2 ceil(vector4, number): vector4
 * @e2 ceil(angle, number): angle
 */
export function componentsCeil<T extends Components>(value: T, decimals = 0): T {
  const scale = 10 ** decimals;
  return componentsMap(value, (component) => Math.ceil(component * scale) / scale);
}

/**
 * A copy with each component rounded down to the given decimal places, or to an integer.
 * @e2 floor(vector2): vector2
 * @e2 floor(vector): vector
 * @e2 floor(vector4): vector4
 * @e2 floor(angle): angle
 * @e2 floor(vector2, number): vector2
 * @e2 floor(vector, number): vector
 * @e2 floor(vector4, number): vector4
 * @e2 floor(angle, number): angle
 */
export function componentsFloor<T extends Components>(value: T, decimals = 0): T {
  const scale = 10 ** decimals;
  return componentsMap(value, (component) => Math.floor(component * scale) / scale);
}

/**
 * A vector of the components' absolute values.
 * @e2 positive(vector2): vector2
 * @e2 positive(vector): vector
 * @e2 positive(vector4): vector4
 */
export function componentsPositive<T extends Components>(value: T): T {
  return componentsMap(value, Math.abs);
}

/**
 * Converts each component from degrees to radians.
 * @e2 toRad(vector2): vector2
 * @e2 toRad(vector): vector
 * @e2 toRad(vector4): vector4
 * @e2 toRad(angle): angle
 */
export function componentsToRadians<T extends Components>(value: T): T {
  return componentsMap(value, toRad);
}

/**
 * Converts each component from radians to degrees.
 * @e2 toDeg(vector2): vector2
 * @e2 toDeg(vector): vector
 * @e2 toDeg(vector4): vector4
 * @e2 toDeg(angle): angle
 */
export function componentsToDegrees<T extends Components>(value: T): T {
  return componentsMap(value, toDeg);
}

/**
 * The remainder of dividing each component. With a positive divisor, the remainder has the component's sign.
 * @e2 mod(vector2, number): vector2
 * @e2 mod(vector, number): vector
 * @e2 mod(vector4, number): vector4
 * @e2 mod(angle, number): angle
 * @e2 mod(vector2, vector2): vector2
 * @e2 mod(vector, vector): vector
 * @e2 mod(vector4, vector4): vector4
 * @e2 mod(angle, angle): angle
 */
export function componentsRemainder<T extends Components>(value: T, divisors: T | number): T {
  return componentsMap(value, (component, axis) => {
    const divisor = componentAt(divisors, axis) * (component >= 0 ? 1 : -1);
    return flooredRemainder(component, divisor);
  });
}

/**
 * A vector of the smaller component on each axis.
 * @e2 minVec(vector2, vector2): vector2
 * @e2 minVec(vector, vector): vector
 * @e2 minVec(vector4, vector4): vector4
 */
export function componentsMin<T extends Components>(a: T, b: T): T {
  const others = componentsOf(b);
  return componentsMap(a, (component, axis) => Math.min(component, others[axis]));
}

/**
 * A vector of the larger component on each axis.
 * @e2 maxVec(vector2, vector2): vector2
 * @e2 maxVec(vector, vector): vector
 * @e2 maxVec(vector4, vector4): vector4
 */
export function componentsMax<T extends Components>(a: T, b: T): T {
  const others = componentsOf(b);
  return componentsMap(a, (component, axis) => Math.max(component, others[axis]));
}

/**
 * A copy with each component clamped between a lower and an upper bound.
 * @e2 clamp(vector2, vector2, vector2): vector2
 * @e2 clamp(vector, vector, vector): vector
 * @e2 clamp(vector4, vector4, vector4): vector4
 * @e2 clamp(angle, angle, angle): angle
 * @e2 clamp(angle, number, number): angle
 */
export function componentsClamp<T extends Components>(value: T, lows: T | number, highs: T | number): T {
  return componentsMap(value, (component, axis) => {
    const low = componentAt(lows, axis);
    const high = componentAt(highs, axis);
    return component < low ? low : Math.min(component, high);
  });
}

/**
 * 1 if every component is between its lower and its upper bound, inclusive.
 * @e2 inrange(vector2, vector2, vector2): number
 * @e2 inrange(vector, vector, vector): number
 * @e2 inrange(vector4, vector4, vector4): number
 * @e2 inrange(angle, angle, angle): number
 */
export function componentsInRange<T extends Components>(value: T, lows: T, highs: T): number {
  return +!componentsOf(value).some(
    (component, axis) => component < componentAt(lows, axis) || component > componentAt(highs, axis),
  );
}

/**
 * A linear blend of two values. The result is the first value when the number is 1, and the second when it is 0.
 * @e2 mix(vector2, vector2, number): vector2
 * @e2 mix(vector, vector, number): vector
 * @e2 mix(vector4, vector4, number): vector4
 * @e2 mix(angle, angle, number): angle
 */
export function componentsMix<T extends Components>(a: T, b: T, weight: number): T {
  const others = componentsOf(b);
  return componentsMap(a, (component, axis) => component * weight + others[axis] * (1 - weight));
}

/**
 * A point on the quadratic Bézier curve with this start, control point and end. The number goes from 0 at the start to
 * 1 at the end.
 * @e2 bezier(vector2, vector2, vector2, number): vector2
 * @e2 bezier(vector, vector, vector, number): vector
 */
export function componentsQuadratic<T extends Components>(start: T, control: T, end: T, fraction: number): T {
  return componentsMix(componentsMix(end, control, fraction), componentsMix(control, start, fraction), fraction);
}

/**
 * A point on the cubic Bézier curve with this start, two control points and end. The number goes from 0 at the start to
 * 1 at the end.
 * @e2 bezier(vector, vector, vector, vector, number): vector
 */
export function componentsCubic(start: Vec, first: Vec, second: Vec, end: Vec, fraction: number): Vec {
  return componentsMix(
    componentsQuadratic(first, second, end, fraction),
    componentsQuadratic(start, first, second, fraction),
    fraction,
  );
}

/**
 * The square of the length.
 * @e2 vector2:length2(): number
 * @e2 vector4:length2(): number
 */
export function componentsSquared(value: Components): number {
  return componentsOf(value).reduce((total, component) => total + component * component, 0);
}

/**
 * The shorter vector. If the lengths are equal, the result is the second vector.
 * @e2 min(vector2, vector2): vector2
 * @e2 min(vector, vector): vector
 * @e2 min(vector4, vector4): vector4
 */
export function componentsShorter<T extends Components>(a: T, b: T): T {
  return componentsSquared(a) < componentsSquared(b) ? a : b;
}

/**
 * The longer vector. If the lengths are equal, the result is the second vector.
 * @e2 max(vector2, vector2): vector2
 * @e2 max(vector, vector): vector
 * @e2 max(vector4, vector4): vector4
 */
export function componentsLonger<T extends Components>(a: T, b: T): T {
  return componentsSquared(a) > componentsSquared(b) ? a : b;
}

/**
 * A vector in the same direction, with its length clamped between a minimum and a maximum.
 * @e2 clamp(vector2, number, number): vector2
 * @e2 clamp(vector, number, number): vector
 * @e2 clamp(vector4, number, number): vector4
 */
export function componentsClampLength<T extends Components>(value: T, minLength: number, maxLength: number): T {
  const size = Math.sqrt(componentsSquared(value));
  const scale = size < minLength ? minLength / size : size > Math.abs(maxLength) ? maxLength / size : 1;
  return componentsMap(value, (component) => component * scale);
}

/**
 * The outer product: a matrix whose row i is the other vector multiplied by this vector's component i.
 * @e2 vector2:outerProduct(vector2): matrix2
 * @e2 vector:outerProduct(vector): matrix
 * @e2 vector4:outerProduct(vector4): matrix4
 */
export function componentsOuterProduct<T extends Components>(a: T, b: T): number[] {
  return componentsOf(a).flatMap((left) => componentsOf(b).map((right) => left * right));
}

/**
 * A random point in the box between two corners.
 * @e2 randvec2(vector2, vector2): vector2
 * @e2 randvec(vector, vector): vector
 * @e2 randvec4(vector4, vector4): vector4
 */
export function componentsRandom<T extends Components>(lows: T, highs: T | number): T {
  return componentsMap(lows, (low, axis) => low + Math.random() * (componentAt(highs, axis) - low));
}
