/** Values as text. E2 has three ways to write one: for `print`, for `concat`, and for a table's listing. */

import { itemNumbers, listCount, listEntries, tableEntries } from "./array-sequences";
import { complexText } from "./complex";
import { type Entity, entityIsValid, isEntityValue } from "./entity";
import { entityText } from "./entity-identity";
import { quatText } from "./quaternion";
import { formatGeneral } from "./string-format";
import { Angle, type List, numberText, Quaternion, type Table, type TypeName, Vector } from "./values";

const objectAddresses = { known: new WeakMap<object, number>(), last: 0 };

/**
 * A text that no other array or table has.
 * @e2 array:id(): string
 * @e2 table:id(): string
 */
export function addressText(value: object): string {
  const address = objectAddresses.known.get(value) ?? ++objectAddresses.last;
  objectAddresses.known.set(value, address);
  return `table: 0x${address.toString(16).padStart(8, "0")}`;
}

function bracketedText(parts: number[]): string {
  return `[${parts.map(numberText).join(",")}]`;
}

/** As Lua's `tostring`, which `concat` uses. */
export function luaValueText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberText(value);
  if (value === undefined) return "nil";
  if (isEntityValue(value)) return entityIsValid(value) ? entityText(value) : "[NULL Entity]";
  if (!(value instanceof Vector || value instanceof Angle)) return addressText(value as object);
  const decimals = value instanceof Vector ? 6 : 3;
  return (itemNumbers(value) as number[])
    .map((part) => (Number.isFinite(part) ? part.toFixed(decimals) : numberText(part)))
    .join(" ");
}

/** As a table's listing shows it, and as `invert` makes a key of it. */
export function listedText(value: unknown, type?: TypeName): string {
  if (type === "array" || (!type && value instanceof Angle)) return luaValueText(value);
  if (type === "complex" || type === "quaternion") return valueText(value, type);
  const parts = itemNumbers(value);
  return parts ? bracketedText(parts) : luaValueText(value);
}

/** As `print` shows it. */
export function valueText(value: unknown, type?: TypeName): string {
  if (type === "entity") return entityText(value as Entity);
  if (typeof value !== "object") return luaValueText(value);
  if (type === "array") return listText(value as List);
  if (value instanceof Map) return tableText(value);
  if (type === "function") return "function";
  if (type && /^(matrix|ranger|wirelink|collision|effect)/.test(type)) return type.toUpperCase();
  const parts = itemNumbers(value);
  if (!parts) return value === null ? "(null)" : luaValueText(value);
  if (value instanceof Vector) return `vec(${parts.map((part) => formatGeneral(part)).join(",")})`;
  if (value instanceof Angle) return `ang(${parts.map((part) => formatGeneral(part)).join(",")})`;
  if (value instanceof Quaternion) return quatText(value);
  return type === "complex" ? complexText(parts as [number, number]) : bracketedText(parts);
}

/** As Lua's `%q`. */
function luaQuotedText(text: string): string {
  const escaped = Array.from(text, (character, index) => {
    if ('"\\\n'.includes(character)) return `\\${character}`;
    const code = character.charCodeAt(0);
    if (code >= 32 && code !== 127) return character;
    return `\\${String(code).padStart(/\d/.test(text.charAt(index + 1)) ? 3 : 1, "0")}`;
  });
  return `"${escaped.join("")}"`;
}

/**
 * The array, written as the call that would make it.
 * @e2 toString(array): string
 * @e2 array:toString(): string
 */
export function listText(list: List): string {
  const texts = Array.from(list.slice(1, listCount(list) + 1), (item) => {
    if (typeof item === "string") return luaQuotedText(item);
    return item instanceof Vector || item instanceof Angle ? valueText(item) : luaValueText(item);
  });
  return `array(${texts.join(", ")})`;
}

function tableListing(table: Table, indent: string, shown: Set<unknown>): string {
  let text = "";
  for (const [key, type, value] of tableEntries(table)) {
    text += indent + luaValueText(key);
    if ((type !== "table" && type !== "array") || shown.has(value)) {
      text += `\t=\t${listedText(value, type)}\n`;
      continue;
    }
    shown.add(value);
    text += ":\n";
    if (type === "table") text += tableListing(value as Table, `${indent}\t\t`, shown);
    else
      for (const [index, item] of listEntries(value as List)) text += `${indent}\t\t${index}\t=\t${listedText(item)}\n`;
  }
  return text;
}

/**
 * A line for each key and its value, with the contents of inner tables and arrays indented.
 * @e2 table:toString(): string
 */
export function tableText(table: Table): string {
  return tableListing(table, "", new Set([table]));
}
