import type { Assembly } from "../body/assembly";
import type { Body, BodySettings } from "../body/body";
import { BodyTable } from "../body/body-table";
import { withSharedHiddenClass } from "../body/hidden-class";
import { type PendingAssembly, WeldChange } from "../body/pending-assembly";
import { Contacts } from "../collision/contacts";
import type { DamageContext } from "../damage/context";
import { Damage } from "../damage/damage";
import type { DeviceContext } from "../device/context";
import { addsBody } from "../device/definition";
import { Device, type DeviceSetup } from "../device/device";
import { devicesOf } from "../device/graph";
import { Fluids } from "../fluids/fluids";
import type { Material } from "../geometry/materials";
import { JoltWorld } from "../jolt/jolt-world";
import { type Motion, ORIGIN, type Pose, poseToLocal } from "../math/pose";
import { trueTickRate } from "../math/units";
import type { Vec3 } from "../math/vec3";
import { type Trace, type TraceQuery, trace } from "../queries/trace";
import { Contraptions } from "../structure/contraptions";
import { mergeModeOf, Structure } from "../structure/structure";
import { DeviceTable } from "./device-table";
import { EditBatch } from "./edit-batch";
import type { WorldSettings } from "./settings";
import { loadWorld, saveWorld, type WorldState } from "./snapshot";
import { step } from "./step";
import { worldSubsteps } from "./substeps";

export const MAX_BODIES = 16_000;

/** The physics world: bodies, devices and the forces on them. It owns wasm memory, so call `dispose()`. */
export class World implements DeviceContext, DamageContext {
  /** Ticks per second. */
  readonly tickRate: number;
  readonly tickInterval: number;
  readonly ground: Material | undefined;
  readonly bodyTable = new BodyTable();
  readonly structure: Structure;
  readonly contraptions = new Contraptions();
  readonly contacts = new Contacts(this);
  readonly devices = new DeviceTable(this);
  readonly damage: Damage = new Damage(this);
  readonly fluids: Fluids;
  /** The number of ticks simulated so far. */
  tickCount = 0;
  /** The duration of a substep in seconds, for bodies that need only the world's default substeps. */
  readonly substepInterval: number;
  /** The largest number of substeps that any body took in the last tick. */
  substeps = 1;
  /** The reason that Jolt dropped contacts in the last tick, if it did. */
  overflow: string | undefined;
  /** Incremented whenever a body or a device is added, removed or replaced. */
  version = 0;
  onWarning: (text: string) => void = () => {};
  /** Called for each body and device that is removed. */
  onRemoved: ((removed: Body | Device) => void) | undefined;
  /** Called for each beam that a part casts, so that the editor can draw it. */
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
    // The engine decides at the start of a tick which bodies stay awake, so Jolt's sleep timer must exceed one tick.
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

  /** In insertion order. */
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

  /** The contraption of a body: itself and every body that joints connect to it, sorted by id. */
  contraptionOf(body: Body): ReadonlySet<Body> {
    return this.contraptions.of(body);
  }

  trace(query: TraceQuery): Trace {
    return trace(this, query);
  }

  /**
   * Makes several changes, and rebuilds the Jolt bodies once at the end. During `change`, a body's own getters are
   * valid, but its `assembly` and its devices' constraints are not. `byHost` allows the change to raise the solver
   * effort.
   */
  edit<T>(change: () => T, { byHost = false } = {}): T {
    return this.#edits.edit(change, byHost);
  }

  /**
   * Lets these edits leave a large contraption disassembled until `reassemble`, a step, or an edit that is not
   * deferred.
   */
  deferRebuild(changes: () => void): void {
    this.#edits.defer(changes);
  }

  /** Whether a rebuild has been deferred. Reading the world then has the same restrictions as during an `edit`. */
  get isRebuildDeferred(): boolean {
    return this.#edits.isDeferred;
  }

  /** Performs a deferred rebuild, if there is one. A rebuild affects the state hash, so a read must not call this. */
  reassemble(): void {
    this.#edits.reassemble();
  }

  addBody(settings: BodySettings, motion: Motion): Body {
    if (this.bodyCount >= MAX_BODIES) throw new RangeError(`A world holds at most ${MAX_BODIES} bodies.`);
    const body = this.bodyTable.add(settings);
    this.version++;
    this.edit(() => this.structure.addNewBody(body, motion));
    return body;
  }

