/** The binary encoding of Lua values in revisions 3 to 5. */
import { latin1toString } from "@exodus/bytes/single-byte.js";
import type { Vec3 } from "../../../../engine/math/vec3";
import { InputError } from "../../../text/errors";

/** An angle's x, y and z are its pitch, yaw and roll. */
export interface LuaTriple extends Vec3 {
  readonly kind: "vector" | "angle";
}

/** A string has one character for each byte. Tables may be shared, and in revision 5 may contain themselves. */
export type LuaValue = undefined | boolean | number | string | LuaTriple | LuaTable;
export type LuaTable = Map<LuaValue, LuaValue>;

const MAX_DEPTH = 100;
const MAX_TABLES = 500_000;
const MAX_VALUES = 4_000_000;

/** A lower tag is a string's length, or the end of a table. */
enum Tag {
  Reference = 247,
  LongString,
  Angle,
  Vector,
  Number,
  False,
  True,
  Array,
  Table,
}

const END = Symbol("end of table");

class ValueReader {
  #at = 0;
  #count = 0;
  /** By number, less 1. Before revision 5, a table is here only once it has closed. */
  readonly #tables: (LuaTable | undefined)[] = [];
  readonly #view: DataView;
  readonly #endTag: number;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly revision: number,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#endTag = revision === 5 ? 246 : 0;
  }

  value(depth: number): LuaValue {
    const value = this.#valueOrEnd(depth);
    if (value === END) throw new InputError(`The dupe is damaged: a value is missing at byte ${this.#at} of its data.`);
    return value;
  }

  #valueOrEnd(depth: number): LuaValue | typeof END {
    const tag = this.bytes[this.#take(1)];
    if (tag === this.#endTag) return END;
    if (++this.#count > MAX_VALUES) throw new InputError(`The dupe is too large: it has over ${MAX_VALUES} values.`);
    if (tag < Tag.Reference) return this.#string(tag);
    if (tag === Tag.Number) return this.#number();
    if (tag === Tag.False || tag === Tag.True) return tag === Tag.True;
    if (tag === Tag.Reference) return this.#reference();
    if (tag === Tag.LongString) return this.#longString();
    if (tag >= Tag.Array) return this.#table(tag === Tag.Array, depth + 1);
    return { kind: tag === Tag.Angle ? "angle" : "vector", x: this.#number(), y: this.#number(), z: this.#number() };
  }

  /** Returns the offset of the next bytes, and moves past them. */
  #take(count: number): number {
    if (count < 0 || this.#at + count > this.bytes.length)
      throw new InputError("The dupe is damaged or cut short: its data ends inside a value.");
    this.#at += count;
    return this.#at - count;
  }

  #number(): number {
    return this.#view.getFloat64(this.#take(8), true);
  }

  #string(length: number): string {
    const start = this.#take(length);
    if (length > 32) return latin1toString(this.bytes.subarray(start, start + length));
    // Most strings are short keys, for which this loop is three times as fast as a subarray.
    let text = "";
    for (let i = start; i < start + length; i++) text += String.fromCharCode(this.bytes[i]);
    return text;
  }

  #longString(): string {
    if (this.revision === 5) return this.#string(this.#view.getUint32(this.#take(4), true));
    const text = this.#string(this.bytes.indexOf(0, this.#at) - this.#at);
    this.#take(1);
    return text;
  }

  #reference(): LuaTable | undefined {
    const table = this.#tables[this.#view.getInt16(this.#take(2), true) - 1];
    if (this.revision < 5) this.#tables.push(undefined);
    return table;
  }

  #table(isArray: boolean, depth: number): LuaTable {
    if (depth > MAX_DEPTH) throw new InputError(`The dupe is nested too deeply: the limit is ${MAX_DEPTH} levels.`);
    const table: LuaTable = new Map();
    const number = this.#tables.push(this.revision === 5 ? table : undefined);
    if (number > MAX_TABLES) throw new InputError(`The dupe is too large: it has over ${MAX_TABLES} tables.`);
    for (let index = 1, item = this.#valueOrEnd(depth); item !== END; index++, item = this.#valueOrEnd(depth)) {
      const [key, value] = isArray ? [index, item] : [item, this.value(depth)];
      if (key !== undefined && value !== undefined) table.set(key, value);
    }
    this.#tables[number - 1] = table;
    return table;
  }
}

/** Throws `InputError` for damaged data, or data past a limit. */
export const decodeValues = (bytes: Uint8Array, revision: number): LuaValue =>
  new ValueReader(bytes, revision).value(0);
