/** E2's syntax tree. Names of types and functions are only text here: whether they exist is no matter of syntax. */
import type { Place } from "./location";

/** `normal` is the old name of `number`. */
export const typeNamed = (word: string): string => (word === "normal" ? "number" : word);

export interface Declared<Type = string> {
  readonly name: string;
  readonly type: Type;
  readonly at: Place;
}

export interface Parameter extends Declared<string | undefined> {
  readonly variadic: boolean;
}

/** From the loosest to the tightest. All group to the left. `&` and `|` are logical; the doubled ones are bitwise. */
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

type Placed<T> = Readonly<T & { at: Place }>;

export type Expression = Placed<
  | { kind: "number"; value: number; unit?: "i" | "j" | "k" }
  | { kind: "string"; bytes: string }
  | { kind: "variable" | "constant"; name: string }
  /** `$X`, `~X` and `->X`. */
  | { kind: "delta" | "triggered" | "wired"; name: string }
  | { kind: "negate" | "not"; operand: Expression }
  | { kind: "binary"; operator: Operator; left: Expression; right: Expression }
  /** With no `ifTrue` it is `A ?: B`. */
  | { kind: "choice"; test: Expression; ifTrue?: Expression; ifFalse: Expression }
  | { kind: "call"; receiver?: Expression; name: string; args: Expression[] }
  /** Of a lambda, or of a function by a string that holds its name. */
  | { kind: "invoke"; callee: Expression; args: Expression[]; type?: string }
  | { kind: "index"; target: Expression; key: Expression; type?: string }
  /** `array(1 = A)` and `table("key" = A)`. Without keys they are calls. */
  | { kind: "keyed"; name: string; entries: [key: Expression, value: Expression][] }
  | { kind: "lambda"; parameters: Parameter[]; body: Block }
>;

export type Statement = Placed<
  | { kind: "expression"; value: Expression }
  /** A target is a variable, or an index into one. `declares` is for the first; `let` is read as `local`. */
  | { kind: "assign"; declares?: "local" | "const"; targets: Expression[]; value: Expression }
  /** `A += B` and its kin. With no value it is `A++` or `A--`. */
  | { kind: "update"; name: string; operator: Operator; value?: Expression }
  | { kind: "if"; branches: [test: Expression, body: Block][]; otherwise?: Block }
  | { kind: "while" | "do"; test: Expression; body: Block }
  | { kind: "for"; name: string; from: Expression; to: Expression; step?: Expression; body: Block }
  | { kind: "foreach"; key: Declared<string | undefined>; item: Declared; source: Expression; body: Block }
  /** The default has no `match`. */
  | { kind: "switch"; value: Expression; cases: { match?: Expression; body: Block }[] }
  | { kind: "try"; body: Block; error: Declared<string | undefined>; handler: Block }
  | { kind: "break" | "continue" }
  | { kind: "return"; value?: Expression }
  | { kind: "function"; returns?: string; receiver?: string; name: string; parameters: Parameter[]; body: Block }
  | { kind: "event"; name: string; parameters: Parameter[]; body: Block }
  | { kind: "include"; path: string }
>;

export type Block = readonly Statement[];
