import type { Assembly } from "../body/assembly";
import type { Body, BodySettings, Motion } from "../body/body";
import { BodyTable } from "../body/body-table";
import { withSharedHiddenClass } from "../body/hidden-class";
import { type PendingAssembly, WeldChange } from "../body/pending-assembly";
import { Contacts } from "../collision/contacts";
import { Damage } from "../damage/damage";
import { Device, type DeviceSetup } from "../device/device";
import { Fluids } from "../fluids/fluids";
import type { Material } from "../geometry/materials";
import { JoltWorld } from "../jolt/jolt-world";
import { ORIGIN, type Pose, poseToLocal } from "../math/pose";
import { trueTickRate } from "../math/units";
import type { Vec3 } from "../math/vec3";
import { Contraptions } from "../structure/contraptions";
import { mergeOf, Structure } from "../structure/structure";
import { DeviceTable } from "./device-table";
import { EditBatch, type EditBatchState } from "./edit-batch";
import type { WorldSettings } from "./settings";
import { type WorldState as BuiltState, loadWorld, saveWorld } from "./snapshot";
import { step } from "./step";
import { worldSubsteps } from "./substeps";

export interface WorldState extends BuiltState {
  readonly edits: EditBatchState;
}

export const MAX_BODIES = 16_000;

/** Rigid bodies and the forces on them. It owns wasm memory: call `dispose()`. */
export class World {
  /** Steps a second. */
  readonly tickRate: number;
  readonly tickInterval: number;
  readonly ground: Material | undefined;
  readonly bodyTable = new BodyTable();
  readonly structure: Structure;
  readonly contraptions = new Contraptions();
  readonly contacts = new Contacts(this);
  readonly devices = new DeviceTable(this);
  readonly damage = new Damage(this);
  readonly fluids: Fluids;
  tickCount = 0;
  /** The length of the solver's steps, in seconds, for bodies that need no more steps than the world asks for. */
  readonly substepInterval: number;
  /** The most steps that any body took in the last tick. */
  substeps = 1;
  /** Why the solver dropped contacts in the last tick, if it did. */
  overflow: string | undefined;
  /** Goes up whenever a body or a device is added, removed or replaced. */
  version = 0;
  onWarning: (text: string) => void = () => {};
  /** Hears of each body and device that is removed. */
  onRemoved: ((thing: Body | Device) => void) | undefined;
  /** Hears of each ranger's beam, to draw it. */
  onBeam: ((from: Vec3, to: Vec3, hit: boolean) => void) | undefined;
  readonly #edits = new EditBatch(this);

  private constructor(
    readonly settings: WorldSettings,
    readonly joltWorld: JoltWorld,
  ) {
    this.tickRate = trueTickRate(settings.tickrate);
    this.tickInterval = 1 / this.tickRate;
    this.ground = settings.ground;
    this.structure = new Structure(joltWorld, settings);
    this.substepInterval = this.tickInterval / worldSubsteps(settings, this.tickInterval);
    this.fluids = new Fluids(this);
  }

  static async create(settings: WorldSettings): Promise<World> {
    // A body is judged as a tick begins, so it must not sleep within one.
    const sleepTime = Math.max(settings.sleep?.time ?? 1, 1.5 / trueTickRate(settings.tickrate));
    return new World(
      withSharedHiddenClass(settings),
      await JoltWorld.create({ iterations: settings.iterations, sleepTime }),
    );
  }

  get assemblies(): ReadonlySet<Assembly> {
    return this.structure.assemblies;
  }

  get bodyCount(): number {
    return this.bodyTable.size;
  }

  /** In the order in which they were added. */
  bodies(): IterableIterator<Body> {
    return this.bodyTable[Symbol.iterator]();
  }

  body(id: number): Body | undefined {
    return this.bodyTable.get(id);
  }

  bodyNamed(name: string): Body | undefined {
    return this.bodyTable.named(name);
  }

  /** The id that the next body will get. */
  get nextId(): number {
    return this.bodyTable.nextId;
  }

  /** The bodies that joints make one machine with this one, itself included, in the order of their ids. */
  contraptionOf(body: Body): ReadonlySet<Body> {
    return this.contraptions.of(body);
  }

  /**
   * Makes several changes, and rebuilds the solver's bodies once at the end. Within it, a body's own getters can be
   * read, but not its `assembly` or any link. `byHost` lets the change raise the solver's effort.
   */
  edit<T>(change: () => T, { byHost = false } = {}): T {
    return this.#edits.edit(change, byHost);
  }

  /** Lets these edits leave a large contraption loose, until `settle`, a step, or an edit that is not deferred. */
  deferRebuild(changes: () => void): void {
    this.#edits.defer(changes);
  }

  /** Whether a rebuild has been deferred. The world can then be read as within an `edit`. */
  get isRebuildDeferred(): boolean {
    return this.#edits.isDeferred;
  }

  /** Does any rebuild that has been deferred. It affects the run, so a read must not call it. */
  reassemble(): void {
    this.#edits.settle();
  }

