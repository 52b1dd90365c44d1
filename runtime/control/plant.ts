/** A scene's world without its chips, as a function from one tick's state and inputs to the next tick's state. */
import type { Body } from "../../engine/body/body";
import type { Device } from "../../engine/device/device";
import type { WorldState } from "../../engine/world/snapshot";
import type { World } from "../../engine/world/world";
import { splitSignal } from "../chip/signals";
import { internalsOf } from "../simulation/internals";
import type { LiveScene } from "../simulation/live-scene";
import type { Simulation } from "../simulation/simulation";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";

/** The body's key and the axis, if the signal is a component of a steady force or torque. */
export function appliedLoadOf(
  signal: string,
): { body: string; key: "appliedForce" | "appliedTorque"; axis: string } | undefined {
  const [body, key, axis] = signal.split(".");
  return key === "appliedForce" || key === "appliedTorque" ? { body, key, axis } : undefined;
}

export class Plant {
  readonly world: World;
  readonly #live: LiveScene;
  readonly #start: WorldState;
  readonly #movingIds: readonly number[];

  constructor(live: LiveScene) {
    const { world } = live;
    this.#live = live;
    this.world = world;
    world.reassemble();
    // The chips run once, so that each wired input holds the value that it would have in the next tick.
    const before = live.save();
    live.runChips();
    const inputs = [...world.devices].map(
      ({ name, ports }) => [name, [...ports.values()].map((port) => ({ ...port }))] as const,
    );
    live.load(before);
    for (const [name, ports] of inputs)
      for (const port of ports) if (port.direction === "input") world.devices.named(name)?.write(port.name, port.value);
    this.#start = world.save();
    this.#movingIds = [...world.assemblies].filter((each) => !each.hasInfiniteMass).map(({ members }) => members[0].id);
  }

  /** Runs `work` on the plant of a simulation, and leaves the simulation as it was. */
  static of<T>(sim: Simulation, work: (plant: Plant) => T): T {
    const { live } = internalsOf(sim);
    const [snapshot, dropEvents] = [sim.snapshot(), live.events.checkpoint()];
    try {
      return live.api.holdingCommands((dropCommands) => {
        try {
          return work(new Plant(live));
        } finally {
          dropCommands();
        }
      });
    } finally {
      sim.restore(snapshot);
      dropEvents();
    }
  }

  /** The bodies that a signal belongs to. Throws `InputError` for an unknown signal, or for one of a chip. */
  bodiesOf(signal: string): Body[] {
    const { signals, chips } = this.#live.runtime;
    const [owner] = splitSignal(signal);
    if (typeof signals.read(signal) !== "number") throw new InputError(`${quote(signal)} is not a number.`);
    if (chips.has(owner))
      throw new InputError(
        `${quote(signal)} belongs to a chip, and the model leaves the chips out. Name a signal of a body, a joint or a part.`,
      );
    const [body, device] = [this.world.bodyNamed(owner), this.world.devices.named(owner)];
    const joints = device?.type.joints?.(device.settings).map((name) => this.world.devices.named(name) as Device) ?? [];
    return [...(body ? [body] : []), ...[...(device ? [device] : []), ...joints].flatMap(({ bodies }) => bodies)];
  }

  /** Throws `InputError` unless the signal can drive the plant. */
  checkInput(signal: string): void {
    this.bodiesOf(signal);
    const { signals } = this.#live.runtime;
    if (appliedLoadOf(signal) || signals.find(signal)[0].port?.direction === "input") return;
    const [owner] = splitSignal(signal);
    const inputs = this.world.bodyNamed(owner)
      ? ["appliedForce.x", "appliedTorque.x and so on"]
      : signals.inputsOf(owner);
    throw new InputError(`${quote(signal)} is not an input. The inputs of ${owner}: ${inputs.join(", ") || "none"}.`);
  }

  /** A sensor's output is its true value, without noise, rounding or delay. */
  read(signal: string): number {
    const sensor = this.world.devices.named(splitSignal(signal)[0]);
    sensor?.type.measureIdeally?.(sensor);
    return this.#live.runtime.signals.read(signal) as number;
  }

  /** Sets an input, even a wired one. */
  setInput(signal: string, value: number): void {
    const [{ port, read, prepare }, component] = this.#live.runtime.signals.find(signal);
    const whole = component === undefined ? value : { ...(read() as object), ["xyz"[component]]: value };
    if (port) port.value = whole as never;
    else prepare?.(whole as never)();
  }

  /**
   * Returns to the starting state, and then applies `change`. Every moving body is rebuilt, which wakes it and clears the
   * solver's warm start. The results of different changes can therefore be compared.
   */
  reset(change?: () => void): void {
    const { world } = this;
    world.load(this.#start);
    world.edit(() => {
      for (const body of this.#movingIds.map((id) => world.body(id) as Body)) world.changeBody(body, {}, body.motion());
      change?.();
    });
    for (const device of world.devices)
      if (device.setup.kind === "joint" || device.type.coordinate) device.type.measure?.(device);
  }
}
