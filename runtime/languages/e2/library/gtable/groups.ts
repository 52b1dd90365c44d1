/** The older functions for global variables. They use the gTable that `gSetGroup` and `gShare` have chosen. */
import { recreatedAtEnd } from "../core/run";
import type { TypeName } from "../core/values";
import { type GlobalTable, globalGet, globalRemove, globalSet, globalTableNamed, removeGlobals } from "./gtable";

const chosenGlobals = recreatedAtEnd(() => ({ group: "default", share: 0 }));

function chosenGlobalTable(): GlobalTable {
  return globalTableNamed(chosenGlobals.group, chosenGlobals.share === 1 ? 1 : 0);
}

/**
 * Chooses the gTable that `gSetNum`, `gGetNum` and the like use. Without a name, chooses "default".
 * @e2 gSetGroup(string)
 * @e2 gResetGroup()
 */
export function chooseGlobalGroup(name = "default"): void {
  chosenGlobals.group = name;
}

/**
 * The name that `gSetGroup` has set.
 * @e2 gGetGroup(): string
 */
export function chosenGlobalGroup(): string {
  return chosenGlobals.group;
}

/**
 * With 1, `gSetNum`, `gGetNum` and the like use the gTables that all owners share. With 0, they use this owner's.
 * @e2 gShare(number)
 */
export function chooseGlobalSharing(isPublic: number): void {
  chosenGlobals.share = Math.min(Math.max(isPublic, 0), 1);
}

/**
 * The number that `gShare` has set.
 * @e2 gGetShare(): number
 */
export function chosenGlobalSharing(): number {
  return chosenGlobals.share;
}

/**
 * Stores a value under a key in the chosen gTable.
 * @e2 gSet{Abbreviation}(string, T)
 * @e2 gSet{Abbreviation}(number, T)
 */
export function setChosenGlobal(key: number | string, value: unknown, type: TypeName): void {
  globalSet(chosenGlobalTable(), key, value, type);
}

/**
 * The value of this type under a key in the chosen gTable.
 * @e2 gGet{Abbreviation}(string): T
 * @e2 gGet{Abbreviation}(number): T
 */
export function getChosenGlobal(key: number | string, type: TypeName): unknown {
  return globalGet(chosenGlobalTable(), key, type);
}

/**
 * Removes and returns the value of this type under a key in the chosen gTable.
 * @e2 gDelete{Abbreviation}(string): T
 * @e2 gDelete{Abbreviation}(number): T
 */
export function removeChosenGlobal(key: number | string, type: TypeName): unknown {
  return globalRemove(chosenGlobalTable(), key, type);
}

/**
 * Removes every value of this type from the chosen gTable.
 * @e2 gDeleteAll{Abbreviation}()
 */
export function removeChosenGlobals(type: TypeName): void {
  removeGlobals(chosenGlobalTable(), type);
}
