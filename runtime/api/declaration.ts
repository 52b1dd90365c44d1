/** The types of `defineApi`'s argument and result. */
import type { ApiFields, ApiSchema, ApiType } from "../protocol/index";

/** The chip that called a function. */
export interface ApiCaller {
  readonly chip: string;
  readonly owner: string;
}

// biome-ignore lint/suspicious/noExplicitAny: `params` fixes the types.
type Implementation = (...args: any[]) => unknown;

export interface FunctionDeclaration {
  readonly params?: ApiFields;
  readonly returns?: ApiType;
  readonly fuel?: number;
  readonly description?: string;
  readonly query?: Implementation;
  readonly command?: Implementation;
}

export interface HandleDeclaration {
  readonly description?: string;
  readonly find: Implementation;
  readonly id: Implementation;
  readonly methods?: Readonly<Record<string, FunctionDeclaration>>;
}

export interface ApiDeclaration {
  readonly functions?: Readonly<Record<string, FunctionDeclaration>>;
  readonly events?: Readonly<Record<string, ApiFields>>;
  readonly eventDescriptions?: Readonly<Record<string, string>>;
  readonly handles?: Readonly<Record<string, HandleDeclaration>>;
}

/** A game's functions, events and handle types, as `defineApi` returns them. */
export interface Api {
  /** The API without its implementations. It is plain JSON, so a server can send it to a page that only edits scripts. */
  readonly schema: ApiSchema;
}
