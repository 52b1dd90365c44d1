import { airDrag } from "./air-drag";
import { Assembly, type Limits, type Push } from "./assembly";
import { Body, type BodySettings, type Motion } from "./body";
import { Contacts, type ContactsState } from "./contacts";
import { Device, type DeviceSetup } from "./device";
import { type DeviceState, Devices } from "./devices";
import { Space, type SpaceState } from "./jolt/space";
import type { Material } from "./materials";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "./math/pose";
import { add, cross, sub } from "./math/vec3";
import { tuneSolver } from "./strain";
import { castRoles, reach, Structure } from "./structure";
import { trueTickRate } from "./units";

export const MAX_BODIES = 16_000;

export interface WorldSettings extends Limits {
  /** The server's nominal rate; see `trueTickRate`. */
  readonly tickrate: number;
  /** units/s², downwards. */
  readonly gravity: number;
  readonly airDensity: number;
  /** What the plane z = 0 is made of, if it is there. */
  readonly ground: Material | undefined;
  /** Seeds the sensors' noise. */
  readonly seed: number;
}

/** Code that runs round every step: before it to add forces, after it to act on the result. */
export interface Controller {
  beforeStep?(world: World): void;
  afterStep?(world: World): void;
}

export interface WorldState {
  readonly nextId: number;
  readonly bodies: readonly { id: number; settings: BodySettings; offset: Pose }[];
  readonly assemblies: readonly { rigidId: number; members: readonly number[]; pending: Push }[];
  readonly steps: number;
  readonly devices: readonly DeviceState[];
  readonly space: SpaceState;
  readonly contacts: ContactsState;
}

/** The ground is the first thing that a space is given. */
const GROUND_RIGID_ID = 0;

/** Rigid bodies and the forces on them. It owns wasm memory: call `dispose()`. */
export class World {
  /** Steps a second. */
  readonly tickRate: number;
  readonly tickInterval: number;
  readonly ground: Material | undefined;
  readonly contacts = new Contacts(this);
  readonly devices = new Devices(this);
  /** They run in this order. */
  readonly controllers: Controller[] = [this.devices, airDrag];
  steps = 0;
  /** The substeps of the last step. */
  substeps = 1;
  /** Goes up whenever a body or a device is added, removed or replaced. */
  version = 0;
  onWarning: (text: string) => void = () => {};
  readonly #bodies = new Map<number, Body>();
  readonly #byName = new Map<string, Body>();
  readonly #structure: Structure;
  readonly #contraptions = new Map<Body, ReadonlySet<Body>>();
  /** The bodies removed in the edit that is under way, or undefined between edits. */
  #removed: number[] | undefined;
  /** Devices that are yet to give their first reading. */
  #unmeasured: Device[] = [];
  #nextId = 1;

  private constructor(
    readonly settings: WorldSettings,
    readonly space: Space,
  ) {
    this.tickRate = trueTickRate(settings.tickrate);
    this.tickInterval = 1 / this.tickRate;
    this.ground = settings.ground;
    this.#structure = new Structure(space, settings);
    if (this.ground) space.addGround();
  }

  static async create(settings: WorldSettings): Promise<World> {
    return new World(settings, await Space.open());
  }

  get bodyCount(): number {
    return this.#bodies.size;
  }

  /** In the order in which they were added. */
  bodies(): IterableIterator<Body> {
    return this.#bodies.values();
  }

  body(id: number): Body | undefined {
    return this.#bodies.get(id);
  }

  bodyNamed(name: string): Body | undefined {
    return this.#byName.get(name);
  }

  /** The id that the next body will get. */
  get nextId(): number {
    return this.#nextId;
  }

