import type { Port, PortType, PortValue } from "../../engine/math/ports";
import { toTriple, type Vec3 } from "../../engine/math/vec3";
import { InputError } from "../text/errors";
import { scopeOf } from "../text/scoped-names";
import { quote } from "../text/suggestions";
import type { Quantity } from "./quantities";
import { type Signals, splitSignal } from "./signals";

/** A wire whose names have been resolved. */
export interface Connection {
  /** The input, and the name of its chip or device. */
  readonly port: Port;
  readonly owner: string;
  /** The port that the wire reads, unless the wire has a tap. */
  readonly source: Port | undefined;
  readonly component: number | undefined;
  read(): PortValue;
}

/** Changes each value that one input's wire carries. */
export interface WireTap {
  readonly input: string;
  change(value: PortValue): PortValue;
}

const NO_CONNECTIONS: readonly Connection[] = [];

/** As in Wiremod, a wire can carry its source's owner itself. These keys are not signals, and a port may hide one. */
export const IMPLICIT_OUTPUTS: ReadonlyMap<string, PortType> = new Map([
  ["entity", "body"],
  ["wirelink", "string"],
]);

/** Each wired input and its source signal. A wire refers to its ends by name, so it survives a reload. */
export class Wires {
  /** A change takes effect when the wires are next replaced and connected. */
  tap: WireTap | undefined;
  /** Changes whenever the connections do. */
  version = 0;
  #sources = new Map<string, string>();
  /** Whether a snapshot also holds the map of sources. If so, the map must be copied before a change. */
  #isShared = false;
  /** For each owner, the inputs of the wires that have an end on it, as of the last `connect`. */
  #inputsAt = new Map<string, string[]>();
  /** The wires that can carry a value now, by the owner of their input. */
  #connections = new Map<string, Connection[]>();
  /** The identity of each wired owner at the last `connect`. Undefined if the wires have been replaced since. */
  #ends: Map<string, unknown> | undefined;

  constructor(
    private readonly signals: Signals,
    /** Called when an input gains or loses its wire. */
    private readonly onRewired: (owner: string, input: string) => void,
  ) {}

  /** Sources by input. */
  get sources(): ReadonlyMap<string, string> {
    return this.#sources;
  }

