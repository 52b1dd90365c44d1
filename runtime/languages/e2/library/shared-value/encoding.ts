/** Converts E2 values to the JSON data that protocol/sharing.ts defines. */
import type { SharedCollection, SharedCopy, SharedValue } from "../../../../protocol/index";
import { idOfBody } from "../core/bridge";
import { itemComponents } from "../core/collections";
import { warnOnce } from "../core/errors";
import type { E2Array, Entity, Table, TypeName } from "../core/values";
import { typeOfItem } from "../port/encoding";
import { type Wirelink, wirelinkTarget } from "../port/wirelink-value";
import type { Trace } from "../ranger/cast";
import { isChipKey, ownNumber } from "./chips";

export type E2Collection = E2Array | Table;

/** Gives an array or a table its id. */
type Identify = (collection: E2Collection) => number;

/** JSON has no NaN and no infinity. */
function numberField(value: number): number | string {
  return Number.isFinite(value) ? value : String(value);
}

/** A body's id, a chip's number, or a virtual entity's key. A hologram's key comes with its chip's number. */
function entityFields(entity: Entity): number[] {
  if (entity === null) return [];
  if (entity === true) return [ownNumber];
  if (typeof entity !== "bigint") return [idOfBody(entity)];
  return entity < 0 || isChipKey(entity) ? [Number(entity)] : [Number(entity), ownNumber];
}

function traceFields(trace: Trace): (number | string)[] {
  const { hit, hitWorld, startSolid, distance, fraction, body, pos, hitNormal, from, to } = trace;
  const points = [pos, hitNormal, from, to].flatMap(({ x, y, z }) => [x, y, z]);
  const numbers = [+hit, +hitWorld, +startSolid, distance, fraction, body ? idOfBody(body) : 0, ...points];
  return [...numbers.map(numberField), trace.material];
}

export function encodeShared(value: unknown, type: TypeName, identify: Identify): SharedValue {
  if (type === "string") return value as string;
  if (type === "number") return Number.isFinite(value) ? (value as number) : [type, String(value)];
  if (type === "array" || type === "table") return [type, identify(value as E2Collection)];
  if (type === "entity") return [type, ...entityFields(value as Entity)];
  if (value === null) return [type];
  if (type === "wirelink") return [type, wirelinkTarget(value as Wirelink)];
  if (type === "ranger") return [type, ...traceFields(value as Trace)];
  if (type === "gtable") return [type, value as string];
  const components = itemComponents(value);
  if (components) return [type, ...components.map(numberField)];
  warnOnce("A lambda, an effect or a similar object cannot pass through a gTable or a message, and arrives empty.");
  return [type];
}

function encodeArrayItem(item: unknown, identify: Identify): SharedValue | null {
  if (typeof item === "string" || Number.isFinite(item)) return item as SharedValue;
  return item === undefined ? null : encodeShared(item, typeOfItem(item), identify);
}

export function encodeCollection(collection: E2Collection, identify: Identify): SharedCollection {
  if (collection instanceof Map) {
    const keys = [...collection.keys()].filter((key) => typeof key === "string" || Number.isFinite(key));
    const entries = keys.map((key) => collection.get(key) as [TypeName, unknown]);
    return [entries.map(([type, value]) => encodeShared(value, type, identify)), keys];
  }
  const names = Object.keys(collection);
  // A negative or fractional index would be the last key.
  if (names.length === collection.length && names.at(-1) === String(names.length - 1))
    return [collection.map((item) => encodeArrayItem(item, identify))];
  const indices = names.map(Number).filter(Number.isFinite);
  return [indices.map((index) => encodeArrayItem(collection[index], identify)), indices];
}

/** The JSON of a value, with a copy of each array and table that it reaches. */
export function sharedCopyText(value: unknown, type: TypeName): string {
  const ids = new Map<E2Collection, number>();
  const identify: Identify = (collection) => ids.get(collection) ?? ids.set(collection, ids.size + 1).size;
  const [encoded, collections] = [encodeShared(value, type, identify), [] as [number, SharedCollection][]];
  // The loop also visits the collections that it adds.
  for (const [collection, id] of ids) collections.push([id, encodeCollection(collection, identify)]);
  return JSON.stringify([encoded, collections] satisfies SharedCopy);
}
