/** The meaning of a scene's key, beyond its type. Each key states its annotations once, with zod's `.meta()`. */
import type { z } from "zod";

export type JsonObject = Readonly<Record<string, unknown>>;

/**
 * The sort of name that a string holds. A `signal` and a `setting` are dotted names. An `input` or a `param` belongs to
 * the entity that contains the key. A `bodyPattern` is a body's name in which `*` stands for any text. An
 * `override` is a setting in the prefab of the instance that contains the key.
 */
export type Referent =
  "body" | "bodyPattern" | "joint" | "material" | "prefab" | "signal" | "input" | "param" | "setting" | "override";

export interface Annotations {
  /** On a record of entities: the noun for one of them. All entities share one namespace. */
  entity?: string;
  /** On a record of shorthand entities: each entry expands to one entity called `NAME_member` for each member. */
  members?: readonly string[];
  /** On a string, or on the key schema of a record. */
  refers?: Referent;
  /**
   * The key is also a signal, so a running simulation can take a new value. On a record, each entry is such a signal.
   */
  live?: true;
  /** On a top-level key that decides how a simulation is judged, and not how it moves. */
  judging?: true;
  /** On a top-level key that a simulation does not read. */
  inert?: true;
  /** The unit of a number, or of a vector's components. `describeKey` appends it to the description. */
  unit?: string;
  /** A sibling key that may not be present together with this one. */
  excludes?: string;
  /** On a key of a timeline entry: the action that the key is part of. */
  action?: string;
  /** When the editor's forms show the key: even at its default, or only if the scene sets it. Other keys are folded. */
  show?: "always" | "ifSet";
  /** The form control to use in place of the one that the type implies. */
  control?: "color" | "code";
  /** On an enum: the headings of its menu in the editor, each with its values. */
  groups?: Readonly<Record<string, readonly string[]>>;
  /** On a list: the item that the editor appends. */
  newItem?: JsonObject;
}

/** The subset of JSON Schema that the scene's schema uses, with its annotations. */
export interface JsonSchema extends Readonly<Annotations> {
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: string;
  readonly enum?: readonly string[];
  readonly pattern?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  /** The schemas of a record's keys and of its values. */
  readonly propertyNames?: JsonSchema;
  readonly additionalProperties?: JsonSchema;
  /** One schema for all items of a list, or one for each item of a tuple. */
  readonly items?: JsonSchema | readonly JsonSchema[];
  /** Objects that their `type` key tells apart. */
  readonly oneOf?: readonly JsonSchema[];
  readonly anyOf?: readonly JsonSchema[];
}

declare module "zod" {
  interface GlobalMeta extends Annotations {}
}

/** The keys of an object schema whose annotations pass a test, in the schema's order. */
export const keysWhere = <Shape extends Readonly<Record<string, z.ZodType>>>(
  shape: Shape,
  test: (annotations: Annotations) => unknown,
): (keyof Shape & string)[] => Object.keys(shape).filter((key) => test(shape[key].meta() ?? {}));

/** A key's help text: its description, followed by its unit. */
export const describeKey = ({ description = "", unit }: { description?: string; unit?: unknown }): string =>
  unit ? `${description} Unit: ${unit}.`.trim() : description;