  addBody(settings: BodySettings, motion: Motion): Body {
    if (this.bodyCount >= MAX_BODIES) throw new RangeError(`A world holds at most ${MAX_BODIES} bodies.`);
    const body = this.bodyTable.add(settings);
    this.version++;
    this.edit(() => this.structure.adopt(body, motion));
    return body;
  }

  /** Changes a body's settings, its motion or both. What is welded to it moves with it. */
  changeBody(body: Body, settings: Partial<BodySettings>, motion: Partial<Motion> = {}): void {
    const moves = Object.keys(motion).length > 0;
    if (moves) body.setStatus({ course: undefined, stall: undefined });
    const keepsAssembly = !motion.pos && !motion.rot && Object.keys(settings).length === 0;
    if (keepsAssembly && body.pendingAssembly?.state.weldChange !== WeldChange.None) {
      this.structure.assemble(body).overrideVelocity(body, motion);
      return;
    }
    this.edit(() => {
      const concernsPiece = moves || "frozen" in settings;
      const frame = this.#loosen(body, concernsPiece ? WeldChange.None : WeldChange.Split);
      const wasFrozen = body.settings.frozen;
      body.changeSettings(settings);
      frame.state.frozenCount += Number(body.settings.frozen) - Number(wasFrozen);
      if (concernsPiece) frame.move(body, motion);
    });
  }

  /** Removes a body, with its joints and parts. */
  removeBody(body: Body): void {
    if (!this.bodyTable.delete(body)) return;
    this.edit(() => {
      this.#loosen(body, WeldChange.Split);
      for (const device of body.devices) this.removeDevice(device);
      this.structure.forget(body);
      this.contraptions.forget(body);
      this.#edits.noteRemoved(body);
      this.onRemoved?.(body);
      this.version++;
    });
  }

  /** Adds a joint or a part, with its ends at these frames in the world. */
  addDevice(
    setup: DeviceSetup,
    a: Body | undefined,
    b: Body | undefined,
    endA: Pose,
    endB: Pose,
    broken = false,
  ): Device {
    const frames = [poseToLocal(a?.pose ?? ORIGIN, endA), poseToLocal(b?.pose ?? ORIGIN, endB)] as const;
    const device = new Device(this, setup, a, b, ...frames);
    device.state = device.type.start?.(device) ?? {};
    device.broken = broken;
    this.#edits.noteAdded(device);
    this.#rejoin(device, mergeOf(device) ? WeldChange.Merged : WeldChange.None, () => this.devices.register(device));
    return device;
  }

  /** Removes a device, with the body and the devices that it has made. */
  removeDevice(device: Device): void {
    if (this.devices.named(device.name) !== device) return;
    this.#rejoin(device, mergeOf(device) ? WeldChange.Split : WeldChange.None, () => {
      this.devices.unregister(device);
      this.onRemoved?.(device);
      for (const other of this.devices.madeBy(device)) this.removeDevice(other);
      if (device.type.ownBody && device.b) this.removeBody(device.b);
    });
  }

  /** Cuts a joint, or makes it again. One with a single point takes hold where its bodies now are. */
  setBroken(device: Device, broken: boolean): void {
    if (device.broken === broken) return;
    const regrouping = broken ? WeldChange.Split : WeldChange.Merged;
    this.#rejoin(device, device.type.merges?.(device) ? regrouping : WeldChange.None, () => {
      device.broken = broken;
      if (!broken && !device.type.twoEnded) device.frameB = poseToLocal(device.b?.pose ?? ORIGIN, device.endA);
    });
  }

  step(): void {
    this.reassemble();
    step(this);
  }

  save(): WorldState {
    return { ...saveWorld(this), edits: this.#edits.save() };
  }

  /** Builds the saved world anew, bit for bit. Every `Body` and `Device` is replaced; ids and names stay good. */
  load(state: WorldState): void {
    loadWorld(this, state);
    this.#edits.load(state.edits);
  }

  dispose(): void {
    this.joltWorld.dispose();
  }

  /** Loosens a body. If its frame has been regrouped more than the coming change tolerates, its piece is assembled first. */
  #loosen(body: Body, tolerated: WeldChange): PendingAssembly {
    if (body.pendingAssembly && body.pendingAssembly.state.weldChange > tolerated) this.structure.assemble(body);
    return this.structure.disassemble(body);
  }

  /** Makes a change to how a device's ends are joined. Bodies share their momentum through a new weld before any weld is cut. */
  #rejoin(device: Device, regrouping: WeldChange, change: () => void): void {
    const tolerated = regrouping === WeldChange.Split ? WeldChange.Split : WeldChange.Merged;
    this.edit(() => {
      for (const body of device.bodies) {
        this.#loosen(body, tolerated).note(regrouping);
        this.contraptions.forget(body);
      }
      change();
      if (device.type.heldMass) device.a?.updateMass();
      this.version++;
    });
  }
}
