/** The overloads and types that the editor shows for calls, which may have errors. */
import { libraryOverloads } from "../compiler/signatures";
import type { StaticType, Value } from "../compiler/value";
import type { Expression } from "../syntax/ast";
import type { Analysis } from "./analysis";
import type { FunctionSymbol, VariableSymbol } from "./bindings";
import { type DocumentedOverload, withHelp } from "./manuals";

/** How many faulty calls and variables are followed to find a type. */
const MAX_STEPS = 12;

export function userOverload(
  { unit, sources }: Analysis,
  { name, callee, definitions: [node] }: FunctionSymbol,
): DocumentedOverload {
  return {
    name,
    receiver: node.receiver,
    parameters: node.parameters.map(({ name, type = "number", variadic }) =>
      variadic ? { type: `...${name}:${type}` } : { name, type },
    ),
    returns: callee.returns === "unknown" ? node.returns : callee.returns && unit.spell(callee.returns),
    help: `Defined on line ${node.at.line}${sources.size > 1 ? ` of \`${node.at.file}\`` : ""}.`,
  };
}

/** The script's own overloads of a name, on the type `receiver` or else free. */
export const userFunctions = (
  { unit, bindings }: Analysis,
  name: string,
  receiver: StaticType | undefined,
): FunctionSymbol[] =>
  (unit.functions.get(name) ?? []).flatMap(
    (each) => (each.receiver === receiver && bindings.functions.get(each)) || [],
  );

/** The script's own overloads come before the library's. */
export const overloadsOf = (
  analysis: Analysis,
  name: string,
  receiver: StaticType | undefined,
): DocumentedOverload[] => [
  ...userFunctions(analysis, name, receiver).map((each) => userOverload(analysis, each)),
  ...libraryOverloads(analysis.library, name, receiver).map(withHelp),
];

/**
 * The checker gives a faulty expression the type `unknown`, so that no further errors follow from it. Completion still
 * wants the type that was meant: a call with the wrong arguments has one, if all its overloads agree.
 */
export function intendedType(
  analysis: Analysis,
  node: Expression,
  checked: Value | undefined,
  steps = MAX_STEPS,
): StaticType {
  if (checked && checked.type !== "unknown") return checked.type;
  const typeNamed = (word = ""): StaticType => analysis.library.api.typeNamed(word) ?? "unknown";
  if (node.kind === "index" || node.kind === "invoke") return typeNamed(node.type);
  if (steps === 0 || (node.kind !== "variable" && node.kind !== "call")) return "unknown";
  const { symbol, call } = analysis.bindings.occurrenceAt(node.at) ?? {};
  if (symbol?.kind === "variable") return intendedVariableType(analysis, symbol, steps - 1);
  if (!call) return "unknown";
  const receiver = call.node.receiver && intendedType(analysis, call.node.receiver, call.receiver, steps - 1);
  const [only, ...others] = new Set(overloadsOf(analysis, node.name, receiver).map(({ returns }) => returns));
  return others.length ? "unknown" : typeNamed(only);
}

export function intendedVariableType(
  analysis: Analysis,
  { declaration }: VariableSymbol,
  steps = MAX_STEPS,
): StaticType {
  const { type, initializer } = declaration;
  return type === "unknown" && initializer ? intendedType(analysis, initializer, undefined, steps) : type;
}
