/** Go to definition, and find references. */
import type { NamedSymbol, Occurrence } from "../analysis/bindings";
import { intendedType, userFunctions } from "../analysis/call-types";
import { comparePositions, endOf } from "../recovery/positions";
import type { FileInScript, ProjectScripts } from "./project-scripts";
import { rangeAt } from "./ranges";
import type { FileRange, Position, Reference } from "./results";

/** The symbols that a name stands for. A call with an error could mean any of the script's overloads. */
function symbolsMeantBy({ analysis }: FileInScript, { symbol, call }: Occurrence): NamedSymbol[] {
  if (symbol) return [symbol];
  if (!call || call.callee) return [];
  const { name, receiver } = call.node;
  return userFunctions(analysis, name, receiver && intendedType(analysis, receiver, call.receiver));
}

/** The file that an `#include` at a position names. */
function includedAt({ analysis, file }: FileInScript, position: Position): string | undefined {
  const [source, parsed] = [analysis.sources.get(file), analysis.unit.files.get(file)];
  const include = parsed?.includes.findLast(({ at }) => comparePositions(at, position) <= 0);
  if (!source || !include) return undefined;
  const path = source.tokens[source.indexFrom(include.at) + 1];
  return comparePositions(position, endOf(path)) <= 0 ? parsed?.targets.get(include.path) : undefined;
}

export function definitionsAt(script: FileInScript, position: Position): FileRange[] {
  const { analysis, root, file } = script;
  const included = includedAt(script, position);
  if (included !== undefined) return [rangeAt({ file: included, line: 1, column: 1 }, 0, root)];
  const occurrence = analysis.bindings.occurrenceAt({ ...position, file });
  return (occurrence ? symbolsMeantBy(script, occurrence) : []).flatMap((symbol) => {
    const { name } = symbol;
    if (symbol.kind === "function") return symbol.definitions.map(({ nameAt }) => rangeAt(nameAt, name.length, root));
    return rangeAt(
      symbol.declaration.at,
      symbol.declaration.role === "receiver" ? "function".length : name.length,
      root,
    );
  });
}

/** Everything that one name stands for, in all the scripts that share a file in which it appears. */
export interface ReferenceSet {
  /** In the order of the files' paths, and then in source order. */
  readonly references: readonly Reference[];
  readonly uses: readonly { readonly script: FileInScript; readonly symbol: NamedSymbol }[];
}

export function referencesAt(scripts: ProjectScripts, path: string, position: Position): ReferenceSet {
  const references = new Map<string, Reference>();
  const uses = new Map<NamedSymbol, FileInScript>();
  const scriptsByPath = new Map<string, FileInScript[]>();
  const pending: [string, Position][] = [[path, position]];
  for (const [each, start] of pending) {
    if (!scriptsByPath.has(each)) scriptsByPath.set(each, [...scripts.allWith(each)]);
    for (const script of scriptsByPath.get(each) ?? []) {
      const { analysis, root, file } = script;
      const symbol = analysis.bindings.occurrenceAt({ ...start, file })?.symbol;
      if (!symbol || uses.has(symbol)) continue;
      uses.set(symbol, script);
      for (const { at, name, isDeclaration, ...occurrence } of analysis.bindings.occurrences) {
        const key = occurrence.symbol === symbol && `${at.line}:${at.column}:${root}${at.file}`;
        if (!key || references.has(key)) continue;
        references.set(key, { ...rangeAt(at, name.length, root), isDeclaration });
        pending.push([root + at.file, at]);
      }
    }
  }
  const inOrder = (p: Reference, q: Reference): number =>
    Number(p.file > q.file) - Number(p.file < q.file) || comparePositions(p.start, q.start);
  return {
    references: [...references.values()].sort(inOrder),
    uses: Array.from(uses, ([symbol, script]) => ({ script, symbol })),
  };
}
