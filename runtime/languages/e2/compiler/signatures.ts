/** Overloads and events in the form that messages and the editor display. Types are spelled as in a script. */
import type { Library } from "./linker";
import type { Definition } from "./types";

export interface Overload {
  readonly name: string;
  readonly receiver?: string;
  /** The type `T` means any type, and `...` means any number of further arguments. */
  readonly parameters: readonly { readonly name?: string; readonly type: string }[];
  readonly returns?: string;
}

export interface LibraryOverload extends Overload {
  /** For a generic overload, its first instance. */
  readonly definition: Definition;
}

export const formatParameter = ({ name, type }: Overload["parameters"][number]): string =>
  name ? `${name}:${type}` : type;

export const formatOverload = ({ name, receiver, parameters, returns }: Overload): string =>
  `${receiver ? `${receiver}:` : ""}${name}(${parameters.map(formatParameter).join(", ")})${returns ? `: ${returns}` : ""}`;

/** The header of an event's block, such as `input(Name:string)`. */
export function formatEventHeader({ events, api }: Library, name: string, names: readonly string[]): string {
  const parameters = events.get(name)?.parameters ?? [];
  return `${name}(${parameters.map((type, i) => `${names[i]}:${api.spell(type)}`).join(", ")})`;
}

/** Merges the instances of one generic definition, which differ only in the type that replaces `T`. */
export function overloadOf(library: Library, instances: readonly Definition[]): LibraryOverload {
  const [first] = instances;
  const names = library.parameterNamesOf(first);
  const shared = (pick: (each: Definition) => string | undefined): string =>
    instances.every((each) => pick(each) === pick(first)) ? library.api.spell(pick(first) as string) : "T";
  const parameters = first.parameters.map((_, i) => ({
    name: names[i + (first.receiver ? 1 : 0)]?.replace(/^_?(.)/, (_whole, letter) => letter.toUpperCase()),
    type: shared((each) => each.parameters[i]),
  }));
  return {
    name: first.name,
    receiver: first.receiver && library.api.spell(first.receiver),
    parameters: first.variadic ? [...parameters, { type: "..." }] : parameters,
    returns: !first.returns || first.returns === "never" ? undefined : shared((each) => each.returns),
    definition: first,
  };
}

/** The library's methods of this name on the type `receiver`, or its free functions if `receiver` is undefined. */
export function libraryOverloads(library: Library, name: string, receiver: string | undefined): LibraryOverload[] {
  const groups = new Map<unknown, Definition[]>();
  for (const each of library.lookup(name)) {
    if (each.receiver !== receiver) continue;
    const key = each.generic ? `${each.declaration} ${each.parameters.length}` : each;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return Array.from(groups.values(), (instances) => overloadOf(library, instances));
}

/** Whether a call could begin with arguments of these types. The type `unknown` matches any parameter. */
export function accepts({ parameters }: Overload, types: readonly string[]): boolean {
  const isVariadic = parameters.at(-1)?.type.startsWith("...");
  return types.every((type, i) =>
    isVariadic && i >= parameters.length - 1
      ? true
      : i < parameters.length && (type === "unknown" || [type, "T"].includes(parameters[i].type)),
  );
}
