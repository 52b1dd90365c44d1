import { Assembly } from "./assembly";
import { type Body, devicesOn, type Motion } from "./body";
import { GROUND_FILTER } from "./collision/filter";
import type { Device } from "./device";
import { formOf } from "./geometry/form";
import type { LinkEnd } from "./jolt/link";
import { GROUND_ID, type Space } from "./jolt/space";
import { type Forecast, frameUnder, LooseFrame, type LooseFrameState, motionAt, Regrouping } from "./loose-frame";
import { Makeup } from "./makeup";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "./math/pose";
import { Merger } from "./merging";
import { movingPartOf } from "./strain";
import type { WorldSettings } from "./world-settings";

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
export type LooseState = readonly { readonly id: number; readonly frame: Readonly<LooseFrameState> | undefined }[];

/** Works out what each body's welds, parents and holders make of it. */
export function castRoles(members: readonly Body[]): void {
  for (const body of members) {
    const merges = body.devices.map((device) => ({ device, how: mergeOf(device) })).filter(({ how }) => how);
    body.solid = !merges.some(({ device, how }) => how === "carried" && device.a === body);
    body.massive = body.solid || merges.some(({ how }) => how === "welded");
    body.reweigh();
    body.anchored = merges.some(({ device }) => device.bodies.length === 1);
  }
  // Bodies that only carry each other, or that the world carries, still need a mass between them.
  if (!members.some((body) => body.massive)) members[0].massive = true;
}

/**
 * Keeps the solver's bodies and links in step with the world's bodies and devices. A change first
 * loosens the bodies that it touches, which a `LooseFrame` then carries; `settle` assembles them again.
 */
export class Structure {
  readonly assemblies = new Set<Assembly>();
  /** Those that have sensors. */
  readonly sensing = new Set<Assembly>();
  /** The bodies that have been loose since the last `settle`. None of them has links. */
  readonly #edited = new Set<Body>();
  #newlyLoose: Body[] = [];
  /** Those that have been asked for since the last change. */
  readonly #forecasts = new Map<Body, Forecast>();
  #busy: readonly Assembly[] = [];

  constructor(
    private readonly space: Space,
    private readonly settings: WorldSettings,
  ) {
    this.#addGround();
  }

  /** The assemblies that the coming step has to do with, in their order. */
  get busy(): readonly Assembly[] {
    if (this.space.stirred) this.#busy = [...this.assemblies].filter(({ undisturbed }) => !undisturbed);
    this.space.stirred = false;
    return this.#busy;
  }

  /** Leaves only the ground. */
  clear(): void {
    this.space.clear();
    this.assemblies.clear();
    this.sensing.clear();
    this.#edited.clear();
    this.#forecasts.clear();
    this.#addGround(GROUND_RIGID_ID);
  }

  add(assembly: Assembly): void {
    this.assemblies.add(assembly);
    if (assembly.sensors.length) this.sensing.add(assembly);
  }

  /** For a new body, which has no assembly yet. */
  adopt(body: Body, motion: Motion): void {
    this.#carry([body], { motion, regrouping: Regrouping.Split, frozenCount: 0, former: undefined });
  }

  /** Takes apart the body's assembly, if it has one, ahead of a change. Pushes that were queued for it become velocity. */
  loosen(body: Body): LooseFrame {
    if (this.#forecasts.size) this.#forecasts.clear();
    if (body.loose) return body.loose;
    const { assembly } = body;
    const { members, pending } = assembly;
    const motion = frameUnder(assembly.motionAfter(body, pending), body.offset);
    const frozenCount = members.filter(({ settings }) => settings.frozen).length;
    for (const member of members) for (const device of member.devices) this.unlink(device);
    this.space.remove(assembly.rigid);
    this.assemblies.delete(assembly);
    this.sensing.delete(assembly);
    return this.#carry(members, { motion, regrouping: Regrouping.None, frozenCount, former: assembly });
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
    if (!body.loose) return body.assembly;
    const members = rigidPieceOf(body);
    castRoles(members);
    // A body that has just been added has no assembly yet.
    const { former } = (members[0].loose as LooseFrame).state;
    const merger = new Merger(members);
    for (const member of members) {
      member.offset = members.length === 1 ? ORIGIN : poseToLocal(merger.pose, member.pose);
      member.loose = undefined;
    }
    const assembly = new Assembly(this.space, this.settings, members, merger.pose);
    this.add(assembly);
    if (former) assembly.succeed(former);
    const { vel, spin } = merger.motion(assembly);
    assembly.setVelocity(vel, spin);
    return assembly;
  }

  saveLoose(): LooseState {
    const copies = new Map<LooseFrame | undefined, LooseFrameState>();
    return Array.from(this.#edited, ({ id, loose }) => {
      if (loose && !copies.has(loose)) copies.set(loose, { ...loose.state });
      return { id, frame: copies.get(loose) };
    });
  }

  /** The bodies and devices must be back first. */
  loadLoose(state: LooseState, bodyWithId: (id: number) => Body): void {
    const frames = new Map<LooseFrameState, LooseFrame>();
    for (const { id, frame } of state) {
      const body = bodyWithId(id);
      this.#edited.add(body);
      if (!frame) continue;
      if (!frames.has(frame)) frames.set(frame, new LooseFrame({ ...frame }, this.#forecast));
      body.loose = frames.get(frame);
      body.assembly = frame.former as Assembly;
      castRoles([body]);
    }
  }

  /** Assembles every loose body, links every body that has been edited, and returns the latter. */
  settle(): Body[] {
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
    const end = (body: Body | undefined, frame: Pose): LinkEnd => ({
      body: body?.assembly.rigid.handle,
      frame: body ? poseToWorld(body.offset, frame) : frame,
    });
    const settings = device.type.links?.(device)[index];
    if (settings)
      device.links[index] = this.space.addLink(settings, end(device.a, device.frameA), end(device.b, device.frameB));
  }

  unlink(device: Device): void {
    for (const link of device.links) this.space.removeLink(link);
    device.links = [];
  }

  #addGround(rigidId?: number): void {
    const material = this.settings.ground;
    if (!material) return;
    // Only its material and its filter are read.
    const [piece] = formOf([{ shape: { type: "sphere", radius: 1 }, material, filter: GROUND_FILTER }]).pieces;
    this.space.addGround({ bodyId: GROUND_ID, piece, pose: ORIGIN }, rigidId);
  }

  #carry(bodies: readonly Body[], state: LooseFrameState): LooseFrame {
    const frame = new LooseFrame(state, this.#forecast);
    for (const body of bodies) {
      body.loose = frame;
      this.#edited.add(body);
      this.#newlyLoose.push(body);
    }
    return frame;
  }

  /** Works out what `assemble` would make of a body, without the solver. */
  readonly #forecast = (body: Body): Forecast => {
    if (!this.#forecasts.has(body)) {
      const members = rigidPieceOf(body);
      castRoles(members);
      const merger = new Merger(members);
      const offsetOf = (member: Body): Pose => poseToLocal(merger.pose, member.pose);
      const makeup = new Makeup(members, this.settings, offsetOf);
      const motion = merger.motion(makeup);
      for (const member of members)
        this.#forecasts.set(member, { motion: motionAt(motion, offsetOf(member)), pinned: makeup.pinned });
    }
    return this.#forecasts.get(body) as Forecast;
  };
}
