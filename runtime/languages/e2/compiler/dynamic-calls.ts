/**
 * Compiles calls of a function whose name is in a string. The argument types are known at compile time, so only the
 * functions that match them are linked.
 */
import type { Location } from "../syntax/location";
import { type Call, emitCall, formatCallWithTypeIds, invalidElementType, resolve } from "./overloads";
import type { CompilationUnit } from "./unit";
import { literal, type StaticType, type Value } from "./value";

/** Compiling one dispatcher may take an overload resolution for every name in the library. */
const MAX_DISPATCHERS = 256;

/**
 * Returns the name of a generated function that takes a function name and the arguments, and makes the call.
 * `literalName` is the function name, if the script has it as a string literal.
 */
export function dispatcherFor(
  unit: CompilationUnit,
  types: readonly StaticType[],
  returns: StaticType | undefined,
  literalName: string | undefined,
  at: Location,
): string {
  unit.userCallCount++;
  unit.observer?.callByName(at);
  const key = literal([types, returns, literalName]);
  const existing = unit.dispatchers.get(key);
  if (existing) return existing;
  if (unit.dispatchers.size >= MAX_DISPATCHERS)
    return unit.error(at, `A script may have at most ${MAX_DISPATCHERS} different signatures in calls by name`).code;
  const dispatcher = unit.uniqueName("byName");
  unit.dispatchers.set(key, dispatcher);
  const values = types.map((type, i): Value => ({ type, code: `$${i}` }));

  function caseFor(name: string): string {
    const calls: Call[] = [
      { name, types },
      { name, receiver: types[0], types: types.slice(1) },
    ];
    const call = /^[a-z]\w*$/.test(name) && calls.find((each) => resolve(unit, each));
    const callee = call && resolve(unit, call);
    if (!call || !callee) return "";
    const invalid = invalidElementType(callee, call);
    let code: string;
    if (invalid) code = unit.raise(`An array cannot hold a value of the type ${invalid}`);
    else if (returns && ![returns, "never"].includes(callee.returns ?? ""))
      code = unit.raise(`${name} returns the type ${unit.spell(callee.returns)}, not ${unit.spell(returns)}`);
    else code = emitCall(unit, callee, values).code;
    return `case ${literal(name)}:return ${code};`;
  }

  unit.hoisted.push(() => {
    const names =
      literalName === undefined ? new Set([...unit.library.names, ...unit.functions.keys()]) : [literalName];
    const fallback = `${unit.use("raise")}("No such function: "+$name+${literal(formatCallWithTypeIds({ name: "", types }))})`;
    const parameters = ["$name", ...values.map(({ code }) => code)];
    return `\nfunction ${dispatcher}(${parameters}){switch($name){${Array.from(names, caseFor).join("")}}${fallback}}`;
  });
  return dispatcher;
}
