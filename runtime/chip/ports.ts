import { fromPortText } from "../../engine/math/port-text";
import { type Port, type PortType, type PortValue, sameValue } from "../../engine/math/ports";
import { IDENTIFIER } from "../../engine/math/value-schemas";
import { type ChipEvent, Limit } from "../protocol/index";
import { HostCallError } from "../sandbox/fault";
import { InputError } from "../text/errors";
import type { Language } from "../text/files";
import { quote } from "../text/suggestions";
import type { BodyNames } from "./namespace";
import { COMPONENTS, withValue } from "./values";

export interface ChipPort extends Port {
  /** For an input with an `onChange` handler, the value that the script was last notified of. */
  lastNotified?: PortValue;
  options?: PortOptions;
  encodes?: string;
}

/** In Wiremod, an input triggers its chip this many times in a tick. A last value that differs still triggers here. */
const MAX_QUEUED_VALUES = 9;

/** The most events about its memory cells that a chip receives in one run. */
export const MAX_QUEUED_EVENTS = 128;

/** As `lastNotified`, this differs from every value. In E2, connecting an input triggers it whatever its value. */
export const NEVER_NOTIFIED = Number.NaN;

/** The unit and range that a script declares for a port or a param. Plots, sliders and the tuner use them. */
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

/** The reason that a param cannot have a value, or undefined if it can. */
export function paramRangeError(
  name: string,
  value: unknown,
  { min = -Infinity, max = Infinity }: PortOptions,
): string | undefined {
  if (typeof value !== "number" || !Number.isFinite(value)) return `The param ${quote(name)} must be a finite number`;
  return value < min || value > max
    ? `The param ${quote(name)} must be from ${min} to ${max}, not ${value}`
    : undefined;
}

/**
 * The values that inputs and params were given from outside, by `Port` or `Port.x`, oldest first. They survive a
 * reload, and apply to whichever version of the script declares a port that fits.
 */
export type InputOverrides = ReadonlyMap<string, unknown>;

/**
 * The key under which the overrides hold the full name that an input's text stands for. A chip in an instance has this
 * beside the text. A new value for the input removes it, as it removes the values of components.
 */
export const bodyOverrideKey = (input: string): string => `${input}.asBody`;

export const NO_EVENTS: readonly ChipEvent[] = [];

/** Only E2 can distinguish a text's Latin-1 bytes from its UTF-8 bytes. */
const isSameText = (one: PortValue, other: PortValue): boolean =>
  typeof one === "string" && typeof other === "string" && fromPortText(one) === fromPortText(other);

/** The ports and params that one version of a chip's script has declared. */
export class ChipPorts {
  /** In the order of declaration. The guest refers to a port by its index here. */
  readonly list: ChipPort[] = [];
  readonly byName = new Map<string, ChipPort>();
  /** The params do not change after the script has loaded, so copies share the map. */
  params = new Map<string, Param>();
  /** The events that E2 chips have sent since `markNotified`, in order. The list is replaced, so copies share it. */
  arrivals = NO_EVENTS;

  /**
   * An input starts from its override, if one fits. A port that `previous` declared in the same way keeps its value,
   * so that a reload does not jolt what an output drives.
   */
  declare(bodies: BodyNames, port: Omit<ChipPort, "value">, overrides: InputOverrides, previous: ChipPorts): number {
    const { name, type, direction, initial } = port;
    this.#checkNewName(name);
    const old = previous.byName.get(name);
    const isUnchanged = old?.type === type && old.direction === direction && sameValue(old.initial, initial);
    const start = isUnchanged ? old.value : initial;
    const value = direction === "input" ? applyOverrides(bodies, name, type, start, overrides) : start;
    return this.#add({ ...port, value });
  }

  /**
   * An override wins over the script's number, with two exceptions. A number that has just been edited wins. The
   * script's number also wins over an override that is out of range, which either was meant for an earlier script or
   * is reported as a scene error after the load.
   */
  declareParam(
    name: string,
    initial: number,
    options: PortOptions,
    overrides: InputOverrides,
    previous: ChipPorts,
  ): number {
    this.#checkNewName(name);
    const problem = paramRangeError(name, initial, options);
    if (problem) throw new HostCallError(problem);
    const wasEdited = (previous.params.get(name)?.initial ?? initial) !== initial;
    const override = overrides.get(name);
    const value = wasEdited || paramRangeError(name, override, options) ? initial : (override as number);
    this.params.set(name, { ...options, value, initial });
    return value;
  }

