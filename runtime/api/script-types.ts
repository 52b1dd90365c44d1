/** Generates the TypeScript declarations that a game gives to the authors of its scripts. */
import type { HostFunction } from "../chip/host-functions";
import { API_TYPES } from "../generated/api";
import { type ApiFields, type ApiSchema, type ApiSignature, type ApiType, NO_API } from "../protocol/index";
import type { Api } from "./declaration";
import { RESERVED_WORDS } from "./names";
import { isListType } from "./schema";

type HostFunctions = Readonly<Record<string, HostFunction>>;

/** A type of the script API gets this prefix if a handle type has its name. */
const SHADOWED_PREFIX = "Tickchip";

const docComment = (...sentences: string[]): string => {
  const text = sentences.join(" ").trim().replaceAll("*/", "* /");
  return text && `/** ${text} */\n`;
};

const isHostFunctions = (source: object): source is HostFunctions =>
  Object.values(source).every((each) => typeof each.fuel === "number");

class DeclarationWriter {
  readonly #primitives: ReadonlyMap<string, string>;

  constructor(private readonly schema: ApiSchema) {
    const [vec, ang, body] = ["Vec", "Ang", "Body"].map((name) => this.#builtInType(name));
    this.#primitives = new Map([
      ["vector", vec],
      ["angle", ang],
      ["body", `${body} | null`],
    ]);
  }

  /** The script API, without the globals that the embedder's functions replace. */
  scriptApi(replaced: readonly string[]): string {
    const kept = API_TYPES.split(/(?<=\n)(?=\n\/\*\*)/).filter(
      (declaration) => !replaced.includes(/^declare \w+ (\w+)/m.exec(declaration)?.[1] as string),
    );
    const types = new Set(Array.from(API_TYPES.matchAll(/^(?:interface|type) (\w+)/gm), ([, name]) => name));
    return kept
      .join("")
      .replace(/\/\*\*.*?\*\/|"[^"\n]*"|\w+/gs, (word) => (types.has(word) ? this.#builtInType(word) : word));
  }

  hostFunction(name: string, { params = [], returns, fuel, description = "" }: HostFunction): string {
    const fields = Object.fromEntries(params.map((type, i) => [`arg${i + 1}`, type]));
    return `\n${docComment(description, `Costs ${fuel} fuel.`)}declare function ${name}${this.#signature(fields, returns)};\n`;
  }

  api(): string {
    const { functions, events, handles } = this.schema;
    const eventMembers = Object.entries(events).map(
      ([name, { fields, description }]) => `${docComment(description)}${name}: ${this.#type(fields)};\n`,
    );
    return [
      ...Object.entries(functions).map(([name, each]) => `\n${this.#function(`declare function ${name}`, each)}`),
      ...Object.entries(handles).map(([name, each]) => this.#handle(name, each)),
      eventMembers.length ? this.#interface(this.#builtInType("ApiEvents"), "", eventMembers) : "",
    ].join("");
  }

  #builtInType(name: string): string {
    return Object.hasOwn(this.schema.handles, name) ? SHADOWED_PREFIX + name : name;
  }

  #type(type: ApiType): string {
    if (typeof type === "string") return this.#primitives.get(type) ?? type.replace("?", " | null");
    if (!isListType(type)) {
      const fields = Object.entries(type).map(([name, each]) => `${name}: ${this.#type(each)}`);
      return fields.length ? `{ ${fields.join("; ")} }` : "{}";
    }
    const item = this.#type(type[0]);
    return item.endsWith("null") ? `(${item})[]` : `${item}[]`;
  }

  #signature(params: ApiFields, returns: ApiType | undefined): string {
    const list = Object.entries(params).map(
      ([name, type]) => `${name}${RESERVED_WORDS.has(name) ? "_" : ""}: ${this.#type(type)}`,
    );
    return `(${list.join(", ")}): ${returns ? this.#type(returns) : "void"}`;
  }

  #function(head: string, { kind, params, returns, fuel, description }: ApiSignature): string {
    const help = docComment(
      description,
      ...(kind === "command" ? ["Takes effect when the run ends."] : []),
      ...(fuel ? [`Costs an extra ${fuel} fuel.`] : []),
    );
    return `${help}${head}${this.#signature(params, returns)};\n`;
  }

  #handle(name: string, { description, methods }: ApiSchema["handles"][string]): string {
    return this.#interface(name, description, [
      // Unquoted, `new` would declare a constructor.
      ...Object.entries(methods).map(([method, each]) => this.#function(method === "new" ? '"new"' : method, each)),
      `${docComment("The id that the game gives to this object.")}id(): string | number;\n`,
      `${docComment("False once the object no longer exists. The game's methods then throw an error.")}isValid(): boolean;\n`,
      `${docComment("The handle's type and id.")}toJSON(): { handle: "${name}"; id: string | number };\n`,
    ]);
  }

  #interface(name: string, description: string, members: readonly string[]): string {
    return `\n${docComment(description)}interface ${name} {\n${members.join("").replace(/^(?=.)/gm, "    ")}}\n`;
  }
}

/**
 * The text of a `.d.ts` file that declares the script API and the embedder's own functions as globals. The first argument
 * is an API, its `schema`, or the `functions` option. A game that has both gives its `functions` second.
 */
export function scriptTypes(api: Api | ApiSchema | HostFunctions = {}, functions: HostFunctions = {}): string {
  if (isHostFunctions(api)) return scriptTypes(NO_API, { ...api, ...functions });
  const schema = "schema" in api ? api.schema : api;
  const writer = new DeclarationWriter(schema);
  const hostFunctions = Object.entries(functions).map(([name, each]) => writer.hostFunction(name, each));
  return writer.scriptApi(Object.keys({ ...functions, ...schema.functions })) + hostFunctions.join("") + writer.api();
}
