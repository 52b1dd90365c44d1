/** Everything observable, by dotted name. */

import { EMPTY_VALUE, type PortType } from "../../engine/math/ports";
import { portValue } from "../../engine/math/value-schemas";
import { toTriple } from "../../engine/math/vec3";
import { isPlayer } from "../../engine/players/controls";
import type { World } from "../../engine/world/world";
import { InputError } from "../text/errors";
import { quote, suggest } from "../text/suggestions";
import type { Chat } from "../world/chat";
import {
  bodyQuantities,
  chipQuantities,
  deviceQuantities,
  type Quantity,
  WRECK_QUANTITIES,
  worldQuantities,
} from "../world/signals";
import type { Chip } from "./chip";
import { COMPONENTS, toSignalValue, withValue } from "./values";

export const componentNames = (key: string, { type }: Quantity): string[] =>
  COMPONENTS[type]?.map((part) => `${key}.${part}`) ?? [key];

export class Signals {
  constructor(
    private readonly world: World,
    private readonly chips: ReadonlyMap<string, Chip>,
    private readonly chat: Chat,
    /** What is wired to an input, if anything. */
    private readonly sourceOf: (input: string) => string | undefined,
    /** Hears that a chip has been reloaded, by the setting of a param. */
    private readonly onReload: () => void,
  ) {}

  /** Whether anything has this name. */
  has(owner: string): boolean {
    return this.identify(owner) !== undefined;
  }

  /** An object that stays the same for as long as this name's signals do. */
  identify(owner: string): object | undefined {
    if (owner === "world") return this.world;
    return this.chips.get(owner)?.ports ?? this.world.devices.named(owner) ?? this.world.bodyNamed(owner);
  }

  inputsOf(owner: string): string[] {
    return [...this.quantitiesOf(owner)].filter(([, { port }]) => port?.direction === "input").map(([key]) => key);
  }

  ofType(owner: string, type: PortType): string[] {
    const quantities = [...this.quantitiesOf(owner)];
    return quantities.flatMap(([key, each]) =>
      each.type === type ? [key] : type === "number" && COMPONENTS[each.type] ? componentNames(key, each) : [],
    );
  }

  /** Numbers, and text for string and body ports. Throws `InputError`. */
  read(name: string): number | string {
    const [quantity, part] = this.find(name);
    if (part === undefined && COMPONENTS[quantity.type]) {
      throw new InputError(`${quote(name)} has three parts: ${componentNames(name, quantity).join(", ")}.`);
    }
    return this.#valuesOf(quantity)[part ?? 0];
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

  /** True for a signal of a chip that has not loaded, whose ports nobody knows. */
  isOfUnloadedChip(name: string): boolean {
    const [owner, key] = splitSignal(name);
    return this.chips.get(owner)?.hasLoaded === false && !key.startsWith("quota.");
  }

  /** Checks that a signal can take a value, and gives the act of setting it. Throws `InputError`. */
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
      return () => (this.chips.get(owner) as Chip).give(key, data);
    }
    const [quantity, part] = this.find(name);
    if (!quantity.prepare) throw new InputError(`${quote(name)} cannot be set: it can only be read.`);
    // Reading a velocity between two edits can take as long as the body's contraption is large.
    const whole = part === undefined ? EMPTY_VALUE[quantity.type] : quantity.read();
    const act = quantity.prepare(withValue(this.world, quantity.type, whole, part, value));
    if (!this.chips.get(owner)?.ports.params.has(key)) return act;
    return () => {
      try {
        act();
      } finally {
        this.onReload();
      }
    };
  }

  #valuesOf({ type, read }: Quantity): (number | string)[] {
    const value = read();
    // Adding 0 turns −0 into 0, which is how it prints.
    if (typeof value === "object") return toTriple(value).map((part) => part + 0);
    return [
      typeof value === "number" && type === "number" ? value + 0 : (toSignalValue(this.world, type, value) as string),
    ];
  }

  *owners(): Iterable<string> {
    for (const body of this.world.bodies()) yield body.name;
    for (const { name, setup } of this.world.devices) if (!setup.creator && !this.world.bodyNamed(name)) yield name;
    yield* this.chips.keys();
    for (const name of this.world.damage.destroyedNames) if (!this.has(name)) yield name;
    yield "world";
  }

  quantitiesOf(owner: string): Map<string, Quantity> {
    const chip = this.chips.get(owner);
    if (chip) return new Map(chipQuantities(chip));
    // A part that brings a body shares its name with it.
    const body = this.world.bodyNamed(owner);
    const device = this.world.devices.named(owner);
    if (body || device) {
      const own = new Map([
        ...(body ? bodyQuantities(this.world, body) : []),
        ...(device ? deviceQuantities(device) : []),
      ]);
      return isPlayer(device) ? own.set("chat", this.chat.quantity(body?.id)) : own;
    }
    if (owner === "world") return new Map(worldQuantities(this.world)).set("chat", this.chat.quantity());
    if (this.world.damage.destroyedNames.has(owner)) return new Map(WRECK_QUANTITIES);
    throw new InputError(`Nothing is called ${quote(owner)}. ${suggest(owner, this.owners())}`);
  }

  /** Throws `InputError`. */
  find(name: string): [Quantity, part: number | undefined] {
    const [owner, key] = splitSignal(name);
    const quantities = this.quantitiesOf(owner);
    const whole = quantities.get(key);
    if (whole) return [whole, undefined];
    const [head] = splitSignal(key);
    const quantity = quantities.get(head);
    const part = quantity ? componentNames(head, quantity).indexOf(key) : -1;
    if (quantity && part >= 0) return [quantity, part];
    const names = [...quantities].flatMap(([known, each]) =>
      key.includes(".") ? componentNames(known, each) : [known],
    );
    throw new InputError(`${quote(owner)} has no signal ${quote(key)}. ${suggest(key, names, { listAll: true })}`);
  }
}

export function splitSignal(name: string): [head: string, rest: string] {
  const [head, ...rest] = String(name).split(".");
  return [head, rest.join(".")];
}
