import { type BodySettings, originOf } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import { mayCollide } from "../../../engine/body/traits";
import type { Device } from "../../../engine/device/device";
import type { PushRequest } from "../../../engine/math/impulse";
import type { Pose } from "../../../engine/math/pose";
import type { World } from "../../../engine/world/world";
import type { PhysicsDraft, Ray, RayResult } from "../../bodies/physics";
import { clearBodyWindow } from "../../bodies/window";
import { SCAN_FUEL } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { HostCallError } from "../../sandbox/fault";
import { enclosingScopes, resolveName, scopeOf } from "../../text/scoped-names";
import { RunCastMeter } from "./cast-meter";
import { EditCharges } from "./edit-charges";
import { chipContraption, noSuchBodyMessage } from "./lookup";
import { isCostlyInMotion, NO_COLLISIONS, type Spawned } from "./spawned";
import { WorldTransaction } from "./transaction";

/** The fuel for comparing one body's name with a misspelt name. */
const SUGGESTION_FUEL = 100;

/** In a larger world, the search for the nearest name could cost more than a run may use. */
const MAX_BODIES_FOR_SUGGESTION = 1000;

/** One run's transaction on the world, with the fuel that it owes and the things that its chip has spawned. */
export class WorldDraft extends WorldTransaction implements PhysicsDraft {
  readonly #spawnedBefore: Spawned;
  #editCharges: EditCharges | undefined;
  /** The ids of the bodies whose collisions this run may have made costly. */
  #moved: Set<number> | undefined;

  constructor(
    world: World,
    readonly run: Run,
    spawned: Spawned,
    from?: WorldDraft,
  ) {
    super(world, from);
    this.#spawnedBefore = from ? from.#spawnedBefore : spawned;
  }

