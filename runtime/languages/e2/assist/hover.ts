import { isHandleType } from "../../../protocol/e2-types";
import type { Analysis } from "../analysis/analysis";
import { replacementOf } from "../analysis/attributes";
import type { CallSite, Occurrence, VariableSymbol } from "../analysis/bindings";
import { intendedVariableType, userOverload } from "../analysis/call-types";
import { type DocumentedOverload, manualOf } from "../analysis/manuals";
import { accepts, formatOverload } from "../compiler/signatures";
import { DIRECTIVES } from "../syntax/directives";
import { eventHeaders } from "./events";
import type { FileInScript } from "./project-scripts";
import type { Hover, Position } from "./results";
import { candidatesOf } from "./signature-help";

const MAX_OVERLOADS = 12;

/** Describes the overload that is called, or all overloads if the arguments match none. */
function callHover(analysis: Analysis, call: CallSite): Hover[] {
  const { overloads, types } = candidatesOf(analysis, call);
  const called = overloads.filter((each) => accepts(each, types) && each.parameters.length <= types.length);
  const replacement = call.callee && "declaration" in call.callee && replacementOf(call.callee);
  const note = replacement ? ` Deprecated: use ${replacement}.` : "";
  const byHelp = new Map<string, DocumentedOverload[]>();
  for (const each of (called.length ? called : overloads).slice(0, MAX_OVERLOADS))
    byHelp.set(each.help, [...(byHelp.get(each.help) ?? []), each]);
  return Array.from(byHelp, ([help, same]) => ({ code: same.map(formatOverload).join("\n"), help: help + note }));
}

function variableHelp({ directives, variable }: VariableSymbol): string {
  if (directives.has("inputs")) return directives.has("outputs") ? "An input and an output." : "An input.";
  if (directives.has("outputs")) return "An output.";
  if (directives.has("persist")) return "A variable that keeps its value between runs.";
  return `A ${variable.isGlobal ? "global" : "local"}${variable.isConstant ? " constant" : ""}.`;
}

function occurrenceHover(analysis: Analysis, { name, symbol, call }: Occurrence): Hover[] {
  if (symbol?.kind === "function") {
    const overload = userOverload(analysis, symbol);
    return [{ code: formatOverload(overload), help: overload.help }];
  }
  if (!symbol) return call ? callHover(analysis, call) : [];
  const type = intendedVariableType(analysis, symbol);
  return type === "unknown" ? [] : [{ code: `${name}:${analysis.unit.spell(type)}`, help: variableHelp(symbol) }];
}

/** The hover text of the word that contains the character after `position`. */
export function hoverAt({ analysis, file }: FileInScript, position: Position): Hover[] {
  const { library, bindings, unit } = analysis;
  const source = analysis.sources.get(file);
  const line = source?.lines[position.line - 1] ?? "";
  const word = [...line.matchAll(/@?\w+/g)].find(
    ({ 0: text, index }) => index < position.column && position.column <= index + text.length,
  );
  if (!source || !word) return [];
  const [text, at] = [word[0], { file, line: position.line, column: word.index + 1 }];
  const occurrence = bindings.occurrenceAt(at);
  if (occurrence?.name === text) return occurrenceHover(analysis, occurrence);
  const token = source.tokenAt(at);
  if (token?.kind === "constant")
    return library
      .lookup(text)
      .map((each) => ({ code: `${text}:${unit.spell(each.returns)}`, help: manualOf(each).help }));
  const event =
    token && source.parser?.cursor.roles.get(source.indexFrom(at)) === "event" && eventHeaders(library).get(text);
  if (event) return [{ code: `event ${event.header}`, help: event.help }];
  const isInDirective = source.contextAt({ ...at, column: at.column + 1 }) === "directive";
  const directive = isInDirective && text.startsWith("@") && DIRECTIVES.get(text.slice(1));
  if (directive) return [{ code: text, help: directive }];
  const type = (token || (isInDirective && line[word.index - 1] === ":")) && library.api.typeNamed(text);
  return type && isHandleType(type) ? [{ code: text, help: library.api.handleTypes.get(type) as string }] : [];
}
