import { meterWith, transform } from "../../generated/transpiler";
import { FaultError, isStackOverflow } from "../../sandbox/fault";

const NAMESPACE = /^[ \t]*(?:export[ \t]+)?(?:namespace|module)[ \t]+[\w$.]+[ \t]*(?:\{|$)/;

/** The transpiler silently drops a namespace, including the values that it declares. */
function rejectNamespaces(file: string, source: string, code: string): void {
  if (!/\b(namespace|module)\b/.test(source)) return;
  const after = code.split("\n");
  const index = source.split("\n").findIndex((line, i) => NAMESPACE.test(line) && !NAMESPACE.test(after[i]));
  if (index < 0) return;
  throw new FaultError("syntax", "Namespaces are not supported; use a module or an object", {
    file,
    line: index + 1,
    column: 1,
  });
}

/** Transpiles TypeScript to JavaScript, and preserves line numbers. Throws for a syntax error. */
export function stripTypes(file: string, source: string, charge: (fuel: number) => void): string {
  charge(source.length);
  meterWith(charge);
  try {
    const options = { transforms: ["typescript"], disableESTransforms: true };
    const { code } = transform(source, options);
    rejectNamespaces(file, source, code);
    return code;
  } catch (error) {
    if (error instanceof FaultError) throw error;
    if (isStackOverflow(error)) throw new FaultError("stack", "The code is nested too deeply", { file, line: 1 });
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    const cause = message.replace(/ \(\d+:\d+\)$/, "");
    throw new FaultError("syntax", cause, { file, line: loc?.line ?? 1, column: loc?.column ?? 1 });
  }
}
