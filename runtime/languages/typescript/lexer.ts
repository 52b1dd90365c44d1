/** A JavaScript lexer that accepts any text. Its only job is to tell code from comments, strings and other literals. */

export interface Token {
  /**
   * - `code` is a word, a regular expression, one character of punctuation, or a string without a closing quote.
   * - `string` is a string, or a template without substitutions.
   * - `template` is a section of any other template: the text before, between or after its substitutions.
   * - `doc` is a doc comment. Other comments produce no token.
   * - `unterminated` is a template or a comment that never ends, and so hides the rest of the source.
   */
  readonly kind: "code" | "string" | "template" | "doc" | "unterminated";
  /** The source text. For a `string` or a `template`, the delimiters are left out. */
  readonly text: string;
  /** The offset of `text` in the source. */
  readonly offset: number;
  readonly line: number;
}

/** After these tokens a `/` begins a regular expression. After any other token it is a division. */
const BEFORE_REGEX = /^(?:[-+*/%=<>!&|^~?:,;([{}]|return|typeof|case|of|in|else|do|yield|await)$/;
const WORD = /[\w$]+/y;

/** The end offset of the string or regular expression at `start`. An unterminated one ends with its line. */
function endOfQuoted(source: string, start: number): number {
  const quote = source[start];
  let inClass = false;
  let i = start + 1;
  for (; i < source.length && source[i] !== "\n"; i += source[i] === "\\" ? 2 : 1) {
    if (source[i] === quote && !inClass) return i + 1;
    if (quote === "/" && "[]".includes(source[i])) inClass = source[i] === "[";
  }
  return i;
}

/** The offset just after the backtick or `${` that ends a section of a template, or -1 if there is none. */
function endOfTemplateSection(source: string, start: number): number {
  for (let i = start + 1; i < source.length; i += source[i] === "\\" ? 2 : 1) {
    if (source[i] === "`") return i + 1;
    if (source.startsWith("${", i)) return i + 2;
  }
  return -1;
}

class Lexer {
  readonly tokens: Token[] = [];
  #offset = 0;
  #line = 1;
  #expectsOperand = true;
  /** For each open brace, whether it began a template's substitution. */
  readonly #openBraces: boolean[] = [];

  constructor(private readonly source: string) {
    while (this.#offset < source.length) this.#next();
  }

  #next(): void {
    const { source } = this;
    const start = this.#offset;
    const first = source[start];
    if (/\s/.test(first)) this.#advance(start + 1);
    else if (source.startsWith("//", start)) this.#advance(source.indexOf("\n", start) + 1 || source.length);
    else if (source.startsWith("/*", start)) this.#blockComment(start);
    else if (first === '"' || first === "'") this.#string(start);
    else if (first === "/" && this.#expectsOperand) this.#emit("code", endOfQuoted(source, start));
    else if (first === "`" || (first === "}" && this.#openBraces.pop())) this.#templateSection(start);
    else {
      if (first === "{") this.#openBraces.push(false);
      WORD.lastIndex = start;
      this.#emit("code", WORD.test(source) ? WORD.lastIndex : start + 1);
    }
  }

  #blockComment(start: number): void {
    const close = this.source.indexOf("*/", start + 2);
    if (close < 0) this.#emit("unterminated", this.source.length);
    else if (this.source[start + 2] === "*") this.#emit("doc", close + 2);
    else this.#advance(close + 2);
  }

  #string(start: number): void {
    const end = endOfQuoted(this.source, start);
    const isClosed = end > start + 1 && this.source[end - 1] === this.source[start];
    this.#emit(isClosed ? "string" : "code", end);
  }

  #templateSection(start: number): void {
    const end = endOfTemplateSection(this.source, start);
    if (end < 0) this.#emit("unterminated", this.source.length);
    else if (this.source[end - 1] === "`") this.#emit(this.source[start] === "`" ? "string" : "template", end);
    else {
      this.#emit("template", end);
      this.#openBraces.push(true);
      this.#expectsOperand = true;
    }
  }

  #emit(kind: Token["kind"], end: number): void {
    const whole = this.source.slice(this.#offset, end);
    const isDelimited = kind === "string" || kind === "template";
    const text = isDelimited ? whole.slice(1, whole.endsWith("${") ? -2 : -1) : whole;
    this.tokens.push({ kind, text, offset: this.#offset + Number(isDelimited), line: this.#line });
    if (kind !== "doc") this.#expectsOperand = kind === "code" && BEFORE_REGEX.test(text);
    this.#advance(end);
  }

  #advance(end: number): void {
    for (; this.#offset < end; this.#offset++) if (this.source[this.#offset] === "\n") this.#line++;
  }
}

export const tokenize = (source: string): Token[] => new Lexer(source).tokens;

/** The text of each string and of each section of a template, with its offset. Escape sequences are not decoded. */
export const stringLiteralsIn = (source: string): { offset: number; value: string }[] =>
  tokenize(source).flatMap(({ kind, offset, text }) =>
    kind === "string" || kind === "template" ? { offset, value: text } : [],
  );
