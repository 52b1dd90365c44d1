import type { Assembly } from "./assembly";
import { type Body, type BodySettings, devicesOn, type Motion } from "./body";
import { Contacts } from "./collision/contacts";
import { Contraptions } from "./contraptions";
import { Damage } from "./damage/damage";
import { Device, type DeviceSetup } from "./device";
import { Devices } from "./devices";
import { Fluids } from "./fluids/fluids";
import { Space } from "./jolt/space";
import { inCommonLayout } from "./layout";
import type { Material } from "./materials";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "./math/pose";
import { add, cross, sub, type Vec3 } from "./math/vec3";
import { Roster } from "./roster";
import { step } from "./step";
import { Structure } from "./structure";
import { worldSubsteps } from "./substeps";
import { trueTickRate } from "./units";
import type { WorldSettings } from "./world-settings";
import { loadWorld, saveWorld, type WorldState } from "./world-state";

export type { WorldState };

export const MAX_BODIES = 16_000;

/** Rigid bodies and the forces on them. It owns wasm memory: call `dispose()`. */
export class World {
  /** Steps a second. */
  readonly tickRate: number;
  readonly tickInterval: number;
  readonly ground: Material | undefined;
  readonly roster = new Roster();
  readonly structure: Structure;
  readonly contraptions = new Contraptions();
  readonly contacts = new Contacts(this);
  readonly devices = new Devices(this);
  readonly damage = new Damage(this);
  readonly fluids: Fluids;
  steps = 0;
  /** The length of the solver's steps, in seconds, for bodies that need no more steps than the world asks for. */
  readonly stepInterval: number;
  /** The most steps that any body took in the last tick. */
  substeps = 1;
  /** Why the solver dropped contacts in the last tick, if it did. */
  overflow: string | undefined;
  /** Goes up whenever a body or a device is added, removed or replaced. */
  version = 0;
  onWarning: (text: string) => void = () => {};
  /** Hears of each ranger's beam, to draw it. */
  onBeam: ((from: Vec3, to: Vec3, hit: boolean) => void) | undefined;
  /** The bodies removed in the edit that is under way, or undefined between edits. */
  #removed: number[] | undefined;
  /** Devices that are yet to give their first reading. */
  #unmeasured: Device[] = [];

  private constructor(
    readonly settings: WorldSettings,
    readonly space: Space,
  ) {
    this.tickRate = trueTickRate(settings.tickrate);
    this.tickInterval = 1 / this.tickRate;
    this.ground = settings.ground;
    this.structure = new Structure(space, settings);
    this.stepInterval = this.tickInterval / worldSubsteps(settings, this.tickInterval);
    this.fluids = new Fluids(this);
  }

  static async create(settings: WorldSettings): Promise<World> {
    // A body is judged as a tick begins, so it must not sleep within one.
    const sleepTime = Math.max(settings.sleep?.time ?? 1, 1.5 / trueTickRate(settings.tickrate));
    return new World(inCommonLayout(settings), await Space.open({ iterations: settings.iterations, sleepTime }));
  }

  get assemblies(): ReadonlySet<Assembly> {
    return this.structure.assemblies;
  }

  get bodyCount(): number {
    return this.roster.size;
  }

  /** In the order in which they were added. */
  bodies(): IterableIterator<Body> {
    return this.roster[Symbol.iterator]();
  }

  body(id: number): Body | undefined {
    return this.roster.get(id);
  }

  bodyNamed(name: string): Body | undefined {
    return this.roster.named(name);
  }

  /** The id that the next body will get. */
  get nextId(): number {
    return this.roster.nextId;
  }

  /** The bodies that joints make one machine with this one, itself included, in the order of their ids. */
  contraptionOf(body: Body): ReadonlySet<Body> {
    return this.contraptions.of(body);
  }

