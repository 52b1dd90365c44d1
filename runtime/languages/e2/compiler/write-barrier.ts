/** Lets a script that uses gTables notice its changes to shared arrays and tables. Other scripts pay nothing. */
import type { CompilationUnit } from "./unit";

/** The library's functions that change the array or table in their first argument. Every other change goes through one. */
const MUTATORS = `arraySet arrayPush arrayInsert arrayTake arrayUnset arrayClear
  tableSet tableClear tablePush tableInsert tableUnset tableRemove tableRemoveItem`.split(/\s+/);

/** `linked` is the library declarations that the script reaches. */
export function writeBarrierCode(unit: CompilationUnit, linked: ReadonlySet<string>): string {
  if (!linked.has("replicaIds")) return "";
  const barrier = unit.use("withWriteBarrier");
  return `\n${MUTATORS.flatMap((name) => (linked.has(name) ? `${name}=${barrier}(${name});` : [])).join("")}`;
}
