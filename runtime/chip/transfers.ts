/**
 * Delivers each value that an E2 chip sends within a run, as Wiremod's wires do. A copy once per tick would lose a pulse:
 * an output that changes and changes back.
 */
import { type Port, type PortValue, sameValue } from "../../engine/math/ports";
import { toTriple, type Vec3 } from "../../engine/math/vec3";
import type { ChipEvent } from "../protocol/index";
import type { InputListener } from "./namespace";
import type { ChipPorts } from "./ports";
import type { Connection, Wires } from "./wires";

/** In Wiremod, an output passes on this many changes in a tick. The last value still arrives here, by the tick's copy. */
const MAX_CHANGES = 8;

/** The fuel for one value on one wire. */
const WIRE_FUEL = 100;

/**
 * A transfer pays for at most this many wires beyond the devices that it reaches first, so a large network of gates
 * cannot exhaust a chip's quota. The last value reaches the rest by the tick's copy.
 */
const MAX_INDIRECT_WIRES = 128;

/** An E2 chip's ports, which queue what they receive, or a device that reacts at once. */
export type Receiver = ChipPorts | InputListener;

/** A value for an output, or with `target` a wirelink's write to an input. */
interface PortTransfer {
  /** The number of the script's execution. An E2 script may execute several times in one run. */
  readonly execution: number;
  readonly port: Port;
  value: PortValue;
  readonly target?: string;
}

/** A wirelink's access to a memory cell of an E2 chip. */
interface EventTransfer {
  readonly execution: number;
  readonly target: string;
  readonly event: ChipEvent;
}

export type Transfer = PortTransfer | EventTransfer;

interface PortDelivery {
  readonly owner: string;
  readonly port: Port;
  readonly value: PortValue;
}

/** The progress of one run's deliveries. */
interface Progress {
  readonly changes: Map<Port, number>;
  /** The devices whose other wired inputs have been brought up to date. */
  readonly refreshed: Set<string>;
}

const isListener = (receiver: Receiver | undefined): receiver is InputListener =>
  receiver !== undefined && "onInput" in receiver;

export class Transfers {
  /** The wires that lead to a receiver, by their source. */
  #wiresFrom = new Map<Port, Connection[]>();
  /** The number of wires that a transfer pays for, by its output or by its wirelink's target. */
  readonly #reach = new Map<Port | string, number>();
  #version = -1;

  constructor(
    private readonly wires: Wires,
    /** Undefined for an owner that only needs its inputs' last values. */
    private readonly receiverNamed: (owner: string) => Receiver | undefined,
    private readonly isHalted: (owner: string) => boolean,
  ) {}

