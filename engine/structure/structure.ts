import { Assembly } from "../body/assembly";
import { type Body, devicesOn, type Motion } from "../body/body";
import { MassProperties } from "../body/mass-properties";
import { Merger } from "../body/merger";
import {
  type AssemblyPreview,
  frameUnder,
  motionAt,
  PendingAssembly,
  type PendingAssemblyState,
  WeldChange,
} from "../body/pending-assembly";
import type { Device } from "../device/device";
import { createCompoundShape } from "../geometry/compound-shape";
import { GROUND_FILTER } from "../geometry/filter";
import type { ConstraintEnd } from "../jolt/constraint";
import { GROUND_ID, type JoltWorld } from "../jolt/jolt-world";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "../math/pose";
import type { WorldSettings } from "../world/settings";
import { movingPartOf } from "./solver-effort";

/** The ground is the first thing that a space is given. */
const GROUND_RIGID_ID = 0;

export const mergeOf = (device: Device): "welded" | "carried" | undefined =>
  device.broken ? undefined : device.type.merges?.(device);

/** The bodies reached from `start` through the devices that `follows` accepts. The world joins nothing. */
export function reach(start: Body, follows: (device: Device) => unknown): Set<Body> {
  const found = new Set([start]);
  for (const body of found) {
    for (const device of body.devices) if (follows(device)) for (const other of device.bodies) found.add(other);
  }
  return found;
}

const rigidPieceOf = (body: Body): Body[] => [...reach(body, mergeOf)].sort((p, q) => p.id - q.id);

/** The bodies that edits have touched since the last `settle`, in order. One that has been assembled early has no frame. */
export type LooseState = readonly { readonly id: number; readonly frame: Readonly<PendingAssemblyState> | undefined }[];

/** Works out what each body's welds, parents and holders make of it. */
export function assignWeldRoles(members: readonly Body[]): void {
  for (const body of members) {
    const merges = body.devices.map((device) => ({ device, how: mergeOf(device) })).filter(({ how }) => how);
    body.contributesShape = !merges.some(({ device, how }) => how === "carried" && device.a === body);
    body.contributesMass = body.contributesShape || merges.some(({ how }) => how === "welded");
    body.updateMass();
    body.anchored = merges.some(({ device }) => device.bodies.length === 1);
  }
  // Bodies that only carry each other, or that the world carries, still need a mass between them.
  if (!members.some((body) => body.contributesMass)) members[0].contributesMass = true;
}

/**
 * Keeps the solver's bodies and links in step with the world's bodies and devices. A change first
 * loosens the bodies that it touches, which a `LooseFrame` then carries; `settle` assembles them again.
 */
export class Structure {
  readonly assemblies = new Set<Assembly>();
  /** Those that have sensors. */
  readonly withSensors = new Set<Assembly>();
  /** The bodies that have been loose since the last `settle`. None of them has links. */
  readonly #edited = new Set<Body>();
  #newlyLoose: Body[] = [];
  /** Those that have been asked for since the last change. */
  readonly #forecasts = new Map<Body, AssemblyPreview>();
  #busy: readonly Assembly[] = [];

  constructor(
    private readonly space: JoltWorld,
    private readonly settings: WorldSettings,
  ) {
    this.#addGround();
  }

  /** The assemblies that the coming step has to do with, in their order. */
  get active(): readonly Assembly[] {
    if (this.space.activeSetChanged)
      this.#busy = [...this.assemblies].filter(({ isIdle: undisturbed }) => !undisturbed);
    this.space.activeSetChanged = false;
    return this.#busy;
  }

  /** Leaves only the ground. */
  clear(): void {
    this.space.clear();
    this.assemblies.clear();
    this.withSensors.clear();
    this.#edited.clear();
    this.#forecasts.clear();
    this.#addGround(GROUND_RIGID_ID);
  }

  add(assembly: Assembly): void {
    this.assemblies.add(assembly);
    if (assembly.sensors.length) this.withSensors.add(assembly);
  }

  /** For a new body, which has no assembly yet. */
  adopt(body: Body, motion: Motion): void {
    this.#carry([body], { motion, weldChange: WeldChange.Split, frozenCount: 0, former: undefined });
  }

