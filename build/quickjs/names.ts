/** Gives the stock binary's imports, exports, functions and locals their names, by matching the signatures. */
import { contains, handlerOf, isDispatch, matchesOf, typeOf } from "./patterns";
import { IMPORT_SIGNATURES, INTERPRETER_SIGNATURES, SIGNATURES, type Signature } from "./signatures";
import { FUNCTIONS, find, INTERPRETER } from "./symbols";
import { calleesOf, renameFunctions, type WatFunction, type WatModule } from "./wat";

/** Returns the only match. Otherwise adds a line to `problems`. */
function only<T>(site: string, matches: readonly T[], problems: string[]): T | undefined {
  if (matches.length === 1) return matches[0];
  problems.push(`The signature of ${site} has ${matches.length} matches, and must have 1.`);
  return undefined;
}

const IMPORT = /^\(import "\w+" "(\w+)"/;
const EXPORT = /^\(export "([\w$]+)" \(func (\S+)\)\)/;

/** Restores the real names of the imports, so that the package's loader is not needed at run time. */
function nameImports(module: WatModule, loader: string, problems: string[]): void {
  // The loader has an object with one function for each minified name. Splitting alternates the names and their code.
  const parts = loader.split(/[{,]\s*(\w):\s*(?=function\(|\([\w,]*\)=>|\w=>)/);
  const codeOf = (line: string): string => parts[parts.indexOf(IMPORT.exec(line)?.[1] as string) + 1];
  const imports = module.fields.filter((line) => IMPORT.test(line));
  const names = new Map(
    Object.entries(IMPORT_SIGNATURES).map(([name, { type, code }]) => {
      const matches = imports.filter((line) => typeOf(line) === type && code.test(codeOf(line)));
      return [only(`the import ${name}`, matches, problems), name];
    }),
  );
  const nameOf = (line: string): string => (line.includes("(memory ") ? "memory" : (names.get(line) ?? "unsupported"));
  module.fields = module.fields.map((line) => line.replace(IMPORT, () => `(import "host" "${nameOf(line)}"`));
}

function nameExports(module: WatModule, loader: string, problems: string[]): void {
  const pairs = Array.from(loader.matchAll(/\._(\w+)=\s*\w\.([\w$]+)/g), ([, name, short]) => [short, name] as const);
  const names = new Map(pairs);
  // The loader calls the C library's initialiser directly, and gives it no name.
  const initialisers = module.fields.flatMap((line) => {
    const [, short, fn] = EXPORT.exec(line) ?? [];
    return short && !names.has(short) && typeOf(module.functions.get(fn)?.head[0] ?? "") === "->" ? [short] : [];
  });
  names.set(only("the export initialise", initialisers, problems) ?? "", "initialise");
  module.fields = module.fields.map((line) =>
    line.replace(EXPORT, (_, short, fn) => `(export "${names.get(short) ?? short}" (func ${fn}))`),
  );
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** The initial memory, with one character for each byte. */
function staticData({ fields }: WatModule): string {
  let data = "";
  for (const line of fields) {
    const [, address, text] = /^\(data \S+ \(i32\.const (\d+)\) "(.*)"\)$/.exec(line) ?? [];
    if (!address) continue;
    const bytes = text.replace(/\\(?:([\da-f]{2})|(.))/g, (_, hex, sign) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[sign] ?? sign),
    );
    data = data.padEnd(Number(address), "\0") + bytes;
  }
  return data;
}

function nameFunctions(module: WatModule, problems: string[]): void {
  const data = staticData(module);
  const found = new Map<string, WatFunction>();
  const usesText = ({ body }: WatFunction, text: string): boolean => {
    const bytes = `${text}\0`;
    // The linker stores a string that ends another string only once, so any occurrence may be the string's address.
    for (let at = data.indexOf(bytes); at >= 0; at = data.indexOf(bytes, at + 1))
      if (body.includes(`i32.const ${at}`)) return true;
    return false;
  };
  const candidatesFor = ({ calledBy, calledFor }: Signature): WatFunction[] => {
    const interpreter = found.get("JS_CallInternal");
    const callers = [];
    if (calledBy) callers.push(found.get(calledBy)?.body ?? []);
    if (calledFor) callers.push(interpreter ? handlerOf(interpreter, calledFor) : []);
    return callers.reduce(
      (functions, code) => functions.filter(({ name }) => code.includes(`call ${name}`)),
      [...module.functions.values()],
    );
  };
  const matches = (fn: WatFunction, { type, exportedAs, dispatches, calls = [], text, code }: Signature): boolean =>
    typeOf(fn.head[0]) === type &&
    (!exportedAs || module.fields.includes(`(export "${exportedAs}" (func ${fn.name}))`)) &&
    (!dispatches || fn.body.some(isDispatch)) &&
    calls.every((callee) => calleesOf(fn).includes(found.get(callee)?.name ?? "")) &&
    (!text || usesText(fn, text)) &&
    (!code || contains(fn.body, code));

  const names = new Map<string, string>();
  for (const [name, signature] of Object.entries<Signature>(SIGNATURES)) {
    const all = candidatesFor(signature).filter((fn) => matches(fn, signature));
    const fn = only(name, all, problems);
    if (!fn) continue;
    if (names.has(fn.name)) problems.push(`The signature of ${name} matches ${names.get(fn.name)?.slice(1)}.`);
    found.set(name, fn);
    names.set(fn.name, FUNCTIONS[name as keyof typeof FUNCTIONS]);
  }
  renameFunctions(module, names);
}

function nameInterpreterLocals(interpreter: WatFunction, problems: string[]): void {
  const names = new Map<string, string>();
  for (const { handler, code } of INTERPRETER_SIGNATURES) {
    const site = `the interpreter's ${code.match(/<\w+>/g)?.join(", ")}`;
    const captures = only(
      site,
      matchesOf(handler ? handlerOf(interpreter, handler) : interpreter.body, code),
      problems,
    );
    for (const [key, old] of Object.entries(captures ?? {}))
      names.set(old, key === "loop" ? INTERPRETER.loop : `$${key}`);
  }
  const rename = (line: string): string =>
    /^(\(func|\(?local|loop|br)/.test(line) ? line.replace(/\$\w+/g, (old) => names.get(old) ?? old) : line;
  interpreter.head.splice(0, Infinity, ...interpreter.head.map(rename));
  interpreter.body = interpreter.body.map(rename);
}

/** Returns a line for each signature that does not match exactly one site. `loader` is the package's JavaScript. */
export function restoreNames(module: WatModule, loader: string): string[] {
  const problems: string[] = [];
  nameImports(module, loader, problems);
  nameExports(module, loader, problems);
  nameFunctions(module, problems);
  const interpreter = find(module, "JS_CallInternal");
  if (interpreter) nameInterpreterLocals(interpreter, problems);
  return problems;
}
