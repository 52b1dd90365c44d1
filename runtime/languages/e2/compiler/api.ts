/** The types, functions and events that a game's API adds to E2. */
import { e2TypeOf, type HandleTypeName, isHandleType } from "../../../protocol/e2-types";
import type { ApiFields, ApiSchema, ApiSignature, ApiType } from "../../../protocol/index";
import { identifiersFor, variablesFor } from "./api-names";
import type { EventSignature } from "./events";
import { type Definition, instantiate, isBuiltInType, type Template, type Type } from "./types";

/** The parser gives these words a meaning of its own, or supplies them where a script states no type. */
const RESERVED_TYPE_NAMES = ["number", "normal", "string", "void"];
const HANDLE_METHODS = ["id", "isValid", "toString"];

/** With this prefix, a script can still name one of E2's own types after a handle type has taken its name. */
const HIDDEN_TYPE_PREFIX = "e2";

/** The family of the game's entries in the manual. */
export const API_FAMILY = "game";

const sentences = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join(" ");

export class ApiBindings {
  /** The description of each handle type. */
  readonly handleTypes = new Map<HandleTypeName, string>();
  /** By their names in E2. Each hides E2's own event of that name. */
  readonly events = new Map<string, EventSignature>();
  /** The E2 name of each function, by the game's name for it. */
  readonly functionNames: ReadonlyMap<string, string>;
  /** The game's own functions and methods. */
  readonly declared: Definition[] = [];
  readonly #functions: ReadonlySet<string>;
  /**
   * By name, and then by the handle type that a call must involve in order to match. So the cost of resolving a call
   * does not grow with the number of handle types.
   */
  readonly #overloads = new Map<string, Map<Type | undefined, Definition[]>>();
  readonly #typeByWord = new Map<string, Type>();
  readonly #wordByType = new Map<string, string>();

  constructor({ functions, events, handles }: ApiSchema, templates: readonly Template[]) {
    this.#nameTypes(handles);
    this.functionNames = identifiersFor(functions);
    this.#functions = new Set(this.functionNames.values());
    for (const [name, label] of this.functionNames) this.#declare(name, label, functions[name]);
    for (const [type] of this.handleTypes) {
      const { methods } = handles[type];
      for (const [name, label] of identifiersFor(methods, HANDLE_METHODS))
        this.#declare(name, label, methods[name], type);
      for (const template of templates) {
        const definition = instantiate(template, type, this.spell(type));
        if (definition.receiver || !this.hides(definition.name))
          this.#add(definition, definition.name === template.name ? type : undefined);
      }
    }
    for (const [name, label] of identifiersFor(events)) {
      const { fields, description } = events[name];
      const help = sentences(description, ...this.#shapesOf(fields));
      const parameters = Object.values(fields).map(e2TypeOf);
      this.events.set(label, { parameters, api: { name, fields, names: variablesFor(fields), help } });
    }
  }

  get names(): Iterable<string> {
    return this.#overloads.keys();
  }

  has(name: string): boolean {
    return this.#overloads.has(name);
  }

  /** Whether one of the game's functions has this name, and so replaces all of E2's own overloads but its methods. */
  hides(name: string): boolean {
    return this.#functions.has(name);
  }

  /** With `types`, omits the overloads for handle types that are not among them. */
  lookup(name: string, types?: readonly (string | undefined)[]): Definition[] {
    const byType = this.#overloads.get(name);
    if (!byType) return [];
    const keys = types ? new Set([undefined, ...types]) : byType.keys();
    return [...keys].flatMap((type) => byType.get(type as Type) ?? []);
  }

  /** The type that a script means by a word. */
  typeNamed(word: string): Type | undefined {
    return this.#typeByWord.get(word) ?? (isBuiltInType(word) ? word : undefined);
  }

  /** The word that a script writes for a type. */
  spell(type: string): string {
    return this.#wordByType.get(type) ?? type;
  }

  #nameTypes(handles: ApiSchema["handles"]): void {
    const name = (type: Type, word: string): void => {
      this.#typeByWord.set(word, type);
      this.#wordByType.set(type, word);
    };
    const words = identifiersFor(handles, RESERVED_TYPE_NAMES);
    for (const [type, word] of words) {
      if (!isHandleType(type)) continue;
      this.handleTypes.set(type, handles[type].description);
      name(type, word);
    }
    for (const word of words.values()) if (isBuiltInType(word)) name(word, HIDDEN_TYPE_PREFIX + word);
  }

  #add(definition: Definition, handleType: Type | undefined): void {
    const byType = this.#overloads.get(definition.name) ?? new Map<Type | undefined, Definition[]>();
    this.#overloads.set(definition.name, byType.set(handleType, [...(byType.get(handleType) ?? []), definition]));
  }

  #declare(name: string, label: string, signature: ApiSignature, receiver?: HandleTypeName): void {
    const { kind, params, returns, fuel, description } = signature;
    const names = [...(receiver ? ["This"] : []), ...variablesFor(params)];
    const types = [...(receiver ? [receiver] : []), ...Object.values(params)];
    const help = sentences(
      description,
      ...this.#shapesOf(params),
      returns && this.#shapeOf("The result", returns),
      kind === "command" && "Takes effect when the run ends.",
      fuel > 0 && `Costs an extra ${fuel} fuel.`,
    );
    const parameters = types.map((each, i) => [names[i], each]);
    const callee = { name, label, isMethod: Boolean(receiver), parameters, returns };
    const definition: Definition = {
      name: label,
      receiver,
      parameters: Object.values(params).map(e2TypeOf),
      returns: returns === undefined ? undefined : e2TypeOf(returns),
      declaration: "bindApiFunction",
      api: {
        callee,
        help,
        names,
      },
    };
    this.declared.push(definition);
    this.#add(definition, receiver);
  }

  #shapesOf(fields: ApiFields): (string | undefined)[] {
    const names = variablesFor(fields);
    return Object.values(fields).map((type, i) => this.#shapeOf(names[i], type));
  }

  /** A sentence with what the E2 type does not say, such as the type of an array's items. */
  #shapeOf(subject: string, type: ApiType): string | undefined {
    if (type === "boolean") return `${subject} is 1 or 0.`;
    if (typeof type === "string" && type.endsWith("?")) return `${subject} may be null.`;
    return typeof type === "string" ? undefined : `${subject} is \`${this.#notation(type)}\`.`;
  }

  /** The type, written like the E2 expression that would create a value of it. */
  #notation(type: ApiType): string {
    if (typeof type === "string") return this.spell(e2TypeOf(type));
    if (Array.isArray(type)) return `${e2TypeOf(type)}(${this.#notation(type[0])}, …)`;
    return `table(${Object.entries(type)
      .map(([key, each]) => `"${key}" = ${this.#notation(each)}`)
      .join(", ")})`;
  }
}
