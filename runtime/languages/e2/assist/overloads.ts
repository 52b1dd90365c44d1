/** The ways to call a function, as a reader is shown them. */
import { Library } from "../compiler/linker";
import type { Definition } from "../compiler/types";

export interface Overload {
  readonly name: string;
  readonly receiver?: string;
  /** A type may be `T`, for any; or `...`, for any number of further values. */
  readonly parameters: readonly { readonly name?: string; readonly type: string }[];
  readonly returns?: string;
  readonly help: string;
}

export const spellParameter = ({ name, type }: Overload["parameters"][number]): string =>
  name ? `${name}:${type}` : type;

export const spellOverload = ({ name, receiver, parameters, returns }: Overload): string =>
  `${receiver ? `${receiver}:` : ""}${name}(${parameters.map(spellParameter).join(", ")})${returns ? `: ${returns}` : ""}`;

/** `kin` differ only in what `T` stands for. */
function overloadOf(kin: readonly Definition[]): Overload {
  const [first] = kin;
  const { help, names } = Library.shared.manualOf(first);
  const shared = <T>(pick: (each: Definition) => T): T | "T" =>
    kin.every((each) => pick(each) === pick(first)) ? pick(first) : "T";
  const parameters = first.parameters.map((_, i) => ({
    name: names[i + (first.receiver ? 1 : 0)]?.replace(/^_?(.)/, (_whole, letter) => letter.toUpperCase()),
    type: shared((each) => each.parameters[i]),
  }));
  return {
    name: first.name,
    receiver: first.receiver,
    parameters: first.variadic ? [...parameters, { type: "..." }] : parameters,
    returns: first.returns === "never" ? undefined : shared((each) => each.returns),
    help,
  };
}

/** The library's methods of this name for a type, or with no type its functions. */
export function libraryOverloads(name: string, receiver: string | undefined): Overload[] {
  const groups = new Map<unknown, Definition[]>();
  for (const each of Library.shared.lookup(name)) {
    if (each.receiver !== receiver) continue;
    const key = each.generic ? `${each.piece} ${each.parameters.length}` : each;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return Array.from(groups.values(), overloadOf);
}

/** Whether a call could begin with arguments of these types. One that is not known fits anywhere. */
export function accepts({ parameters }: Overload, types: readonly string[]): boolean {
  const isVariadic = parameters.at(-1)?.type.startsWith("...");
  return types.every((type, i) =>
    isVariadic && i >= parameters.length - 1
      ? true
      : i < parameters.length && (type === "unknown" || [type, "T"].includes(parameters[i].type)),
  );
}