  /** Takes apart the body's assembly, if it has one, ahead of a change. Pushes that were queued for it become velocity. */
  disassemble(body: Body): PendingAssembly {
    if (this.#forecasts.size) this.#forecasts.clear();
    if (body.pendingAssembly) return body.pendingAssembly;
    const { assembly } = body;
    const { members, pendingImpulse: pending } = assembly;
    const motion = frameUnder(assembly.motionAfter(body, pending), body.offset);
    const frozenCount = members.filter(({ settings }) => settings.frozen).length;
    for (const member of members) for (const device of member.devices) this.unlink(device);
    this.space.remove(assembly.joltBody);
    this.assemblies.delete(assembly);
    this.withSensors.delete(assembly);
    return this.#carry(members, { motion, weldChange: WeldChange.None, frozenCount, former: assembly });
  }

  /** The bodies that have become loose since the last call. */
  takeNewlyLoose(): Body[] {
    return this.#newlyLoose.splice(0);
  }

  forget(body: Body): void {
    this.#edited.delete(body);
  }

  /** The body's assembly, which is built now if the body is loose. Its links wait for `settle`. */
  assemble(body: Body): Assembly {
    if (!body.pendingAssembly) return body.assembly;
    const members = rigidPieceOf(body);
    assignWeldRoles(members);
    // A body that has just been added has no assembly yet.
    const { former } = (members[0].pendingAssembly as PendingAssembly).state;
    const merger = new Merger(members);
    for (const member of members) {
      member.offset = members.length === 1 ? ORIGIN : poseToLocal(merger.pose, member.pose);
      member.pendingAssembly = undefined;
    }
    const assembly = new Assembly(this.space, this.settings, members, merger.pose);
    this.add(assembly);
    if (former) assembly.inheritFrom(former);
    const { vel, angVel: spin } = merger.motion(assembly);
    assembly.setVelocity(vel, spin);
    return assembly;
  }

  saveLoose(): LooseState {
    const copies = new Map<PendingAssembly | undefined, PendingAssemblyState>();
    return Array.from(this.#edited, ({ id, pendingAssembly: loose }) => {
      if (loose && !copies.has(loose)) copies.set(loose, { ...loose.state });
      return { id, frame: copies.get(loose) };
    });
  }

  /** The bodies and devices must be back first. */
  loadLoose(state: LooseState, bodyWithId: (id: number) => Body): void {
    const frames = new Map<PendingAssemblyState, PendingAssembly>();
    for (const { id, frame } of state) {
      const body = bodyWithId(id);
      this.#edited.add(body);
      if (!frame) continue;
      if (!frames.has(frame)) frames.set(frame, new PendingAssembly({ ...frame }, this.#forecast));
      body.pendingAssembly = frames.get(frame);
      body.assembly = frame.former as Assembly;
      assignWeldRoles([body]);
    }
  }

  /** Assembles every loose body, links every body that has been edited, and returns the latter. */
  reassemble(): Body[] {
    if (this.#edited.size === 0) return [];
    const settled = [...this.#edited];
    this.#edited.clear();
    this.#forecasts.clear();
    for (const body of settled) this.assemble(body);
    for (const device of devicesOn(settled)) {
      if (device.broken || movingPartOf(device.a) === movingPartOf(device.b)) continue;
      for (const index of (device.type.links?.(device) ?? []).keys()) this.link(device, index);
    }
    return settled;
  }

  link(device: Device, index: number): void {
    const end = (body: Body | undefined, frame: Pose): ConstraintEnd => ({
      body: body?.assembly.joltBody.handle,
      frame: body ? poseToWorld(body.offset, frame) : frame,
    });
    const settings = device.type.links?.(device)[index];
    if (settings)
      device.constraints[index] = this.space.addConstraint(
        settings,
        end(device.a, device.frameA),
        end(device.b, device.frameB),
      );
  }

  unlink(device: Device): void {
    for (const link of device.constraints) this.space.removeConstraint(link);
    device.constraints = [];
  }

  #addGround(rigidId?: number): void {
    const material = this.settings.ground;
    if (!material) return;
    // Only its material and its filter are read.
    const [piece] = createCompoundShape([
      { shape: { type: "sphere", radius: 1 }, material, filter: GROUND_FILTER },
    ]).colliders;
    this.space.addGround({ bodyId: GROUND_ID, collider: piece, pose: ORIGIN }, rigidId);
  }

  #carry(bodies: readonly Body[], state: PendingAssemblyState): PendingAssembly {
    const frame = new PendingAssembly(state, this.#forecast);
    for (const body of bodies) {
      body.pendingAssembly = frame;
      this.#edited.add(body);
      this.#newlyLoose.push(body);
    }
    return frame;
  }

  /** Works out what `assemble` would make of a body, without the solver. */
  readonly #forecast = (body: Body): AssemblyPreview => {
    if (!this.#forecasts.has(body)) {
      const members = rigidPieceOf(body);
      assignWeldRoles(members);
      const merger = new Merger(members);
      const offsetOf = (member: Body): Pose => poseToLocal(merger.pose, member.pose);
      const makeup = new MassProperties(members, this.settings, offsetOf);
      const motion = merger.motion(makeup);
      for (const member of members)
        this.#forecasts.set(member, { motion: motionAt(motion, offsetOf(member)), isStatic: makeup.isStatic });
    }
    return this.#forecasts.get(body) as AssemblyPreview;
  };
}
