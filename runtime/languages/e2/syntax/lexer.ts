import { quote } from "../../../text/suggestions";
import { type Place, refuse } from "./location";

/** Keywords are of the kind `sign`; a `word` is the name of a function, a type or an event. */
export type TokenKind = "number" | "string" | "word" | "variable" | "constant" | "sign" | "end";

export interface Token {
  readonly kind: TokenKind;
  /** As it is written, but for a string: that is its value, with a character for each byte. */
  readonly text: string;
  readonly at: Place;
  /** Whether space comes before it, which is grammar in E2. */
  readonly spaced: boolean;
}

export const KEYWORDS = new Set(
  "if elseif else while do for foreach break continue switch case default try catch local let const function return event true false".split(
    " ",
  ),
);

const RULES: readonly [TokenKind, RegExp][] = [
  ["word", /[a-z]\w*/y],
  ["constant", /_[A-Z\d_]+/y],
  ["variable", /[A-Z]\w*|_/y],
  ["number", /0x[\da-fA-F]+|0b[01]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+|[ijk](?![a-zA-Z_]))?/y],
  ["sign", /#include|\.\.\.|[-+*/=!<>]=|\+\+|--|->|&&|\|\||\^\^|<<|>>|\?:|[-+*/%^=<>!&|?:$~,()[\]{}]/y],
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

/** An escape that means nothing stays as it is, backslash included. */
function bytesOf(literal: string, at: Place): string {
  return utf8(literal).replace(/\\(?:x([\da-fA-F]{2})|u\{([\da-fA-F]{1,6})\}|(.))/gs, (whole, byte, point, letter) => {
    if (byte) return String.fromCharCode(Number.parseInt(byte, 16));
    const code = Number.parseInt(point, 16);
    if (code <= 0x10ffff) return utf8(String.fromCodePoint(code));
    if (point || letter === "u") refuse(at, "In this string, \\u needs a code point in braces, up to \\u{10FFFF}");
    if (letter === "x") refuse(at, "In this string, \\x needs two hexadecimal digits");
    return ESCAPES[letter] ?? whole;
  });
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
    if (text) return [KEYWORDS.has(text) ? "sign" : kind, text];
  }
  return undefined;
}

function refuseStray(code: string, start: number, at: Place): never {
  if (code[start] === '"') refuse(at, "This string has no closing quotation mark");
  if (/^\.\d/.test(code.slice(start, start + 2))) refuse(at, "A number needs a digit before its point, as in 0.5");
  const point = code.codePointAt(start) as number;
  const number = point.toString(16).toUpperCase().padStart(4, "0");
  return refuse(at, `${quote(String.fromCodePoint(point))} (U+${number}) has no meaning outside strings and comments`);
}

const acceptStray = (code: string, start: number): Match =>
  code[start] === '"' ? ["string", code.slice(start)] : ["sign", code[start]];

/**
 * Of preprocessed code. The last token is of the kind `end`. For text that is being written, `lenient` refuses
 * nothing, and leaves strings as they are written.
 */
export function tokensOf(file: string, code: string, { lenient = false } = {}): Token[] {
  const tokens: Token[] = [];
  let [line, lineStart, spaced] = [1, 0, false];
  for (let i = 0; i < code.length; ) {
    let end = i + 1;
    if (/\s/.test(code[i])) spaced = true;
    else {
      const at = { file, line, column: i - lineStart + 1 };
      const [kind, text] = match(code, i) ?? (lenient ? acceptStray : refuseStray)(code, i, at);
      tokens.push({ kind, text: kind === "string" && !lenient ? bytesOf(text.slice(1, -1), at) : text, at, spaced });
      end = i + text.length;
      spaced = false;
    }
    for (; i < end; i++) if (code[i] === "\n") [line, lineStart] = [line + 1, i + 1];
  }
  tokens.push({ kind: "end", text: "", at: tokens.at(-1)?.at ?? { file, line: 1, column: 1 }, spaced: true });
  return tokens;
}
