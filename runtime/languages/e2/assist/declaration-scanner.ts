import { MAX_FILES } from "../../program";
import { Frame, Scope } from "../compiler/scope";
import type { Found } from "../compiler/value";
import { resolveInclude } from "../project/include-graph";
import { MAX_NESTING } from "../syntax/cursor";
import { Directives, LISTS } from "../syntax/directives";
import type { Declared, Parameter } from "../syntax/tree";
import type { ProgramFile } from "./program-file";
import { Draft, isBefore, type Position } from "./tokenized-file";
import { foundType, Typist } from "./type-resolver";

/**
 * What a script has declared by some position. The parser stops at the first mistake, and text that is being
 * written is full of them; so this walks the tokens, and takes each declaration that can be read.
 */
export class Survey {
  readonly typist = new Typist();
  /** For each variable of a directive, that directive's name. */
  readonly listed = new Map<string, string>();
  scope = this.typist.unit.globals;
  readonly #walked = new Set<string>();
  #depth = 0;
  /** Blocks that are open and nested too deeply to have scopes. */
  #overflow = 0;
  /** Whether a head has opened the scope of the block that follows it. */
  #hasHead = false;

  constructor(
    private readonly subject: ProgramFile,
    private readonly draft: Draft,
    private readonly until: Position,
  ) {
    if (this.#walk(subject.entry)) return;
    this.scope = this.typist.unit.globals;
    this.#walk(draft.file);
  }

  /** The innermost of each name. */
  get variables(): Map<string, Found> {
    const found = new Map<string, Found>();
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent)
      for (const [name, { type }] of scope.variables) if (!found.has(name)) found.set(name, type);
    return found;
  }

  /** The type of the value before a ":". */
  receiverAt(colon: number): Found {
    return this.typist.typeBetween(this.draft, this.draft.startOfChain(colon - 1), colon, this.scope);
  }

  /** It tells whether it has come to the position. */
  #walk(file: string): boolean {
    if (this.#walked.has(file)) return false;
    this.#walked.add(file);
    const isLast = file === this.draft.file;
    const draft = isLast ? this.draft : new Draft(file, this.typist.afford(this.subject.read(file)));
    this.#takeDirectives(draft);
    for (const [index, { kind, at }] of draft.tokens.entries()) {
      if (isLast && !isBefore(at, this.until)) break;
      if (kind === "variable") this.#takeAssignment(draft, index);
      else if (draft.sign(index) !== "#include") this.#takeSign(draft, index);
      else if (this.#include(draft, index)) return true;
    }
    return isLast;
  }

  #takeDirectives({ file, directives: lines }: Draft): void {
    const directives = new Directives();
    for (const [line, text] of lines) this.typist.attempt(() => directives.take(text, { file, line, column: 1 }));
    for (const list of LISTS) {
      for (const { name, type } of directives[list].values()) {
        this.#declare(this.typist.unit.globals, name, foundType(type));
        this.listed.set(name, list);
      }
    }
  }

  #include(draft: Draft, index: number): boolean {
    const { entry, read } = this.subject;
    const path = draft.tokens[index + 1].text.slice(1, -1);
    const file = resolveInclude(entry, draft.file, path, read);
    if (file === undefined || this.#walked.size >= MAX_FILES) return false;
    const { scope } = this;
    this.scope = this.typist.unit.globals;
    if (this.#walk(file)) return true;
    this.scope = scope;
    return false;
  }

  #takeAssignment(draft: Draft, index: number): void {
    if (draft.sign(index + 1) !== "=" || draft.declarer(draft.openAfter[index])) return;
    const name = draft.tokens[index].text;
    const isLocal = ["local", "let", "const"].includes(draft.sign(index - 1));
    if (!isLocal && (this.scope.find(name)?.type ?? "unknown") !== "unknown") return;
    let value = index + 2;
    for (let chained = 0; chained < MAX_NESTING && draft.sign(value + 1) === "="; chained++) value += 2;
    const scope = isLocal ? this.scope : this.typist.unit.globals;
    this.#declare(scope, name, this.typist.typeFrom(draft, value, this.scope));
  }

  #takeSign(draft: Draft, index: number): void {
    const sign = draft.sign(index);
    if (sign === "{") {
      if (!this.#hasHead) this.#enter();
      this.#hasHead = false;
    } else if (sign === "}") {
      if (this.#hasHead) this.#leave();
      this.#hasHead = false;
      this.#leave();
    } else if (sign === "(" && draft.declarer(index)) {
      if (this.#hasHead) this.#leave();
      const declared = this.#declaredAt(draft, index);
      this.#enter();
      this.#hasHead = true;
      for (const { name, type = "number" } of declared) this.#declare(this.scope, name, foundType(type));
    }
  }

  /** The variables of the head whose "(" this is. */
  #declaredAt(draft: Draft, opener: number): Omit<Declared<string | undefined>, "at">[] {
    const { typist } = this;
    const keyword = draft.declarer(opener);
    if (keyword === "function" || keyword === "event") {
      const parameters = typist.parse(draft, opener, (_, parser) => parser.parameters()) ?? [];
      return keyword === "function" ? this.#define(draft, opener, parameters) : parameters;
    }
    const declared = typist.parse(draft, opener + 1, (cursor) => {
      const first = cursor.declared();
      if (keyword !== "foreach") return [{ ...first, type: keyword === "for" ? "number" : "string" }];
      cursor.expect(",");
      const item = cursor.declared();
      const source = cursor.accept("=") && typist.typeFrom(draft, cursor.index, this.scope);
      return [{ ...first, type: first.type ?? (source === "table" ? "string" : "number") }, item];
    });
    return declared ?? [];
  }

  /** Takes in a function, unless it is a lambda, and gives its variables. */
  #define(draft: Draft, opener: number, parameters: Parameter[]): Omit<Declared<string | undefined>, "at">[] {
    const wordAt = (back: number): string | undefined =>
      draft.tokens[opener - back]?.kind === "word" ? draft.tokens[opener - back].text : undefined;
    const name = wordAt(1);
    if (!name) return parameters;
    const receiver = draft.sign(opener - 2) === ":" ? wordAt(3) : undefined;
    const returns = wordAt(receiver ? 4 : 2);
    const { file, line } = draft.tokens[opener].at;
    const help = `Defined ${file === this.draft.file ? "" : `in ${file} `}on line ${line}.`;
    this.typist.define({ name, receiver, returns, parameters, help });
    return receiver ? [{ name: "This", type: receiver }, ...parameters] : parameters;
  }

  #declare(scope: Scope, name: string, type: Found): void {
    this.typist.unit.declare(scope, { name, type });
  }

  #enter(): void {
    if (this.#depth >= MAX_NESTING) this.#overflow++;
    else [this.scope, this.#depth] = [new Scope(new Frame(), this.scope), this.#depth + 1];
  }

  #leave(): void {
    if (this.#overflow > 0) this.#overflow--;
    else if (this.scope.parent) [this.scope, this.#depth] = [this.scope.parent, this.#depth - 1];
  }
}
