import type { Body } from "../body/body";
import { Device, type DeviceSetup } from "../device/device";
import { MAX_BREAKABLE_WELDS } from "../jolt/capacity";
import type { Constraint } from "../jolt/constraint";
import type { Port } from "../math/ports";
import type { Pose } from "../math/pose";
import { watchStrain } from "../structure/solver-effort";
import type { Structure } from "../structure/structure";
import type { World } from "./world";

export interface DeviceState {
  readonly setup: DeviceSetup;
  readonly ends: readonly [number | undefined, number | undefined];
  readonly frames: readonly [Pose, Pose];
  readonly live: Pick<Device, "state" | "broken" | "strain" | "allowedDifficulty">;
  readonly ports: readonly Port[];
  /** Where each of its links stood in the solver's list, and what its machine had added to its impulse. */
  readonly links: readonly Pick<Constraint, "index" | "extraImpulse">[];
}

/** A weld with a force limit, or a magnet's hold on a body. */
const isBreakableWeld = ({ kind, typeName, settings }: DeviceSetup): boolean =>
  kind === "joint" &&
  (typeName === "magnet" || (typeName === "weld" && "forceLimit" in settings && !!settings.forceLimit));

/** A world's joints and parts, in the order in which they were added. Change them through the world. */
export class DeviceTable {
  readonly #byName = new Map<string, Device>();
  /** Those that another has made, by its name. */
  readonly #made = new Map<string, Set<Device>>();
  /** What only one device may do to a body in a tick, such as hit it with a bullet. */
  readonly #claims = new Set<string>();
  #breakableWelds = 0;

  constructor(private readonly world: World) {}

  [Symbol.iterator](): IterableIterator<Device> {
    return this.#byName.values();
  }

  named(name: string): Device | undefined {
    return this.#byName.get(name);
  }

  /** How many more breakable welds the world can take. */
  get breakableWeldsLeft(): number {
    return MAX_BREAKABLE_WELDS - this.#breakableWelds;
  }

  madeBy({ name }: Device<unknown, unknown>): Device[] {
    return [...(this.#made.get(name) ?? [])];
  }

  register(device: Device): void {
    const { maker } = device.setup;
    if (maker) this.#made.set(maker, (this.#made.get(maker) ?? new Set<Device>()).add(device));
    if (isBreakableWeld(device.setup)) this.#breakableWelds++;
    this.#byName.set(device.name, device);
    for (const body of device.bodies) body.attach(device);
  }

  unregister(device: Device): void {
    this.#byName.delete(device.name);
    const { maker = "" } = device.setup;
    const siblings = this.#made.get(maker);
    if (siblings?.delete(device) && siblings.size === 0) this.#made.delete(maker);
    if (isBreakableWeld(device.setup)) this.#breakableWelds--;
    for (const body of device.bodies) body.detach(device);
  }

  /** True for the first to ask in each tick. */
  claim(what: string, body: Body): boolean {
    const key = `${what} ${body.id}`;
    return !this.#claims.has(key) && Boolean(this.#claims.add(key));
  }

  beforeChips(): void {
    for (const device of this) device.type.beforeChips?.(device);
  }

  beforeStep(): void {
    if (this.#claims.size) this.#claims.clear();
    for (const device of this) if (!device.broken) device.type.act?.(device);
    for (const device of this) if (!device.broken) device.type.beforeStep?.(device);
  }

  /** All are measured before any acts, since a joint that breaks takes its neighbours' loads with it. */
  afterStep(): void {
    if (this.#byName.size === 0) return;
    for (const device of this) device.type.measure?.(device);
    const warning = watchStrain(this, this.world.tickRate);
    if (warning) this.world.onWarning(warning);
    this.world.edit(() => {
      for (const device of [...this]) if (!device.broken && this.named(device.name)) device.type.afterStep?.(device);
    });
  }

  save(): DeviceState[] {
    return Array.from(
      this,
      ({ setup, a, b, frameA, frameB, state, broken, strain, allowedDifficulty, ports, constraints: links }) => ({
        setup,
        ends: [a?.id, b?.id],
        frames: [frameA, frameB],
        live: { state: { ...state }, broken, strain, allowedDifficulty },
        ports: Array.from(ports.values(), (port) => ({ ...port })),
        links: links.map(({ index, extraImpulse }) => ({ index, extraImpulse })),
      }),
    );
  }

  /** The bodies must be back first. Links come later, by `loadLinks`, once there are assemblies. */
  load(states: readonly DeviceState[]): void {
    this.#byName.clear();
    this.#made.clear();
    this.#breakableWelds = 0;
    for (const { setup, ends, frames, live, ports } of states) {
      const [a, b] = ends.map((id) => (id === undefined ? undefined : this.world.body(id)));
      const device = Object.assign(new Device(this.world, setup, a, b, ...frames), live, { state: { ...live.state } });
      for (const port of ports) device.ports.set(port.name, { ...port });
      this.register(device);
    }
  }

  loadLinks(states: readonly DeviceState[], structure: Structure): void {
    const links = states.flatMap(({ setup, links }) =>
      links.map((saved, index) => ({ saved, index, device: this.named(setup.name) as Device })),
    );
    for (const { saved, index, device } of links.sort((p, q) => p.saved.index - q.saved.index)) {
      structure.link(device, index);
      device.constraints[index].extraImpulse = saved.extraImpulse;
    }
  }
}
