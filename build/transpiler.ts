import { createRequire } from "node:module";
import ts from "typescript";
import { build, type Rolldown } from "vite";

/** Fuel is counted down locally, and charged to the chip in batches of this size. */
const FUEL_BATCH = 2000;
/** A call or a loop iteration in sucrase takes about as long as three in QuickJS. */
const STEP_FUEL = 3;
/** Creating an error captures a stack trace, which is far slower than a call. */
const ERROR_FUEL = 1000;

const METER = `
let __left = Infinity;
let __charge;
function __refuel() { __charge(${FUEL_BATCH} - __left); __left = ${FUEL_BATCH}; }
export function meterWith(charge) { __charge = charge; __left = 0; }
`;

export const TRANSPILER_TYPES = `export function transform(code: string, options: object): { code: string };
/** Sets the function that later calls of \`transform\` charge their fuel to. */
export function meterWith(charge: (fuel: number) => void): void;
`;

const spend = (fuel: number): string => `if ((__left -= ${fuel}) < 0) __refuel();`;

/** Charges fuel at every function entry and loop iteration, as build/quickjs/meter.ts does for QuickJS. */
function meter(code: string): string {
  const insertions: [at: number, text: string][] = [];
  const visit = (node: ts.Node): void => {
    const isLoop = ts.isIterationStatement(node, false);
    const body = isLoop ? node.statement : ts.isFunctionLike(node) && (node as ts.FunctionDeclaration).body;
    if (body && ts.isBlock(body)) insertions.push([body.getStart() + 1, spend(STEP_FUEL)]);
    else if (body && isLoop) insertions.push([body.getStart(), `{${spend(STEP_FUEL)}`], [body.end, "}"]);
    if (ts.isNewExpression(node) && node.expression.getText().endsWith("Error")) {
      insertions.push([node.getStart(), `(__left -= ${ERROR_FUEL}, `], [node.end, ")"]);
    }
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile("transpiler.js", code, ts.ScriptTarget.Latest, true));
  // At the same position, closing brackets come first, innermost first.
  const closes = (text: string): number => Number(text.length === 1);
  const ordered = insertions.map(([at, text], i) => ({ at, text, rank: closes(text) ? -i - 1 : i }));
  ordered.sort((p, q) => p.at - q.at || p.rank - q.rank);
  return (
    METER +
    ordered.map(({ at, text }, i) => code.slice(ordered[i - 1]?.at ?? 0, at) + text).join("") +
    code.slice(ordered.at(-1)?.at)
  );
}

/** Patches to sucrase, which otherwise starts slowly and reports some syntax errors on the wrong line. */
const PATCHES: [find: string, replacement: string][] = [
  ["for (let i = 128; i < 65536; i++) IS_IDENTIFIER_CHAR[i] = 1;", "IS_IDENTIFIER_CHAR.fill(1, 128);"],
  // The parser backtracks out of an arrow function whose body has an error, and then fails at the arrow. The real error
  // is the furthest one that any attempt reached.
  ["function initParser(", "let __furthest;\nfunction initParser("],
  ["state = new State();", "state = new State(); __furthest = undefined;"],
  ["state.error = err;", "state.error = err; if (!(__furthest?.pos > pos)) __furthest = err;"],
  ["throw augmentError(state.error);", "throw augmentError(__furthest);"],
  // The tokenizer lets a string with no closing quote run on to the next quote, on any later line.
  [
    "else if (ch === quote) break;",
    'else if (ch === quote) break; else if (ch === charCodes.lineFeed) return unexpected("Unterminated string constant");',
  ],
];

function patch(code: string): string {
  return PATCHES.reduce((patched, [find, replacement]) => {
    if (patched.split(find).length !== 2) throw new Error(`Sucrase no longer has exactly one ${find}`);
    return patched.replace(find, replacement);
  }, code);
}

/**
 * Builds a metered copy of sucrase, which strips types from scripts on the host. Some inputs take exponential or
 * quadratic time in several different parts of sucrase, so all of it is metered.
 */
export async function meteredTranspiler(): Promise<{ code: string; licences: string }> {
  const entry = createRequire(import.meta.url).resolve("sucrase/dist/esm/index.js");
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, target: "es2023", minify: false, license: true, lib: { entry, formats: ["es"] } },
  })) as Rolldown.RolldownOutput[];
  const licences = output.find((file) => file.type === "asset") as Rolldown.OutputAsset;
  return { code: meter(patch(output[0].code)), licences: String(licences.source) };
}
