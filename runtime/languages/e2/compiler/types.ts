import { TYPE_IDS } from "../library/core/type-ids";

export { TYPE_IDS };
export type Type = keyof typeof TYPE_IDS;

export const TYPES = Object.keys(TYPE_IDS) as Type[];

export const isType = (name: string): name is Type => Object.hasOwn(TYPE_IDS, name);

export const isArrayElementType = (type: Type): boolean => !["array", "table", "function"].includes(type);

/** One way to call a function of the library. */
export interface Definition {
  /** An operator's is `operator +`, and a constant's begins with `_`. */
  readonly name: string;
  readonly receiver?: Type;
  readonly parameters: readonly Type[];
  /** Any further arguments are passed as two arrays: their values, and their types. */
  readonly variadic?: boolean;
  readonly returns?: Type | "never";
  /** The declaration that does it. */
  readonly piece: string;
  /** What `T` or `E` stands for, which is passed after the arguments. */
  readonly generic?: Type;
  /** A number for the place of the call is passed last. */
  readonly perCall?: boolean;
}

/** A top-level declaration of the library, as JavaScript. */
export interface LibraryDeclaration {
  readonly code: string;
  readonly uses: readonly string[];
  /** Only for what a script can call. */
  readonly manual?: Manual;
}

export interface Manual {
  readonly help: string;
  /** The first word of its file's name. */
  readonly family: string;
  /** As they are written, with any `T` or `E`. */
  readonly signatures: readonly string[];
  /** Of its parameters, with any receiver first. It ends before one whose meaning depends on the signature. */
  readonly names: readonly string[];
}

export interface LibraryData {
  readonly definitions: readonly Definition[];
  /** In an order in which they can be run. */
  readonly pieces: Readonly<Record<string, LibraryDeclaration>>;
}
