import { latin1toString } from "@exodus/bytes/single-byte.js";
import { utf8fromStringLoose } from "@exodus/bytes/utf8.js";
import { quote } from "../../../text/suggestions";
import { compileError, type ErrorHandler, type Location } from "./location";

/**
 * A `symbol` is an operator, punctuation or a keyword. An `identifier` names a function, a type or an event. Only error
 * recovery creates an `invalid` token.
 */
export type TokenKind = "number" | "string" | "identifier" | "variable" | "constant" | "symbol" | "invalid" | "end";

export interface Token {
  readonly kind: TokenKind;
  /** The source text. For a string, this is the decoded value, with one character for each byte. */
  readonly text: string;
  /** The source text, also for a string. */
  readonly raw: string;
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

export const ESCAPES: Readonly<Record<string, string>> = {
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

const utf8 = (text: string): string => latin1toString(utf8fromStringLoose(text));

/** Decodes a string literal. An unknown escape sequence is kept, with its backslash. */
function bytesOf(literal: string, at: Location, onError: ErrorHandler): string {
  return utf8(literal).replace(
    /\\(?:x([\da-fA-F]{2})|u\{([\da-fA-F]{1,6})\}|(.))/gs,
    (whole, byte, codePoint, letter) => {
      if (byte) return String.fromCharCode(Number.parseInt(byte, 16));
      const code = Number.parseInt(codePoint, 16);
      if (code <= 0x10ffff) return utf8(String.fromCodePoint(code));
      if (codePoint || letter === "u")
        onError(at, "In this string, \\u needs a code point in braces, up to \\u{10FFFF}");
      if (letter === "x") onError(at, "In this string, \\x needs two hexadecimal digits");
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

/** Reports the text that matches no rule, and returns it as one token. */
function invalidText(code: string, start: number, at: Location, onError: ErrorHandler): Match {
  const character = String.fromCodePoint(code.codePointAt(start) as number);
  const number = code.codePointAt(start)?.toString(16).toUpperCase().padStart(4, "0");
  if (character === '"') onError(at, "This string has no closing quotation mark");
  else if (/^\.\d/.test(code.slice(start, start + 2)))
    onError(at, "A number needs a digit before its decimal point, as in 0.5");
  else onError(at, `${quote(character)} (U+${number}) is not allowed outside strings and comments`);
  return ["invalid", character === '"' ? code.slice(start) : character];
}

/** Tokenizes preprocessed code. The last token has the kind `end`. */
export function tokenize(file: string, code: string, onError: ErrorHandler = compileError): Token[] {
  const tokens: Token[] = [];
  let [line, lineStart, hasSpaceBefore] = [1, 0, false];
  for (let i = 0; i < code.length; ) {
    let end = i + 1;
    if (/\s/.test(code[i])) hasSpaceBefore = true;
    else {
      const at = { file, line, column: i - lineStart + 1 };
      const [kind, raw] = match(code, i) ?? invalidText(code, i, at, onError);
      const text = kind === "string" ? bytesOf(raw.slice(1, -1), at, onError) : raw;
      tokens.push({ kind, text, raw, at, hasSpaceBefore });
      end = i + raw.length;
      hasSpaceBefore = false;
    }
    for (; i < end; i++) if (code[i] === "\n") [line, lineStart] = [line + 1, i + 1];
  }
  const at = tokens.at(-1)?.at ?? { file, line: 1, column: 1 };
  tokens.push({ kind: "end", text: "", raw: "", at, hasSpaceBefore: true });
  return tokens;
}