  /** The fuel for a change of an output, which pays for the wires that the change can reach. 0 if there is none. */
  fuelForOutput(output: Port): number {
    const wires = this.#wiresOf(output);
    return wires ? WIRE_FUEL * (this.#reach.get(output) ?? this.#measureReach(output, wires)) : 0;
  }

  /** As `fuelForOutput`, for a write to one of an owner's inputs. 0 if the owner is no receiver. */
  fuelForInput(owner: string): number {
    const receiver = this.receiverNamed(owner);
    if (!isListener(receiver)) return receiver ? WIRE_FUEL : 0;
    this.#indexWires();
    return WIRE_FUEL * (this.#reach.get(owner) ?? this.#measureReach(owner, [{ owner }]));
  }

  /** Delivers a committed run's transfers, one execution at a time. */
  deliver(transfers: readonly Transfer[]): void {
    const progress: Progress = { changes: new Map(), refreshed: new Set() };
    let wave: PortDelivery[] = [];
    let fuel = 0;
    for (const [i, transfer] of transfers.entries()) {
      if ("event" in transfer) this.#queueOf(transfer.target)?.queueEvent(transfer.event);
      else if (transfer.target !== undefined) {
        wave.push({ ...transfer, owner: transfer.target });
        fuel += this.fuelForInput(transfer.target);
      } else {
        const { port, value } = transfer;
        fuel += this.fuelForOutput(port);
        const before = port.value;
        port.value = value;
        this.#send(port, before, wave, progress);
      }
      if (transfers[i + 1]?.execution === transfer.execution) continue;
      // In a loop, each wire that has been paid for can carry several values.
      let left = (MAX_CHANGES * fuel) / WIRE_FUEL;
      while (wave.length > 0 && wave.length <= left) {
        left -= wave.length;
        wave = this.#deliverWave(wave, progress);
      }
      wave = [];
      fuel = 0;
    }
  }

  #indexWires(): void {
    if (this.#version === this.wires.version) return;
    this.#version = this.wires.version;
    this.#reach.clear();
    this.#wiresFrom = new Map();
    for (const wire of this.wires.connections()) {
      const { source } = wire;
      if (source?.direction !== "output" || !this.receiverNamed(wire.owner)) continue;
      if (!this.#wiresFrom.get(source)?.push(wire)) this.#wiresFrom.set(source, [wire]);
    }
  }

  #wiresOf(output: Port): readonly Connection[] | undefined {
    this.#indexWires();
    return this.#wiresFrom.get(output);
  }

  /** Counts the direct wires and those that lead on from their devices, and remembers the count under `key`. */
  #measureReach(key: Port | string, direct: readonly { readonly owner: string }[]): number {
    const owners = new Set(direct.map(({ owner }) => owner));
    let indirect = 0;
    for (const owner of owners) {
      const receiver = this.receiverNamed(owner);
      if (indirect >= MAX_INDIRECT_WIRES || !isListener(receiver)) continue;
      for (const wire of [...receiver.ports.values()].flatMap((port) => this.#wiresOf(port) ?? [])) {
        indirect++;
        owners.add(wire.owner);
      }
    }
    const reach = direct.length + Math.min(indirect, MAX_INDIRECT_WIRES);
    this.#reach.set(key, reach);
    return reach;
  }

  #queueOf(owner: string): ChipPorts | undefined {
    const receiver = this.receiverNamed(owner);
    return isListener(receiver) || this.isHalted(owner) ? undefined : receiver;
  }

  /** Adds a delivery to `wave` for each wire of an output that has just been set. */
  #send(output: Port, before: PortValue, wave: PortDelivery[], { changes }: Progress): void {
    const wires = this.#wiresOf(output);
    const count = changes.get(output) ?? 0;
    if (!wires || count >= MAX_CHANGES) return;
    changes.set(output, count + 1);
    for (const { owner, port, component } of wires) {
      const value = component === undefined ? output.value : toTriple(output.value as Vec3)[component];
      if (component === undefined || value !== toTriple(before as Vec3)[component]) wave.push({ owner, port, value });
    }
  }

  /**
   * Delivers values that were sent together, and returns those that devices send in turn. A chip gets its values in the
   * order of its inputs. A device has all of its values before it reacts to the first.
   */
  #deliverWave(wave: readonly PortDelivery[], progress: Progress): PortDelivery[] {
    const byOwner = new Map<string, PortDelivery[]>();
    for (const each of wave) if (!byOwner.get(each.owner)?.push(each)) byOwner.set(each.owner, [each]);
    const next: PortDelivery[] = [];
    for (const [owner, deliveries] of byOwner) {
      const receiver = this.receiverNamed(owner);
      if (!isListener(receiver)) {
        this.#queueOf(owner)?.queueValues(deliveries);
        continue;
      }
      if (!progress.refreshed.has(owner)) this.wires.copyTo(owner);
      progress.refreshed.add(owner);
      const outputs = [...receiver.ports.values()].filter((port) => this.#wiresOf(port));
      const before = outputs.map(({ value }) => value);
      for (const { port, value } of deliveries) port.value = value;
      for (const { port } of deliveries) receiver.onInput(port.name);
      for (const [i, output] of outputs.entries())
        if (!sameValue(output.value, before[i])) this.#send(output, before[i], next, progress);
    }
    return next;
  }
}
