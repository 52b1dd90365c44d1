import type { Body } from "../body/body";
import type { DeviceLookup } from "../device/context";
import { Device, type DeviceSetup } from "../device/device";
import { devicesOf } from "../device/graph";
import { MAX_BREAKABLE_WELDS } from "../jolt/capacity";
import type { Constraint } from "../jolt/constraint";
import type { Port } from "../math/ports";
import type { Pose } from "../math/pose";
import { checkConstraintErrors } from "../structure/joint-warnings";
import type { Structure } from "../structure/structure";
import type { World } from "./world";

export interface DeviceState {
  readonly setup: DeviceSetup;
  readonly ends: readonly [number | undefined, number | undefined];
  readonly frames: readonly [Pose, Pose];
  readonly live: Pick<Device, "state" | "broken" | "errorTicks" | "allowedDifficulty">;
  readonly ports: readonly Port[];
  /** Each constraint's index in Jolt's list, and the impulses that its mechanism added. */
  readonly constraints: readonly (Pick<Constraint, "index" | "extraImpulse"> & { readonly earlyImpulse?: number })[];
}

/** A weld with a force limit, or a magnet's hold on a body. */
const isBreakableWeld = ({ kind, typeName, settings }: DeviceSetup): boolean =>
  kind === "joint" &&
  (typeName === "magnet" || (typeName === "weld" && "forceLimit" in settings && !!settings.forceLimit));

/** A world's joints and parts, in insertion order. Add and remove them through `World`. */
export class DeviceTable implements DeviceLookup {
  readonly #byName = new Map<string, Device>();
  /** The devices that other devices have created, by the creator's name. */
  readonly #byCreator = new Map<string, Set<Device>>();
  /** The gears and encoders of each joint, by the joint's name. */
  readonly #byJoint = new Map<string, readonly Device[]>();
  /**
   * The actions that have been claimed in this tick. Only one device may take each, such as pushing a body with a
   * bullet.
   */
  readonly #claims = new Set<string>();
  #breakableWelds = 0;

  constructor(private readonly world: World) {}

  [Symbol.iterator](): IterableIterator<Device> {
    return this.#byName.values();
  }

  named(name: string): Device | undefined {
    return this.#byName.get(name);
  }

  /** The number of breakable welds that can still be added. */
  get breakableWeldsLeft(): number {
    return MAX_BREAKABLE_WELDS - this.#breakableWelds;
  }

  createdBy({ name }: Device<unknown, unknown>): Device[] {
    return [...(this.#byCreator.get(name) ?? [])];
  }

  /** The devices that name this joint in their settings. */
  referringTo({ name }: Device<unknown, unknown>): readonly Device[] {
    return this.#byJoint.get(name) ?? [];
  }

  register(device: Device): void {
    for (const name of device.type.joints?.(device.settings) ?? [])
      this.#byJoint.set(name, [...(this.#byJoint.get(name) ?? []), device]);
    const creator = device.setup.creator;
    if (creator) this.#byCreator.set(creator, (this.#byCreator.get(creator) ?? new Set<Device>()).add(device));
    if (isBreakableWeld(device.setup)) this.#breakableWelds++;
    this.#byName.set(device.name, device);
    for (const body of device.bodies) body.attach(device);
  }

  unregister(device: Device): void {
    this.#byName.delete(device.name);
    for (const name of device.type.joints?.(device.settings) ?? []) {
      const others = this.#byJoint.get(name)?.filter((other) => other !== device);
      if (others?.length) this.#byJoint.set(name, others);
      else this.#byJoint.delete(name);
    }
    const creator = device.setup.creator ?? "";
    const siblings = this.#byCreator.get(creator);
    if (siblings?.delete(device) && siblings.size === 0) this.#byCreator.delete(creator);
    if (isBreakableWeld(device.setup)) this.#breakableWelds--;
    for (const body of device.bodies) body.detach(device);
  }

  /** Returns true for the first caller in each tick that claims this action on this body. */
  claim(action: string, body: Body): boolean {
    const key = `${action} ${body.id}`;
    return !this.#claims.has(key) && Boolean(this.#claims.add(key));
  }

  beforeChips(): void {
    for (const device of this) device.type.beforeChips?.(device);
  }

  beforeStep(): void {
    if (this.#claims.size) this.#claims.clear();
    for (const device of this) if (!device.broken) device.type.editBeforeStep?.(device);
    for (const device of this) if (!device.broken) device.type.beforeStep?.(device);
  }

  /** Gears and encoders go last, because they read the revolutions that their joints have just counted. */
  measure(devices: Iterable<Device>): void {
    const referring: Device[] = [];
    for (const device of devices) {
      if (device.type.joints) referring.push(device);
      else device.type.measure?.(device);
    }
    for (const device of referring) device.type.measure?.(device);
  }

  /** Every `measure` runs before any `afterStep`, because a joint that breaks clears the loads of its neighbours. */
  afterStep(): void {
    if (this.#byName.size === 0) return;
    this.measure(this);
    const warning = checkConstraintErrors(this, this.world.tickRate);
    if (warning) this.world.onWarning(warning);
    this.world.edit(() => {
      for (const device of [...this]) if (!device.broken && this.named(device.name)) device.type.afterStep?.(device);
    });
  }

  /** Runs the `onDestroyed` hooks of the devices on a body whose health has reached 0. */
  notifyDestroyed(body: Body): void {
    for (const device of devicesOf(body)) device.type.onDestroyed?.(device);
  }

  save(): DeviceState[] {
    return Array.from(
      this,
      ({ setup, a, b, frameA, frameB, state, broken, errorTicks, allowedDifficulty, ports, constraints }) => ({
        setup,
        ends: [a?.id, b?.id],
        frames: [frameA, frameB],
        live: { state: { ...state }, broken, errorTicks, allowedDifficulty },
        ports: Array.from(ports.values(), (port) => ({ ...port })),
        constraints: constraints.map(({ index, extraImpulse, motor }) => ({
          index,
          extraImpulse,
          earlyImpulse: motor?.earlyImpulse,
        })),
      }),
    );
  }

  /** The bodies must be restored first. `loadConstraints` restores the constraints later, when the assemblies exist. */
  load(states: readonly DeviceState[]): void {
    this.#byName.clear();
    this.#byCreator.clear();
    this.#byJoint.clear();
    this.#breakableWelds = 0;
    for (const { setup, ends, frames, live, ports } of states) {
      const [a, b] = ends.map((id) => (id === undefined ? undefined : this.world.body(id)));
      const device = Object.assign(new Device(this.world, setup, a, b, ...frames), live, { state: { ...live.state } });
      for (const port of ports) device.ports.set(port.name, { ...port });
      this.register(device);
    }
  }

  loadConstraints(states: readonly DeviceState[], structure: Structure): void {
    const constraints = states.flatMap(({ setup, constraints }) =>
      constraints.map((saved, index) => ({ saved, index, device: this.named(setup.name) as Device })),
    );
    for (const { saved, index, device } of constraints.sort((p, q) => p.saved.index - q.saved.index)) {
      structure.addConstraint(device, index);
      const constraint = device.constraints[index];
      constraint.extraImpulse = saved.extraImpulse;
      if (constraint.motor) constraint.motor.earlyImpulse = saved.earlyImpulse ?? 0;
    }
  }
}
