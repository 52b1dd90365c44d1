/**
 * Converts the values of a game's API between the script API's representation and E2's. A type is examined once, when
 * its converter is created, so that a long list costs little fuel for each item.
 */
import { e2TypeOf, isHandleType } from "../../../../protocol/e2-types";
import type { ApiType } from "../../../../protocol/index";
import type { ApiHandle } from "../core/bridge";
import { arrayLength, itemHasType, tableLength } from "../core/collections";
import { decodeUtf8, encodeUtf8 } from "../core/utf8";
import type { E2Array, Table, TypeName } from "../core/values";
import { entityBody } from "../entity/entity";

/** The value has been checked against the type by the host. */
type FromApi = (value: never) => unknown;

/** Returns undefined if both representations are the same. */
export function converterFromApi(type: ApiType): FromApi | undefined {
  if (typeof type === "string") return type === "string" ? encodeUtf8 : type === "boolean" ? Number : undefined;
  if (Array.isArray(type)) {
    const [itemType, convert] = [e2TypeOf(type[0]), converterFromApi(type[0])];
    if (e2TypeOf(type) === "array")
      return (items: never[]) => ([undefined] as E2Array).concat(convert ? items.map(convert) : items);
    return (items: never[]) => new Map(items.map((item, i) => [i + 1, [itemType, (convert as FromApi)(item)]]));
  }
  const fields = Object.entries(type).map(([key, each]) => ({
    key,
    type: e2TypeOf(each),
    convert: converterFromApi(each),
  }));
  return (record: Record<string, never>) => {
    const table: Table = new Map();
    for (let i = 0; i < fields.length; i++) {
      const { key, type, convert } = fields[i];
      table.set(key, [type, convert ? convert(record[key]) : record[key]]);
    }
    return table;
  };
}

/** An argument that does not fit its parameter. Each enclosing value puts its own key in front of `path`. */
export class ApiArgumentError extends Error {
  path = "";
}

function rejectPart(isPresent: boolean, expected: TypeName): never {
  throw new ApiArgumentError(`${isPresent ? "" : "is missing; it "}must have the type ${expected}`);
}

function rethrowUnderKey(error: unknown, key: number | string): never {
  if (error instanceof ApiArgumentError) error.path = `[${JSON.stringify(key)}]${error.path}`;
  throw error;
}

/** The handles among a call's arguments. A null handle is listed only where the type does not allow one. */
export type PassedHandles = (ApiHandle | null)[];

/** The value has the right E2 type, but its items may not. Throws `ApiArgumentError`. */
type ToApi = (value: never, handles: PassedHandles) => unknown;

function arrayConverterToApi(itemType: ApiType): ToApi {
  const [expected, convert] = [e2TypeOf(itemType), converterToApi(itemType)];
  return (array: E2Array, handles) => {
    const items = array.slice(1, arrayLength(array) + 1);
    let i = 0;
    try {
      for (; i < items.length; i++) {
        if (!itemHasType(items[i], expected)) rejectPart(items[i] !== undefined, expected);
        items[i] = convert(items[i] as never, handles);
      }
    } catch (error) {
      rethrowUnderKey(error, i + 1);
    }
    return items;
  };
}

function entryConverterToApi(type: ApiType): (table: Table, key: number | string, handles: PassedHandles) => unknown {
  const [expected, convert] = [e2TypeOf(type), converterToApi(type)];
  return (table, key, handles) => {
    const entry = table.get(key);
    try {
      return entry?.[0] === expected ? convert(entry[1] as never, handles) : rejectPart(Boolean(entry), expected);
    } catch (error) {
      return rethrowUnderKey(error, key);
    }
  };
}

function requireFiniteArgument(value: number): number {
  if (Number.isFinite(value)) return value;
  throw new ApiArgumentError("must be a finite number");
}

export function converterToApi(type: ApiType): ToApi {
  if (type === "number") return requireFiniteArgument;
  if (type === "string") return decodeUtf8;
  if (type === "boolean") return (value: number) => value !== 0;
  if (type === "body") return entityBody;
  if (typeof type === "string") {
    if (!isHandleType(type)) return (value) => value;
    const mayBeNull = type.endsWith("?");
    return (handle: ApiHandle | null, handles) => {
      if (handle || !mayBeNull) handles.push(handle);
      return handle;
    };
  }
  if (Array.isArray(type)) {
    if (e2TypeOf(type) === "array") return arrayConverterToApi(type[0]);
    const convert = entryConverterToApi(type[0]);
    return (table: Table, handles) =>
      Array.from({ length: tableLength(table) }, (_, i) => convert(table, i + 1, handles));
  }
  const fields = Object.entries(type).map(([key, each]) => ({ key, convert: entryConverterToApi(each) }));
  return (table: Table, handles) => {
    const record: Record<string, unknown> = {};
    for (let i = 0; i < fields.length; i++) record[fields[i].key] = fields[i].convert(table, fields[i].key, handles);
    return record;
  };
}
