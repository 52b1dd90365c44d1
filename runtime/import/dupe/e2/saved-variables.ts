/** Converts a chip's saved globals to the JSON of a scene's `duped` key. */
import { TYPE_IDS } from "../../../protocol/e2-types";
import type { SceneObject, SceneValue } from "../../output/scene-text";
import type { Identities } from "../format/identities";
import { type SavedTable, textOf } from "../format/saved-table";
import type { LuaTable } from "../format/values";
import type { Declarations } from "./declarations";

/** The scene's limits on `duped`, with a margin, and on the nesting of a table. */
const MAX_CHARACTERS = 250_000;
const MAX_DEPTH = 32;

/** The types that are saved as lists of numbers, with their lengths. */
const COMPONENT_COUNTS = new Map(
  Object.entries({
    vector: 3,
    angle: 3,
    vector2: 2,
    vector4: 4,
    matrix: 9,
    matrix4: 16,
    matrix2: 4,
    quaternion: 4,
    complex: 2,
  }),
);

const TYPES_BY_ID = new Map<string, string>(Object.entries(TYPE_IDS).map(([type, id]) => [id, type]));

type Key = string | number;

/** Stops the conversion of one variable. The message completes "The saved value is left out, because…". */
class Unconvertible extends Error {}

/** An array and a `@strict` global have no saved types. */
function inferType(holder: SavedTable, key: Key): string | undefined {
  const value = holder.raw.get(key);
  if (typeof value === "number" || typeof value === "string") return typeof value;
  if (typeof value !== "object") return undefined;
  if (!(value instanceof Map)) return value.kind;
  return value.has("stypes") ? "table" : [...COMPONENT_COUNTS].find(([, count]) => count === value.size)?.[0];
}

class VariableConverter {
  readonly #enclosing: LuaTable[] = [];
  /** Whether an array or a table has lost an item, such as an entity. */
  isIncomplete = false;

  constructor(private readonly identities: Identities) {}

  /** Undefined for a value that has no JSON form. */
  convert(holder: SavedTable, key: Key, type: string | undefined): SceneValue | undefined {
    if (type === "number")
      return this.#checked(typeof holder.raw.get(key) === "number" ? holder.number(key) : undefined);
    if (type === "string") return this.#checked(holder.text(key));
    const table = holder.table(key);
    const count = COMPONENT_COUNTS.get(type ?? "");
    if (count) {
      const value = holder.raw.get(key);
      const triple = typeof value === "object" && !(value instanceof Map) ? [value.x, value.y, value.z] : undefined;
      const components = triple ?? Array.from({ length: count }, (_, i) => table.number(i + 1));
      return components.length === count && components.every(Number.isFinite) ? (components as number[]) : undefined;
    }
    if (!table.exists) return undefined;
    return type === "array" ? this.#array(table) : type === "table" ? this.#table(table) : undefined;
  }

  #checked<Value extends Key | undefined>(value: Value): Value {
    // Only a very large number can be a Steam ID.
    const text = typeof value === "string" ? value : typeof value === "number" && value > 1e16 ? value.toFixed() : "";
    if (text && this.identities.areIn(text)) throw new Unconvertible("it names a player");
    return value;
  }

  #item(holder: SavedTable, key: Key, type: string | undefined): SceneValue | undefined {
    const value = this.convert(holder, key, type);
    this.isIncomplete ||= value === undefined;
    return value === undefined || type === "number" || type === "string" ? value : { [type as string]: value };
  }

  /** An empty object is a hole in an array. */
  #array(array: SavedTable): SceneValue {
    const indices = array.indices().filter((index) => Number.isInteger(index) && index >= 1);
    const length = indices.at(-1) ?? 0;
    if (length > 4 * indices.length + 1000) throw new Unconvertible("its array is too sparse");
    const items = Array<SceneValue>(length).fill({});
    for (const index of indices) {
      const type = inferType(array, index);
      items[index - 1] = this.#item(array, index, type === "table" ? undefined : type) ?? {};
    }
    this.isIncomplete ||= indices.length < array.raw.size;
    return items;
  }

  #table(table: SavedTable): SceneValue {
    if (this.#enclosing.includes(table.raw)) throw new Unconvertible("it contains itself");
    if (this.#enclosing.push(table.raw) > MAX_DEPTH) throw new Unconvertible(`it has over ${MAX_DEPTH} levels`);
    const pairs: SceneValue[] = [];
    for (const half of ["n", "s"]) {
      const [values, types] = [table.table(half), table.table(`${half}types`)];
      for (const key of values.keys()) {
        const item = this.#item(values, key, TYPES_BY_ID.get(types.byteString(key) ?? "") ?? inferType(values, key));
        if (item !== undefined) pairs.push([this.#checked(typeof key === "string" ? textOf(key) : key), item]);
      }
    }
    this.#enclosing.pop();
    return pairs;
  }
}

const isEmptyValue = (value: SceneValue, type: string): boolean =>
  !value || (Array.isArray(value) && (type === "vector" || type === "angle" ? !value.some(Boolean) : !value.length));

/** Leaves out the variables that have their types' defaults, and those that no execution keeps. */
export function savedVariablesOf(
  variables: SavedTable,
  { inputs, outputs, persist, strict }: Declarations,
  identities: Identities,
  drop: (name: string, cause: string) => void,
): SceneObject {
  const kept: Record<string, SceneValue> = {};
  let room = MAX_CHARACTERS;
  for (const key of variables.keys()) {
    if (typeof key !== "string" || !/^\$?[A-Z]\w{0,199}$/.test(key)) continue;
    const name = key.replace("$", "");
    const declared = inputs.get(name) ?? outputs.get(name) ?? persist.get(name);
    const type = declared ?? (strict ? inferType(variables, key) : undefined);
    // The game cannot save an entity or a wirelink.
    if (!type || type === "entity" || type === "wirelink") continue;
    const converter = new VariableConverter(identities);
    try {
      const value = converter.convert(variables, key, type);
      if (value === undefined) throw new Unconvertible("a scene cannot hold a value of its kind");
      if (converter.isIncomplete)
        drop(name, "Some items of the saved value are left out, because a scene cannot hold them.");
      if (isEmptyValue(value, type)) continue;
      const size = key.length + JSON.stringify(value).length + 4;
      if (size > room) throw new Unconvertible(`a chip's saved values may have ${MAX_CHARACTERS} characters in all`);
      room -= size;
      kept[key] = value;
    } catch (error) {
      if (!(error instanceof Unconvertible)) throw error;
      drop(name, `The saved value is left out, because ${error.message}.`);
    }
  }
  return kept;
}
