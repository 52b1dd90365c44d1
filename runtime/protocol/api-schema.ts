/** A game's API as plain data. `defineApi` derives it, and types, help and recordings are made from it. */

export type PrimitiveType = "number" | "boolean" | "string" | "vector" | "angle" | "body";

/**
 * A primitive type, the name of a handle type, a list written as `[item]`, or a record of fields. A handle type's name
 * followed by `?` also allows null.
 */
export type ApiType = string | readonly [ApiType] | ApiFields;

export interface ApiFields {
  readonly [name: string]: ApiType;
}

export interface ApiSignature {
  /** A query answers at once. A command is called when its run commits. */
  readonly kind: "query" | "command";
  /** A script passes the arguments in this order. */
  readonly params: ApiFields;
  readonly returns?: ApiType;
  readonly fuel: number;
  readonly description: string;
}

export interface ApiEvent {
  readonly fields: ApiFields;
  readonly description: string;
}

export interface ApiHandleType {
  readonly description: string;
  readonly methods: Readonly<Record<string, ApiSignature>>;
}

export interface ApiSchema {
  readonly functions: Readonly<Record<string, ApiSignature>>;
  readonly events: Readonly<Record<string, ApiEvent>>;
  readonly handles: Readonly<Record<string, ApiHandleType>>;
}

export const NO_API: ApiSchema = { functions: {}, events: {}, handles: {} };

/** The part of the schema that the guest needs: the number of parameters of each function and method. */
export interface ApiArities {
  readonly functions: Readonly<Record<string, number>>;
  readonly handles: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

/** In the JSON that the guest receives, this stands for an instance of a class. No record can have the key `$`. */
export type TaggedValue =
  | { readonly $: "vector" | "angle"; readonly value: readonly [number, number, number] }
  | { readonly $: "body"; readonly value: number }
  | { readonly $: "handle"; readonly type: string; readonly value: string | number };
