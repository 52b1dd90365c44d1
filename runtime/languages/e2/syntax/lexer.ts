import { quote } from "../../../text/suggestions";
import { compileError, type Location } from "./location";

/** A `symbol` is an operator, punctuation or a keyword. An `identifier` names a function, a type or an event. */
export type TokenKind = "number" | "string" | "identifier" | "variable" | "constant" | "symbol" | "end";

export interface Token {
  readonly kind: TokenKind;
  /** The source text. For a string, this is the decoded value, with one character for each byte. */
  readonly text: string;
  readonly at: Location;
  /** Whitespace is significant in E2's grammar. */
  readonly hasSpaceBefore: boolean;
}

export const KEYWORDS = new Set(
  "if elseif else while do for foreach break continue switch case default try catch local let const function return event true false".split(
    " ",
  ),
);

const RULES: readonly [TokenKind, RegExp][] = [
  ["identifier", /[a-z]\w*/y],
  ["constant", /_[A-Z\d_]+/y],
  ["variable", /[A-Z]\w*|_/y],
  ["number", /0x[\da-fA-F]+|0b[01]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+|[ijk](?![a-zA-Z_]))?/y],
  ["symbol", /#include|\.\.\.|[-+*/=!<>]=|\+\+|--|->|&&|\|\||\^\^|<<|>>|\?:|[-+*/%^=<>!&|?:$~,()[\]{}]/y],
];

const ESCAPES: Readonly<Record<string, string>> = {
  "\\": "\\",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  0: "\0",
};

const utf8 = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");

/** Decodes a string literal. An unknown escape sequence is kept, with its backslash. */
function bytesOf(literal: string, at: Location): string {
  return utf8(literal).replace(
    /\\(?:x([\da-fA-F]{2})|u\{([\da-fA-F]{1,6})\}|(.))/gs,
    (whole, byte, codePoint, letter) => {
      if (byte) return String.fromCharCode(Number.parseInt(byte, 16));
      const code = Number.parseInt(codePoint, 16);
      if (code <= 0x10ffff) return utf8(String.fromCodePoint(code));
      if (codePoint || letter === "u")
        compileError(at, "In this string, \\u needs a code point in braces, up to \\u{10FFFF}");
      if (letter === "x") compileError(at, "In this string, \\x needs two hexadecimal digits");
      return ESCAPES[letter] ?? whole;
    },
  );
}

type Match = [TokenKind, string];

function match(code: string, start: number): Match | undefined {
  if (code[start] === '"') {
    for (let i = start + 1; i < code.length; i += code[i] === "\\" ? 2 : 1)
      if (code[i] === '"') return ["string", code.slice(start, i + 1)];
    return undefined;
  }
  for (const [kind, rule] of RULES) {
    rule.lastIndex = start;
    const text = rule.exec(code)?.[0];
    if (text) return [KEYWORDS.has(text) ? "symbol" : kind, text];
  }
  return undefined;
}

function rejectInvalid(code: string, start: number, at: Location): never {
  if (code[start] === '"') compileError(at, "This string has no closing quotation mark");
  if (/^\.\d/.test(code.slice(start, start + 2)))
    compileError(at, "A number needs a digit before its decimal point, as in 0.5");
  const codePoint = code.codePointAt(start) as number;
  const number = codePoint.toString(16).toUpperCase().padStart(4, "0");
  return compileError(
    at,
    `${quote(String.fromCodePoint(codePoint))} (U+${number}) is not allowed outside strings and comments`,
  );
}

const acceptInvalid = (code: string, start: number): Match =>
  code[start] === '"' ? ["string", code.slice(start)] : ["symbol", code[start]];

/**
 * Tokenizes preprocessed code. The last token has the kind `end`. `lenient` is for text that is being edited: it
 * reports no errors, and leaves strings undecoded.
 */
export function tokenize(file: string, code: string, { lenient = false } = {}): Token[] {
  const tokens: Token[] = [];
  let [line, lineStart, hasSpaceBefore] = [1, 0, false];
  for (let i = 0; i < code.length; ) {
    let end = i + 1;
    if (/\s/.test(code[i])) hasSpaceBefore = true;
    else {
      const at = { file, line, column: i - lineStart + 1 };
      const [kind, text] = match(code, i) ?? (lenient ? acceptInvalid : rejectInvalid)(code, i, at);
      tokens.push({
        kind,
        text: kind === "string" && !lenient ? bytesOf(text.slice(1, -1), at) : text,
        at,
        hasSpaceBefore,
      });
      end = i + text.length;
      hasSpaceBefore = false;
    }
    for (; i < end; i++) if (code[i] === "\n") [line, lineStart] = [line + 1, i + 1];
  }
  tokens.push({ kind: "end", text: "", at: tokens.at(-1)?.at ?? { file, line: 1, column: 1 }, hasSpaceBefore: true });
  return tokens;
}