  *connections(): Iterable<Connection> {
    for (const connections of this.#connections.values()) yield* connections;
  }

  /** The sources, in a map that will never change. */
  save(): ReadonlyMap<string, string> {
    this.#isShared = true;
    return this.#sources;
  }

  /** Throws `InputError` unless the signal is an input that has no wire. A single component cannot be wired. */
  checkInput(input: string): void {
    if (this.sources.has(input)) throw new InputError(`${quote(input)} already has a wire.`);
    if (!this.signals.isOfUnloadedChip(input)) this.#inputPort(input);
  }

  /** Throws `InputError` unless the source exists and has the input's type. A chip that has not loaded passes. */
  checkSource(input: string, source: string): void {
    if (this.signals.isOfUnloadedChip(source)) return;
    if (this.signals.isOfUnloadedChip(input)) this.#findSource(input, source);
    else this.#resolve(input, source);
  }

  /** The value of a wire that carries its source itself. That value is known before any script has loaded. */
  implicitValue(input: string, source: string): PortValue | undefined {
    const { signals } = this;
    const [owner, key] = splitSignal(source);
    if (!IMPLICIT_OUTPUTS.has(key) || !signals.has(owner) || signals.quantitiesOf(owner).has(key)) return undefined;
    if (key === "entity") return signals.entityOf(owner);
    // In an instance, a name without the "/" could stand for something else.
    return signals.hasPorts(owner) ? (scopeOf(input) ? "/" : "") + owner : undefined;
  }

  add(wires: Readonly<Record<string, string>>): void {
    this.replace(new Map([...this.sources, ...Object.entries(wires)]));
    for (const input of Object.keys(wires)) this.onRewired(...splitSignal(input));
  }

  /** Removes an input's wire. The input returns to its initial value. */
  cut(input: string): void {
    this.#drop(input);
    this.onRewired(...splitSignal(input));
  }

  /** Replaces or removes one input's wire, without visiting other wires. Does nothing if the ends no longer fit. */
  rewire(input: string, source: string | undefined): void {
    let connection: Connection | undefined;
    try {
      connection = source === undefined ? undefined : this.#resolve(input, source);
    } catch (error) {
      if (error instanceof InputError) return;
      throw error;
    }
    this.cut(input);
    if (source === undefined || !connection) return;
    this.#sources.set(input, source);
    if (!this.#connections.get(connection.owner)?.push(connection))
      this.#connections.set(connection.owner, [connection]);
    for (const end of [connection.owner, splitSignal(source)[0]]) {
      const inputs = this.#inputsAt.get(end) ?? [];
      if (!inputs.includes(input)) this.#inputsAt.set(end, [...inputs, input]);
      if (!this.#ends?.has(end)) this.#ends?.set(end, this.signals.identify(end));
    }
  }

  /** Removes the wires of an owner that no longer exists, as `connect` would, without visiting other wires. */
  dropEnd(name: string): void {
    for (const input of this.#inputsAt.get(name) ?? []) {
      // The input may have been wired to another source since.
      if ([input, this.sources.get(input) ?? ""].some((end) => splitSignal(end)[0] === name)) this.#drop(input);
    }
    this.#inputsAt.delete(name);
    this.#ends?.delete(name);
  }

  replace(sources: ReadonlyMap<string, string>): void {
    this.#sources = new Map(sources);
    this.#isShared = false;
    this.#ends = undefined;
  }

  /**
   * Resolves the wires' names again if any end has been replaced. A wire whose end no longer exists is removed. An input
   * that loses its source returns to its initial value, so that a thruster does not stay on.
   */
  connect(warn: (text: string) => void): void {
    if (this.#ends && [...this.#ends].every(([owner, identity]) => this.signals.identify(owner) === identity)) return;
    const owners = [...this.sources].flat().map((signal) => splitSignal(signal)[0]);
    this.#ends = new Map(owners.map((owner) => [owner, this.signals.identify(owner)]));
    this.version++;
    this.#connections = new Map();
    this.#inputsAt = new Map();
    const kept = new Map<string, string>();
    for (const [input, source] of this.sources) {
      const [owner] = splitSignal(input);
      const hasBothEnds = this.signals.has(owner) && this.signals.has(splitSignal(source)[0]);
      if (hasBothEnds) kept.set(input, source);
      for (const end of [owner, splitSignal(source)[0]])
        if (!this.#inputsAt.get(end)?.push(input)) this.#inputsAt.set(end, [input]);
      if (!this.signals.has(owner) || this.signals.isOfUnloadedChip(input)) continue;
      let port: Port | undefined;
      try {
        port = this.#inputPort(input);
        const connection = this.#resolve(input, source);
        if (!this.#connections.get(owner)?.push(connection)) this.#connections.set(owner, [connection]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (port) port.value = port.initial;
        if (hasBothEnds && !this.signals.isOfUnloadedChip(source))
          warn(`The wire to ${input} carries nothing. ${error.message}`);
      }
    }
    if (kept.size < this.sources.size) this.#sources = kept;
  }

  /** Copies each source's value to the owner's wired inputs. */
  copyTo(owner: string): void {
    for (const { port, read } of this.#connections.get(owner) ?? NO_CONNECTIONS) port.value = read();
  }

  #drop(input: string): void {
    if (this.#isShared) this.#sources = new Map(this.#sources);
    this.#isShared = false;
    this.#sources.delete(input);
    this.version++;
    const [owner, key] = splitSignal(input);
    const connections = this.#connections.get(owner) ?? [];
    const at = connections.findIndex(({ port }) => port.name === key);
    if (at < 0) return;
    const [{ port }] = connections.splice(at, 1);
    port.value = port.initial;
  }

  #inputPort(input: string): Port {
    const [{ port }, component] = this.signals.find(input);
    if (port?.direction === "input" && component === undefined) return port;
    const [owner] = splitSignal(input);
    const inputs = this.signals.inputsOf(owner).join(", ") || "none";
    throw new InputError(
      `${quote(input)} is not an input, and each key of "wires" must be one. The inputs of ${owner}: ${inputs}.`,
    );
  }

  #findSource(input: string, source: string): ReturnType<Signals["find"]> {
    const { signals } = this;
    const [owner, key] = splitSignal(source);
    const type = IMPLICIT_OUTPUTS.get(key.toLowerCase());
    if (!type || signals.quantitiesOf(owner).has(key)) return signals.find(source);
    if (!IMPLICIT_OUTPUTS.has(key))
      throw new InputError(`${quote(owner)} has no signal ${quote(key)}. Did you mean ${quote(key.toLowerCase())}?`);
    if (type === "string" && !signals.hasPorts(owner))
      throw new InputError(`A wirelink leads to a part, a joint or a chip, and ${quote(owner)} is none of those.`);
    const value = this.implicitValue(input, source);
    return value === undefined ? signals.find(source) : [{ type, read: () => value } satisfies Quantity, undefined];
  }

  #resolve(input: string, source: string): Connection {
    const port = this.#inputPort(input);
    if (port.encodes === "wirelink" && this.signals.hasPorts(source))
      throw new InputError(`A wirelink to ${source} is written ${quote(`${source}.wirelink`)}.`);
    const [quantity, component] = this.#findSource(input, source);
    const type = component === undefined ? quantity.type : "number";
    if (type !== port.type) {
      const [owner] = splitSignal(source);
      const implicit = port.encodes === "wirelink" && this.signals.hasPorts(owner) ? ["wirelink"] : [];
      const fitting = [...implicit, ...this.signals.ofType(owner, port.type)].join(", ") || "none";
      throw new InputError(
        `${input} has the type ${port.type}, but ${source} has the type ${type}. Those of ${owner} that fit: ${fitting}.`,
      );
    }
    const read = component === undefined ? quantity.read : () => toTriple(quantity.read() as Vec3)[component];
    const { tap } = this;
    const [owner] = splitSignal(input);
    if (tap?.input === input) return { port, owner, source: undefined, component, read: () => tap.change(read()) };
    return { port, owner, source: quantity.port, component, read };
  }
}