  /** The ids of the existing bodies that the chip has spawned, including in this run. */
  spawnedBodies(): number[] {
    return [...this.#spawnedBefore.bodies, ...this.newBodies].filter((id) => this.settingsOf(id));
  }

  /** The names of the joints that the chip has created, including in this run. A joint cut in this run still counts. */
  spawnedJoints(): string[] {
    return [...this.#spawnedBefore.joints.filter((name) => this.world.devices.named(name)), ...this.newJoints];
  }

  spawnedAfter(): Spawned {
    if (this.newBodies.length + this.newJoints.length === 0 && !this.#moved) return this.#spawnedBefore;
    const bodies = this.spawnedBodies();
    const { moved: earlier, fuel, debt } = this.#spawnedBefore.collisions ?? NO_COLLISIONS;
    const moved = new Set([...earlier, ...(this.#moved ?? [])]);
    for (const id of bodies) moved.delete(id);
    return { bodies, joints: this.spawnedJoints(), collisions: { moved: [...moved], hasEdited: true, fuel, debt } };
  }

  /** Makes the chip answer for the collisions of a body that an edit may put inside something. */
  notePlacement(id: number): void {
    const assembly = this.world.body(id)?.assembly;
    // Stopping a chip freezes such bodies, which must not happen to another owner's.
    if (assembly?.owner !== this.run.chip.settings.owner) return;
    this.#moved ??= new Set();
    this.#moved.add(id);
  }

  /** As `notePlacement`, for an edit that may split the body's assembly into pieces that overlap. */
  noteSplit(id: number): void {
    const members = this.world.body(id)?.assembly.members ?? [];
    this.run.charge(members.length * SCAN_FUEL);
    for (const member of members) this.notePlacement(member.id);
  }

  /** As `notePlacement`, for a call that only wakes the body or changes its velocity. */
  noteMotion(id: number): void {
    const assembly = this.world.body(id)?.assembly;
    if (assembly && isCostlyInMotion(this.world, assembly)) this.notePlacement(id);
  }

  /** The scope of the chip's instance. Empty for a chip that is in no instance. */
  get scope(): string {
    return scopeOf(this.run.chip.name);
  }

  /** The full name that the script's `name` stands for, or undefined. The chip's own instance is searched first. */
  resolve(name: string, exists: (fullName: string) => unknown): string | undefined {
    const { scope } = this;
    if (scope) this.run.charge(enclosingScopes(scope).length * SCAN_FUEL);
    return resolveName(name, scope, exists);
  }

  /** As `resolve`, among the joints and parts that `accepts` returns true for. */
  findDevice(name: string, accepts: (device: Device) => boolean): Device | undefined {
    const { devices } = this.world;
    const found = this.resolve(name, (each) => {
      const device = devices.named(each);
      return device && accepts(device);
    });
    return found === undefined ? undefined : devices.named(found);
  }

  /** A name for something that the chip creates: the start of the chip's own name, in its instance, and `suffix`. */
  nameAfterChip(length: number, suffix: string): string {
    return `${this.run.chip.name.slice(0, this.scope.length + length)}_${suffix}`;
  }

  /** `stem`, with a number appended if that name is taken. */
  unusedName(stem: string): string {
    const isTaken = (name: string): boolean =>
      this.run.chip.runtime.signals.has(name) || this.idNamed(name) !== undefined || this.newJoints.includes(name);
    let name = stem;
    for (let i = 2; isTaken(name); i++) name = `${stem}_${i}`;
    return name;
  }

  /**
   * Charges for an edit of these bodies. An edit rebuilds each body's assembly, and tunes the solver for its whole
   * contraption. See `EditCharges.noteEdit` for the other parameters.
   */
  chargeRebuild(ids: readonly number[], tolerated: WeldChange, caused = WeldChange.None): void {
    this.#charges.noteEdit(tolerated, caused);
    this.run.charge(this.#charges.takeFuelDue(ids, this.newJoints.length));
    for (const id of ids) this.noteMotion(id);
    clearBodyWindow(this);
  }

  /** A new velocity causes no rebuild, but any pending rebuild must happen before it. */
  noteVelocityEdit(id: number): void {
    this.noteMotion(id);
    this.#charges.noteEdit(WeldChange.None, WeldChange.None);
    clearBodyWindow(this);
  }

  override push(id: number, request: PushRequest): void {
    if (this.hasEdited(id)) this.#charges.noteRebuild();
    if (this.world.bodyTable.withMeshes.bodies.length > 0) this.noteMotion(id);
    super.push(id, request);
  }

  find(name: string): number {
    const found = this.resolve(name, (each) => this.idNamed(each));
    if (found) return this.idNamed(found) as number;
    const { bodyCount } = this.world;
    if (bodyCount > MAX_BODIES_FOR_SUGGESTION)
      throw new HostCallError(`There is no body ${JSON.stringify(name.slice(0, 64))}`);
    this.run.charge(bodyCount * SUGGESTION_FUEL);
    throw new HostCallError(noSuchBodyMessage(this.world, name, this.scope));
  }

  describe(id: number): ReturnType<PhysicsDraft["describe"]> {
    const settings = this.settingsOf(id) as BodySettings;
    const { material, frozen } = settings;
    const body = this.world.body(id);
    const { health, burnsUntil, wet = false } = this.statusOf(id);
    return {
      material: material.name,
      frozen,
      collides: settings === body?.settings ? body.collides : mayCollide(settings, frozen),
      asleep: body ? !body.awake : frozen,
      burning: burnsUntil !== undefined,
      wet,
      health,
    };
  }

  originOf(id: number): Pose {
    const { settings, motion } = this.stateOf(id);
    return originOf(settings.shape, motion);
  }

  cast({ from, to, hull, hitGround, hitWater, hitSelf, accepts }: Ray): RayResult {
    const { world } = this;
    const skipped = hitSelf ? undefined : chipContraption(world, this.run.chip);
    const result = world.trace({
      from,
      to,
      hull,
      hitGround,
      hitWater,
      meter: new RunCastMeter(this.run),
      accepts: (body) => accepts(body.id) && !skipped?.has(body),
    });
    world.onBeam?.(from, result.pos, result.hit);
    return result;
  }

  get #charges(): EditCharges {
    this.#editCharges ??= new EditCharges(this.world);
    return this.#editCharges;
  }
}
