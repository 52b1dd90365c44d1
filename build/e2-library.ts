/** Splits E2's library into its top-level declarations, and parses the `@e2` signatures in their doc comments. */
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import ts from "typescript";
import {
  type Definition,
  instantiate,
  isArrayElementType,
  isBuiltInType,
  type LibraryData,
  type Manual,
  type Template,
  TYPE_PARAMETER,
  TYPES,
  type Type,
} from "../runtime/languages/e2/compiler/types";
import * as protocol from "../runtime/protocol/index";
import { divideLibrary, type SourceDeclaration } from "./e2-code";
import { inlineStubs } from "./inline-stubs";

const FOLDER = "runtime/languages/e2/library";
/** The files outside the library whose declarations are linked into scripts, relative to `FOLDER`. */
const PROTOCOL_FILES = ["../../../protocol/e2-types.ts", "../../../protocol/prop-models.ts"];

const SIGNATURE = /^(?:(\w+):)?(operator \S+?|[\w{}]+)(?:\(([^)]*)\))?(?:: (\w+))?$/;

/** A handle cannot pass to another chip, so these families' generic functions have no instances for handle types. */
const PORT_FAMILIES = ["port", "wirelink", "gtable", "signal"];

/** The words that replace `{Abbreviation}` in a name. A signature with it is only for these types. */
const ABBREVIATIONS = { number: "Num", string: "Str", vector: "Vec", angle: "Ang", entity: "Ent" } as const;

const hasTypeParameter = (tag: string): boolean => /\b[TEH]\b|\{/.test(tag);

/** Whether only the function's name says which type it is for. */
const isForEveryTypeByName = (tag: string): boolean => tag.includes("{") && !/\b[TEH]\b/.test(tag);

function parseSignature(tag: string, declaration: string, perCall: boolean): Template {
  const [, receiver, name, list, returns] = SIGNATURE.exec(tag) ?? [];
  if (!name) throw new Error(`${declaration}: "${tag}" is not a valid signature`);
  const words = list ? list.split(", ") : [];
  const variadic = words.at(-1) === "..." || undefined;
  const typeOf = (word: string): Type => {
    if (hasTypeParameter(word)) return TYPE_PARAMETER;
    if (!isBuiltInType(word)) throw new Error(`${declaration}: "${word}" is not an E2 type`);
    return word;
  };
  return {
    name,
    receiver: receiver ? typeOf(receiver) : undefined,
    parameters: (variadic ? words.slice(0, -1) : words).map(typeOf),
    variadic,
    returns: returns === "never" || returns === undefined ? returns : typeOf(returns),
    declaration,
    generic: /\b[TE]\b/.test(tag) || isForEveryTypeByName(tag) ? TYPE_PARAMETER : undefined,
    perCall: perCall || undefined,
  };
}

/** The overloads that one `@e2` tag defines for E2's own types. */
function definitionsIn(tag: string, template: Template): Definition[] {
  if (!hasTypeParameter(tag)) return [template];
  if (tag.includes("{Abbreviation}"))
    return Object.entries(ABBREVIATIONS).map(([type, word]) =>
      instantiate({ ...template, name: template.name.replace("{Abbreviation}", word) }, type as Type),
    );
  const types =
    /\bT\b/.test(tag) || isForEveryTypeByName(tag) ? TYPES : /\bE\b/.test(tag) ? TYPES.filter(isArrayElementType) : [];
  // "function" is a keyword, so no method can have that type's name.
  return types
    .filter((type) => type !== "function" || template.name !== "{type}")
    .map((type) => instantiate(template, type));
}

/** Each file comes after the files that it imports. A file's name is its path within the library. */
function filesInOrder(): ts.SourceFile[] {
  const files = new Map<string, ts.SourceFile>();
  const visit = (name: string): void => {
    if (files.has(name)) return;
    const text = readFileSync(`${FOLDER}/${name}`, "utf8");
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const imported = posix.join(posix.dirname(name), `${fileName}.ts`);
      if (PROTOCOL_FILES.includes(imported) || !imported.startsWith("../")) visit(imported);
    }
    files.set(name, ts.createSourceFile(name, text, ts.ScriptTarget.ES2023, true));
  };
  const paths = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  for (const path of paths.sort()) if (path.endsWith(".ts")) visit(path);
  return [...files.values()];
}

/** The identifiers that a node uses as values. */
function namesIn(node: ts.Node, found = new Set<string>()): Set<string> {
  if (ts.isIdentifier(node)) found.add(node.text);
  else if (ts.isPropertyAccessExpression(node)) namesIn(node.expression, found);
  else if (!ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node))
    node.forEachChild((child) => void namesIn(child, found));
  return found;
}

/** Inlines the protocol's enum members. Each declaration is transpiled alone, so TypeScript cannot inline them. */
function inlineEnums(code: string): string {
  const enums = protocol as unknown as Record<string, Record<string, number> | undefined>;
  return code.replace(/\b([A-Z]\w+)\.([A-Z]\w*)\b/g, (whole, kind, member) => String(enums[kind]?.[member] ?? whole));
}

