import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";

/** One declaration of the script API, as a global. */
export interface ApiEntry {
  readonly name: string;
  readonly node: ts.Statement;
}

export interface ApiSection {
  readonly title: string;
  readonly entries: ApiEntry[];
}

const API_FILE = "runtime/guest/api.ts";

/** Each guest module's declarations, by the specifier that `api.ts` uses for it. */
function emitDeclarations(): Map<string, ts.SourceFile> {
  const files = new Map<string, ts.SourceFile>();
  const program = ts.createProgram([resolve(API_FILE)], {
    strict: true,
    declaration: true,
    emitDeclarationOnly: true,
    stripInternal: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.Preserve,
    lib: ["lib.es2023.d.ts"],
    types: [],
  });
  program.emit(undefined, (path, text) => {
    const name = /guest\/([\w/-]+)\.d\.ts$/.exec(path)?.[1];
    files.set(`./${name}`, ts.createSourceFile(path, text, ts.ScriptTarget.ES2023, true));
  });
  return files;
}

function nameOf(statement: ts.Statement): string | undefined {
  const declaration = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
  return (declaration as ts.NamedDeclaration).name?.getText();
}

/** The names that `export *` adds to the API: the module's functions and then its types, each in source order. */
function declaredNames({ statements }: ts.SourceFile): Set<string> {
  const ordered = [...statements.filter(ts.isFunctionDeclaration), ...statements];
  return new Set(ordered.flatMap((node) => nameOf(node) ?? []));
}

/** The exports of `api.ts`, in their order, grouped by the headings in that file's comments. */
export function readScriptApi(): ApiSection[] {
  const declarations = emitDeclarations();
  const api = ts.createSourceFile(API_FILE, readFileSync(API_FILE, "utf8"), ts.ScriptTarget.ES2023, true);
  const sections: ApiSection[] = [];
  for (const statement of api.statements.filter(ts.isExportDeclaration)) {
    const title = /^\/\/ # (.*)$/m.exec(statement.getFullText())?.[1];
    if (title) sections.push({ title, entries: [] });
    const module = declarations.get((statement.moduleSpecifier as ts.StringLiteral).text) as ts.SourceFile;
    const listed = (statement.exportClause as ts.NamedExports | undefined)?.elements.map(({ name }) => name.text);
    for (const name of listed ?? declaredNames(module)) {
      const nodes = module.statements.filter((node) => nameOf(node) === name);
      if (nodes.length === 0) throw new Error(`${API_FILE}: "${name}" has no declaration.`);
      sections[sections.length - 1].entries.push(...nodes.map((node) => ({ name, node })));
    }
  }
  return sections;
}

/** The API as global declarations. Classes become interfaces, because scripts use factories such as `vec()`. */
export function scriptDeclarations(sections: readonly ApiSection[]): string {
  const globals = sections.flatMap(({ entries }) =>
    entries.map(({ node }) => {
      const text = node.getText().replace(/^export /, "");
      const comment = docCommentOf(node);
      const global = text.replace(/^declare class/, "interface").replace(/^ *(constructor\(|#private).*\n/gm, "");
      return `${comment?.getText() ?? ""}\n${global}\n`;
    }),
  );
  return `// Tickchip's script API. Generated: do not edit.\n\n${globals.join("\n")}`;
}

function docCommentOf(node: ts.Node): ts.JSDoc | undefined {
  return node.getChildren().filter(ts.isJSDoc).at(-1);
}

/** A declaration's signature and help text. Throws if there is no help text, so an undocumented API fails the build. */
export function signatureAndHelp(node: ts.Node): string[] {
  const signature = node
    .getText()
    .replace(/^(export )?(declare )?(function |const )?/, "")
    .replace(/\s+/g, " ")
    .replace(/;$/, "");
  const help = ts.getTextOfJSDocComment(docCommentOf(node)?.comment);
  if (!help) throw new Error(`The script API's "${signature.slice(0, 60)}" has no doc comment.`);
  return [`\`${signature}\``, help.replace(/\s+/g, " ")];
}

export const hasMembers = (node: ts.Node): node is ts.ClassDeclaration | ts.InterfaceDeclaration =>
  ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node);

export const membersOf = (node: ts.ClassDeclaration | ts.InterfaceDeclaration): ts.Node[] =>
  [...node.members].filter((member) => member.name && !ts.isPrivateIdentifier(member.name));

/** Every function and member, as its heading, its declaration and its help. */
export const helpEntries = (sections: readonly ApiSection[]): string[][] =>
  sections.flatMap(({ title, entries }) =>
    entries.flatMap(({ name, node }) =>
      hasMembers(node)
        ? membersOf(node).map((member) => [name, ...signatureAndHelp(member)])
        : [[title, ...signatureAndHelp(node)]],
    ),
  );
