/** E2's syntax tree. Type and function names are plain strings here; the compiler resolves them. */
import type { Location } from "./location";

/** E2 accepts `normal` as an alias of `number`. */
export const canonicalTypeName = (word: string): string => (word === "normal" ? "number" : word);

export interface TypedName<Type = string> {
  readonly name: string;
  readonly type: Type;
  readonly at: Location;
}

export interface Parameter extends TypedName<string | undefined> {
  readonly variadic: boolean;
}

/**
 * Binary operators, from the lowest precedence to the highest. All are left-associative. `&` and `|` are logical, and
 * the doubled forms are bitwise.
 */
export const PRECEDENCE = [
  ["|"],
  ["&"],
  ["||"],
  ["&&"],
  ["^^"],
  ["==", "!="],
  ["<", ">", "<=", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
  ["^"],
] as const;

export type Operator = (typeof PRECEDENCE)[number][number];

type Located<T> = Readonly<T & { at: Location }>;

interface Named {
  readonly name: string;
  readonly nameAt: Location;
}

export type Expression = Located<
  | { kind: "number"; value: number; unit?: "i" | "j" | "k" }
  | { kind: "string"; bytes: string }
  | { kind: "variable" | "constant"; name: string }
  /** `$X`, `~X` and `->X`. */
  | (Named & { kind: "delta" | "triggered" | "wired" })
  | { kind: "negate" | "not"; operand: Expression }
  | { kind: "binary"; operator: Operator; left: Expression; right: Expression }
  /** Without `ifTrue`, the expression is `A ?: B`. */
  | { kind: "conditional"; test: Expression; ifTrue?: Expression; ifFalse: Expression }
  | { kind: "call"; receiver?: Expression; name: string; args: Expression[] }
  /** A call of a lambda, or of a function whose name is in a string. */
  | { kind: "invoke"; callee: Expression; args: Expression[]; type?: string }
  | { kind: "index"; target: Expression; key: Expression; type?: string }
  /** `array(1 = A)` and `table("key" = A)`. The forms without keys are `call` nodes. */
  | { kind: "keyed"; name: string; entries: [key: Expression, value: Expression][] }
  | { kind: "lambda"; parameters: Parameter[]; body: Block }
  /** Stands for an expression that has a syntax error. Only error recovery creates one. */
  | { kind: "invalid" }
>;

export type Statement = Located<
  | { kind: "expression"; value: Expression }
  /**
   * A target is a variable, or an index into one. `declares` applies to the first target; `let` is parsed as `local`.
   */
  | { kind: "assign"; declares?: "local" | "const"; targets: Expression[]; value: Expression }
  /** A compound assignment, such as `A += B`. Without `value`, the statement is `A++` or `A--`. */
  | { kind: "update"; name: string; operator: Operator; value?: Expression }
  | { kind: "if"; branches: [test: Expression, body: Block][]; otherwise?: Block }
  | { kind: "while" | "do"; test: Expression; body: Block }
  | (Named & { kind: "for"; from: Expression; to: Expression; step?: Expression; body: Block })
  | { kind: "foreach"; key: TypedName<string | undefined>; item: TypedName; source: Expression; body: Block }
  /** The default case has no `match`. */
  | { kind: "switch"; value: Expression; cases: { match?: Expression; body: Block }[] }
  | { kind: "try"; body: Block; error: TypedName<string | undefined>; handler: Block }
  | { kind: "break" | "continue" }
  | { kind: "return"; value?: Expression }
  | (Named & { kind: "function"; returns?: string; receiver?: string; parameters: Parameter[]; body: Block })
  | (Named & { kind: "event"; parameters: Parameter[]; body: Block })
  | { kind: "include"; path: string }
  /** The expressions and blocks in the text that error recovery skipped. */
  | { kind: "skipped"; expressions: Expression[]; blocks: Block[] }
>;

export type Block = readonly Statement[];
