/** The language service's arguments and results. All are plain data, so they can be sent to another thread. */

/** A position between two characters. Lines and columns count from 1, and a column is one UTF-16 code unit. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** The text from `start` up to, but not including, `end`. */
export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface FileRange extends Range {
  /** The path from the project's folder. */
  readonly file: string;
}

export interface Diagnostic extends FileRange {
  readonly severity: "error" | "warning";
  readonly message: string;
  /** Editors fade unnecessary code, and strike through deprecated code. */
  readonly tag?: "unnecessary" | "deprecated";
}

export interface Completion {
  /** The label replaces the letters, digits and underscores before the cursor. */
  readonly label: string;
  readonly kind: "variable" | "function" | "method" | "constant" | "type" | "keyword" | "directive" | "event";
  readonly detail?: string;
  /** Markdown. */
  readonly help?: string;
  /** For a function, whether any overload takes arguments. */
  readonly takesArguments?: boolean;
  readonly isDeprecated?: boolean;
}

export interface Signature {
  readonly label: string;
  /** Markdown. */
  readonly help: string;
  /** The start and end offset of each parameter in `label`. */
  readonly parameters: readonly [number, number][];
  /** The index of the parameter at the cursor. */
  readonly activeParameter: number;
}

export interface SignatureHelp {
  readonly signatures: readonly Signature[];
  /** The index of the first signature that matches the arguments so far. */
  readonly activeSignature: number;
}

export interface Hover {
  /** E2 source text. */
  readonly code: string;
  /** Markdown. */
  readonly help: string;
}

export interface Reference extends FileRange {
  readonly isDeclaration: boolean;
}

export interface TextEdit extends FileRange {
  readonly text: string;
}

/** The reason for refusing a rename, as a sentence for the user. */
export interface Refusal {
  readonly refusal: string;
}

export interface DocumentSymbol {
  readonly name: string;
  readonly kind: "input" | "output" | "variable" | "constant" | "function" | "method" | "event";
  /** A variable's type, or a function's parameters and result. */
  readonly detail: string;
  /** The whole declaration. */
  readonly range: Range;
  readonly nameRange: Range;
  readonly children: readonly DocumentSymbol[];
}

/** These are among the standard names of VS Code's and Monaco's themes. */
export const TOKEN_TYPES = ["variable", "parameter", "function", "method", "event", "type"] as const;

/** `static` marks a port or a `@persist` variable, and `defaultLibrary` a name that the script does not declare. */
export const TOKEN_MODIFIERS = ["declaration", "readonly", "static", "deprecated", "defaultLibrary"] as const;

/** A name in the source text. A name never spans lines. */
export interface SemanticToken extends Position {
  readonly length: number;
  readonly type: (typeof TOKEN_TYPES)[number];
  readonly modifiers: readonly (typeof TOKEN_MODIFIERS)[number][];
}
