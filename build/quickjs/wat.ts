/** A function in flat WebAssembly text, one instruction to a line. */
export interface WatFunction {
  readonly name: string;
  /** The `(func …` line and the locals. */
  readonly head: string[];
  body: string[];
}

export interface WatModule {
  /** Every field except the functions, one per line. */
  fields: string[];
  readonly functions: Map<string, WatFunction>;
}

/** Parses the output of binaryen's `emitStackIR`. */
export function parseWat(text: string): WatModule {
  const module: WatModule = { fields: [], functions: new Map() };
  let current: WatFunction | undefined;
  for (const raw of text.trim().split("\n").slice(1, -1)) {
    const line = raw.trim();
    if (line.startsWith("(func ")) {
      current = { name: line.split(" ")[1], head: [line], body: [] };
      module.functions.set(current.name, current);
    } else if (!current) module.fields.push(line);
    else if (line === ")") current = undefined;
    else (line.startsWith("(local ") ? current.head : current.body).push(line);
  }
  return module;
}

export function printWat({ fields, functions }: WatModule, extra: string): string {
  const code = [...functions.values()].flatMap(({ head, body }) => [...head, ...body, ")"]);
  return ["(module", ...fields, ...code, extra, ")"].join("\n");
}

export const calleesOf = (fn: WatFunction): string[] =>
  fn.body.filter((line) => line.startsWith("call ")).map((line) => line.slice("call ".length));

/** Renames functions and every reference to them. `names` maps old names to new ones. */
export function renameFunctions(module: WatModule, names: ReadonlyMap<string, string>): void {
  const rename = (old: string): string => names.get(old) ?? old;
  // Tables, types and data segments have names such as `$0` too, so only these places are changed.
  const references = /^(\(export \S+ \(func|\(start|\(elem [^)]*\))(.*)/;
  module.fields = module.fields.map((line) =>
    line.replace(references, (_, start, rest) => start + rest.replace(/\$\w+/g, rename)),
  );
  const functions = [...module.functions.values()];
  module.functions.clear();
  for (const { name, head, body } of functions) {
    module.functions.set(rename(name), {
      name: rename(name),
      head: [head[0].replace(/\$\w+/, rename), ...head.slice(1)],
      body: body.map((line) => (line.startsWith("call ") ? `call ${rename(line.slice("call ".length))}` : line)),
    });
  }
}

export function indexOf(lines: readonly string[], matches: (line: string) => boolean): number {
  const index = lines.findIndex(matches);
  if (index < 0) throw new Error(`The QuickJS binary has no line for which ${matches}`);
  return index;
}

/** Imports must come before the module's definitions. */
export function addImports({ fields }: WatModule, imports: readonly string[]): void {
  const first = indexOf(fields, (line) => line.startsWith("(import "));
  fields.splice(first, 0, ...imports);
}

export const get = (local: string): string => `(local.get $${local})`;

export const int = (value: number): string => `(i32.const ${value})`;

export const advance = (local: string, by: number): string =>
  `(local.set $${local} (i32.add ${get(local)} ${int(by)}))`;