  /** The bodies that joints make one machine with this one, itself included, in the order of their ids. */
  contraptionOf(body: Body): ReadonlySet<Body> {
    let contraption = this.#contraptions.get(body);
    if (!contraption) {
      const bodies = reach(body, (device) => !device.broken && device.type.connects !== false);
      contraption = new Set([...bodies].sort((p, q) => p.id - q.id));
      for (const member of contraption) this.#contraptions.set(member, contraption);
    }
    return contraption;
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
      const settled = this.#structure.settle();
      for (const body of settled)
        for (const member of this.#contraptions.get(body) ?? []) this.#contraptions.delete(member);
      for (const warning of this.#tune(settled, byHost)) this.onWarning(warning);
      for (const device of this.#unmeasured.splice(0))
        if (this.devices.named(device.name)) device.type.measure?.(device);
      if (settled.length || removed.length)
        this.contacts.disturb(new Set([...removed, ...settled.map(({ id }) => id)]));
    }
  }

  addBody(settings: BodySettings, motion: Motion): Body {
    if (this.bodyCount >= MAX_BODIES) throw new RangeError(`A world holds at most ${MAX_BODIES} bodies.`);
    const body = this.#register(new Body(this.#nextId++, settings));
    this.edit(() => this.#structure.adopt(body, motion));
    return body;
  }

  /** Changes a body's settings, its motion or both. What is welded to it moves with it. */
  changeBody(body: Body, settings: Partial<BodySettings>, motion: Partial<Motion> = {}): void {
    this.edit(() => {
      const group = this.#structure.loosenGroup(body);
      const before = body.motion();
      const after = { ...before, ...motion };
      body.settings = { ...body.settings, ...settings };
      for (const member of group) {
        const { pos, rot } = member === body ? after : poseToWorld(after, poseToLocal(before, member.pose));
        member.loose = { pos, rot, vel: add(after.vel, cross(after.spin, sub(pos, after.pos))), spin: after.spin };
      }
    });
  }

  /** Removes a body, with its joints and parts. */
  removeBody(body: Body): void {
    if (!this.#bodies.delete(body.id)) return;
    this.edit(() => {
      this.#structure.loosen(body);
      for (const device of body.devices) this.removeDevice(device);
      this.#structure.forget(body);
      this.#byName.delete(body.name);
      this.#contraptions.delete(body);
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
      for (const other of device.a?.devices ?? []) if (other.setup.maker === device.name) this.removeDevice(other);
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
    for (const controller of this.controllers) controller.beforeStep?.(this);
    for (const assembly of this.#structure.assemblies) assembly.flush(this.settings.gravity, this.tickRate);
    this.substeps = this.devices.substeps;
    this.contacts.beginStep();
    this.space.step(this.tickInterval, this.substeps, this.contacts.onContact);
    this.steps++;
    this.contacts.endStep();
    for (const controller of this.controllers) controller.afterStep?.(this);
  }

  save(): WorldState {
    return {
      nextId: this.#nextId,
      steps: this.steps,
      bodies: Array.from(this.bodies(), ({ id, settings, offset }) => ({ id, settings, offset })),
      assemblies: Array.from(this.#structure.assemblies, ({ rigid, members, pending }) => ({
        rigidId: this.space.idOf(rigid),
        members: members.map(({ id }) => id),
        pending,
      })),
      devices: this.devices.save(),
      space: this.space.save(),
      contacts: this.contacts.save(),
    };
  }

  /** Builds the saved world anew, bit for bit. Every `Body` and `Device` is replaced; ids and names stay good. */
  load(state: WorldState): void {
    const structure = this.#structure;
    this.space.clear();
    for (const collection of [this.#bodies, this.#byName, this.#contraptions, structure.assemblies]) collection.clear();
    if (this.ground) this.space.addGround(GROUND_RIGID_ID);
    for (const { id, settings, offset } of state.bodies) this.#register(new Body(id, settings)).offset = offset;
    this.devices.load(state.devices);
    for (const { rigidId, members, pending } of state.assemblies) {
      const bodies = members.map((id) => this.body(id) as Body);
      castRoles(bodies);
      structure.assemblies.add(
        Object.assign(new Assembly(this.space, this.settings, bodies, ORIGIN, rigidId), { pending }),
      );
    }
    this.devices.loadLinks(state.devices, structure);
    this.space.load(state.space);
    this.#tune([...this.bodies()], false);
    this.contacts.load(state.contacts);
    this.#nextId = state.nextId;
    this.steps = state.steps;
    this.version++;
  }

  dispose(): void {
    this.space.dispose();
  }

  #register(body: Body): Body {
    this.#bodies.set(body.id, body);
    this.#byName.set(body.name, body);
    this.version++;
    return body;
  }

  /** Makes a change to how a device's ends are joined. */
  #rejoin(device: Device, change: () => void): void {
    this.edit(() => {
      for (const body of device.bodies) this.#structure.loosen(body);
      change();
      this.version++;
    });
  }

  #tune(bodies: readonly Body[], byHost: boolean): string[] {
    const jointed = bodies.filter((body) => body.devices.length > 0);
    return [...new Set(jointed.map((body) => this.contraptionOf(body)))].flatMap((contraption) =>
      tuneSolver(contraption, byHost),
    );
  }
}
