/** A function in flat WebAssembly text, one instruction to a line. */
export interface WatFunction {
  readonly name: string;
  /** The `(func …` line and the locals. */
  readonly head: string[];
  body: string[];
}

export interface WatModule {
  /** Everything but the functions, a line each. */
  fields: string[];
  readonly functions: Map<string, WatFunction>;
}

/** Splits what binaryen's `emitStackIR` prints. */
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

/** The index of the `end` that closes a label. */
export function endOf(body: readonly string[], label: string): number {
  let open = 0;
  const start = body.findIndex((line) => line.split(" ", 2).join(" ") === `block ${label}`);
  for (let i = start; start >= 0 && i < body.length; i++) {
    if (/^(block|loop|if)\b/.test(body[i])) open++;
    else if (body[i] === "end" && --open === 0) return i;
  }
  throw new Error(`There is no block ${label}.`);
}
