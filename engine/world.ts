import { Assembly, type Push } from "./assembly";
import { Body, type BodySettings, type Condition, type Motion } from "./body";
import { Contacts, type ContactsState } from "./collision/contacts";
import { GROUND_FILTER } from "./collision/filter";
import { sense } from "./collision/sensing";
import { stacks } from "./collision/stacks";
import { Damage, type DamageState } from "./damage/damage";
import { damping } from "./damping";
import { Device, type DeviceSetup } from "./device";
import { type DeviceState, Devices } from "./devices";
import { Fluids } from "./fluids/fluids";
import { formOf } from "./geometry/form";
import { GROUND_ID, Space, type SpaceState } from "./jolt/space";
import { kinematics } from "./kinematics";
import type { Material } from "./materials";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "./math/pose";
import { add, cross, sub, type Vec3 } from "./math/vec3";
import { sleep } from "./sleep";
import { tuneSolver } from "./strain";
import { castRoles, reach, Structure } from "./structure";
import { planSteps } from "./substeps";
import { trueTickRate } from "./units";
import type { WorldSettings } from "./world-settings";

export const MAX_BODIES = 16_000;

/** Code that runs round every step: before it to add forces, after it to act on the result. */
export interface Controller {
  beforeStep?(world: World): void;
  afterStep?(world: World): void;
}

export interface WorldState {
  readonly nextId: number;
  readonly bodies: readonly { id: number; settings: BodySettings; offset: Pose; condition: Condition }[];
  readonly assemblies: readonly { rigidId: number; members: readonly number[]; pending: Push; iterations: number }[];
  readonly steps: number;
  readonly devices: readonly DeviceState[];
  readonly space: SpaceState;
  readonly contacts: ContactsState;
  readonly damage: DamageState;
  readonly wind: Vec3;
  readonly intervals: readonly number[];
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
  readonly damage = new Damage(this);
  readonly fluids: Fluids;
  /** They run in this order. */
  readonly controllers: Controller[] = [kinematics, this.devices, this.damage, damping, sleep, stacks];
  steps = 0;
  /** The seconds of each of the solver's steps in the last tick. */
  intervals: readonly number[];
  /** Why the solver dropped contacts in the last tick, if it did. */
  overflow: string | undefined;
  /** Goes up whenever a body or a device is added, removed or replaced. */
  version = 0;
  onWarning: (text: string) => void = () => {};
  /** Hears of each ranger's beam, to draw it. */
  onBeam: ((from: Vec3, to: Vec3, hit: boolean) => void) | undefined;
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
    this.intervals = [this.tickInterval];
    this.fluids = new Fluids(this);
    this.#addGround();
  }

  static async create(settings: WorldSettings): Promise<World> {
    // A body is judged as a tick begins, so it must not sleep within one.
    const sleepTime = Math.max(settings.sleep?.time ?? 1, 1.5 / trueTickRate(settings.tickrate));
    return new World(settings, await Space.open({ iterations: settings.iterations, sleepTime }));
  }

  get assemblies(): ReadonlySet<Assembly> {
    return this.#structure.assemblies;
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
      this.contacts.disturb([...removed, ...settled.map(({ id }) => id)]);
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
    if (Object.keys(motion).length) body.befall({ course: undefined, stall: undefined });
    if (!body.loose && !motion.pos && !motion.rot && Object.keys(settings).length === 0) {
      body.assembly.redirect(body, motion);
      return;
    }
    this.edit(() => {
      const group = this.#structure.loosenGroup(body);
      const before = body.motion();
      const after = { ...before, ...motion };
      body.ownSettings = { ...body.ownSettings, ...settings };
      body.settings = body.ownSettings;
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
    for (const controller of this.controllers) controller.beforeStep?.(this);
    for (const assembly of this.#structure.assemblies) assembly.flush(this.settings.gravity, this.tickRate);
    this.intervals = planSteps(this);
    this.steps++;
    this.contacts.beginStep();
    this.overflow = this.space.step(this.intervals, this.contacts);
    sense(this);
    this.contacts.endStep();
    for (const assembly of this.assemblies) assembly.endStep();
    for (const controller of this.controllers) controller.afterStep?.(this);
  }

  save(): WorldState {
    return {
      nextId: this.#nextId,
      steps: this.steps,
      bodies: Array.from(this.bodies(), ({ id, ownSettings, offset, condition }) => ({
        id,
        settings: ownSettings,
        offset,
        condition,
      })),
      assemblies: Array.from(this.#structure.assemblies, ({ rigid, members, pending, iterations }) => ({
        rigidId: this.space.idOf(rigid),
        members: members.map(({ id }) => id),
        pending,
        iterations,
      })),
      devices: this.devices.save(),
      space: this.space.save(),
      contacts: this.contacts.save(),
      damage: this.damage.save(),
      wind: this.fluids.wind,
      intervals: this.intervals,
    };
  }

  /** Builds the saved world anew, bit for bit. Every `Body` and `Device` is replaced; ids and names stay good. */
  load(state: WorldState): void {
    const structure = this.#structure;
    this.space.clear();
    for (const collection of [this.#bodies, this.#byName, this.#contraptions, structure.assemblies]) collection.clear();
    this.#addGround(GROUND_RIGID_ID);
    for (const { id, settings, ...live } of state.bodies) Object.assign(this.#register(new Body(id, settings)), live);
    this.devices.load(state.devices);
    for (const { rigidId, members, pending, iterations } of state.assemblies) {
      const bodies = members.map((id) => this.body(id) as Body);
      castRoles(bodies);
      const assembly = new Assembly(this.space, this.settings, bodies, ORIGIN, rigidId);
      assembly.pending = pending;
      assembly.iterations = iterations;
      structure.assemblies.add(assembly);
    }
    this.devices.loadLinks(state.devices, structure);
    this.space.load(state.space);
    this.#tune([...this.bodies()], false);
    this.contacts.load(state.contacts);
    this.damage.load(state.damage);
    this.fluids.wind = state.wind;
    this.intervals = state.intervals;
    this.#nextId = state.nextId;
    this.steps = state.steps;
    this.version++;
  }

  dispose(): void {
    this.space.dispose();
  }

  #addGround(rigidId?: number): void {
    if (!this.ground) return;
    // Only its material and its filter are read.
    const [piece] = formOf([
      { shape: { type: "sphere", radius: 1 }, material: this.ground, filter: GROUND_FILTER },
    ]).pieces;
    this.space.addGround({ bodyId: GROUND_ID, piece, pose: ORIGIN }, rigidId);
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
