/**
 * vON, a text format for Lua tables, which are Maps here. A table is its sequence, and then `~` and `key:value` pairs.
 * A letter gives a value's kind, and is left out when the value before it in that table had the same.
 */

import { itemNumbers } from "./array-sequences";
import { entityIsValid, isEntityValue } from "./entity";
import { entityId, entityWithId } from "./entity-identity";
import { raise } from "./errors";
import { Angle, numberText, Vector } from "./values";

export type LuaTable = Map<unknown, unknown>;

export function vonWrite(table: LuaTable, outermost = true): string {
  let previous = "";
  const write = (value: unknown, end: string): string => {
    const before = previous;
    previous = "";
    if (value instanceof Map) return `{${vonWrite(value, false)}}`;
    if (typeof value === "string") {
      const escaped = value.replaceAll('"', '\\"');
      // A last backslash would escape the closing quote, so the older form, which has a padding letter, is used.
      return value.endsWith("\\") ? `"${escaped}v"` : `'${escaped}"`;
    }
    previous = isEntityValue(value) ? "e" : typeof value === "number" ? "n" : value instanceof Vector ? "v" : "a";
    const one = isEntityValue(value) ? entityIsValid(value) && entityId(value) : (value as number);
    const digits = (itemNumbers(value) ?? [one]).map(numberText).join(",");
    return (previous === before && !digits.startsWith("nan") ? "" : previous) + digits + end;
  };
  let text = "";
  let left = table.size;
  const nextEnd = () => (--left === 0 && !outermost ? "" : ";");
  let count = 0;
  while (table.has(count + 1)) text += write(table.get(++count), nextEnd());
  if (left) text += "~";
  for (const [key, value] of table) {
    const written = typeof key === "number" && Number.isInteger(key) && key >= 1 && key <= count;
    if (!written) text += `${write(key, "")}:${write(value, nextEnd())}`;
  }
  return text;
}

export class VonReader {
  private at = 0;
  private readonly labelled = new Map<number, LuaTable>();
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  readTable(depth = 0): LuaTable {
    if (depth > 100) this.fail("the tables are nested too deeply");
    const table: LuaTable = new Map();
    if (this.text[this.at] === "#") {
      this.at++;
      this.labelled.set(this.readNumbers(1, "#")[0], table);
      this.at++;
    }
    let kind = "";
    const read = (): unknown => {
      const mark = this.text[this.at] ?? this.fail("a value is missing");
      if (`@$nb'"{epva`.includes(mark)) {
        this.at++;
        if (mark === "@") return undefined;
        kind = mark;
      }
      return this.readValue(kind, depth);
    };
    let paired = false;
    let count = 0;
    while (this.at < this.text.length && this.text[this.at] !== "}") {
      if (";~".includes(this.text[this.at])) {
        if (this.text[this.at++] === "~") paired = true;
        continue;
      }
      const key = paired ? read() : ++count;
      if (paired && this.text[this.at++] !== ":") this.fail("a key has no value");
      const value = read();
      if (value !== undefined) table.set(key, value);
    }
    if (depth > 0 && this.text[this.at++] !== "}") this.fail("a table has no end");
    return table;
  }

  private readValue(kind: string, depth: number): unknown {
    if (kind === "") this.fail("a value has no type");
    if (kind === "{") return this.readTable(depth + 1);
    if (kind === "'") return this.readString();
    if (kind === '"') return this.readString().slice(0, -1);
    if (kind === "b")
      return /[01]/.test(this.text.charAt(this.at)) ? +this.text[this.at++] : this.fail("a flag is not 0 or 1");
    const [x, y, z] = this.readNumbers(kind === "v" || kind === "a" ? 3 : 1);
    if (kind === "v") return new Vector(x, y, z);
    if (kind === "a") return new Angle(x, y, z);
    if (kind === "$") return this.labelled.get(x) ?? this.fail("a reference is to no table");
    return kind === "n" ? x : x > 0 ? entityWithId(x) : null;
  }

  private readString(): string {
    const start = this.at;
    do {
      this.at = this.text.indexOf('"', this.at) + 1 || this.fail("a string has no end");
    } while (this.text[this.at - 2] === "\\");
    return this.text.slice(start, this.at - 1).replaceAll('\\"', '"');
  }

  private readNumbers(count: number, ends = ";:}~"): number[] {
    const start = this.at;
    while (!ends.includes(this.text[this.at] ?? this.fail("a number has no end"))) this.at++;
    const words = this.text.slice(start, this.at).split(",");
    const numbers = words.map((word) => Number(word.replace("inf", "Infinity") || "nan"));
    const spoilt = numbers.some((value, index) => Number.isNaN(value) && words[index] !== "nan");
    return spoilt || words.length !== count ? this.fail("a number is malformed") : numbers;
  }

  private fail(reason: string): never {
    return raise(`vON: ${reason}, at character ${this.at + 1}`);
  }
}
