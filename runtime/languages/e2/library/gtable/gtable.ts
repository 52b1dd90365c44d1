/** gTables. The host stores their values, and runtime/sharing/global-tables.ts has its calls. */
import { typeIdOf } from "../../../../protocol/e2-types";
import { type SharedCopy, TableScope } from "../../../../protocol/index";
import { host } from "../core/bridge";
import { softError, warnOnce } from "../core/errors";
import { numberText } from "../core/number-text";
import { defaultValue, type Table, type TypedValue, type TypeName } from "../core/values";
import { softErrorFrom, trySoftly } from "../entity/entity";
import { scriptChecksums } from "../self/checksums";
import { decodeCopy } from "../shared-value/decoding";
import { encodeShared } from "../shared-value/encoding";
import { decodeOwnValue, foreignValues, idOfReplica } from "./replicas";

/** A gTable's value is its name on the host: a `TableScope` digit, and then the script's name for it as JSON. */
export type GlobalTable = string | null;

/**
 * The gTable with this name. Every chip of this chip's owner gets the same one. With a nonzero second argument, the
 * result is another gTable, which every chip of any owner gets.
 * @e2 gTable(string): gtable
 * @e2 gTable(string, number): gtable
 */
export function globalTableNamed(name: string, isPublic = 0): GlobalTable {
  return (isPublic === 0 ? TableScope.Owner : TableScope.Public) + JSON.stringify(name);
}

/**
 * A gTable that only chips with this script's `hashNoComments()` get. With 0, they must also have this chip's owner.
 * @e2 gTableSafe(number): gtable
 */
export function globalTableOfScript(isPublic: number): GlobalTable {
  return `${isPublic === 0 ? TableScope.LockedOwner : TableScope.LockedPublic}${scriptChecksums.code}`;
}

/**
 * A gTable is true even when it is empty.
 * @e2 operator is(gtable): number
 */
export function globalTableIsTrue(): number {
  return 1;
}

function globalKey(key: number | string, type: TypeName): string {
  return JSON.stringify(typeIdOf(type) + (typeof key === "string" ? key : numberText(key)));
}

/** `key` is JSON, and begins with a type id. */
function readGlobalEntry(table: GlobalTable, key: string): TypedValue | undefined {
  if (!table) return undefined;
  if (foreignValues.size > 0 && foreignValues.has(table + key)) return foreignValues.get(table + key);
  let text: string | undefined;
  try {
    text = host.readGlobal(table, key);
  } catch (error) {
    return softErrorFrom(error, undefined);
  }
  if (text === undefined) return undefined;
  const copy: SharedCopy = JSON.parse(text);
  if (!copy[1]) return decodeOwnValue(copy[0]);
  const entry = decodeCopy(copy, true);
  foreignValues.set(table + key, entry);
  return entry;
}

/**
 * The value of this type under a key, or the type's default value. Each type has its own keys, and a number key is the
 * same as its text. An array or a table that a chip of the same owner has stored is shared, and not copied.
 * @e2 operator get(gtable, string): T
 * @e2 operator get(gtable, number): T
 */
export function globalGet(table: GlobalTable, key: number | string, type: TypeName): unknown {
  const entry = readGlobalEntry(table, globalKey(key, type));
  return entry?.[0] === type ? entry[1] : defaultValue(type);
}

/**
 * Stores a value under a key. Other chips see it when this run has ended without a fault.
 * @e2 operator set(gtable, string, T)
 * @e2 operator set(gtable, number, T)
 */
export function globalSet(table: GlobalTable, key: number | string, value: unknown, type: TypeName): void {
  if (!table) {
    warnOnce("A gtable variable stores nothing until it is assigned the result of gTable.");
    return;
  }
  const keyText = globalKey(key, type);
  if (foreignValues.size > 0) foreignValues.delete(table + keyText);
  let wasStored = 1;
  try {
    wasStored = host.writeGlobal(table, keyText, JSON.stringify(encodeShared(value, type, idOfReplica)));
  } catch (error) {
    softErrorFrom(error, undefined);
  }
  if (!wasStored) softError("There is no room in the gTable", undefined);
}

/**
 * Removes and returns the value of this type under a key.
 * @e2 gtable:remove{Type}(string): T
 */
export function globalRemove(table: GlobalTable, key: number | string, type: TypeName): unknown {
  const [value, keyText] = [globalGet(table, key, type), globalKey(key, type)];
  foreignValues.delete(table + keyText);
  if (table) trySoftly(undefined, () => host.removeGlobal(table, keyText));
  return value;
}

/** Each key begins with its type id. The loop skips a value that is removed before its turn. */
function* globalEntries(table: GlobalTable, typeId: string): Iterable<[string, TypedValue]> {
  const keys: string[] = table ? JSON.parse(trySoftly("[]", () => host.listGlobals(table, typeId))) : [];
  for (const key of keys) {
    const entry = readGlobalEntry(table, JSON.stringify(key));
    if (entry && key.startsWith(typeIdOf(entry[0]))) yield [key, entry];
  }
}

/**
 * Iterates over the values of one type. As in the game, each key has the type's id in front, such as "n" for a number.
 * @e2 operator each(gtable, string): T
 */
export function* globalEach(table: GlobalTable, _keyType: TypeName, type: TypeName): Iterable<[string, unknown]> {
  for (const [key, [, value]] of globalEntries(table, typeIdOf(type))) yield [key, value];
}

/**
 * A new table of the gTable's values, under string keys. Of two values with the same key, the later one wins.
 * @e2 gtable:toTable(): table
 */
export function globalsToTable(table: GlobalTable): Table {
  const result: Table = new Map();
  for (const [key, entry] of globalEntries(table, "")) result.set(key.slice(typeIdOf(entry[0]).length), entry);
  return result;
}

/**
 * The number of values, of all types.
 * @e2 gtable:count(): number
 */
export function globalCount(table: GlobalTable): number {
  return table ? trySoftly(0, () => host.countGlobals(table)) : 0;
}

/** An empty `table` stands for every gTable that only the chip's owner has, and no `type` for every type. */
export function removeGlobals(table: GlobalTable, type?: TypeName): void {
  foreignValues.clear();
  if (table !== null) trySoftly(undefined, () => host.clearGlobals(table, type ? typeIdOf(type) : ""));
}

/**
 * Removes every value.
 * @e2 gtable:clear()
 */
export function globalClear(table: GlobalTable): void {
  removeGlobals(table);
}

/**
 * Removes every value, or those of one type, from all the gTables that only this chip's owner has.
 * @e2 gRemoveAll()
 * @e2 gRemoveAll{Type}s()
 */
export function removeOwnGlobals(type?: TypeName): void {
  removeGlobals("", type);
}

/**
 * Removes the values of one type from the gTable with this name that only this chip's owner has.
 * @e2 gRemoveAll{Type}s(string)
 */
export function removeGlobalsOfTable(name: string, type: TypeName): void {
  removeGlobals(globalTableNamed(name), type);
}
