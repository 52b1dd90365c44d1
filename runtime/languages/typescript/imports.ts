/**
 * Finds a module's imports without parsing it, so that `tickchip check` and the editor can follow the imports of a
 * script that has syntax errors. A chip needs no such scan, because QuickJS requests each import as it compiles.
 */
import { isModuleName, normaliseText } from "../../text/files";
import { type Token, tokenize } from "./lexer";

export interface Import {
  /** The path as written. Undefined if the path is computed at run time, or if a syntax error may hide it. */
  readonly specifier: string | undefined;
  readonly line: number;
}

/** JavaScript imports types inside doc comments, with an `import` call or tag. */
const DOC_IMPORT = /(?:\bimport\(|@import\b[^"'@]*\bfrom )["']([^"'\n]*)["']/g;

const isCode = (token: Token | undefined, ...texts: string[]): boolean =>
  token?.kind === "code" && texts.includes(token.text);

/** The imports and re-exports of a module, including dynamic and type-only imports. Those in doc comments come last. */
export function importsIn(source: string): Import[] {
  const all = tokenize(normaliseText(source));
  const tokens = all.filter(({ kind }) => kind !== "doc");
  const imports: Import[] = [];
  /** Whether the last import is a declaration whose `from` has not been reached. */
  let awaitsFrom = false;
  for (const [i, token] of tokens.entries()) {
    const [next, second, third] = [tokens[i + 1], tokens[i + 2], tokens[i + 3]];
    if (token.kind === "unterminated") imports.push({ specifier: undefined, line: token.line });
    if (!isCode(token, "import", "from") || isCode(tokens[i - 1], ".")) continue;
    if (next?.kind === "string") {
      if (awaitsFrom && token.text === "from") imports.pop();
      imports.push({ specifier: next.text, line: next.line });
      awaitsFrom = false;
    } else if (token.text === "import" && !isCode(next, ".", ":")) {
      const isLiteralCall = isCode(next, "(") && second?.kind === "string" && isCode(third, ")", ",");
      imports.push(
        isLiteralCall ? { specifier: second.text, line: second.line } : { specifier: undefined, line: token.line },
      );
      awaitsFrom = !isCode(next, "(");
    }
  }
  for (const { kind, text, line } of all)
    if (kind === "doc") for (const [, specifier] of text.matchAll(DOC_IMPORT)) imports.push({ specifier, line });
  return imports;
}

/** A script can import only the project's own files, by a relative path. */
export const isRelativeSpecifier = (specifier: string): boolean => /^\.\.?\//.test(specifier);

/** The files that an import path may refer to, in TypeScript's order of resolution. */
export function importCandidates(path: string): string[] {
  if (!isModuleName(path)) return [".ts", ".js", "/index.ts", "/index.js"].map((suffix) => path + suffix);
  return [path, path.replace(/js$/, "ts")];
}
