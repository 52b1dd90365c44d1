import type { Port, PortValue } from "../../engine/math/ports";
import { toTriple, type Vec3 } from "../../engine/math/vec3";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import { type Signals, splitSignal } from "./signals";

interface Lead {
  readonly port: Port;
  read(): PortValue;
}

const NO_LEADS: readonly Lead[] = [];

/** Each wired input and the signal that feeds it. Wires go by name, so they outlast a reload. */
export class Wires {
  #sources = new Map<string, string>();
  /** A snapshot holds the map of sources too, so it must be copied before it is changed. */
  #isShared = false;
  /** The inputs of the wires that have an end on each name, as of when the leads were found. */
  #inputsAt = new Map<string, string[]>();
  /** The wires that can carry a value now, by the name of the thing that they feed. */
  #leads = new Map<string, Lead[]>();
  /** What each name on a wire stood for when the leads were found. Undefined if they are yet to be found. */
  #ends: Map<string, unknown> | undefined;

  constructor(
    private readonly signals: Signals,
    /** Hears that an input has gained or lost its wire. */
    private readonly onRewired: (owner: string, input: string) => void,
  ) {}

  /** Sources by input. */
  get sources(): ReadonlyMap<string, string> {
    return this.#sources;
  }

  /** The sources, in a map that will never change. */
  save(): ReadonlyMap<string, string> {
    this.#isShared = true;
    return this.#sources;
  }

  /** Throws `InputError` unless the signal is a whole input with no wire. */
  checkInput(input: string): void {
    if (this.sources.has(input)) throw new InputError(`${quote(input)} already has a wire.`);
    if (!this.signals.isOfUnloadedChip(input)) this.#inputPort(input);
  }

  /** Throws `InputError` unless the source exists and has the input's type. A chip that has not loaded passes. */
  checkSource(input: string, source: string): void {
    if (this.signals.isOfUnloadedChip(source)) return;
    if (this.signals.isOfUnloadedChip(input)) this.signals.find(source);
    else this.#lead(input, source);
  }

  add(wires: Readonly<Record<string, string>>): void {
    this.replace(new Map([...this.sources, ...Object.entries(wires)]));
    for (const input of Object.keys(wires)) this.onRewired(...splitSignal(input));
  }

  /** The input goes back to its first value. */
  cut(input: string): void {
    this.#drop(input);
    this.onRewired(...splitSignal(input));
  }

  /** Removes the wires of something that has gone, as `connect` would, without a look at any other wire. */
  dropEnd(name: string): void {
    for (const input of this.#inputsAt.get(name) ?? []) this.#drop(input);
    this.#inputsAt.delete(name);
    this.#ends?.delete(name);
  }

  replace(sources: ReadonlyMap<string, string>): void {
    this.#sources = new Map(sources);
    this.#isShared = false;
    this.#ends = undefined;
  }

  /**
   * Finds the ports again if an end has been replaced. A wire to something that is gone is removed. An
   * input whose source is gone goes back to its first value, so that nothing stays stuck on.
   */
  connect(warn: (text: string) => void): void {
    if (this.#ends && [...this.#ends].every(([owner, thing]) => this.signals.identify(owner) === thing)) return;
    const owners = [...this.sources].flat().map((signal) => splitSignal(signal)[0]);
    this.#ends = new Map(owners.map((owner) => [owner, this.signals.identify(owner)]));
    this.#leads = new Map();
    this.#inputsAt = new Map();
    const kept = new Map<string, string>();
    for (const [input, source] of this.sources) {
      const [owner] = splitSignal(input);
      const whole = this.signals.has(owner) && this.signals.has(splitSignal(source)[0]);
      if (whole) kept.set(input, source);
      for (const end of [owner, splitSignal(source)[0]])
        if (!this.#inputsAt.get(end)?.push(input)) this.#inputsAt.set(end, [input]);
      if (!this.signals.has(owner) || this.signals.isOfUnloadedChip(input)) continue;
      let port: Port | undefined;
      try {
        port = this.#inputPort(input);
        const lead = this.#lead(input, source);
        if (!this.#leads.get(owner)?.push(lead)) this.#leads.set(owner, [lead]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (port) port.value = port.initial;
        if (whole && !this.signals.isOfUnloadedChip(source))
          warn(`The wire to ${input} carries nothing. ${error.message}`);
      }
    }
    if (kept.size < this.sources.size) this.#sources = kept;
  }

  carryTo(owner: string): void {
    for (const { port, read } of this.#leads.get(owner) ?? NO_LEADS) port.value = read();
  }

  #drop(input: string): void {
    if (this.#isShared) this.#sources = new Map(this.#sources);
    this.#isShared = false;
    this.#sources.delete(input);
    const [owner, key] = splitSignal(input);
    const leads = this.#leads.get(owner) ?? [];
    const at = leads.findIndex(({ port }) => port.name === key);
    if (at < 0) return;
    const [{ port }] = leads.splice(at, 1);
    port.value = port.initial;
  }

  #inputPort(input: string): Port {
    const [{ port }, part] = this.signals.find(input);
    if (port?.direction === "input" && part === undefined) return port;
    const [owner] = splitSignal(input);
    const inputs = this.signals.inputsOf(owner).join(", ") || "none";
    throw new InputError(
      `${quote(input)} is not an input, and each key of "wires" must be one. The inputs of ${owner}: ${inputs}.`,
    );
  }

  #lead(input: string, source: string): Lead {
    const port = this.#inputPort(input);
    const [quantity, part] = this.signals.find(source);
    const type = part === undefined ? quantity.type : "number";
    if (type !== port.type) {
      const [owner] = splitSignal(source);
      const fitting = this.signals.ofType(owner, port.type).join(", ") || "none";
      throw new InputError(
        `${input} has the type ${port.type}, but ${source} has the type ${type}. Those of ${owner} that fit: ${fitting}.`,
      );
    }
    return { port, read: part === undefined ? quantity.read : () => toTriple(quantity.read() as Vec3)[part] };
  }
}
