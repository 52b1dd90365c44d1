/** Everything observable, by dotted name. */
import { type Body, clampMass, type Motion } from "../../engine/body";
import { fromAngles, rotate, toAngles, unrotate } from "../../engine/math/quat";
import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "../../engine/math/trig";
import { maxAbs, scale, toTriple, type Vec3 } from "../../engine/math/vec3";
import type { PortType, PortValue } from "../../engine/ports";
import { portValue } from "../../engine/settings";
import { MAX_COORDINATE } from "../../engine/units";
import type { World } from "../../engine/world";
import { InputError } from "../scene/error";
import { quote, suggest } from "../scene/nearest";
import type { Chip } from "./chip";
import { COMPONENTS, toSignalValue, withValue } from "./values";

/** A value of a body or a chip, which is one signal or three. */
interface Quantity {
  readonly type: PortType;
  read(): PortValue;
  /** For one that can be set: checks a value, and gives the act of setting it. */
  prepare?(value: PortValue): () => void;
}

function bodyQuantities(world: World, body: Body): Map<string, Quantity> {
  const motion = (type: PortType, read: () => Vec3, change: (value: Vec3) => Partial<Motion>): Quantity => ({
    type,
    read,
    prepare(value) {
      if (maxAbs(value as Vec3) > MAX_COORDINATE) throw new InputError(`Must be within ±${MAX_COORDINATE}.`);
      return () => world.changeBody(body, {}, change(value as Vec3));
    },
  });
  const localSpin = (): Vec3 => scale(unrotate(body.rot, body.spin), DEGREES_PER_RADIAN);
  const worldSpin = (local: Vec3): Partial<Motion> => ({ spin: rotate(body.rot, scale(local, RADIANS_PER_DEGREE)) });
  const prepareMass = (mass: PortValue): (() => void) => {
    if ((mass as number) <= 0) throw new InputError("A mass must be more than 0.");
    return () => world.changeBody(body, { mass: clampMass(mass as number) });
  };
  return new Map<string, Quantity>()
    .set(
      "pos",
      motion(
        "vector",
        () => body.pos,
        (pos) => ({ pos }),
      ),
    )
    .set(
      "vel",
      motion(
        "vector",
        () => body.vel,
        (vel) => ({ vel }),
      ),
    )
    .set(
      "angles",
      motion(
        "angle",
        () => toAngles(body.rot),
        (angles) => ({ rot: fromAngles(angles) }),
      ),
    )
    .set("angVelVector", motion("vector", localSpin, worldSpin))
    .set("mass", { type: "number", read: () => body.settings.mass, prepare: prepareMass })
    .set("asleep", { type: "number", read: () => Number(!body.assembly.rigid.awake) });
}

function chipQuantities(chip: Chip): Map<string, Quantity> {
  const quantities = new Map<string, Quantity>();
  for (const port of chip.ports.list) {
    const prepare = (value: PortValue) => (): void => {
      port.value = value;
      give(chip, port.name, toSignalValue(chip.host.world, port.type, value));
    };
    quantities.set(port.name, {
      type: port.type,
      read: () => port.value,
      ...(port.direction === "input" && { prepare }),
    });
  }
  return quantities
    .set("quota.fuel", { type: "number", read: () => chip.account.fuel })
    .set("quota.memory", { type: "number", read: () => chip.account.memory });
}

/** Keeps a value for the chip's next code. The map is replaced, since snapshots share it. */
function give(chip: Chip, key: string, value: unknown): void {
  const others = [...chip.given].filter(([old]) => old !== key && !old.startsWith(`${key}.`));
  chip.given = new Map([...others, [key, value]]);
}

const partsOf = (key: string, { type }: Quantity): string[] =>
  COMPONENTS[type]?.map((part) => `${key}.${part}`) ?? [key];

export class Signals {
  constructor(
    private readonly world: World,
    private readonly chips: ReadonlyMap<string, Chip>,
  ) {}

  /** Numbers, and text for string and body ports. Throws `InputError`. */
  read(name: string): number | string {
    const [quantity, part] = this.#find(name);
    if (part === undefined && COMPONENTS[quantity.type]) {
      throw new InputError(`${quote(name)} has three parts: ${partsOf(name, quantity).join(", ")}.`);
    }
    return this.#valuesOf(quantity)[part ?? 0];
  }

  all(): Record<string, number | string> {
    const values: Record<string, number | string> = {};
    for (const owner of this.#owners()) {
      for (const [key, quantity] of this.#quantitiesOf(owner)) {
        const names = partsOf(`${owner}.${key}`, quantity);
        for (const [i, value] of this.#valuesOf(quantity).entries()) values[names[i]] = value;
      }
    }
    return values;
  }

  /** True for a signal of a chip that has not loaded, whose ports nobody knows. */
  isUnknowable(name: string): boolean {
    const [owner, key] = split(name);
    return this.chips.get(owner)?.hasLoaded === false && !key.startsWith("quota.");
  }

  /** Checks that a signal can take a value, and gives the act of setting it. Throws `InputError`. */
  prepareSet(name: string, value: unknown): () => void {
    const [owner, key] = split(name);
    if (this.isUnknowable(name)) {
      const { data, error } = portValue.safeParse(value);
      if (error) throw new InputError(error.issues[0].message);
      return () => give(this.chips.get(owner) as Chip, key, data);
    }
    const [quantity, part] = this.#find(name);
    if (!quantity.prepare)
      throw new InputError(`${quote(name)} cannot be set: only inputs, and a body's motion and mass, can.`);
    return quantity.prepare(withValue(this.world, quantity.type, quantity.read(), part, value));
  }

  #valuesOf({ type, read }: Quantity): (number | string)[] {
    const value = read();
    // Adding 0 turns −0 into 0, which is how it prints.
    if (typeof value === "object") return toTriple(value).map((part) => part + 0);
    return [
      typeof value === "number" && type === "number" ? value + 0 : (toSignalValue(this.world, type, value) as string),
    ];
  }

  *#owners(): Iterable<string> {
    for (const body of this.world.bodies()) yield body.name;
    yield* this.chips.keys();
  }

  #quantitiesOf(owner: string): Map<string, Quantity> {
    const body = this.world.bodyNamed(owner);
    if (body) return bodyQuantities(this.world, body);
    const chip = this.chips.get(owner);
    if (chip) return chipQuantities(chip);
    throw new InputError(`Nothing is called ${quote(owner)}. ${suggest(owner, this.#owners())}`);
  }

  #find(name: string): [Quantity, part: number | undefined] {
    const [owner, key] = split(name);
    const quantities = this.#quantitiesOf(owner);
    const whole = quantities.get(key);
    if (whole) return [whole, undefined];
    const [head] = split(key);
    const quantity = quantities.get(head);
    const part = quantity ? partsOf(head, quantity).indexOf(key) : -1;
    if (quantity && part >= 0) return [quantity, part];
    const names = [...quantities].flatMap(([known, each]) => (key.includes(".") ? partsOf(known, each) : [known]));
    throw new InputError(`${quote(owner)} has no signal ${quote(key)}. ${suggest(key, names, { listAll: true })}`);
  }
}

function split(name: string): [head: string, rest: string] {
  const [head, ...rest] = String(name).split(".");
  return [head, rest.join(".")];
}