function nameOf(statement: ts.Statement): string {
  const { name } = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations[0]
    : (statement as ts.FunctionDeclaration);
  if (name && ts.isIdentifier(name)) return name.text;
  throw new Error(
    `${statement.getSourceFile().fileName}: a top-level statement must declare exactly one name: ${statement.getText()}`,
  );
}

/** A function's family in the reference is the folder that declares it. */
function familyOf(statement: ts.Statement): string {
  return posix.dirname(statement.getSourceFile().fileName);
}

/** The names that the editor shows. The list stops at the first parameter that has no single name or meaning. */
function parameterNames(statement: ts.Statement, tags: readonly string[]): string[] {
  const parameters = ts.isFunctionDeclaration(statement) ? statement.parameters : [];
  const firstAmbiguous = parameters.findIndex(
    ({ name, type, dotDotDotToken }) =>
      dotDotDotToken || !ts.isIdentifier(name) || (tags.length > 1 && type && ts.isUnionTypeNode(type)),
  );
  return parameters.slice(0, firstAmbiguous < 0 ? undefined : firstAmbiguous).map(({ name }) => name.getText());
}

/** `apiTypes` declares the script API, whose globals the library must not shadow. */
export function e2Library(apiTypes: string): {
  library: LibraryData;
  manuals: Record<string, Manual>;
  installer: string[];
} {
  const globals = new Set(Array.from(apiTypes.matchAll(/^declare \w+ (\w+)/gm), ([, name]) => name));
  const statements = filesInOrder()
    .flatMap((file) => [...file.statements])
    .filter(
      (each) => ![ts.isImportDeclaration, ts.isTypeAliasDeclaration, ts.isInterfaceDeclaration].some((is) => is(each)),
    )
    .filter((each) => !each.getText().startsWith("declare "));
  const names = new Set(statements.map(nameOf));
  const sources = new Map<string, SourceDeclaration>();
  const parametersOf: Record<string, string[]> = {};
  const definitions = new Map<string, Definition>();
  const manuals: Record<string, Manual> = {};
  const templates: Template[] = [];
  for (const statement of statements) {
    const name = nameOf(statement);
    if (sources.has(name) || globals.has(name))
      throw new Error(`${statement.getSourceFile().fileName}: the library or the script API already has "${name}"`);
    const comment = ts.getJSDocCommentsAndTags(statement).findLast(ts.isJSDoc)?.getText() ?? "";
    const lines = comment
      .replace(/^\/\*\*|\*\/$/g, "")
      .split("\n")
      .map((line) => line.replace(/^\s*\*?/, "").trim());
    const isEnumeration = lines.includes("@enumeration");
    const tags = isEnumeration
      ? Array.from(statement.getText().matchAll(/\b_[A-Z]\w*(?=:)/g), ([member]) => `${member}: number`)
      : lines.filter((line) => line.startsWith("@e2 ")).map((line) => line.slice("@e2 ".length));
    const forbidden = lines.includes("@forbidden") || undefined;
    const help = tags.length ? lines.filter((line) => line && !line.startsWith("@")).join(" ") : undefined;
    if (help === "") throw new Error(`${name} has an @e2 tag but no help text`);
    const noEffect = lines.includes("@noEffect") || undefined;
    if (noEffect && !help) throw new Error(`${name} has a @noEffect tag but no @e2 tag`);
    if (help) manuals[name] = { help, noEffect, forbidden, family: familyOf(statement), signatures: tags };
    const compilerOptions = { target: ts.ScriptTarget.ES2023, removeComments: true, alwaysStrict: false };
    const { outputText } = ts.transpileModule(statement.getText().replace(/^export /, ""), { compilerOptions });
    const uses = [...namesIn(statement)].filter((each) => each !== name && names.has(each));
    sources.set(name, { statement, uses, javaScript: inlineStubs(inlineEnums(outputText), name).trim() });
    if (help) parametersOf[name] = parameterNames(statement, tags);
    const parsed = tags.map((tag) => ({
      ...parseSignature(tag, name, lines.includes("@perCall")),
      isMember: isEnumeration || undefined,
    }));
    if (!PORT_FAMILIES.includes(familyOf(statement)))
      templates.push(...parsed.filter((_, i) => hasTypeParameter(tags[i])));
    for (const definition of tags.flatMap((tag, i) => definitionsIn(tag, parsed[i]))) {
      const { receiver, parameters, variadic, returns } = definition;
      // An indexed read and a `foreach` state their element type, so these operators are overloaded by return type.
      const elementType = /^operator (get|each)$/.test(definition.name) ? returns : undefined;
      const key = JSON.stringify([receiver, definition.name, parameters, variadic, elementType]);
      if (definitions.has(key)) throw new Error(`${name} and ${definitions.get(key)?.declaration} both define ${key}`);
      definitions.set(key, definition);
    }
  }
  const { declarations, installer } = divideLibrary(sources);
  const all = [...definitions.values()];
  for (const [name, names] of Object.entries(parametersOf)) {
    const own = all.filter(({ declaration }) => declaration === name).map(({ declaration: _, ...each }) => each);
    declarations[name] = { ...declarations[name], names, definitions: own };
  }
  return { library: { templates, declarations }, manuals, installer };
}
