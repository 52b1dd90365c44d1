import type { DeviceContext } from "../../device/context";
import { isEntityItem, itemAsBody, itemAsTriple } from "../../device/port-json";
import { sameVector, type Vec3 } from "../../math/vec3";
import { action, type Family } from "../action/action";
import { angle, array, entity, number, string, vector } from "../action/ports";
import type { PortsOf } from "../action/templates";

/** A search gives up after this many items, as in the game. */
const MAX_SEARCHED = 10_000;

const INDEXED = [...array("R"), ...number("Index")] as const;

const itemAt = (items: readonly unknown[], index: number): unknown => items[Math.floor(index) - 1];

/** `read` returns undefined for an item of another type. */
function itemActions<T>(
  noun: string,
  type: PortsOf<T>,
  read: (item: unknown, world: DeviceContext) => T | undefined,
  equals = (a: T, b: T): boolean => a === b,
): Family {
  const suffix = noun.toUpperCase();
  return {
    [`array_read_${suffix}`]: action(
      `The ${noun} at \`Index\`. An item of another type gives the empty value.`,
      INDEXED,
      type("Out"),
      ([items, index], { world }) => read(itemAt(items, index), world),
    ),
    [`array_find_${suffix}`]: action(
      `The index of the first ${noun} that equals \`Value\`, or 0.`,
      [...array("R"), ...type("Value")],
      number("Out"),
      ([items, wanted], { world }) =>
        1 +
        items.slice(0, MAX_SEARCHED).findIndex((item) => {
          const value = read(item, world);
          return value !== undefined && equals(value, wanted);
        }),
    ),
  };
}

/** The mixed cases are the game's. */
function typeName(item: unknown): string {
  if (item === undefined || item === null) return "NIL";
  if (typeof item === "number" || typeof item === "string") return typeof item;
  if (itemAsTriple(item, "vector")) return "Vector";
  if (itemAsTriple(item, "angle")) return "Angle";
  return isEntityItem(item) ? "Entity" : "TYPE NOT SUPPORTED";
}

export const ARRAY: Family = {
  array_count: action("The number of items.", array("R"), number("Out"), ([items]) => items.length),
  array_gettype: action(
    "The type of the item at `Index`: `number`, `string`, `Vector`, `Angle`, `Entity`, `NIL` or `TYPE NOT SUPPORTED`.",
    INDEXED,
    string("Out"),
    ([items, index]) => typeName(itemAt(items, index)),
  ),
  ...itemActions("number", number, (item) => (typeof item === "number" ? item : undefined)),
  ...itemActions("string", string, (item) => (typeof item === "string" ? item : undefined)),
  ...itemActions<Vec3>("vector", vector, (item) => itemAsTriple(item, "vector"), sameVector),
  ...itemActions<Vec3>("angle", angle, (item) => itemAsTriple(item, "angle"), sameVector),
  ...itemActions("entity", entity, itemAsBody),
};
