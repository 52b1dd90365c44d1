/** Choosing among functions of one name, and calling the one that is chosen. */
import { type Place, refuse } from "../syntax/location";
import { type Definition, isArrayElementType, TYPE_IDS, type Type } from "./types";
import type { Unit, UserFunction } from "./unit";
import { anyUnknown, type Found, literal, type Outcome, UNKNOWN, type Value } from "./value";

export interface Call {
  readonly name: string;
  readonly receiver?: Found;
  readonly types: readonly Found[];
}

export type Callee = Definition | UserFunction;

export const spell = ({ name, receiver, types }: Call): string =>
  `${receiver ? `${receiver}:` : ""}${name}(${types.join(", ")})`;

export const shortly = (types: readonly Found[]): string => types.map((type) => TYPE_IDS[type as Type]).join("");

/** As the game's own messages have it, which scripts may compare. */
export const spellShortly = ({ name, receiver, types }: Call): string =>
  `${name}(${receiver ? `${shortly([receiver])}:` : ""}${shortly(types)})`;

/** Fuel for weighing one function against a call. */
const CANDIDATE_FUEL = 20;

/** An exact match, or else the variadic one that names the most parameters. */
function best<T extends Callee>(candidates: readonly T[], { receiver, types }: Call): T | undefined {
  return candidates
    .filter(
      (each) =>
        each.receiver === receiver &&
        (each.variadic || each.parameters.length === types.length) &&
        each.parameters.every((type, i) => type === types[i]),
    )
    .sort((p, q) => Number(!q.variadic) - Number(!p.variadic) || q.parameters.length - p.parameters.length)[0];
}

/** A script's own function wins, since it may be older than the library's; but a variadic one loses to an exact match. */
export function resolve(unit: Unit, call: Call): Callee | undefined {
  const [inLibrary, own] = [unit.library.lookup(call.name), unit.functions.get(call.name) ?? []];
  unit.charge((1 + inLibrary.length + own.length * (1 + call.types.length)) * CANDIDATE_FUEL);
  const [builtIn, defined] = [best(inLibrary, call), best(own, call)];
  return builtIn && !builtIn.variadic && defined?.variadic ? builtIn : (defined ?? builtIn);
}

/** The type of an argument that would have to go into an array, and cannot. */
export function misfit(callee: Callee, { types }: Call): Found | undefined {
  const intoArray = callee.variadic === "array" || (callee.name === "array" && callee.variadic);
  return intoArray
    ? types.slice(callee.parameters.length).find((type) => !isArrayElementType(type as Type))
    : undefined;
}

/** `values` begin with the receiver, if there is one. */
export function emitCall(unit: Unit, callee: Callee, values: readonly Value[]): Outcome {
  const count = callee.parameters.length + (callee.receiver ? 1 : 0);
  const [fixed, rest] = [values.slice(0, count).map(({ code }) => code), values.slice(count)];
  const types = rest.map(({ type }) => type);
  if ("piece" in callee) {
    if (callee.variadic) fixed.push(`[${rest.map(({ code }) => code)}]`, literal(types));
    if (callee.generic) fixed.push(literal(callee.generic));
    if (callee.perCall) fixed.push(literal(unit.serial()));
    return { type: callee.returns, code: `${unit.use(callee.piece)}(${fixed})` };
  }
  unit.userCalls++;
  if (callee.variadic) fixed.push(emitCall(unit, resolve(unit, { name: callee.variadic, types }) as Callee, rest).code);
  return { type: callee.returns, code: `${callee.code}(${fixed})` };
}

export function callNamed(unit: Unit, name: string, receiver: Value | undefined, args: Value[], at: Place): Outcome {
  const values = receiver ? [receiver, ...args] : args;
  if (anyUnknown(values)) {
    const exists = unit.library.lookup(name).length > 0 || unit.functions.has(name);
    return exists ? UNKNOWN : unit.lack(`${receiver ? ":" : ""}${name}(…)`, at);
  }
  const call = { name, receiver: receiver?.type, types: args.map(({ type }) => type) };
  const callee = resolve(unit, call);
  if (!callee) return unit.lack(spell(call), at);
  const odd = misfit(callee, call);
  return odd ? refuse(at, `An array cannot hold a value of the type ${odd}`) : emitCall(unit, callee, values);
}

/** With `items`, it is the operator for that type of item; without, the one that names none. */
export function findOperator(unit: Unit, sign: string, types: readonly Found[], items?: Found): Definition | undefined {
  const named = unit.library.lookup(`operator ${sign}`);
  const fitting = named.filter(({ generic, returns, parameters }) =>
    items ? (returns ?? parameters.at(-1)) === items : !generic || !["get", "set"].includes(sign),
  );
  return best(fitting, { name: sign, types });
}
