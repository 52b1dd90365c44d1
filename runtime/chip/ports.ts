import { type Port, type PortType, type PortValue, sameValue } from "../../engine/math/ports";
import { IDENTIFIER } from "../../engine/math/value-schemas";
import type { World } from "../../engine/world/world";
import { Limit } from "../protocol/index";
import { HostCallError } from "../sandbox/fault";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import { COMPONENTS, withValue } from "./values";

const MAX_PORTS = Limit.Ports;

export interface ChipPort extends Port {
  /** For an input with an `onChange`, the last value that the script was told of. */
  heard?: PortValue;
  options?: PortOptions;
}

/** As `heard`, it differs from any value. In E2 an input fires when it is connected, whatever it then holds. */
export const UNHEARD = Number.NaN;

/** What a script has said of a port or a param, for plots, sliders and the tuner. */
export interface PortOptions {
  readonly unit?: string;
  readonly min?: number;
  readonly max?: number;
}

export interface Param extends PortOptions {
  readonly value: number;
  /** The number in the script. */
  readonly initial: number;
}

/** Why a param cannot have a value, if it cannot. */
export function outOfRange(
  name: string,
  value: unknown,
  { min = -Infinity, max = Infinity }: PortOptions,
): string | undefined {
  if (typeof value !== "number" || !Number.isFinite(value)) return `The param ${quote(name)} must be a finite number`;
  return value < min || value > max
    ? `The param ${quote(name)} must be from ${min} to ${max}, not ${value}`
    : undefined;
}

/** Values from outside, by `Port` or `Port.x`, oldest first. They outlast the code, and wait for a port to take them. */
export type Given = ReadonlyMap<string, unknown>;

/** The ports that one version of a chip's code has declared. */
export class ChipPorts {
  /** In the order of declaration, by which the script refers to them. */
  readonly list: ChipPort[] = [];
  readonly byName = new Map<string, ChipPort>();
  /** It does not change once the code has loaded, so copies share it. */
  params = new Map<string, Param>();

  /**
   * An input starts from the value that it was given, if any fits. An output that `previous`
   * declared in the same way holds its value, so that a reload does not jolt what it drives.
   */
  declare(world: World, port: Omit<ChipPort, "value">, given: Given, previous: ChipPorts): number {
    const { name, type, direction, initial } = port;
    this.#claim(name);
    const old = previous.byName.get(name);
    const holds = old?.type === type && old.direction === direction && sameValue(old.initial, initial);
    const start = holds ? old.value : initial;
    return this.#add({ ...port, value: direction === "input" ? givenValue(world, name, type, start, given) : start });
  }

  /**
   * A number that has just been edited wins over a given one. So does the script's own if the given is out
   * of range: that was meant for other code, or the scene is blamed after the load.
   */
  declareParam(name: string, own: number, notes: PortOptions, given: Given, previous: ChipPorts): number {
    this.#claim(name);
    const problem = outOfRange(name, own, notes);
    if (problem) throw new HostCallError(problem);
    const edited = (previous.params.get(name)?.initial ?? own) !== own;
    const value = edited || outOfRange(name, given.get(name), notes) ? own : (given.get(name) as number);
    this.params.set(name, { ...notes, value, initial: own });
    return value;
  }

  copy(): ChipPorts {
    const copy = new ChipPorts();
    copy.params = this.params;
    for (const port of this.list) copy.#add({ ...port });
    return copy;
  }

  #claim(name: string): void {
    if (!IDENTIFIER.test(name)) {
      throw new HostCallError(`${quote(name)} cannot name a port: use up to 64 letters, digits and underscores`);
    }
    if (name === "quota") throw new HostCallError('The port name "quota" is reserved');
    if (this.byName.has(name) || this.params.has(name))
      throw new HostCallError(`The port ${quote(name)} is declared twice`);
    if (this.list.length + this.params.size >= MAX_PORTS)
      throw new HostCallError(`A chip may have at most ${MAX_PORTS} ports`);
  }

  #add(port: ChipPort): number {
    this.byName.set(port.name, port);
    return this.list.push(port) - 1;
  }
}

function givenValue(world: World, name: string, type: PortType, start: PortValue, given: Given): PortValue {
  const keys = (COMPONENTS[type] ?? []).map((part) => `${name}.${part}`);
  let value = start;
  for (const [key, wanted] of given) {
    if (key !== name && !keys.includes(key)) continue;
    try {
      value = withValue(world, type, value, key === name ? undefined : keys.indexOf(key), wanted);
    } catch (error) {
      // It was meant for an earlier version of the code, or the scene will be blamed for it after the load.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return value;
}