  /** Changes a body's settings, its motion or both. The bodies welded to it move with it. */
  changeBody(body: Body, settings: Partial<BodySettings>, motion: Partial<Motion> = {}): void {
    const moves = Object.keys(motion).length > 0;
    if (moves) body.setStatus({ kinematicTarget: undefined, stall: undefined });
    const keepsAssembly = !motion.pos && !motion.rot && Object.keys(settings).length === 0;
    if (keepsAssembly && body.pendingAssembly?.state.weldChange !== WeldChange.None) {
      this.structure.assemble(body).overrideVelocity(body, motion);
      return;
    }
    this.edit(() => {
      const affectsAssembly = moves || "frozen" in settings;
      const pending = this.#disassemble(body, affectsAssembly ? WeldChange.None : WeldChange.Split);
      const wasFrozen = body.settings.frozen;
      body.changeSettings(settings);
      pending.state.frozenCount += Number(body.settings.frozen) - Number(wasFrozen);
      if (affectsAssembly) pending.move(body, motion);
    });
  }

  /** Removes a body, with its joints and parts. */
  removeBody(body: Body): void {
    if (!this.bodyTable.delete(body)) return;
    this.edit(() => {
      this.#disassemble(body, WeldChange.Split);
      for (const device of devicesOf(body)) this.removeDevice(device);
      this.structure.forget(body);
      this.contraptions.forget(body);
      this.#edits.recordRemoved(body);
      this.onRemoved?.(body);
      this.version++;
    });
  }

  /** Adds a joint or a part. `endA` and `endB` are world poses. */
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
    this.#edits.recordAdded(device);
    this.#changeJoin(device, mergeModeOf(device) ? WeldChange.Merged : WeldChange.None, () =>
      this.devices.register(device),
    );
    return device;
  }

  /** Removes a device, with the body and the devices that it created, and the devices that refer to it. */
  removeDevice(device: Device): void {
    if (this.devices.named(device.name) !== device) return;
    this.#changeJoin(device, mergeModeOf(device) ? WeldChange.Split : WeldChange.None, () => {
      for (const other of this.devices.referringTo(device)) this.removeDevice(other);
      this.devices.unregister(device);
      this.onRemoved?.(device);
      for (const other of this.devices.createdBy(device)) this.removeDevice(other);
      if (addsBody(device.type, device.settings) && device.b) this.removeBody(device.b);
    });
  }

  /** Breaks or restores a joint. A joint with one shared anchor is restored at its bodies' current poses. */
  setBroken(device: Device, broken: boolean): void {
    if (device.broken === broken) return;
    const weldChange = broken ? WeldChange.Split : WeldChange.Merged;
    this.#changeJoin(device, device.type.mergeMode?.(device) ? weldChange : WeldChange.None, () => {
      device.broken = broken;
      if (!broken && !device.type.twoEnded) device.frameB = poseToLocal(device.b?.pose ?? ORIGIN, device.endA);
    });
  }

  step(): void {
    this.reassemble();
    step(this);
  }

  save(): WorldState {
    return saveWorld(this, this.#edits);
  }

  /**
   * Rebuilds the saved world bit for bit. Every `Body` and `Device` object is replaced, but ids and names stay valid.
   */
  load(state: WorldState): void {
    loadWorld(this, this.#edits, state);
  }

  dispose(): void {
    this.joltWorld.dispose();
  }

  /**
   * Disassembles a body's assembly. If its welds have already changed by more than `tolerated`, the body is assembled
   * first.
   */
  #disassemble(body: Body, tolerated: WeldChange): PendingAssembly {
    if (body.pendingAssembly && body.pendingAssembly.state.weldChange > tolerated) this.structure.assemble(body);
    return this.structure.disassemble(body);
  }

  /** Changes how a device's bodies are joined. Bodies share momentum through a new weld before any weld is removed. */
  #changeJoin(device: Device, weldChange: WeldChange, change: () => void): void {
    const tolerated = weldChange === WeldChange.Split ? WeldChange.Split : WeldChange.Merged;
    this.edit(() => {
      // A geared joint's constraints depend on whether its gears are in effect.
      const geared = this.devices.referringTo(device).flatMap(({ type, bodies }) => (type.gearTerms ? bodies : []));
      for (const body of [...device.bodies, ...geared]) {
        this.#disassemble(body, tolerated).recordWeldChange(weldChange);
        this.contraptions.forget(body);
      }
      change();
      if (device.type.heldMass) device.a?.updateMass();
      this.version++;
    });
  }
}
