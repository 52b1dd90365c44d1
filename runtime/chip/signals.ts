/** Reads and sets signals. A signal is any observable value, named `owner.key` or `owner.key.component`. */

import { EMPTY_VALUE, type PortType } from "../../engine/math/ports";
import { portValue } from "../../engine/math/value-schemas";
import { toTriple } from "../../engine/math/vec3";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";
import type { Chip } from "./chip";
import type { Namespace } from "./namespace";
import { chipQuantities, type Quantity } from "./quantities";
import { COMPONENTS, toSignalValue, withValue } from "./values";

export const componentNames = (key: string, { type }: Quantity): string[] =>
  COMPONENTS[type]?.map((component) => `${key}.${component}`) ?? [key];

export class Signals {
  constructor(
    private readonly namespace: Namespace,
    private readonly chips: ReadonlyMap<string, Chip>,
    /** Returns the signal that is wired to an input, if any. */
    private readonly sourceOf: (input: string) => string | undefined,
  ) {}

  /** Whether the name is taken. */
  has(owner: string): boolean {
    return this.identify(owner) !== undefined;
  }

  /** An object that stays the same for as long as this name's signals do. */
  identify(owner: string): object | undefined {
    return this.chips.get(owner)?.ports ?? this.namespace.identify(owner);
  }

  /** Every name that has signals. */
  owners(): Iterable<string> {
    return this.namespace.names(this.chips.keys());
  }

  /** Throws `InputError`. */
  quantitiesOf(owner: string): Map<string, Quantity> {
    const chip = this.chips.get(owner);
    const quantities = chip ? new Map(chipQuantities(chip)) : this.namespace.quantitiesOf(owner);
    if (quantities) return quantities;
    const owners = [...this.owners()];
    const member = owners.find((name) => name.startsWith(`${owner}/`));
    throw new InputError(
      member
        ? `The instance ${quote(owner)} has no signals of its own. Name something in it, such as ${quote(member)}.`
        : `Nothing is called ${quote(owner)}. ${suggest(owner, owners)}`,
    );
  }

  /** The id of a body, or of the body that carries a chip or a device. Undefined for any other name. */
  entityOf(owner: string): number | undefined {
    return this.chips.get(owner)?.settings.carrierId ?? this.namespace.entityOf?.(owner);
  }

  /** Whether the name is a chip's or a device's. */
  hasPorts(owner: string): boolean {
    return this.chips.has(owner) || this.namespace.isDevice?.(owner) === true;
  }

  inputsOf(owner: string): string[] {
    return [...this.quantitiesOf(owner)].filter(([, { port }]) => port?.direction === "input").map(([key]) => key);
  }

  /** The keys of an owner's signals that have this type. The components of vectors and angles count as numbers. */
  ofType(owner: string, type: PortType): string[] {
    const quantities = [...this.quantitiesOf(owner)];
    return quantities.flatMap(([key, each]) =>
      each.type === type ? [key] : type === "number" && COMPONENTS[each.type] ? componentNames(key, each) : [],
    );
  }

  /** Returns text for a string or a body, and otherwise a number. Throws `InputError`. */
  read(name: string): number | string {
    const [quantity, component] = this.find(name);
    if (component === undefined && COMPONENTS[quantity.type]) {
      throw new InputError(`${quote(name)} has three parts: ${componentNames(name, quantity).join(", ")}.`);
    }
    return this.#valuesOf(quantity)[component ?? 0];
  }

  all(): Record<string, number | string> {
    const values: Record<string, number | string> = {};
    for (const owner of this.owners()) {
      for (const [key, quantity] of this.quantitiesOf(owner)) {
        const names = componentNames(`${owner}.${key}`, quantity);
        for (const [i, value] of this.#valuesOf(quantity).entries()) values[names[i]] = value;
      }
    }
    return values;
  }

  /** Whether the signal belongs to a chip that has not loaded. Such a chip's ports are unknown. */
  isOfUnloadedChip(name: string): boolean {
    const [owner, key] = splitSignal(name);
    return this.chips.get(owner)?.hasLoaded === false && !key.startsWith("quota.");
  }

  /** Checks that a signal can take a value, and returns a function that sets it. Throws `InputError`. */
  prepareSet(name: string, value: unknown): () => void {
    const [owner, key] = splitSignal(name);
    if (!key && !this.has(owner)) {
      const example = `${this.chips.keys().next().value ?? "chip"}.${owner}`;
      throw new InputError(`A signal's name begins with what it belongs to, as in ${quote(example)}.`);
    }
    const source = this.sourceOf(`${owner}.${splitSignal(key)[0]}`);
    if (source) throw new InputError(`${quote(name)} cannot be set: it is wired to ${source}.`);
    if (this.isOfUnloadedChip(name)) {
      const { data, error } = portValue.safeParse(value);
      if (error) throw new InputError(error.issues[0].message);
      return () => (this.chips.get(owner) as Chip).setOverride(key, data);
    }
    const [quantity, component] = this.find(name);
    if (!quantity.prepare) throw new InputError(`${quote(name)} cannot be set: it can only be read.`);
    // The old value is read only if it is needed. Between two edits, reading a velocity visits the whole contraption.
    const whole = component === undefined ? EMPTY_VALUE[quantity.type] : quantity.read();
    return quantity.prepare(withValue(this.namespace, quantity.type, whole, component, value));
  }

  /** Throws `InputError`. */
  find(name: string): [Quantity, component: number | undefined] {
    const [owner, key] = splitSignal(name);
    const quantities = this.quantitiesOf(owner);
    const whole = quantities.get(key);
    if (whole) return [whole, undefined];
    const [head] = splitSignal(key);
    const quantity = quantities.get(head);
    const component = quantity ? componentNames(head, quantity).indexOf(key) : -1;
    if (quantity && component >= 0) return [quantity, component];
    const names = [...quantities].flatMap(([known, each]) =>
      key.includes(".") ? componentNames(known, each) : [known],
    );
    throw new InputError(`${quote(owner)} has no signal ${quote(key)}. ${suggest(key, names, { listAll: true })}`);
  }

  #valuesOf({ type, read }: Quantity): (number | string)[] {
    const value = read();
    // Adding 0 turns −0 into 0, which is how −0 prints.
    if (typeof value === "object") return toTriple(value).map((component) => component + 0);
    if (type === "number") return [(value as number) + 0];
    return [toSignalValue(this.namespace, type, value) as string];
  }
}

export function splitSignal(name: string): [head: string, rest: string] {
  const [head, ...rest] = String(name).split(".");
  return [head, rest.join(".")];
}
