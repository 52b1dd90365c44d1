/** Arithmetic on each component of a vector of any size, or of an angle. */

import { flooredRemainder } from "./core-language";
import { type Components, componentAt, componentsMap, componentsOf } from "./vector-components";

/**
 * Rounds each component to so many decimals, or to a whole number. Halves go up.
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
  return componentsMap(value, (part) => Math.floor(part * scale + 0.5) / scale);
}

/**
 * Rounds each component up, to so many decimals or to a whole number.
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
  return componentsMap(value, (part) => Math.ceil(part * scale) / scale);
}

/**
 * Rounds each component down, to so many decimals or to a whole number.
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
  return componentsMap(value, (part) => Math.floor(part * scale) / scale);
}

/**
 * Drops the sign of each component.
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
 * The remainder of each component. With a positive divisor, it keeps the component's sign.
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
  return componentsMap(value, (part, place) => {
    const divisor = componentAt(divisors, place) * (part >= 0 ? 1 : -1);
    return flooredRemainder(part, divisor);
  });
}

/**
 * The smaller of each pair of components.
 * @e2 minVec(vector2, vector2): vector2
 * @e2 minVec(vector, vector): vector
 * @e2 minVec(vector4, vector4): vector4
 */
export function componentsLeast<T extends Components>(a: T, b: T): T {
  const others = componentsOf(b);
  return componentsMap(a, (part, place) => Math.min(part, others[place]));
}

/**
 * The larger of each pair of components.
 * @e2 maxVec(vector2, vector2): vector2
 * @e2 maxVec(vector, vector): vector
 * @e2 maxVec(vector4, vector4): vector4
 */
export function componentsGreatest<T extends Components>(a: T, b: T): T {
  const others = componentsOf(b);
  return componentsMap(a, (part, place) => Math.max(part, others[place]));
}

/**
 * Keeps each component between a lower and an upper limit.
 * @e2 clamp(vector2, vector2, vector2): vector2
 * @e2 clamp(vector, vector, vector): vector
 * @e2 clamp(vector4, vector4, vector4): vector4
 * @e2 clamp(angle, angle, angle): angle
 * @e2 clamp(angle, number, number): angle
 */
export function componentsClamp<T extends Components>(value: T, lows: T | number, highs: T | number): T {
  return componentsMap(value, (part, place) => {
    const low = componentAt(lows, place);
    const high = componentAt(highs, place);
    return part < low ? low : Math.min(part, high);
  });
}

/**
 * 1 if no component is below its lower limit or above its upper one.
 * @e2 inrange(vector2, vector2, vector2): number
 * @e2 inrange(vector, vector, vector): number
 * @e2 inrange(vector4, vector4, vector4): number
 * @e2 inrange(angle, angle, angle): number
 */
export function componentsInRange<T extends Components>(value: T, lows: T, highs: T): number {
  return +!componentsOf(value).some(
    (part, place) => part < componentAt(lows, place) || part > componentAt(highs, place),
  );
}

/**
 * A blend that is the first value at 1, and the second at 0.
 * @e2 mix(vector2, vector2, number): vector2
 * @e2 mix(vector, vector, number): vector
 * @e2 mix(vector4, vector4, number): vector4
 * @e2 mix(angle, angle, number): angle
 */
export function componentsMix<T extends Components>(a: T, b: T, share: number): T {
  const others = componentsOf(b);
  return componentsMap(a, (part, place) => part * share + others[place] * (1 - share));
}

/**
 * The point on a curve with one control point: the start at 0, and the end at 1.
 * @e2 bezier(vector2, vector2, vector2, number): vector2
 * @e2 bezier(vector, vector, vector, number): vector
 */
export function componentsQuadratic<T extends Components>(start: T, control: T, end: T, along: number): T {
  return componentsMix(componentsMix(end, control, along), componentsMix(control, start, along), along);
}

/**
 * The point on a curve with two control points: the start at 0, and the end at 1.
 * @e2 bezier(vector, vector, vector, vector, number): vector
 */
export function componentsCubic(start: Vec, first: Vec, second: Vec, end: Vec, along: number): Vec {
  return componentsMix(
    componentsQuadratic(first, second, end, along),
    componentsQuadratic(start, first, second, along),
    along,
  );
}

/**
 * The square of the length.
 * @e2 vector2:length2(): number
 * @e2 vector4:length2(): number
 */
export function componentsSquared(value: Components): number {
  return componentsOf(value).reduce((total, part) => total + part * part, 0);
}

/**
 * The shorter vector; the second, if they are equally long.
 * @e2 min(vector2, vector2): vector2
 * @e2 min(vector, vector): vector
 * @e2 min(vector4, vector4): vector4
 */
export function componentsShorter<T extends Components>(a: T, b: T): T {
  return componentsSquared(a) < componentsSquared(b) ? a : b;
}

/**
 * The longer vector; the second, if they are equally long.
 * @e2 max(vector2, vector2): vector2
 * @e2 max(vector, vector): vector
 * @e2 max(vector4, vector4): vector4
 */
export function componentsLonger<T extends Components>(a: T, b: T): T {
  return componentsSquared(a) > componentsSquared(b) ? a : b;
}

/**
 * The same direction, with a length between two limits.
 * @e2 clamp(vector2, number, number): vector2
 * @e2 clamp(vector, number, number): vector
 * @e2 clamp(vector4, number, number): vector4
 */
export function componentsClampLength<T extends Components>(value: T, shortest: number, longest: number): T {
  const size = Math.sqrt(componentsSquared(value));
  const scale = size < shortest ? shortest / size : size > Math.abs(longest) ? longest / size : 1;
  return componentsMap(value, (part) => part * scale);
}

/**
 * The matrix whose rows are the second vector times each component of the first.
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
  return componentsMap(lows, (low, place) => low + Math.random() * (componentAt(highs, place) - low));
}
