/** E2's types, and the short forms that `#ifdef` and messages use. `library/values.ts` says how each is held. */
export const SHORT_NAMES = {
  number: "n",
  string: "s",
  vector: "v",
  angle: "a",
  quaternion: "q",
  vector2: "xv2",
  vector4: "xv4",
  complex: "c",
  matrix2: "xm2",
  matrix: "m",
  matrix4: "xm4",
  array: "r",
  table: "t",
  function: "f",
  entity: "e",
  ranger: "xrd",
  wirelink: "xwl",
} as const;

export type Type = keyof typeof SHORT_NAMES;

export const TYPES = Object.keys(SHORT_NAMES) as Type[];

export const isType = (name: string): name is Type => Object.hasOwn(SHORT_NAMES, name);

export const fitsArray = (type: Type): boolean => !["array", "table", "function"].includes(type);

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
export interface Piece {
  readonly code: string;
  readonly uses: readonly string[];
  readonly help?: string;
}

export interface LibraryData {
  readonly definitions: readonly Definition[];
  /** In an order in which they can be run. */
  readonly pieces: Readonly<Record<string, Piece>>;
}
