import {
  findNodeAtLocation,
  type Node,
  type ParseErrorCode,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { InputError, type Problem, SceneError } from "./errors";
import { normaliseText, utf8Length } from "./files";
import { quote } from "./suggestions";

export type JsonPath = readonly PropertyKey[];

/** The part of a property that a problem points at. */
export type PropertyPart = "key" | "value";

const MAX_DEPTH = 32;
const OPTIONS = { allowTrailingComma: true };

const SYNTAX_ERRORS: Record<string, string> = {
  InvalidSymbol: 'Unexpected text. Keys and strings need "double quotes"',
  PropertyNameExpected: 'Expected a "key"',
  ValueExpected: "Expected a value",
  ColonExpected: "Expected a colon",
  CommaExpected: "Expected a comma before this",
  CloseBraceExpected: "Expected a closing }",
  CloseBracketExpected: "Expected a closing ]",
  EndOfFileExpected: "Expected the end of the file",
  UnexpectedEndOfString: "This string has no closing quote",
  UnexpectedEndOfComment: "This comment has no closing */",
  InvalidEscapeCharacter: "A backslash in a string must be doubled; in paths, use /",
};

function describeSyntaxError(code: ParseErrorCode, token: string): string {
  if (/^(NaN|Infinity)$/.test(token)) return `A number must be finite, not ${token}`;
  const name = printParseErrorCode(code);
  return SYNTAX_ERRORS[name] ?? name.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

const describePath = (path: JsonPath): string =>
  path
    .map((part, i) => (typeof part === "number" ? `[${part}]` : `${i ? "." : ""}${String(part).slice(0, 64)}`))
    .join("");

/**
 * A value parsed from JSON with comments, or given as a plain object. The document maps a path to its line and column.
 */
export class JsonDocument {
  readonly value: unknown;
  readonly #text: string | undefined;
  #tree: Node | undefined;
  #lineStarts: number[] | undefined;

  /** Throws `SceneError` for text that is too large or not JSON. */
  constructor(
    readonly file: string,
    content: unknown,
    maxBytes: number,
  ) {
    if (typeof content !== "string") {
      this.value = content;
      return;
    }
    if (content.length > maxBytes || utf8Length(content) > maxBytes) {
      throw new SceneError([{ file, message: `The file is larger than the limit of ${maxBytes >> 20} MB.` }]);
    }
    this.#text = normaliseText(content);
    this.#checkSyntax(this.#text);
    this.value = parse(this.#text, [], OPTIONS);
  }

  /** The position of a value or of its key. A missing value is located at the nearest ancestor that exists. */
  locate(path: JsonPath, part: PropertyPart = "value"): Omit<Problem, "message"> {
    if (this.#text === undefined) return { file: this.file };
    this.#tree ??= parseTree(this.#text, [], OPTIONS) as Node;
    for (let length = path.length; length > 0; length--) {
      const node = findNodeAtLocation(this.#tree, path.slice(0, length) as (string | number)[]);
      const atKey = node?.parent?.type === "property" && (part === "key" || length < path.length);
      if (node) return this.#at((atKey ? (node.parent as Node) : node).offset);
    }
    return this.#at(this.#tree.offset);
  }

  problem(path: JsonPath, cause: string, part?: PropertyPart): Problem {
    const subject = describePath(path);
    return { ...this.locate(path, part), message: subject ? `${subject}: ${cause}` : cause };
  }

  fail(path: JsonPath, cause: string, part?: PropertyPart): never {
    throw new SceneError([this.problem(path, cause, part)]);
  }

  /** Runs `work`, and turns an `InputError` into a `SceneError` at this path. */
  withLocation<T>(path: JsonPath, work: () => T, part?: PropertyPart): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError) this.fail(path, error.message, part);
      throw error;
    }
  }

  #at(offset: number): Omit<Problem, "message"> {
    this.#lineStarts ??= [0, ...Array.from((this.#text as string).matchAll(/\n/g), (match) => match.index + 1)];
    const line = this.#lineStarts.findLastIndex((start) => start <= offset);
    return { file: this.file, line: line + 1, column: offset - this.#lineStarts[line] + 1 };
  }

  /** Also rejects a repeated key, which would lose data, and deep nesting, which could overflow the stack. */
  #checkSyntax(text: string): void {
    const fail = (offset: number, message: string): never => {
      throw new SceneError([{ ...this.#at(offset), message: `${message}.` }]);
    };
    if (text.trim() === "") fail(0, "The file is empty");
    const open: (Set<string> | undefined)[] = [];
    const begin = (offset: number, keys?: Set<string>): void => {
      if (open.push(keys) > MAX_DEPTH) fail(offset, `Nested more than ${MAX_DEPTH} deep`);
    };
    const visitor = {
      onObjectBegin: (offset: number) => begin(offset, new Set()),
      onArrayBegin: (offset: number) => begin(offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(key: string, offset: number) {
        const keys = open[open.length - 1] as Set<string>;
        if (keys.has(key)) fail(offset, `The key ${quote(key)} is given twice`);
        if (key === "__proto__") fail(offset, 'The name "__proto__" is reserved');
        keys.add(key);
      },
      onError: (code: ParseErrorCode, offset: number, length: number) =>
        fail(offset, describeSyntaxError(code, text.slice(offset, offset + length))),
    };
    visit(text, visitor, OPTIONS);
  }
}
