/** Converts the values of a game's API between the script API's representation and E2's. */
import { e2TypeOf, isHandleType } from "../../../../protocol/e2-types";
import type { ApiFields, ApiType } from "../../../../protocol/index";
import type { ApiHandle } from "../core/bridge";
import { arrayLength, itemHasType, tableLength } from "../core/collections";
import { decodeUtf8, encodeUtf8 } from "../core/utf8";
import type { E2Array, Entity, Table, TypedValue } from "../core/values";
import { entityBody } from "../entity/entity";

/** The host has checked that the value has the type. */
export function fromApiValue(type: ApiType, value: unknown): unknown {
  if (typeof type === "string")
    return type === "string" ? encodeUtf8(value as string) : type === "boolean" ? Number(value) : value;
  if (e2TypeOf(type) === "array")
    return [undefined, ...(value as unknown[]).map((item) => fromApiValue((type as [ApiType])[0], item))];
  const table: Table = new Map();
  const store = (key: number | string, itemType: ApiType, item: unknown): void =>
    void table.set(key, [e2TypeOf(itemType), fromApiValue(itemType, item)]);
  if (Array.isArray(type)) for (const item of value as unknown[]) store(table.size + 1, type[0], item);
  else for (const key in type) store(key, (type as ApiFields)[key], (value as Record<string, unknown>)[key]);
  return table;
}

/** An argument that does not fit its parameter. Each enclosing value puts its own key in front of `path`. */
export class ApiArgumentError extends Error {
  path = "";
}

/** The handles among a call's arguments. A null handle is listed only where the type does not allow one. */
export type PassedHandles = (ApiHandle | null)[];

function apiPart(key: number | string, type: ApiType, part: TypedValue | undefined, handles: PassedHandles): unknown {
  try {
    if (part?.[0] === e2TypeOf(type)) return toApiValue(type, part[1], handles);
    const expected = `the type ${e2TypeOf(type)}`;
    throw new ApiArgumentError(part ? `must have ${expected}` : `is missing; it must have ${expected}`);
  } catch (error) {
    if (error instanceof ApiArgumentError) error.path = `[${JSON.stringify(key)}]${error.path}`;
    throw error;
  }
}

function toApiList(itemType: ApiType, list: E2Array | Table, handles: PassedHandles): unknown[] {
  const expected = e2TypeOf(itemType);
  const isArray = Array.isArray(list);
  const items: unknown[] = [];
  for (let index = 1, count = isArray ? arrayLength(list) : tableLength(list); index <= count; index++) {
    // An array stores no types. "function" stands for any wrong one, since no value of an API is a function.
    const part: TypedValue | undefined = isArray
      ? [itemHasType(list[index], expected) ? expected : "function", list[index]]
      : list.get(index);
    items.push(apiPart(index, itemType, part, handles));
  }
  return items;
}

/** The compiler has checked the type of `value` itself, but not the types of its items. Throws `ApiArgumentError`. */
export function toApiValue(type: ApiType, value: unknown, handles: PassedHandles): unknown {
  if (typeof type !== "string") {
    if (Array.isArray(type)) return toApiList(type[0], value as E2Array | Table, handles);
    const record: Record<string, unknown> = {};
    for (const key in type) record[key] = apiPart(key, (type as ApiFields)[key], (value as Table).get(key), handles);
    return record;
  }
  if (type === "number" && !Number.isFinite(value)) throw new ApiArgumentError("must be a finite number");
  if (type === "string") return decodeUtf8(value as string);
  if (type === "boolean") return value !== 0;
  if (type === "body") return entityBody(value as Entity);
  if (isHandleType(type) && (value || !type.endsWith("?"))) handles.push(value as ApiHandle | null);
  return value;
}
