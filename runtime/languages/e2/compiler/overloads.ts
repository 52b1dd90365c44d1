/** Overload resolution, and the generated code of a call. */
import { typeIdOf } from "../../../protocol/e2-types";
import type { Location } from "../syntax/location";
import { Library } from "./linker";
import { type Definition, isArrayElementType, type Type } from "./types";
import type { CompilationUnit, UserFunction } from "./unit";
import { anyUnknown, literal, resultOfCall, type StaticType, UNKNOWN, type Value, type ValueOrVoid } from "./value";

export interface Call {
  readonly name: string;
  readonly receiver?: StaticType;
  readonly types: readonly StaticType[];
}

export type Callee = Definition | UserFunction;

export const formatCall = (unit: CompilationUnit, { name, receiver, types }: Call): string =>
  `${receiver ? `${unit.spell(receiver)}:` : ""}${name}(${types.map((type) => unit.spell(type)).join(", ")})`;

export const typeIds = (types: readonly StaticType[]): string => types.map((type) => typeIdOf(type as Type)).join("");

/** The format of the game's own error messages, which scripts may compare with. */
export const formatCallWithTypeIds = ({ name, receiver, types }: Call): string =>
  `${name}(${receiver ? `${typeIds([receiver])}:` : ""}${typeIds(types)})`;

export const hasUnknownType = ({ receiver, parameters }: UserFunction): boolean =>
  receiver === "unknown" || parameters.includes("unknown");

/** The fuel charged for matching one overload against a call. */
const CANDIDATE_FUEL = 20;

/** The exact match, or else the variadic overload with the most fixed parameters. */
function bestOverload<T extends Callee>(candidates: readonly T[], { receiver, types }: Call): T | undefined {
  return candidates
    .filter(
      (each) =>
        each.receiver === receiver &&
        (each.variadic || each.parameters.length === types.length) &&
        each.parameters.every((type, i) => type === types[i]),
    )
    .sort((p, q) => Number(!q.variadic) - Number(!p.variadic) || q.parameters.length - p.parameters.length)[0];
}

/**
 * A user function takes precedence over a library function, since the script may be older than that library function.
 * The exception is a variadic user function, which loses to an exact match.
 */
export function resolve(unit: CompilationUnit, call: Call, library = unit.library): Callee | undefined {
  const inLibrary = library.lookup(call.name, [call.receiver, ...call.types]);
  const inScript = unit.functions.get(call.name) ?? [];
  unit.charge((1 + inLibrary.length + inScript.length * (1 + call.types.length)) * CANDIDATE_FUEL);
  const [builtIn, defined] = [bestOverload(inLibrary, call), bestOverload(inScript, call)];
  return builtIn && !builtIn.variadic && defined?.variadic ? builtIn : (defined ?? builtIn);
}

/** The type of the first variadic argument that must be stored in an array but is not a valid element type. */
export function invalidElementType(callee: Callee, { types }: Call): StaticType | undefined {
  const intoArray = callee.variadic === "array" || (callee.name === "array" && callee.variadic);
  return intoArray
    ? types.slice(callee.parameters.length).find((type) => !isArrayElementType(type as Type))
    : undefined;
}

/** `values` starts with the receiver, if there is one. */
export function emitCall(unit: CompilationUnit, callee: Callee, values: readonly Value[]): ValueOrVoid {
  const count = callee.parameters.length + (callee.receiver ? 1 : 0);
  const [fixed, rest] = [values.slice(0, count).map(({ code }) => code), values.slice(count)];
  const types = rest.map(({ type }) => type);
  if ("declaration" in callee) {
    if (callee.variadic) fixed.push(`[${rest.map(({ code }) => code)}]`, literal(types));
    if (callee.generic) fixed.push(literal(callee.generic));
    if (callee.perCall) fixed.push(literal(unit.serial()));
    return resultOfCall(callee.returns, `${unit.link(callee)}(${fixed})`);
  }
  unit.userCallCount++;
  if (callee.variadic) fixed.push(emitCollection(unit, callee.variadic, rest).code);
  return resultOfCall(callee.returns, `${callee.code}(${fixed})`);
}

/** Calls `array(…)` or `table(…)` on behalf of the language itself, where a game's function must not replace them. */
export function emitCollection(unit: CompilationUnit, name: string, items: readonly Value[]): Value {
  const callee = resolve(unit, { name, types: items.map(({ type }) => type) }, Library.shared);
  return emitCall(unit, callee as Callee, items) as Value;
}

export function compileCall(
  unit: CompilationUnit,
  name: string,
  receiver: Value | undefined,
  args: Value[],
  at: Location,
): ValueOrVoid {
  const values = receiver ? [receiver, ...args] : args;
  if (anyUnknown(values)) {
    const exists = unit.library.has(name) || unit.functions.has(name);
    return exists ? UNKNOWN : unit.recordMissing(`${receiver ? ":" : ""}${name}(…)`, at, { name });
  }
  const call = { name, receiver: receiver?.type, types: args.map(({ type }) => type) };
  const callee = resolve(unit, call);
  if (!callee) {
    const isConsequence = unit.functions.get(name)?.some(hasUnknownType);
    return unit.recordMissing(formatCall(unit, call), at, { name, isConsequence });
  }
  unit.observer?.resolved(callee);
  const apiName = "api" in callee && callee.api?.callee.name;
  if (apiName && !unit.apiCalls.has(apiName)) unit.apiCalls.set(apiName, at);
  const invalid = invalidElementType(callee, call);
  return invalid
    ? unit.error(at, `An array cannot hold a value of the type ${invalid}`)
    : emitCall(unit, callee, values);
}

/**
 * With `elementType`, finds the overload for that element type. Without it, finds the overload that takes no element
 * type.
 */
export function findOperator(
  unit: CompilationUnit,
  operator: string,
  types: readonly StaticType[],
  elementType?: StaticType,
): Definition | undefined {
  const overloads = unit.library.lookup(`operator ${operator}`, [...types, elementType]);
  const matching = overloads.filter(({ generic, returns, parameters }) =>
    elementType ? (returns ?? parameters.at(-1)) === elementType : !generic || !["get", "set"].includes(operator),
  );
  return bestOverload(matching, { name: operator, types });
}
