/**
 * The library runs inside the sandbox, on top of the script API. A script is linked with only the top-level
 * declarations that it reaches. So every top-level statement must declare one name, and that name must be unique in the
 * library. docs/extending.md describes the `@e2` tags.
 */
import type { E2Type } from "../../../../protocol/e2-types";
import { HandleClass } from "./bridge";

/**
 * The JavaScript representation of each type:
 * - `number` is a number, and `string` is a string with one character for each byte.
 * - `vector`, `angle` and `quaternion` are the script API's `Vec`, `Ang` and `Quat`.
 * - `vector2`, `vector4`, `complex` and the matrices (in row-major order) are arrays of numbers.
 * - `array`, `table` and `entity` are the types below.
 * - A handle type of a game's API is the script API's handle, or null.
 * - Every other type is an object or null.
 */
export type TypeName = E2Type;

/** An item's JavaScript index equals its E2 index, so index 0 is usually empty. */
export type E2Array = unknown[];

export type TypedValue = [type: TypeName, value: unknown];

export type Table = Map<number | string, TypedValue>;

/**
 * `true` is the chip itself: a massless mount with its own pose and its carrier's physics. A bigint is the key of a
 * virtual entity. Neither can be mistaken for another type in an array, and both survive a reload.
 */
export type Entity = Body | true | bigint | null;

export const Vector = vec().constructor as new (x: number, y: number, z: number) => Vec;
export const Angle = ang().constructor as new (pitch: number, yaw: number, roll: number) => Ang;
export const Quaternion = quat().constructor as new (w: number, x: number, y: number, z: number) => Quat;

const COMPONENT_COUNTS: Partial<Record<TypeName, number>> = {
  vector2: 2,
  complex: 2,
  vector4: 4,
  matrix2: 4,
  matrix: 9,
  matrix4: 16,
};

export function defaultValue(type: TypeName): unknown {
  if (type === "number") return 0;
  if (type === "string") return "";
  if (type === "vector") return new Vector(0, 0, 0);
  if (type === "angle") return new Angle(0, 0, 0);
  if (type === "quaternion") return new Quaternion(0, 0, 0, 0);
  if (type === "array") return [undefined];
  if (type === "table") return new Map();
  const count = COMPONENT_COUNTS[type];
  return count ? Array(count).fill(0) : null;
}

/** Recognises an entity among array items, which have no stored type. */
export function isEntityValue(item: unknown): item is Entity {
  if (item === true || item === null || typeof item === "bigint") return true;
  return Boolean((item as Body | undefined)?.isValid) && !(item instanceof HandleClass);
}
