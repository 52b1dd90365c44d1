/** Component access for vectors of every size and for angles. */

import { formatGeneral, numberText } from "../core/number-text";
import { Angle, Quaternion, type TypeName, Vector } from "../core/values";

export type Components = number[] | Vec | Ang;

export function componentsOf(value: Components): number[] {
  if (Array.isArray(value)) return value;
  return "x" in value ? [value.x, value.y, value.z] : [value.pitch, value.yaw, value.roll];
}

/** The numbers of a call whose arguments are vectors, separate numbers or both. */
export function argumentComponents(args: (Components | number)[]): number[] {
  return args.flatMap((each) => (typeof each === "number" ? each : componentsOf(each)));
}

/** A vector, an angle or a quaternion. Every other type with components is stored as the list itself. */
export function valueOfComponents(type: TypeName, components: number[]): Components | Quat {
  if (type === "vector") return new Vector(components[0], components[1], components[2]);
  if (type === "angle") return new Angle(components[0], components[1], components[2]);
  return type === "quaternion"
    ? new Quaternion(components[0], components[1], components[2], components[3])
    : components;
}

/** Builds a value of the same type as `template` from its components. */
function componentsLike<T extends Components>(template: T, components: number[]): T {
  if (Array.isArray(template)) return components as T;
  return new ("x" in template ? Vector : Angle)(components[0], components[1], components[2]) as T;
}

export function componentsMap<T extends Components>(value: T, change: (component: number, axis: number) => number): T {
  return componentsLike(value, componentsOf(value).map(change));
}

/** A number counts as a value whose components all equal it. */
export function componentAt(value: Components | number, axis: number): number {
  return typeof value === "number" ? value : componentsOf(value)[axis];
}

function componentIndex(index: number, count: number): number {
  return Math.round(clamp(index, 1, count)) - 1 || 0;
}

/**
 * The component at an index that counts from 1. The index is rounded and clamped.
 * @e2 operator get(vector2, number): number
 * @e2 operator get(vector, number): number
 * @e2 operator get(vector4, number): number
 * @e2 operator get(angle, number): number
 */
export function componentGet(value: Components, index: number): number {
  const components = componentsOf(value);
  return components[componentIndex(index, components.length)];
}

/**
 * Sets the component at an index that counts from 1. The index is rounded and clamped. The value is changed in place.
 * @e2 operator set(vector2, number, number)
 * @e2 operator set(vector, number, number)
 * @e2 operator set(vector4, number, number)
 * @e2 operator set(angle, number, number)
 */
export function componentSet(value: Components, index: number, component: number): void {
  const keys = Object.keys(value);
  Reflect.set(value, keys[componentIndex(index, keys.length)], component);
}

function componentsReplace<T extends Components>(value: T, target: number, replacement: number): T {
  return componentsMap(value, (component, axis) => (axis === target ? replacement : component));
}

/**
 * A copy with the first component replaced.
 * @e2 vector2:setX(number): vector2
 * @e2 vector:setX(number): vector
 * @e2 vector4:setX(number): vector4
 * @e2 angle:setPitch(number): angle
 */
export function componentsSetFirst<T extends Components>(value: T, component: number): T {
  return componentsReplace(value, 0, component);
}

/**
 * A copy with the second component replaced.
 * @e2 vector2:setY(number): vector2
 * @e2 vector:setY(number): vector
 * @e2 vector4:setY(number): vector4
 * @e2 angle:setYaw(number): angle
 */
export function componentsSetSecond<T extends Components>(value: T, component: number): T {
  return componentsReplace(value, 1, component);
}

/**
 * A copy with the third component replaced.
 * @e2 vector:setZ(number): vector
 * @e2 vector4:setZ(number): vector4
 * @e2 angle:setRoll(number): angle
 */
export function componentsSetThird<T extends Components>(value: T, component: number): T {
  return componentsReplace(value, 2, component);
}

/**
 * A copy with the fourth component replaced.
 * @e2 vector4:setW(number): vector4
 */
export function componentsSetFourth(value: number[], component: number): number[] {
  return componentsReplace(value, 3, component);
}

/**
 * A copy with the components rotated one position to the left, so that the first becomes the last.
 * @e2 shift(vector2): vector2
 * @e2 shiftL(vector): vector
 * @e2 shiftL(vector4): vector4
 * @e2 shiftL(angle): angle
 */
export function componentsShiftLeft<T extends Components>(value: T): T {
  const components = componentsOf(value);
  return componentsLike(value, [...components.slice(1), components[0]]);
}

/**
 * A copy with the components rotated one position to the right, so that the last becomes the first.
 * @e2 shiftR(vector): vector
 * @e2 shiftR(vector4): vector4
 * @e2 shiftR(angle): angle
 */
export function componentsShiftRight<T extends Components>(value: T): T {
  const components = componentsOf(value);
  return componentsLike(value, [...components.slice(-1), ...components.slice(0, -1)]);
}

export function bracketedText(components: number[]): string {
  return `[${components.map(numberText).join(",")}]`;
}

/**
 * The value as a string, in the format that `print` uses.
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
  if (Array.isArray(value)) return bracketedText(value);
  const components = componentsOf(value).map((component) => formatGeneral(component));
  return `${value instanceof Vector ? "vec" : "ang"}(${components.join(",")})`;
}
