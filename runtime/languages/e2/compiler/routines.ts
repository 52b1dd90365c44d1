/** What becomes a JavaScript function: a script's functions and lambdas, its event blocks, and its included files. */
import { type Place, refuse } from "../syntax/location";
import type { Block, Declared, Expression, Parameter, Statement } from "../syntax/tree";
import { EVENTS } from "./events";
import { resolve, shortly, spell, spellShortly } from "./overloads";
import { Frame, Scope } from "./scope";
import type { Unit, UserFunction } from "./unit";
import { expectType, type Found, literal, type Value } from "./value";

/** `ends` says how every way through it leaves, if none comes out at its end. */
export interface Compiled {
  readonly code: string;
  readonly ends?: "return" | "jump";
}

export class Routines {
  constructor(
    private readonly unit: Unit,
    private readonly block: (body: Block, scope: Scope) => Compiled,
  ) {}

  lambda({ parameters, body, at }: Extract<Expression, { kind: "lambda" }>, around: Scope): Value {
    const odd = parameters.find(({ type, variadic }) => !type || variadic);
    if (odd) refuse(odd.at, 'Each parameter of a lambda needs a type, and none may have "..."');
    const [typed, frame] = [this.#typed(parameters), new Frame({})];
    const code = this.#routine(typed, body, new Scope(frame, around), at);
    const takes = literal(shortly(typed.map(({ type }) => type)));
    return {
      type: "function",
      code: `({parameterTypes:${takes},returnType:${literal(frame.routine?.returns)},body:function${code}})`,
    };
  }

  /** Gives the code for where the definition stands: without `@strict`, it takes effect when that is reached. */
  define(node: Extract<Statement, { kind: "function" }>): string {
    const { unit } = this;
    const { name, at } = node;
    const typed = this.#typed(node.parameters);
    const variadic = node.parameters.at(-1)?.variadic ? typed.at(-1)?.type : undefined;
    if (variadic && variadic !== "array" && variadic !== "table")
      refuse(at, 'A parameter with "..." must be an array or a table');
    const receiver = node.receiver === undefined ? undefined : unit.typeNamed(node.receiver, at);
    const returns = unit.returnTypeNamed(node.returns, at);
    const parameters = typed.slice(0, variadic ? -1 : undefined).map(({ type }) => type);
    const wanted = { name, receiver, parameters, variadic, returns, code: unit.fresh(name) };
    const own = this.#register(wanted, at);
    const all = receiver ? [{ name: "This", type: receiver, at }, ...typed] : typed;
    const code = this.#routine(all, node.body, new Scope(new Frame(own), unit.globals), returns ? at : undefined);
    const definition = unit.fresh(name);
    unit.hoisted.push(`\nfunction ${definition}${code}`);
    const spelt = spellShortly({ name, receiver, types: parameters });
    const absent = (): string => unit.raise(`No such ${receiver ? "method" : "function"} defined at runtime: ${spelt}`);
    if (own === wanted) unit.hoisted.push(`\nlet ${own.code}=${unit.strict ? definition : `()=>${absent()}`};`);
    return unit.strict ? "" : `${own.code}=${definition};`;
  }

  event({ name, parameters, body, at }: Extract<Statement, { kind: "event" }>): void {
    const { unit } = this;
    const [typed, wanted] = [this.#typed(parameters), EVENTS.get(name)?.parameters];
    if (!wanted) unit.lack(`event ${name}`, at);
    else if (typed.map(({ type }) => type).join() !== wanted.join())
      refuse(at, `This event is written ${spell({ name, types: wanted })}, with a name for each parameter`);
    const handlers = unit.handlers.get(name) ?? new Map<string, string>();
    if (handlers.has(at.file)) refuse(at, `This file already has an event ${name}`);
    unit.handlers.set(name, handlers.set(at.file, this.#hoist(name, typed, body)));
  }

  /** Gives the function that runs the file. */
  include(path: string, at: Place): string {
    const { files, included } = this.unit;
    const file = files.get(at.file)?.targets.get(path) as string;
    if (!included.has(file)) included.set(file, this.#hoist("include", [], files.get(file)?.body as Block));
    return included.get(file) as string;
  }

  #hoist(stem: string, parameters: Declared<Found>[], body: Block): string {
    const name = this.unit.fresh(stem);
    const code = this.#routine(parameters, body, new Scope(new Frame(), this.unit.globals), undefined);
    this.unit.hoisted.push(`\nfunction ${name}${code}`);
    return name;
  }

  #typed(parameters: readonly Parameter[]): Declared<Found>[] {
    return parameters.map(({ name, type = "number", at }) => ({ name, type: this.unit.typeNamed(type, at), at }));
  }

  /** With `mustReturnAt`, a body that returns a value must do so on every way through it. */
  #routine(parameters: Declared<Found>[], body: Block, scope: Scope, mustReturnAt: Place | undefined): string {
    const names = parameters.map((each) => {
      if (each.name !== "_" && scope.variables.has(each.name)) refuse(each.at, `${each.name} is already a parameter`);
      return this.unit.declare(scope, each).code;
    });
    const { code, ends } = this.block(body, scope);
    const returns = scope.frame.routine?.returns;
    if (mustReturnAt && returns && !ends)
      refuse(mustReturnAt, `This function can end without returning its ${returns}`);
    return `(${names})${scope.frame.wrap(code)}`;
  }

  /** Gives an earlier function of the same signature instead, if there is one that may be defined again. */
  #register(wanted: UserFunction, at: Place): UserFunction {
    const { unit } = this;
    const { name, receiver, parameters: types, variadic } = wanted;
    const spelt = spell({ name, receiver, types });
    const builtIn = resolve(unit, { name, receiver, types });
    if (variadic && types.length === 0 && builtIn && "piece" in builtIn && builtIn.variadic)
      refuse(at, `The library already has ${spelt}`);
    const namesakes = unit.functions.get(name) ?? [];
    const old = namesakes.find(
      (each) => each.receiver === receiver && !each.variadic === !variadic && each.parameters.join() === types.join(),
    );
    if (old && (unit.strict || old.variadic !== variadic)) refuse(at, `There is already a function ${spelt}`);
    if (old) expectType(wanted.returns, old.returns, `To replace the earlier ${spelt}, its result`, at);
    else unit.functions.set(name, [...namesakes, wanted]);
    return old ?? wanted;
  }
}
