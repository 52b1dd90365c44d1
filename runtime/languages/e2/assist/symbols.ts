/** The outline of a file. */
import type { Analysis } from "../analysis/analysis";
import type { VariableSymbol } from "../analysis/bindings";
import { intendedVariableType } from "../analysis/call-types";
import { comparePositions, endOf, partitionPoint } from "../recovery/positions";
import type { SourceFile } from "../recovery/source-file";
import type { Statement } from "../syntax/ast";
import type { Location } from "../syntax/location";
import type { FileInScript } from "./project-scripts";
import { rangeAt } from "./ranges";
import type { DocumentSymbol, Range } from "./results";

type Container = DocumentSymbol & { readonly children: DocumentSymbol[] };

function nameRangeOf(at: Location, name: string): Range {
  const { start, end } = rangeAt(at, name.length);
  return { start, end };
}

function containerOf(source: SourceFile, node: Statement & { kind: "function" | "event" }): Container {
  const { name, nameAt, at } = node;
  const { returns, receiver } = node.kind === "function" ? node : {};
  const parameters = node.parameters.map(
    ({ name, type = "number", variadic }) => `${variadic ? "..." : ""}${name}:${type}`,
  );
  const { line, column } = endOf(source.tokens[(source.parser?.statementEnds.get(node) as number) - 1]);
  return {
    name: receiver ? `${receiver}:${name}` : name,
    kind: receiver ? "method" : node.kind,
    detail: `(${parameters.join(", ")})${returns && returns !== "void" ? `: ${returns}` : ""}`,
    range: { start: { line: at.line, column: at.column }, end: { line, column } },
    nameRange: nameRangeOf(nameAt, name),
    children: [],
  };
}

function variableOf(analysis: Analysis, symbol: VariableSymbol, at: Location): DocumentSymbol {
  const { name, directives, variable } = symbol;
  const type = intendedVariableType(analysis, symbol);
  const port = directives.has("inputs") ? "input" : directives.has("outputs") ? "output" : undefined;
  const range = nameRangeOf(at, name);
  const detail = type === "unknown" ? "" : analysis.unit.spell(type);
  return {
    name,
    kind: port ?? (variable.isConstant ? "constant" : "variable"),
    detail,
    range,
    nameRange: range,
    children: [],
  };
}

/** A file's variables, functions and events, in source order. The locals of a function or an event are its children. */
export function symbolsOf({ analysis, file }: FileInScript): DocumentSymbol[] {
  const source = analysis.sources.get(file) as SourceFile;
  const inOrder = (p: DocumentSymbol, q: DocumentSymbol): number => comparePositions(p.range.start, q.range.start);
  const containers = analysis.records.statements
    .flatMap(({ node }) =>
      (node.kind === "function" || node.kind === "event") && node.at.file === file && node.name
        ? containerOf(source, node)
        : [],
    )
    .sort(inOrder);
  const symbols: DocumentSymbol[] = [...containers];
  const listed = new Set<VariableSymbol>();
  for (const { at, symbol, isDeclaration } of analysis.bindings.occurrencesIn(file)) {
    if (
      !isDeclaration ||
      symbol?.kind !== "variable" ||
      symbol.declaration.role ||
      symbol.name === "_" ||
      listed.has(symbol)
    )
      continue;
    listed.add(symbol);
    const last: Container | undefined =
      containers[partitionPoint(containers, ({ range }) => comparePositions(range.start, at) < 0) - 1];
    const isInside = !symbol.variable.isGlobal && last && comparePositions(at, last.range.end) < 0;
    (isInside ? last.children : symbols).push(variableOf(analysis, symbol, at));
  }
  return symbols.sort(inOrder);
}
