/** What the three sizes of vector and the angle have in common: a row of numbers. */
import { valueText } from "./string-values";
import { Angle, Vector } from "./values";

export type Components = number[] | Vec | Ang;

export function componentsOf(value: Components): number[] {
  if (Array.isArray(value)) return value;
  return "x" in value ? [value.x, value.y, value.z] : [value.pitch, value.yaw, value.roll];
}

/** The numbers, as a value of the model's type. */
export function componentsLike<T extends Components>(model: T, parts: number[]): T {
  if (Array.isArray(model)) return parts as T;
  return new ("x" in model ? Vector : Angle)(parts[0], parts[1], parts[2]) as T;
}

export function componentsMap<T extends Components>(value: T, change: (part: number, place: number) => number): T {
  return componentsLike(value, componentsOf(value).map(change));
}

/** A number stands for each component. */
export function componentAt(value: Components | number, place: number): number {
  return typeof value === "number" ? value : componentsOf(value)[place];
}

function componentPlace(index: number, count: number): number {
  return Math.round(clamp(index, 1, count)) - 1 || 0;
}

/**
 * The component at an index from 1, which is rounded and kept in range.
 * @e2 operator get(vector2, number): number
 * @e2 operator get(vector, number): number
 * @e2 operator get(vector4, number): number
 * @e2 operator get(angle, number): number
 */
export function componentGet(value: Components, index: number): number {
  const parts = componentsOf(value);
  return parts[componentPlace(index, parts.length)];
}

/**
 * Changes in place the component at an index from 1, which is rounded and kept in range.
 * @e2 operator set(vector2, number, number)
 * @e2 operator set(vector, number, number)
 * @e2 operator set(vector4, number, number)
 * @e2 operator set(angle, number, number)
 */
export function componentSet(value: Components, index: number, part: number): void {
  const keys = Object.keys(value);
  Reflect.set(value, keys[componentPlace(index, keys.length)], part);
}

function componentsReplace<T extends Components>(value: T, target: number, replacement: number): T {
  return componentsMap(value, (part, place) => (place === target ? replacement : part));
}

/**
 * A copy with another first component.
 * @e2 vector2:setX(number): vector2
 * @e2 vector:setX(number): vector
 * @e2 vector4:setX(number): vector4
 * @e2 angle:setPitch(number): angle
 */
export function componentsSetFirst<T extends Components>(value: T, part: number): T {
  return componentsReplace(value, 0, part);
}

/**
 * A copy with another second component.
 * @e2 vector2:setY(number): vector2
 * @e2 vector:setY(number): vector
 * @e2 vector4:setY(number): vector4
 * @e2 angle:setYaw(number): angle
 */
export function componentsSetSecond<T extends Components>(value: T, part: number): T {
  return componentsReplace(value, 1, part);
}

/**
 * A copy with another third component.
 * @e2 vector:setZ(number): vector
 * @e2 vector4:setZ(number): vector4
 * @e2 angle:setRoll(number): angle
 */
export function componentsSetThird<T extends Components>(value: T, part: number): T {
  return componentsReplace(value, 2, part);
}

/**
 * A copy with another fourth component.
 * @e2 vector4:setW(number): vector4
 */
export function componentsSetFourth(value: number[], part: number): number[] {
  return componentsReplace(value, 3, part);
}

/**
 * Moves each component one place to the left, and the first to the end.
 * @e2 shift(vector2): vector2
 * @e2 shiftL(vector): vector
 * @e2 shiftL(vector4): vector4
 * @e2 shiftL(angle): angle
 */
export function componentsShiftLeft<T extends Components>(value: T): T {
  const parts = componentsOf(value);
  return componentsLike(value, [...parts.slice(1), parts[0]]);
}

/**
 * Moves each component one place to the right, and the last to the front.
 * @e2 shiftR(vector): vector
 * @e2 shiftR(vector4): vector4
 * @e2 shiftR(angle): angle
 */
export function componentsShiftRight<T extends Components>(value: T): T {
  const parts = componentsOf(value);
  return componentsLike(value, [...parts.slice(-1), ...parts.slice(0, -1)]);
}

/**
 * The value as `print` shows it.
 * @e2 toString(vector2): string
 * @e2 vector2:toString(): string
 * @e2 toString(vector): string
 * @e2 vector:toString(): string
 * @e2 toString(vector4): string
 * @e2 vector4:toString(): string
 * @e2 toString(angle): string
 * @e2 angle:toString(): string
 */
export function componentsText(value: Components): string {
  return valueText(value);
}
