/**
 * Converts any value to text. E2 has three formats: one for `print`, one for `concat`, and one for a table's listing.
 */

import { isHandleType } from "../../../../protocol/e2-types";
import { handleText } from "../api/handles";
import { complexText } from "../complex/complex";
import { HandleClass } from "../core/bridge";
import { arrayEntries, arrayLength, itemComponents, tableEntries } from "../core/collections";
import { numberText } from "../core/number-text";
import {
  Angle,
  type E2Array,
  type Entity,
  isEntityValue,
  Quaternion,
  type Table,
  type TypeName,
  Vector,
} from "../core/values";
import { entityIsValid } from "../entity/entity";
import { entityText } from "../entity/identity";
import { quatText } from "../quaternion/quaternion";
import { bracketedText, componentsText } from "../vector/components";
import { formatQuoted } from "./format";

const objectAddresses = { known: new WeakMap<object, number>(), last: 0 };

/**
 * A string that identifies this array or table. No other array or table has the same id.
 * @e2 array:id(): string
 * @e2 table:id(): string
 */
export function addressText(value: object): string {
  const address = objectAddresses.known.get(value) ?? ++objectAddresses.last;
  objectAddresses.known.set(value, address);
  return `table: 0x${address.toString(16).padStart(8, "0")}`;
}

/** The format of Lua's `tostring`, which `concat` uses. */
export function luaValueText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberText(value);
  if (value === undefined) return "nil";
  if (value instanceof HandleClass) return handleText(value);
  if (isEntityValue(value)) return entityIsValid(value) ? entityText(value) : "[NULL Entity]";
  if (!(value instanceof Vector || value instanceof Angle)) return addressText(value as object);
  const decimals = value instanceof Vector ? 6 : 3;
  return (itemComponents(value) as number[])
    .map((component) => (Number.isFinite(component) ? component.toFixed(decimals) : numberText(component)))
    .join(" ");
}

/** The format of a table's listing, which `invert` also uses for keys. */
export function listingText(value: unknown, type?: TypeName): string {
  if (type === "array" || (!type && value instanceof Angle)) return luaValueText(value);
  if (type === "complex" || type === "quaternion" || (type && isHandleType(type))) return valueText(value, type);
  const components = itemComponents(value);
  return components ? bracketedText(components) : luaValueText(value);
}

/** The format of `print`. */
export function valueText(value: unknown, type?: TypeName): string {
  if (type === "entity") return entityText(value as Entity);
  if (typeof value !== "object") return luaValueText(value);
  if (type === "array") return arrayText(value as E2Array);
  if (value instanceof Map) return tableText(value);
  if (type === "function") return "function";
  if (type && /^(matrix|ranger|wirelink|collision|effect|egpobject)/.test(type)) return type.toUpperCase();
  const components = itemComponents(value);
  if (!components) return value === null ? "(null)" : luaValueText(value);
  if (value instanceof Vector || value instanceof Angle) return componentsText(value);
  if (value instanceof Quaternion) return quatText(value);
  return type === "complex" ? complexText(components as [number, number]) : bracketedText(components);
}

/**
 * The array as a string, written as the `array(…)` call that would create it.
 * @e2 toString(array): string
 * @e2 array:toString(): string
 */
export function arrayText(array: E2Array): string {
  const texts = Array.from(array.slice(1, arrayLength(array) + 1), (item) => {
    if (typeof item === "string") return formatQuoted(item);
    return item instanceof Vector || item instanceof Angle ? valueText(item) : luaValueText(item);
  });
  return `array(${texts.join(", ")})`;
}

function tableListing(table: Table, indent: string, shown: Set<unknown>): string {
  let text = "";
  for (const [key, type, value] of tableEntries(table)) {
    text += indent + luaValueText(key);
    if ((type !== "table" && type !== "array") || shown.has(value)) {
      text += `\t=\t${listingText(value, type)}\n`;
      continue;
    }
    shown.add(value);
    text += ":\n";
    if (type === "table") text += tableListing(value as Table, `${indent}\t\t`, shown);
    else
      for (const [index, item] of arrayEntries(value as E2Array))
        text += `${indent}\t\t${index}\t=\t${listingText(item)}\n`;
  }
  return text;
}

/**
 * The table as a string, with one line for each key and its value. Nested tables and arrays are indented.
 * @e2 table:toString(): string
 */
export function tableText(table: Table): string {
  return tableListing(table, "", new Set([table]));
}
