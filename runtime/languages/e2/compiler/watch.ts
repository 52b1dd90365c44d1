/** Compiles a debugger's expressions against a script that has been compiled. */
import { parseProgram } from "../syntax/includes";
import { compileError } from "../syntax/location";
import { ExpressionCompiler } from "./expressions";
import { FunctionCompiler } from "./functions";
import { failIfMissing } from "./missing-names";
import { FunctionState, Scope } from "./scope";
import { StatementCompiler } from "./statements";
import type { CompilationUnit } from "./unit";

export interface CompiledWatch {
  /** The body of a function that returns the value. It refers to the script's variables by their generated names. */
  readonly body: string;
  readonly type: string;
}

const FILE = "watch";

export class WatchCompiler {
  readonly #hoistedByScript: number;

  constructor(private readonly unit: CompilationUnit) {
    this.#hoistedByScript = unit.hoisted.length;
  }

  /**
   * `visible` has the generated names of the variables in scope and of the module's declarations, the outermost first.
   * With `asCondition`, the value is a JavaScript boolean. Throws `FaultError`.
   */
  compile(expression: string, visible: readonly string[], asCondition: boolean): CompiledWatch {
    const { unit } = this;
    const scope = new Scope(new FunctionState(), unit.globals);
    for (const code of visible) {
      const variable = unit.variables.get(code);
      const isGlobal = unit.allGlobals.some((each) => each.code === code);
      if (variable && !isGlobal) scope.variables.set(variable.name, { type: variable.type, code });
    }
    const options = { read: () => undefined, isDefined: () => false, maxSize: Infinity };
    const [statement, ...others] = parseProgram(FILE, `Watch=(${expression}\n)`, options).get(FILE)?.body ?? [];
    if (statement?.kind !== "assign" || others.length > 0)
      return compileError({ file: FILE, line: 1, column: 1 }, "Expected one expression");
    unit.used.clear();
    unit.missing.clear();
    const statements = new StatementCompiler(unit);
    const functions = new FunctionCompiler(unit, (body, inner) => statements.block(body, inner));
    const expressions = new ExpressionCompiler(unit, scope, (node) => functions.lambda(node, scope));
    const value = expressions.value(statement.value);
    const code = asCondition ? expressions.operators(statement.at).toBoolean(value) : value.code;
    failIfMissing(unit, FILE);
    const declared = new Set(visible);
    const delta = [...code.matchAll(/(\w+)\$\d+\$old/g)].find(([name]) => !declared.has(name));
    if (delta) compileError(statement.at, `The script does not use $${delta[1]}, so it keeps no earlier value`);
    const body = `${this.#declarations(declared)}\n${scope.func.wrap(`return ${code}`)}`;
    return { body: body.replace(/\n@\d+ /g, "\n"), type: value.type };
  }

  /** The code that the expression needs and the script lacks. The rest is shared with the script, with its state. */
  #declarations(declared: ReadonlySet<string>): string {
    const { unit } = this;
    const hoisted = unit.hoisted.slice(this.#hoistedByScript).map((each) => (typeof each === "string" ? each : each()));
    const apiFunctions = [...unit.apiFunctions].filter(([, { name }]) => !declared.has(name));
    const library = unit.library.link([...unit.used, ...apiFunctions.map(([each]) => each.declaration)], declared);
    return [library, ...apiFunctions.map(([, { code }]) => code), ...hoisted].join("");
  }
}
