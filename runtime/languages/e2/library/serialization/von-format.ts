/**
 * vON, a text format for Lua tables, which this file represents as Maps. A table is written as its sequence, then `~`,
 * then its `key:value` pairs. A letter before a value marks its type. The letter is omitted when the previous value in
 * the table has the same type.
 */

import { itemComponents } from "../core/collections";
import { raise } from "../core/errors";
import { numberText } from "../core/number-text";
import { Angle, isEntityValue, Vector } from "../core/values";
import { entityIsValid } from "../entity/entity";
import { entityId, entityWithId } from "../entity/identity";

export type LuaTable = Map<unknown, unknown>;

export function vonWrite(table: LuaTable, outermost = true): string {
  let previous = "";
  const write = (value: unknown, end: string): string => {
    const before = previous;
    previous = "";
    if (value instanceof Map) return `{${vonWrite(value, false)}}`;
    if (typeof value === "string") {
      const escaped = value.replaceAll('"', '\\"');
      // A trailing backslash would escape the closing quote. vON's older form adds a padding letter after it.
      return value.endsWith("\\") ? `"${escaped}v"` : `'${escaped}"`;
    }
    previous = isEntityValue(value) ? "e" : typeof value === "number" ? "n" : value instanceof Vector ? "v" : "a";
    const one = isEntityValue(value) ? entityIsValid(value) && entityId(value) : (value as number);
    const digits = (itemComponents(value) ?? [one]).map(numberText).join(",");
    return (previous === before && !digits.startsWith("nan") ? "" : previous) + digits + end;
  };
  let text = "";
  let remaining = table.size;
  const nextEnd = () => (--remaining === 0 && !outermost ? "" : ";");
  let count = 0;
  while (table.has(count + 1)) text += write(table.get(++count), nextEnd());
  if (remaining) text += "~";
  for (const [key, value] of table) {
    const written = typeof key === "number" && Number.isInteger(key) && key >= 1 && key <= count;
    if (!written) text += `${write(key, "")}:${write(value, nextEnd())}`;
  }
  return text;
}

export class VonReader {
  private offset = 0;
  private readonly labelled = new Map<number, LuaTable>();
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  readTable(depth = 0): LuaTable {
    if (depth > 100) this.fail("the tables are nested too deeply");
    const table: LuaTable = new Map();
    if (this.text[this.offset] === "#") {
      this.offset++;
      this.labelled.set(this.readNumbers(1, "#")[0], table);
      this.offset++;
    }
    let kind = "";
    const read = (): unknown => {
      const mark = this.text[this.offset] ?? this.fail("a value is missing");
      if (`@$nb'"{epva`.includes(mark)) {
        this.offset++;
        if (mark === "@") return undefined;
        kind = mark;
      }
      return this.readValue(kind, depth);
    };
    let paired = false;
    let count = 0;
    while (this.offset < this.text.length && this.text[this.offset] !== "}") {
      if (";~".includes(this.text[this.offset])) {
        if (this.text[this.offset++] === "~") paired = true;
        continue;
      }
      const key = paired ? read() : ++count;
      if (paired && this.text[this.offset++] !== ":") this.fail("a key has no value");
      const value = read();
      if (value !== undefined) table.set(key, value);
    }
    if (depth > 0 && this.text[this.offset++] !== "}") this.fail("a table is unterminated");
    return table;
  }

  private readValue(kind: string, depth: number): unknown {
    if (kind === "") this.fail("a value has no type");
    if (kind === "{") return this.readTable(depth + 1);
    if (kind === "'") return this.readString();
    if (kind === '"') return this.readString().slice(0, -1);
    if (kind === "b")
      return /[01]/.test(this.text.charAt(this.offset))
        ? +this.text[this.offset++]
        : this.fail("a boolean is not 0 or 1");
    const [x, y, z] = this.readNumbers(kind === "v" || kind === "a" ? 3 : 1);
    if (kind === "v") return new Vector(x, y, z);
    if (kind === "a") return new Angle(x, y, z);
    if (kind === "$") return this.labelled.get(x) ?? this.fail("a reference names an unknown table");
    return kind === "n" ? x : x > 0 ? entityWithId(x) : null;
  }

  private readString(): string {
    const start = this.offset;
    do {
      this.offset = this.text.indexOf('"', this.offset) + 1 || this.fail("a string is unterminated");
    } while (this.text[this.offset - 2] === "\\");
    return this.text.slice(start, this.offset - 1).replaceAll('\\"', '"');
  }

  private readNumbers(count: number, ends = ";:}~"): number[] {
    const start = this.offset;
    while (!ends.includes(this.text[this.offset] ?? this.fail("a number is unterminated"))) this.offset++;
    const words = this.text.slice(start, this.offset).split(",");
    const numbers = words.map((word) => Number(word.replace("inf", "Infinity") || "nan"));
    const isMalformed = numbers.some((value, index) => Number.isNaN(value) && words[index] !== "nan");
    return isMalformed || words.length !== count ? this.fail("a number is malformed") : numbers;
  }

  private fail(reason: string): never {
    return raise(`vON: ${reason}, at character ${this.offset + 1}`);
  }
}