  /** The number of arrivals that are not about an input. */
  get queuedEvents(): number {
    return this.arrivals.reduce((count, [kind]) => count + Number(kind !== "input"), 0);
  }

  queueEvent(event: ChipEvent): void {
    this.arrivals = [...this.arrivals, event];
  }

  /** Queues an event for each of the values that were sent together, in the order of the inputs. */
  queueValues(values: readonly { readonly port: ChipPort; readonly value: PortValue }[]): void {
    const counts: number[] = [];
    for (const [kind, index] of this.arrivals) if (kind === "input") counts[index] = (counts[index] ?? 0) + 1;
    const events: (ChipEvent & ["input", ...unknown[]])[] = [];
    for (const { port, value } of values) {
      const index = this.list.indexOf(port);
      if (index < 0 || port.lastNotified === undefined) continue;
      counts[index] = (counts[index] ?? 0) + 1;
      if (counts[index] <= MAX_QUEUED_VALUES) events.push(["input", index, value]);
    }
    if (events.length > 0) this.arrivals = [...this.arrivals, ...events.sort((one, other) => one[1] - other[1])];
  }

  /**
   * The events since `markNotified`. First comes one for each input that has an `onChange` handler and has only been
   * copied to. The arrivals follow, and then an event for each input whose value is not the last that arrived.
   */
  changeEvents(language: Language): readonly ChipEvent[] {
    const { arrivals } = this;
    let lastArrived: (PortValue | undefined)[] | undefined;
    for (const event of arrivals) {
      lastArrived ??= [];
      if (event[0] === "input") lastArrived[event[1]] = event[2];
    }
    let before = NO_EVENTS;
    let after = NO_EVENTS;
    for (let index = 0; index < this.list.length; index++) {
      const { lastNotified, value } = this.list[index];
      const arrived = lastArrived?.[index];
      if (lastNotified === undefined || sameValue(arrived ?? lastNotified, value)) continue;
      if (arrived !== undefined) after = [...after, ["input", index]];
      else if (language === "e2" || !isSameText(lastNotified, value)) before = [...before, ["input", index]];
    }
    return lastArrived ? [...before, ...arrivals, ...after] : before;
  }

  markNotified(): void {
    this.arrivals = NO_EVENTS;
    for (const port of this.list) if (port.lastNotified !== undefined) port.lastNotified = port.value;
  }

  copy(): ChipPorts {
    return ChipPorts.from(this.list, this.params, this.arrivals);
  }

  /** Copies the ports, and shares the params. */
  static from(ports: readonly ChipPort[], params: ChipPorts["params"], arrivals = NO_EVENTS): ChipPorts {
    const created = new ChipPorts();
    created.arrivals = arrivals;
    created.params = params;
    for (const port of ports) created.#add({ ...port });
    return created;
  }

  #checkNewName(name: string): void {
    if (!IDENTIFIER.test(name)) {
      throw new HostCallError(`${quote(name)} cannot name a port: use up to 64 letters, digits and underscores`);
    }
    if (name === "quota") throw new HostCallError('The port name "quota" is reserved');
    if (this.byName.has(name) || this.params.has(name))
      throw new HostCallError(`The port ${quote(name)} is declared twice`);
    if (this.list.length + this.params.size >= Limit.Ports)
      throw new HostCallError(`A chip may have at most ${Limit.Ports} ports`);
  }

  #add(port: ChipPort): number {
    this.byName.set(port.name, port);
    return this.list.push(port) - 1;
  }
}

function applyOverrides(
  bodies: BodyNames,
  name: string,
  type: PortType,
  start: PortValue,
  overrides: InputOverrides,
): PortValue {
  const keys = (COMPONENTS[type] ?? []).map((component) => `${name}.${component}`);
  let value = start;
  for (const [key, override] of overrides) {
    if (key !== name && !keys.includes(key)) continue;
    const given = type === "body" ? (overrides.get(bodyOverrideKey(name)) ?? override) : override;
    try {
      value = withValue(bodies, type, value, key === name ? undefined : keys.indexOf(key), given);
    } catch (error) {
      // The override was meant for an earlier script, or is reported as a scene error after the load.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return value;
}
