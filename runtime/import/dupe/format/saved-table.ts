/** Typed access to a dupe's tables. Any value may be missing or of the wrong type, and then reads as undefined. */
import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { isFiniteVector, maxAbs, type Vec3, vec3 } from "../../../../engine/math/vec3";
import { decodeText } from "../../../text/encoding";
import { InputError } from "../../../text/errors";
import type { LuaTable, LuaValue } from "./values";

/** A map is 32,768 units wide, so a longer vector is damaged. */
const MAX_COMPONENT = 1e6;

/** The limit on reading, in bytes of strings. A shared table counts each time that it is read. */
const MAX_WORK = 64_000_000;
const WORK_PER_ENTRY = 40;

const EMPTY: LuaTable = new Map();

type Key = string | number;

export const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** Decodes a byte string as UTF-8, or as Windows-1252 if it is not valid UTF-8. */
export const textOf = (byteString: string): string =>
  isAscii(byteString) ? byteString : decodeText(latin1fromString(byteString));

/** Some tools save a slider's value as text. */
export function numberOf(value: LuaValue): number | undefined {
  const number = typeof value === "string" && value.length < 40 && value.trim() !== "" ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

export class SavedTable {
  readonly raw: LuaTable;

  constructor(
    value: LuaValue,
    private readonly work = { left: MAX_WORK },
  ) {
    this.raw = value instanceof Map ? value : EMPTY;
  }

  get exists(): boolean {
    return this.raw !== EMPTY;
  }

  /** The table at this key, which is empty if there is none. */
  table(key: Key): SavedTable {
    return new SavedTable(this.raw.get(key), this.work);
  }

  /** The keys that are numbers or strings. */
  keys(): Key[] {
    this.#spend(this.raw.size * WORK_PER_ENTRY);
    const keys = [...this.raw.keys()].filter((key) => typeof key === "string" || Number.isFinite(key)) as Key[];
    for (const key of keys) if (typeof key === "string") this.#spend(key.length);
    return keys;
  }

  /** The numeric keys, in ascending order. */
  indices(): number[] {
    return this.keys()
      .filter((key) => typeof key === "number")
      .sort((p, q) => p - q);
  }

  number(key: Key): number | undefined {
    return numberOf(this.raw.get(key));
  }

  /** A flag is saved as a boolean, or as 0 or 1. */
  flag(key: Key): boolean | undefined {
    const value = this.raw.get(key);
    const number = numberOf(value);
    return typeof value === "boolean" ? value : number === undefined ? undefined : number !== 0;
  }

  byteString(key: Key): string | undefined {
    const value = this.raw.get(key);
    if (typeof value !== "string") return undefined;
    this.#spend(value.length);
    return value;
  }

  text(key: Key): string | undefined {
    const bytes = this.byteString(key);
    return bytes && textOf(bytes);
  }

  /** A vector, or an angle's pitch, yaw and roll. */
  triple(key: Key): Vec3 | undefined {
    const value = this.raw.get(key);
    if (typeof value !== "object" || value instanceof Map) return undefined;
    return isFiniteVector(value) && maxAbs(value) <= MAX_COMPONENT ? vec3(value.x, value.y, value.z) : undefined;
  }

  #spend(work: number): void {
    this.work.left -= work;
    if (this.work.left < 0)
      throw new InputError(
        `The dupe is too large once its shared references and cycles are expanded: the limit is ${MAX_WORK / 1e6} MB.`,
      );
  }
}
