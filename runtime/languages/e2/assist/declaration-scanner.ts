import { MAX_FILES } from "../../limits";
import { Library } from "../compiler/linker";
import { FunctionState, Scope } from "../compiler/scope";
import type { StaticType } from "../compiler/value";
import type { Parameter, TypedName } from "../syntax/ast";
import { MAX_NESTING } from "../syntax/cursor";
import { Directives, VARIABLE_DIRECTIVES } from "../syntax/directives";
import { resolveInclude } from "../syntax/include-paths";
import type { ProgramFile } from "./program-file";
import { isBefore, type Position, TokenizedFile } from "./tokenized-file";
import { TypeResolver } from "./type-resolver";

/**
 * Finds the declarations that are in scope at a position. The parser stops at the first error, and text that is being
 * edited has many. So this class scans the tokens instead, and records each declaration that parses.
 */
export class DeclarationScanner {
  readonly resolver: TypeResolver;
  /** For each variable that a directive declares, that directive's name. */
  readonly directiveOf = new Map<string, string>();
  scope: Scope;
  readonly #scanned = new Set<string>();
  #depth = 0;
  /** The number of open blocks beyond `MAX_NESTING`, which get no scope. */
  #overflow = 0;
  /** Whether a header, such as `for (…)`, has already opened the scope of the next block. */
  #hasHeader = false;

  constructor(
    private readonly programFile: ProgramFile,
    private readonly source: TokenizedFile,
    private readonly until: Position,
  ) {
    this.resolver = new TypeResolver(Library.withApi(programFile.api));
    this.scope = this.resolver.unit.globals;
    if (this.#scan(programFile.entry)) return;
    this.scope = this.resolver.unit.globals;
    this.#scan(source.file);
  }

  /** The type of each visible variable. An inner variable shadows an outer one. */
  get variables(): Map<string, StaticType> {
    const found = new Map<string, StaticType>();
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent)
      for (const [name, { type }] of scope.variables) if (!found.has(name)) found.set(name, type);
    return found;
  }

  /** The type of the value before a ":". */
  receiverAt(colon: number): StaticType {
    return this.resolver.typeBetween(this.source, this.source.startOfChain(colon - 1), colon, this.scope);
  }

  /** Returns true once the scan has reached the position. */
  #scan(file: string): boolean {
    if (this.#scanned.has(file)) return false;
    this.#scanned.add(file);
    const isCursorFile = file === this.source.file;
    const source = isCursorFile
      ? this.source
      : new TokenizedFile(file, this.resolver.withinBudget(this.programFile.read(file)));
    this.#scanDirectives(source);
    for (const [index, { kind, at }] of source.tokens.entries()) {
      if (isCursorFile && !isBefore(at, this.until)) break;
      if (kind === "variable") this.#scanAssignment(source, index);
      else if (source.symbol(index) !== "#include") this.#scanSymbol(source, index);
      else if (this.#include(source, index)) return true;
    }
    return isCursorFile;
  }

  #scanDirectives({ file, directives: lines }: TokenizedFile): void {
    const directives = new Directives();
    for (const [line, text] of lines)
      this.resolver.attempt(() => directives.parseLine(text, { file, line, column: 1 }));
    for (const list of VARIABLE_DIRECTIVES) {
      for (const { name, type } of directives[list].values()) {
        this.#declare(this.resolver.unit.globals, name, this.resolver.typeNamed(type));
        this.directiveOf.set(name, list);
      }
    }
  }

