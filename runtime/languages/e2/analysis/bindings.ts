import type { Callee } from "../compiler/overloads";
import type { Scope, Variable } from "../compiler/scope";
import type { Declaration, UserFunction } from "../compiler/unit";
import type { Value } from "../compiler/value";
import { comparePositions, partitionPoint } from "../recovery/positions";
import type { Expression, Statement } from "../syntax/ast";
import type { DirectiveVariable } from "../syntax/directives";
import type { Location } from "../syntax/location";

export interface VariableSymbol {
  readonly kind: "variable";
  readonly name: string;
  /** The first declaration. For a global that is in no directive, that is its first assignment. */
  readonly declaration: Declaration;
  readonly variable: Variable;
  readonly scope: Scope;
  /** The directives that list the variable. */
  readonly directives: ReadonlySet<DirectiveVariable["directive"]>;
  isRead: boolean;
  isAssigned: boolean;
}

/** One overload of a user function. */
export interface FunctionSymbol {
  readonly kind: "function";
  readonly name: string;
  readonly callee: UserFunction;
  /** A function may be defined again, with the same signature. */
  readonly definitions: (Statement & { kind: "function" })[];
}

export type NamedSymbol = VariableSymbol | FunctionSymbol;

export interface CallSite {
  readonly node: Expression & { kind: "call" };
  readonly receiver: Value | undefined;
  readonly args: readonly Value[];
  readonly isReachable: boolean;
  /** Undefined for a call with an error, and for one that compiles inline. */
  callee: Callee | undefined;
}

/** A place where the source text names a variable or a function. */
export interface Occurrence {
  readonly at: Location;
  readonly name: string;
  readonly isDeclaration: boolean;
  /** Undefined for a call of the library, and for a call that does not resolve. */
  symbol: NamedSymbol | undefined;
  readonly call?: CallSite;
}

/** A script's variables and functions, and the places that name them. */
export class Bindings {
  /** In the order in which the checker met them. */
  readonly variables: VariableSymbol[] = [];
  readonly functions = new Map<UserFunction, FunctionSymbol>();
  /** In the order in which the checker met them. One place may be listed twice, as `A` is in `A++`. */
  readonly occurrences: Occurrence[] = [];
  #byFile: Map<string, Occurrence[]> | undefined;

  /** In source order, and one for each place. */
  occurrencesIn(file: string): readonly Occurrence[] {
    this.#byFile ??= this.#index();
    return this.#byFile.get(file) ?? [];
  }

  /** The name that contains a position, or that ends there. */
  occurrenceAt(position: Location): Occurrence | undefined {
    const all = this.occurrencesIn(position.file);
    const found: Occurrence | undefined = all[partitionPoint(all, ({ at }) => comparePositions(at, position) <= 0) - 1];
    return found?.at.line === position.line && position.column <= found.at.column + found.name.length
      ? found
      : undefined;
  }

  #index(): Map<string, Occurrence[]> {
    const byFile = new Map<string, Occurrence[]>();
    for (const each of this.occurrences.toSorted((p, q) => comparePositions(p.at, q.at))) {
      const list = byFile.get(each.at.file) ?? [];
      byFile.set(each.at.file, list);
      if (list.at(-1)?.at !== each.at) list.push(each);
    }
    return byFile;
  }
}