  /**
   * Makes several changes, and rebuilds the solver's bodies once at the end. Within it, only a body's
   * `pose` and `motion()` can be read. `byHost` lets the change raise the solver's effort.
   */
  edit<T>(change: () => T, { byHost = false } = {}): T {
    if (this.#removed) return change();
    const removed: number[] = [];
    this.#removed = removed;
    try {
      return change();
    } finally {
      this.#removed = undefined;
      const settled = this.structure.settle();
      this.space.freeUnusedShapes();
      for (const warning of this.contraptions.renew(settled, byHost)) this.onWarning(warning);
      for (const device of this.#unmeasured.splice(0))
        if (this.devices.named(device.name)) device.type.measure?.(device);
      // A sleeper does not notice that what holds it has been moved.
      for (const device of devicesOn(settled)) if (!device.broken && device.type.connects !== false) device.wake();
      this.contacts.disturb([...removed, ...settled.map(({ id }) => id)]);
    }
  }

  addBody(settings: BodySettings, motion: Motion): Body {
    if (this.bodyCount >= MAX_BODIES) throw new RangeError(`A world holds at most ${MAX_BODIES} bodies.`);
    const body = this.roster.add(settings);
    this.version++;
    this.edit(() => this.structure.adopt(body, motion));
    return body;
  }

  /** Changes a body's settings, its motion or both. What is welded to it moves with it. */
  changeBody(body: Body, settings: Partial<BodySettings>, motion: Partial<Motion> = {}): void {
    if (Object.keys(motion).length) body.befall({ course: undefined, stall: undefined });
    if (!body.loose && !motion.pos && !motion.rot && Object.keys(settings).length === 0) {
      body.assembly.redirect(body, motion);
      return;
    }
    this.edit(() => {
      const group = this.structure.loosenGroup(body);
      const before = body.motion();
      const after = { ...before, ...motion };
      body.change(settings);
      for (const member of group) {
        const { pos, rot } = member === body ? after : poseToWorld(after, poseToLocal(before, member.pose));
        member.loose = { pos, rot, vel: add(after.vel, cross(after.spin, sub(pos, after.pos))), spin: after.spin };
      }
    });
  }

  /** Removes a body, with its joints and parts. */
  removeBody(body: Body): void {
    if (!this.roster.delete(body)) return;
    this.edit(() => {
      this.structure.loosen(body);
      for (const device of body.devices) this.removeDevice(device);
      this.structure.forget(body);
      this.contraptions.forget(body);
      this.#removed?.push(body.id);
      this.version++;
    });
  }

  /** Adds a joint or a part, with its ends at these frames in the world. */
  addDevice(setup: DeviceSetup, a: Body | undefined, b: Body | undefined, endA: Pose, endB: Pose): Device {
    const frames = [poseToLocal(a?.pose ?? ORIGIN, endA), poseToLocal(b?.pose ?? ORIGIN, endB)] as const;
    const device = new Device(this, setup, a, b, ...frames);
    device.state = device.type.start?.(device) ?? {};
    this.#unmeasured.push(device);
    this.#rejoin(device, () => this.devices.register(device));
    return device;
  }

  /** Removes a device, with the body and the devices that it has made. */
  removeDevice(device: Device): void {
    if (this.devices.named(device.name) !== device) return;
    this.#rejoin(device, () => {
      this.devices.unregister(device);
      for (const other of this.devices.madeBy(device)) this.removeDevice(other);
      if (device.type.ownBody && device.b) this.removeBody(device.b);
    });
  }

  /** Cuts a joint, or makes it again. One with a single point takes hold where its bodies now are. */
  setBroken(device: Device, broken: boolean): void {
    if (device.broken === broken) return;
    this.#rejoin(device, () => {
      device.broken = broken;
      if (!broken && !device.type.twoEnded) device.frameB = poseToLocal(device.b?.pose ?? ORIGIN, device.endA);
    });
  }

  step(): void {
    step(this);
  }

  save(): WorldState {
    return saveWorld(this);
  }

  /** Builds the saved world anew, bit for bit. Every `Body` and `Device` is replaced; ids and names stay good. */
  load(state: WorldState): void {
    loadWorld(this, state);
  }

  dispose(): void {
    this.space.dispose();
  }

  /** Makes a change to how a device's ends are joined. */
  #rejoin(device: Device, change: () => void): void {
    this.edit(() => {
      for (const body of device.bodies) this.structure.loosen(body);
      change();
      this.version++;
    });
  }
}
