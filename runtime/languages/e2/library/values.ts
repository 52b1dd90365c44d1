/**
 * The library runs inside the sandbox, on the script API. A chip is given only the top-level declarations that it
 * needs, so their names are unique across these files, and nothing else may stand at the top level.
 * docs/architecture.md describes the `@e2` tags.
 */
import type { TYPE_IDS } from "./core/type-ids";

/**
 * How each type is held:
 * - `number`; and `string`, with a character for each byte;
 * - `vector`, `angle` and `quaternion` as the script API's `Vec`, `Ang` and `Quat`;
 * - `vector2`, `vector4`, `complex` and the matrices, row by row, as arrays of numbers;
 * - `array` and `table` as below; `entity` as in `entity.ts`; and the rest as objects, or null.
 */
export type TypeName = keyof typeof TYPE_IDS;

/** An item's place is its E2 index, so place 0 is as a rule empty. */
export type List = unknown[];

export type Slot = [type: TypeName, value: unknown];

export type Table = Map<number | string, Slot>;

export const Vector = vec().constructor as new (x: number, y: number, z: number) => Vec;
export const Angle = ang().constructor as new (pitch: number, yaw: number, roll: number) => Ang;
export const Quaternion = quat().constructor as new (w: number, x: number, y: number, z: number) => Quat;

const ZEROS: Partial<Record<TypeName, number>> = {
  vector2: 2,
  complex: 2,
  vector4: 4,
  matrix2: 4,
  matrix: 9,
  matrix4: 16,
};

export function defaultOf(type: TypeName): unknown {
  if (type === "number") return 0;
  if (type === "string") return "";
  if (type === "vector") return new Vector(0, 0, 0);
  if (type === "angle") return new Angle(0, 0, 0);
  if (type === "quaternion") return new Quaternion(0, 0, 0, 0);
  if (type === "array") return [undefined];
  if (type === "table") return new Map();
  const count = ZEROS[type];
  return count ? Array(count).fill(0) : null;
}

/** As Lua's `%.14g`. */
export function numberText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  const [digits, power] = value.toExponential(13).split("e");
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 14) return Object.is(value, -0) ? "-0" : String(Number(value.toPrecision(14)));
  return `${Number(digits)}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}
