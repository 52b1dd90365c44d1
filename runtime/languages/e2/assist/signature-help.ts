import type { Analysis } from "../analysis/analysis";
import type { CallSite } from "../analysis/bindings";
import { intendedType, overloadsOf } from "../analysis/call-types";
import type { DocumentedOverload } from "../analysis/manuals";
import { accepts, formatOverload, formatParameter } from "../compiler/signatures";
import { symbolOf } from "../recovery/brackets";
import type { FileInScript } from "./project-scripts";
import type { Position, Signature, SignatureHelp } from "./results";

/** Arguments beyond this count are ignored when choosing an overload. */
const MAX_ARGUMENTS = 20;

/** The overloads that a call could mean, and the types of its arguments as a script writes them. */
export function candidatesOf(
  analysis: Analysis,
  { node, receiver, args }: CallSite,
): { overloads: DocumentedOverload[]; types: string[] } {
  return {
    overloads: overloadsOf(analysis, node.name, node.receiver && intendedType(analysis, node.receiver, receiver)),
    types: node.args
      .slice(0, MAX_ARGUMENTS)
      .map((each, i) => analysis.unit.spell(intendedType(analysis, each, args[i]))),
  };
}

function signatureOf(overload: DocumentedOverload, argument: number): Signature {
  const label = formatOverload(overload);
  let start = label.indexOf("(") + 1;
  const parameters = overload.parameters.map((each): [number, number] => {
    const range: [number, number] = [start, start + formatParameter(each).length];
    start = range[1] + ", ".length;
    return range;
  });
  const isVariadic = overload.parameters.at(-1)?.type.startsWith("...");
  const activeParameter = isVariadic ? Math.min(argument, parameters.length - 1) : argument;
  return { label, help: overload.help, parameters, activeParameter };
}

export function signatureHelpAt({ analysis, file }: FileInScript, position: Position): SignatureHelp | undefined {
  const source = analysis.sources.get(file);
  if (!source?.parser || source.contextAt(position) === "comment") return undefined;
  const { tokens, parser } = source;
  const { brackets } = parser;
  const end = source.indexFrom(position);
  const isArgumentList = (opener: number): boolean =>
    symbolOf(tokens[opener]) === "(" && tokens[opener - 1]?.kind === "identifier";
  let opener = brackets.enclosing(end);
  while (opener >= 0 && symbolOf(tokens[opener]) !== "{" && !isArgumentList(opener))
    opener = brackets.enclosing(opener);
  const call = isArgumentList(opener) && analysis.bindings.occurrenceAt(tokens[opener - 1].at)?.call;
  if (!call) return undefined;
  const { overloads, types } = candidatesOf(analysis, call);
  if (overloads.length === 0) return undefined;
  const argument = tokens
    .slice(opener, end)
    .filter((token, i) => symbolOf(token) === "," && brackets.enclosing(opener + i) === opener).length;
  const earlier = Array.from({ length: Math.min(argument, MAX_ARGUMENTS) }, (_, i) => types[i] ?? "unknown");
  // The last argument may be incomplete, so retry without its type.
  const [activeSignature = 0] = [types[argument] ?? "unknown", "unknown"]
    .map((last) => overloads.findIndex((each) => accepts(each, [...earlier, last])))
    .filter((index) => index >= 0);
  return { signatures: overloads.map((each) => signatureOf(each, argument)), activeSignature };
}
