/**
 * Divides the code of E2's library in two. The template has the shared declarations, once for all chips. The compiler
 * copies any other declaration into each script that uses it.
 */
import ts from "typescript";
import { minifySync } from "vite";
import type { LibraryDeclaration } from "../runtime/languages/e2/compiler/types";

/**
 * The files and folders that most scripts use. Their declarations are shared, and so are those that they depend on. A shared
 * declaration takes three times as much of the download as a copied one, so the whole library would not fit.
 */
const SHARED =
  `core/ angle/angle array/array constraint/queries entity/entity entity/body-info entity/physics entity/pose
  number/ player/owner print/ quaternion/quaternion ranger/ string/string string/value-text table/table time/timers
  vector/vector vector/components vector/componentwise`.split(/\s+/);

/** The functions and classes whose results do not depend on the chip, and which register nothing. */
const PURE_CALLEE =
  /^(Map|Set|WeakMap|Symbol|Vector|Angle|Quaternion|vec|ang|quat|Object\.entries|Math\.sqrt|bodyVectorReader)$/;

export interface SourceDeclaration {
  readonly statement: ts.Statement;
  readonly javaScript: string;
  readonly uses: readonly string[];
}

const isInSharedFile = ({ statement }: SourceDeclaration): boolean => {
  const { fileName } = statement.getSourceFile();
  return SHARED.some((path) => (path.endsWith("/") ? fileName.startsWith(path) : fileName === `${path}.ts`));
};

const isVariable = ({ javaScript }: SourceDeclaration): boolean => javaScript.startsWith("let ");

function minify(name: string, code: string): string {
  const result = minifySync(`${name}.js`, code, { module: false, compress: { target: "es2023" } });
  if (result.errors.length > 0) throw new Error(`${name}: ${result.errors[0].message}`);
  return result.code;
}

function sharedNames(sources: ReadonlyMap<string, SourceDeclaration>): Set<string> {
  const names = new Set([...sources].flatMap(([name, source]) => (isInSharedFile(source) ? name : [])));
  for (const name of names) {
    const source = sources.get(name) as SourceDeclaration;
    // The functions that assign to the variable are in its file.
    if (isVariable(source) && !isInSharedFile(source))
      throw new Error(`The variable ${name} is shared, so its file must be listed in SHARED.`);
    for (const other of source.uses) names.add(other);
  }
  return names;
}

/** The names whose initializers may read the chip's state or have an effect. Any call that is not known to be pure may. */
function perChipNames(sources: ReadonlyMap<string, SourceDeclaration>): Set<string> {
  const names = new Set<string>();
  const isImpure = (node: ts.Node): boolean | undefined => {
    const isInstanceField =
      ts.isPropertyDeclaration(node) && !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static);
    if (ts.isFunctionLike(node) || isInstanceField) return false;
    if (ts.isIdentifier(node)) return names.has(node.text);
    if (ts.isElementAccessExpression(node)) return true;
    if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && !PURE_CALLEE.test(node.expression.getText()))
      return true;
    return node.forEachChild(isImpure);
  };
  for (const [name, { statement }] of sources) if (isImpure(statement)) names.add(name);
  return names;
}

function assignmentOf(name: string, { javaScript }: SourceDeclaration): string {
  const [, keyword, initializer = "undefined"] = /^(const|let) \w+(?: = (.*))?;$/s.exec(javaScript) ?? [];
  return `${name}=${keyword ? initializer : javaScript}`;
}

/**
 * `installer` is for build/template.ts. Its first piece is a function that declares every shared name, and returns a
 * function that evaluates one statement in that scope. The other pieces are those statements.
 *
 * A script binds an element of the array `library` once, as it loads. So the element of a variable is a getter. The
 * element of a per-chip declaration is a function that evaluates the declaration at its first call.
 */
export function divideLibrary(sources: ReadonlyMap<string, SourceDeclaration>): {
  declarations: Record<string, LibraryDeclaration>;
  installer: string[];
} {
  const [shared, perChip] = [sharedNames(sources), perChipNames(sources)];
  const variables = [...sources].flatMap(([name, source]) => (shared.has(name) && isVariable(source) ? name : []));
  // After one dot, the name is a property's. After three, it is a variable that is spread.
  const variableRead = new RegExp(`(?<![\\w$]|(?<!\\.)\\.)(${variables.join("|")})(?![\\w$])`, "g");
  const declarations: Record<string, LibraryDeclaration> = {};
  const [functions, values, elements]: string[][] = [[], [], []];
  for (const [name, source] of sources) {
    const { uses, javaScript } = source;
    if (!shared.has(name)) {
      declarations[name] = { uses, code: minify(name, javaScript.replace(variableRead, "$1()")) };
      continue;
    }
    const assignment = assignmentOf(name, source);
    const element = isVariable(source) ? `()=>${name}` : name;
    declarations[name] = { uses, index: elements.length, isPerChip: perChip.has(name) || undefined };
    if (perChip.has(name)) elements.push(`()=>(${name}===undefined&&(${assignment}),${element})`);
    else {
      elements.push(element);
      (javaScript.startsWith("function") ? functions : values).push(assignment);
    }
  }
  const scope = `(function(bridge,library){"use strict";var ${[...shared]};return $code=>void eval($code)})`;
  const statements = [...functions, ...values, ...elements.map((element) => `library.push(${element})`)];
  return { declarations, installer: [scope, ...statements.map((statement) => minify("library", statement))] };
}
