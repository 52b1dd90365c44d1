import { type E2Type, TYPE_IDS } from "../../../protocol/e2-types";
import { capitalised } from "./api-names";

export type Type = E2Type;

/** E2's own types. */
export const TYPES = Object.keys(TYPE_IDS) as Type[];

export const isBuiltInType = (name: string): name is keyof typeof TYPE_IDS => Object.hasOwn(TYPE_IDS, name);

export const isArrayElementType = (type: Type): boolean => !["array", "table", "gtable"].includes(type);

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
  /** For a constant of an enumeration: the declaration is an object, and the constant's name is its key. */
  readonly isMember?: boolean;
  /** A number that identifies the call site is passed last. */
  readonly perCall?: boolean;
  /** For a function of a game's API. The declaration creates the function from `callee`, an `ApiCallee`. */
  readonly api?: {
    readonly callee: { readonly name: string };
    readonly help: string;
    readonly names: readonly string[];
  };
}

/** In a template, this stands for the type that the template is instantiated with. */
export const TYPE_PARAMETER = "T";

/** A definition that has `TYPE_PARAMETER` among its types. Its name may contain `{Type}` or `{type}`. */
export type Template = Definition;

/** `word` is the type's name as a script writes it. */
export function instantiate(template: Template, type: Type, word: string = type): Definition {
  const substitute = <T>(each: T): T | Type => (each === TYPE_PARAMETER ? type : each);
  return {
    ...template,
    name: template.name.replace("{Type}", capitalised(word)).replace("{type}", word),
    receiver: substitute(template.receiver),
    parameters: template.parameters.map(substitute),
    returns: substitute(template.returns),
    generic: substitute(template.generic),
  };
}

/** A top-level declaration of the library, as JavaScript. */
export interface LibraryDeclaration {
  /** The code that a script gets a copy of. Undefined for a shared declaration, which the template has. */
  readonly code?: string;
  /** A shared declaration's index in the guest's array `e2Library`. */
  readonly index?: number;
  /** Whether that element is a function, which a chip calls to evaluate the declaration. */
  readonly isPerChip?: boolean;
  readonly uses: readonly string[];
  /** The overloads that call the declaration. */
  readonly definitions?: readonly Omit<Definition, "declaration">[];
  /**
   * The parameter names, receiver first, if a script can call the declaration. The list stops before the first parameter
   * whose meaning depends on the signature.
   */
  readonly names?: readonly string[];
}

export interface Manual {
  readonly help: string;
  /** The function lacks its effect in Garry's Mod: it does nothing, returns a constant, or only stores a value. */
  readonly noEffect?: boolean;
  /** The function would reach the network, a file or a console. A call logs a warning and returns a default value. */
  readonly forbidden?: boolean;
  /** The name of the library folder that contains the declaration. */
  readonly family: string;
  /** The signatures as written in the doc comment, with any `T`, `E` or `H`. */
  readonly signatures: readonly string[];
}

export interface LibraryData {
  /** Each handle type of a game's API gets an instance of these. */
  readonly templates: readonly Template[];
  /** In dependency order. */
  readonly declarations: Readonly<Record<string, LibraryDeclaration>>;
}
