import { transform } from "sucrase/dist/index.js";
import parserState from "sucrase/dist/parser/tokenizer/state.js";
import { Stop } from "../sandbox/fault";
import { isStackOverflow } from "../sandbox/sandbox";

/** What the parser takes to read one character, in fuel. */
const CHARACTER_FUEL = 25;
const WRONG_GUESS_FUEL = 500;

const NAMESPACE = /^[ \t]*(?:export[ \t]+)?(?:namespace|module)[ \t]+[\w$.]+[ \t]*(?:\{|$)/;

// Node gives a CommonJS module's whole exports as the default; bundlers give its own default.
const State = parserState.default ?? parserState;

/**
 * The parser goes back and reads again whenever it guessed wrong, which nested arrow functions can
 * make it do 2ⁿ times. It runs on the host, outside the meter, so it is charged here for each return.
 */
function withBacktrackingCharged<T>(charge: (fuel: number) => void, parse: () => T): T {
  const { restoreFromSnapshot } = State.prototype;
  State.prototype.restoreFromSnapshot = function (snapshot) {
    // On an error the parser jumps to the end of the text without reading it.
    const reached = this.error?.pos ?? this.pos;
    charge((Math.max(0, reached - snapshot.pos) + 1) * CHARACTER_FUEL + (this.error ? WRONG_GUESS_FUEL : 0));
    restoreFromSnapshot.call(this, snapshot);
  };
  try {
    return parse();
  } finally {
    State.prototype.restoreFromSnapshot = restoreFromSnapshot;
  }
}

/** The transpiler drops a namespace without a word, values and all. */
function refuseNamespaces(file: string, source: string, code: string): void {
  if (!/\b(namespace|module)\b/.test(source)) return;
  const after = code.split("\n");
  const index = source.split("\n").findIndex((line, i) => NAMESPACE.test(line) && !NAMESPACE.test(after[i]));
  if (index < 0) return;
  throw new Stop("syntax", "Namespaces are not supported; use a module or an object", {
    file,
    line: index + 1,
    column: 1,
  });
}

/** TypeScript as JavaScript, line for line. Throws `Stop`. */
export function stripTypes(file: string, source: string, charge: (fuel: number) => void): string {
  charge(source.length * CHARACTER_FUEL);
  try {
    const options = { transforms: ["typescript"], disableESTransforms: true };
    const { code } = withBacktrackingCharged(charge, () => transform(source, options));
    refuseNamespaces(file, source, code);
    return code;
  } catch (error) {
    if (error instanceof Stop) throw error;
    if (isStackOverflow(error)) throw new Stop("stack", "The code is nested too deeply", { file, line: 1 });
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    const cause = message.replace(/ \(\d+:\d+\)$/, "");
    throw new Stop("syntax", cause, { file, line: loc?.line ?? 1, column: loc?.column ?? 1 });
  }
}
