/** Compiles everything that becomes a JavaScript function: user functions, lambdas, event blocks and included files. */

import type { Block, Expression, Parameter, Statement } from "../syntax/ast";
import type { Location } from "../syntax/location";
import { formatCall, formatCallWithTypeIds, hasUnknownType, resolve, typeIds } from "./overloads";
import { FunctionState, Scope } from "./scope";
import { formatEventHeader } from "./signatures";
import type { CompilationUnit, Declaration, UserFunction } from "./unit";
import { literal, type Value } from "./value";

/** `terminator` is set if no control path reaches the end of the block, and says how the paths leave it. */
export interface CompiledBlock {
  readonly code: string;
  readonly terminator?: "return" | "jump";
}

/** In a header that has an error, a parameter without a type is unlikely to be meant as a number. */
const withUnknownDefaults = (parameters: readonly Parameter[], typed: Declaration[]): Declaration[] =>
  typed.map((each, i) => (parameters[i].type ? each : { ...each, type: "unknown" }));

export class FunctionCompiler {
  constructor(
    private readonly unit: CompilationUnit,
    private readonly block: (body: Block, scope: Scope) => CompiledBlock,
  ) {}

  lambda({ parameters, body, at }: Extract<Expression, { kind: "lambda" }>, enclosing: Scope): Value {
    const invalid = parameters.find(({ type, variadic }) => !type || variadic);
    if (invalid) this.unit.error(invalid.at, 'Each parameter of a lambda needs a type, and none may have "..."');
    const [typed, func] = [withUnknownDefaults(parameters, this.#resolveParameters(parameters)), new FunctionState({})];
    const code = this.#function(typed, body, new Scope(func, enclosing), at);
    const parameterIds = literal(typeIds(typed.map(({ type }) => type)));
    return {
      type: "function",
      code: `({parameterTypes:${parameterIds},returnType:${literal(func.result?.returns)},body:function${code}})`,
    };
  }

  /**
   * Returns the code to emit at the definition itself. Without `@strict`, a function is defined only once execution
   * reaches its definition.
   */
  define(node: Extract<Statement, { kind: "function" }>): string {
    const { unit } = this;
    const { name, at } = node;
    let typed = this.#resolveParameters(node.parameters);
    const rest = node.parameters.at(-1)?.variadic ? typed.at(-1)?.type : undefined;
    const variadic = (["array", "table"] as const).find((type) => type === rest);
    if (rest && !variadic) {
      const { type } = unit.error(at, 'A parameter with "..." must be an array or a table', {
        isConsequence: rest === "unknown",
      });
      typed = typed.with(-1, { ...typed[typed.length - 1], type });
    }
    const receiver = node.receiver === undefined ? undefined : unit.resolveType(node.receiver, at);
    const returns = unit.resolveReturnType(node.returns, at);
    const parameters = typed.slice(0, variadic ? -1 : undefined).map(({ type }) => type);
    const declared = { name, receiver, parameters, variadic, returns, code: unit.uniqueName(name) };
    const registered = this.#register(declared, at);
    unit.observer?.define(registered, node);
    const all: Declaration[] = receiver ? [{ name: "This", type: receiver, at, role: "receiver" }, ...typed] : typed;
    const code = this.#function(
      all,
      node.body,
      new Scope(new FunctionState(registered), unit.globals),
      returns ? at : undefined,
    );
    const definition = unit.uniqueName(name);
    unit.hoisted.push(`\nfunction ${definition}${code}`);
    const signature = formatCallWithTypeIds({ name, receiver, types: parameters });
    const raiseUndefined = (): string =>
      unit.raise(`No such ${receiver ? "method" : "function"} defined at runtime: ${signature}`);
    if (registered === declared)
      unit.hoisted.push(`\nlet ${registered.code}=${unit.strict ? definition : `()=>${raiseUndefined()}`};`);
    return unit.strict ? "" : `${registered.code}=${definition};`;
  }

  event({ name, parameters, body, at }: Extract<Statement, { kind: "event" }>): void {
    const { unit } = this;
    const [typed, event] = [this.#resolveParameters(parameters), unit.library.events.get(name)];
    const matches = typed.map(({ type }) => type).join() === event?.parameters.join();
    if (!event) unit.recordMissing(`event ${name}`, at);
    else if (!matches) {
      const header = event.api
        ? formatEventHeader(unit.library, name, event.api.names)
        : `${formatCall(unit, { name, types: event.parameters })}, with a name for each parameter`;
      const isConsequence = typed.some(({ type }) => type === "unknown");
      unit.error(at, `This event must be declared as ${header}`, { isConsequence });
    }
    if (!unit.eventLocations.has(name)) unit.eventLocations.set(name, at);
    const handlers = unit.handlers.get(name) ?? new Map<string, string>();
    if (handlers.has(at.file)) unit.error(at, `This file already has an event ${name}`);
    const declared = event && !matches ? withUnknownDefaults(parameters, typed) : typed;
    unit.handlers.set(name, handlers.set(at.file, this.#hoist(name, declared, body)));
  }

  /** Returns the name of the generated function that runs the included file. */
  include(path: string, at: Location): string {
    const { files, included } = this.unit;
    const file = files.get(at.file)?.targets.get(path);
    this.unit.observer?.include(file, at);
    if (file === undefined) return "";
    if (!included.has(file)) included.set(file, this.#hoist("include", [], files.get(file)?.body as Block));
    return included.get(file) as string;
  }

  #hoist(prefix: string, parameters: Declaration[], body: Block): string {
    const name = this.unit.uniqueName(prefix);
    const code = this.#function(parameters, body, new Scope(new FunctionState(), this.unit.globals), undefined);
    this.unit.hoisted.push(`\nfunction ${name}${code}`);
    return name;
  }

  #resolveParameters(parameters: readonly Parameter[]): Declaration[] {
    return parameters.map(({ name, type = "number", at }) => ({
      name,
      type: this.unit.resolveType(type, at),
      at,
      role: "parameter",
    }));
  }

  /** With `mustReturnAt`, a function that has a return type must return on every control path. */
  #function(parameters: Declaration[], body: Block, scope: Scope, mustReturnAt: Location | undefined): string {
    const names = parameters.map((each) => {
      if (each.name !== "_" && scope.variables.has(each.name))
        this.unit.error(each.at, `${each.name} is already a parameter`);
      return this.unit.declare(scope, each).code;
    });
    const { code, terminator } = this.block(body, scope);
    const returns = scope.func.result?.returns;
    if (mustReturnAt && returns && !terminator)
      this.unit.error(
        mustReturnAt,
        `This function can end without returning a value of the type ${this.unit.spell(returns)}`,
        { isConsequence: returns === "unknown" || scope.func.hasUnknownExit },
      );
    return `(${names})${scope.func.wrap(code)}`;
  }

  /**
   * Registers a function and returns it. If it redefines an earlier function with the same signature, returns that one
   * instead.
   */
  #register(declared: UserFunction, at: Location): UserFunction {
    const { unit } = this;
    const { name, receiver, parameters: types, variadic } = declared;
    const signature = formatCall(unit, { name, receiver, types });
    const builtIn = resolve(unit, { name, receiver, types });
    if (variadic && types.length === 0 && builtIn && "declaration" in builtIn && builtIn.variadic)
      unit.error(at, `The library already has ${signature}`);
    const overloads = unit.functions.get(name) ?? [];
    const old = overloads.find(
      (each) => each.receiver === receiver && !each.variadic === !variadic && each.parameters.join() === types.join(),
    );
    if (!old) unit.functions.set(name, [...overloads, declared]);
    else if (unit.strict || old.variadic !== variadic)
      unit.error(at, `There is already a function ${signature}`, { isConsequence: hasUnknownType(old) });
    else if (unit.expectType(declared.returns, old.returns, `To replace the earlier ${signature}, its result`, at))
      return old;
    return declared;
  }
}
