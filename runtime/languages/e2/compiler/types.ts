import { TYPE_IDS } from "../../../protocol/e2-types";

export { TYPE_IDS };
export type Type = keyof typeof TYPE_IDS;

export const TYPES = Object.keys(TYPE_IDS) as Type[];

export const isType = (name: string): name is Type => Object.hasOwn(TYPE_IDS, name);

export const isArrayElementType = (type: Type): boolean => !["array", "table", "function"].includes(type);

/** One overload of a library function. */
export interface Definition {
  /** An operator's name has the form `operator +`. A constant's name begins with `_`. */
  readonly name: string;
  readonly receiver?: Type;
  readonly parameters: readonly Type[];
  /** Any further arguments are passed as two arrays: their values, and their types. */
  readonly variadic?: boolean;
  readonly returns?: Type | "never";
  /** The name of the library declaration that implements this overload. */
  readonly declaration: string;
  /** The type that replaces `T` or `E`. Its name is passed after the arguments. */
  readonly generic?: Type;
  /** A number that identifies the call site is passed last. */
  readonly perCall?: boolean;
}

/** A top-level declaration of the library, as JavaScript. */
export interface LibraryDeclaration {
  readonly code: string;
  readonly uses: readonly string[];
  /** Present only for declarations that a script can call. */
  readonly manual?: Manual;
}

export interface Manual {
  readonly help: string;
  /** The name of the library folder that contains the declaration. */
  readonly family: string;
  /** The signatures as written in the doc comment, with any `T` or `E`. */
  readonly signatures: readonly string[];
  /**
   * The parameter names, receiver first. The list stops before the first parameter whose meaning depends on the
   * signature.
   */
  readonly names: readonly string[];
}

export interface LibraryData {
  readonly definitions: readonly Definition[];
  /** In dependency order. */
  readonly declarations: Readonly<Record<string, LibraryDeclaration>>;
}
