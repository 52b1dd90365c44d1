/** Vectors stored as three consecutive numbers of an array, so that several fit in one cache line. */
import { type Scratch, type Vec3, vec3 } from "./vec3";

type Numbers = Float64Array | number[];

export const unpack = (numbers: Numbers, at: number): Vec3 => vec3(numbers[at], numbers[at + 1], numbers[at + 2]);

export const isZeroAt = (numbers: Numbers, at: number): boolean =>
  numbers[at] === 0 && numbers[at + 1] === 0 && numbers[at + 2] === 0;

export function pack(numbers: Numbers, at: number, v: Vec3): void {
  numbers[at] = v.x;
  numbers[at + 1] = v.y;
  numbers[at + 2] = v.z;
}

export function addPacked(numbers: Numbers, at: number, v: Vec3): void {
  numbers[at] += v.x;
  numbers[at + 1] += v.y;
  numbers[at + 2] += v.z;
}

export function clearAt(numbers: Numbers, at: number): void {
  numbers[at] = 0;
  numbers[at + 1] = 0;
  numbers[at + 2] = 0;
}

export function unpackInto(out: Scratch, numbers: Numbers, at: number): Vec3 {
  out.x = numbers[at];
  out.y = numbers[at + 1];
  out.z = numbers[at + 2];
  return out;
}

/**
 * An array of zeros that V8 stores as unboxed doubles, because it starts with fractions. Unlike a typed array, it is
 * allocated next to its owner.
 */
export const zeros = (length: number): number[] => Array.from({ length }, () => 0.5).fill(0);