  #include(source: TokenizedFile, index: number): boolean {
    const { entry, read } = this.programFile;
    const path = source.tokens[index + 1].text.slice(1, -1);
    const file = resolveInclude(entry, source.file, path, read);
    if (file === undefined || this.#scanned.size >= MAX_FILES) return false;
    const { scope } = this;
    this.scope = this.resolver.unit.globals;
    if (this.#scan(file)) return true;
    this.scope = scope;
    return false;
  }

  #scanAssignment(source: TokenizedFile, index: number): void {
    if (source.symbol(index + 1) !== "=" || source.declaringKeyword(source.openAfter[index])) return;
    const name = source.tokens[index].text;
    const isLocal = ["local", "let", "const"].includes(source.symbol(index - 1));
    if (!isLocal && (this.scope.find(name)?.type ?? "unknown") !== "unknown") return;
    let value = index + 2;
    for (let chained = 0; chained < MAX_NESTING && source.symbol(value + 1) === "="; chained++) value += 2;
    const scope = isLocal ? this.scope : this.resolver.unit.globals;
    this.#declare(scope, name, this.resolver.typeAt(source, value, this.scope));
  }

  #scanSymbol(source: TokenizedFile, index: number): void {
    const symbol = source.symbol(index);
    if (symbol === "{") {
      if (!this.#hasHeader) this.#enterScope();
      this.#hasHeader = false;
    } else if (symbol === "}") {
      if (this.#hasHeader) this.#leaveScope();
      this.#hasHeader = false;
      this.#leaveScope();
    } else if (symbol === "(" && source.declaringKeyword(index)) {
      if (this.#hasHeader) this.#leaveScope();
      const declared = this.#declaredAt(source, index);
      this.#enterScope();
      this.#hasHeader = true;
      for (const { name, type = "number" } of declared) this.#declare(this.scope, name, this.resolver.typeNamed(type));
    }
  }

  /** The variables that a header declares. `opener` is the index of its "(". */
  #declaredAt(source: TokenizedFile, opener: number): Omit<TypedName<string | undefined>, "at">[] {
    const { resolver } = this;
    const keyword = source.declaringKeyword(opener);
    if (keyword === "function" || keyword === "event") {
      const parameters = resolver.parse(source, opener, (_, parser) => parser.parameters()) ?? [];
      return keyword === "function" ? this.#define(source, opener, parameters) : parameters;
    }
    const declared = resolver.parse(source, opener + 1, (cursor) => {
      const first = cursor.typedName();
      if (keyword !== "foreach") return [{ ...first, type: keyword === "for" ? "number" : "string" }];
      cursor.expect(",");
      const item = cursor.typedName();
      const iterated = cursor.accept("=") && resolver.typeAt(source, cursor.index, this.scope);
      return [{ ...first, type: first.type ?? (iterated === "table" ? "string" : "number") }, item];
    });
    return declared ?? [];
  }

  /** Registers a function, unless it is a lambda. Returns its parameters, including any `This`. */
  #define(source: TokenizedFile, opener: number, parameters: Parameter[]): Omit<TypedName<string | undefined>, "at">[] {
    const wordAt = (back: number): string | undefined =>
      source.tokens[opener - back]?.kind === "identifier" ? source.tokens[opener - back].text : undefined;
    const name = wordAt(1);
    if (!name) return parameters;
    const receiver = source.symbol(opener - 2) === ":" ? wordAt(3) : undefined;
    const returns = wordAt(receiver ? 4 : 2);
    const { file, line } = source.tokens[opener].at;
    const help = `Defined ${file === this.source.file ? "" : `in ${file} `}on line ${line}.`;
    this.resolver.define({ name, receiver, returns, parameters, help });
    return receiver ? [{ name: "This", type: receiver }, ...parameters] : parameters;
  }

  #declare(scope: Scope, name: string, type: StaticType): void {
    this.resolver.unit.declare(scope, { name, type });
  }

  #enterScope(): void {
    if (this.#depth >= MAX_NESTING) this.#overflow++;
    else [this.scope, this.#depth] = [new Scope(new FunctionState(), this.scope), this.#depth + 1];
  }

  #leaveScope(): void {
    if (this.#overflow > 0) this.#overflow--;
    else if (this.scope.parent) [this.scope, this.#depth] = [this.scope.parent, this.#depth - 1];
  }
}
