/** Calls by a string. The arguments' types are known, so only the functions that could be meant are linked. */
import { type Place, refuse } from "../syntax/location";
import { type Call, emitCall, misfit, resolve, spellShortly } from "./overloads";
import type { Unit } from "./unit";
import { type Found, literal, type Value } from "./value";

/** Each may have to try every name in the library. */
const MAX_DISPATCHERS = 256;

/** Gives a function of a name and the arguments. `only` is the name, if the script spells it out. */
export function dispatcherFor(
  unit: Unit,
  types: readonly Found[],
  returns: Found | undefined,
  only: string | undefined,
  at: Place,
): string {
  unit.userCalls++;
  const key = literal([types, returns, only]);
  const known = unit.dispatchers.get(key);
  if (known) return known;
  if (unit.dispatchers.size >= MAX_DISPATCHERS)
    refuse(at, `A script may have ${MAX_DISPATCHERS} kinds of call by name`);
  const dispatcher = unit.fresh("byName");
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
    const odd = misfit(callee, call);
    let code: string;
    if (odd) code = unit.raise(`An array cannot hold a value of the type ${odd}`);
    else if (returns && ![returns, "never"].includes(callee.returns ?? ""))
      code = unit.raise(`${name} gives the type ${callee.returns ?? "void"}, not ${returns}`);
    else code = emitCall(unit, callee, values).code;
    return `case ${literal(name)}:return ${code};`;
  }

  unit.hoisted.push(() => {
    const names = only === undefined ? new Set([...unit.library.names, ...unit.functions.keys()]) : [only];
    const otherwise = `${unit.use("raise")}("No such function: "+$name+${literal(spellShortly({ name: "", types }))})`;
    const parameters = ["$name", ...values.map(({ code }) => code)];
    return `\nfunction ${dispatcher}(${parameters}){switch($name){${Array.from(names, caseFor).join("")}}${otherwise}}`;
  });
  return dispatcher;
}
