/** Converts the JSON data that protocol/sharing.ts defines to E2 values. The host has checked only its structure. */

import { TYPE_IDS } from "../../../../protocol/e2-types";
import { ChipNumber, type SharedCollection, type SharedCopy, type SharedValue } from "../../../../protocol/index";
import { bodyWithId } from "../core/bridge";
import { itemComponents } from "../core/collections";
import { defaultValue, type Entity, type TypedValue, type TypeName, Vector } from "../core/values";
import { wirelinkTo } from "../port/wirelink-value";
import type { Trace } from "../ranger/cast";
import { valueOfComponents } from "../vector/components";
import { chipWithNumber, ownNumber } from "./chips";
import type { E2Collection } from "./encoding";

export interface Decoding {
  /** The collections that exist already, by id. The decoder adds to them. */
  readonly known: Map<number, E2Collection>;
  /** The ids of the collections that have yet to be filled. */
  readonly unfilled: number[];
  /** Whether the value is from another owner, whose wirelinks and gTables mean nothing here. */
  readonly isForeign: boolean;
  fetch(id: number): SharedCollection | undefined;
}

function decodeEntity([key, chip]: number[]): Entity {
  if (!(Number.isInteger(key) && key >= -2 && key <= ChipNumber.Last)) return null;
  if (chip !== undefined) return chip === ownNumber ? BigInt(key) : null;
  return key >= ChipNumber.First ? chipWithNumber(key) : key < 0 ? BigInt(key) : bodyWithId(key);
}

function decodeTrace(numbers: number[], material: string): Trace {
  const [hit, hitWorld, startSolid, distance, fraction, body] = numbers;
  const [pos, hitNormal, from, to] = [6, 9, 12, 15].map(
    (at) => new Vector(numbers[at], numbers[at + 1], numbers[at + 2]),
  );
  const flags = { hit: hit === 1, hitWorld: hitWorld === 1, startSolid: startSolid === 1 };
  return { ...flags, distance, fraction, body: bodyWithId(body | 0), pos, hitNormal, from, to, material };
}

function decodeReference(type: TypeName, id: number, { known, unfilled }: Decoding): unknown {
  if (!known.has(id)) {
    known.set(id, defaultValue(type) as E2Collection);
    unfilled.push(id);
  }
  const collection = known.get(id);
  return Array.isArray(collection) === (type === "array") ? collection : defaultValue(type);
}

function decodeFields(type: TypeName, fields: (number | string)[], decoding: Decoding): unknown {
  if (type === "array" || type === "table") return decodeReference(type, fields[0] as number, decoding);
  if (type === "wirelink" || type === "gtable") {
    if (decoding.isForeign || typeof fields[0] !== "string") return null;
    return type === "gtable" ? fields[0] : wirelinkTo(fields[0]);
  }
  const numbers = fields.map(Number);

  if (type === "number") return numbers[0] ?? 0;
  if (type === "entity") return decodeEntity(numbers);
  if (type === "ranger") return fields.length === 19 ? decodeTrace(numbers, String(fields[18])) : null;
  const initial = defaultValue(type);
  return itemComponents(initial)?.length === numbers.length ? valueOfComponents(type, numbers) : initial;
}

/** Undefined for a type that E2 does not have. A collection in the result is empty until `fillCollections`. */
export function decodeShared(data: SharedValue | null, decoding: Decoding): TypedValue | undefined {
  if (typeof data !== "object") return [typeof data as TypeName, data];
  if (!data || !Object.hasOwn(TYPE_IDS, data[0])) return undefined;
  return [data[0] as TypeName, decodeFields(data[0] as TypeName, data.slice(1), decoding)];
}

function decodeArrayItem(data: Extract<SharedValue, object> | null, decoding: Decoding): unknown {
  return !data || data[0] === "array" || data[0] === "table" ? undefined : decodeShared(data, decoding)?.[1];
}

function fillCollection(collection: E2Collection, [items, keys]: SharedCollection, decoding: Decoding): void {
  if (collection instanceof Map) {
    collection.clear();
    for (let i = 0; i < items.length; i++) {
      const entry = decodeShared(items[i], decoding);
      if (entry) collection.set(keys?.[i] ?? i, entry);
    }
    return;
  }
  collection.length = 0;
  for (const key of Object.keys(collection)) delete collection[+key];
  collection.push(undefined);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    collection[keys ? +keys[i] : i] = typeof item === "object" ? decodeArrayItem(item, decoding) : item;
  }
}

/** Replaces the items of each unfilled collection, including those that this function comes upon. */
export function fillCollections(decoding: Decoding): void {
  const { known, unfilled } = decoding;
  for (const id of unfilled) fillCollection(known.get(id) as E2Collection, decoding.fetch(id) ?? [[]], decoding);
}

export function decodeCopy([value, collections]: SharedCopy, isForeign: boolean): TypedValue | undefined {
  const byId = new Map(collections);
  const decoding: Decoding = { known: new Map(), unfilled: [], isForeign, fetch: (id) => byId.get(id) };
  const entry = decodeShared(value, decoding);
  fillCollections(decoding);
  return entry;
}
