import { Assembly } from "./assembly";
import { angularMomentum, type Body, devicesOn, type Motion } from "./body";
import { GROUND_FILTER } from "./collision/filter";
import type { Device } from "./device";
import { formOf } from "./geometry/form";
import type { LinkEnd } from "./jolt/link";
import { GROUND_ID, type Space } from "./jolt/space";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "./math/pose";
import { add, addScaled, cross, scale, sub, ZERO } from "./math/vec3";
import { movingPartOf } from "./strain";
import type { WorldSettings } from "./world-settings";

/** The ground is the first thing that a space is given. */
const GROUND_RIGID_ID = 0;

const mergeOf = (device: Device): "welded" | "carried" | undefined =>
  device.broken ? undefined : device.type.merges?.(device);

/** The bodies reached from `start` through the devices that `follows` accepts. The world joins nothing. */
export function reach(start: Body, follows: (device: Device) => unknown): Set<Body> {
  const found = new Set([start]);
  for (const body of found) {
    for (const device of body.devices) if (follows(device)) for (const other of device.bodies) found.add(other);
  }
  return found;
}

/** Works out what each body's welds, parents and holders make of it. */
export function castRoles(members: readonly Body[]): void {
  for (const body of members) {
    const merges = body.devices.map((device) => ({ device, how: mergeOf(device) })).filter(({ how }) => how);
    body.solid = !merges.some(({ device, how }) => how === "carried" && device.a === body);
    body.massive = body.solid || merges.some(({ how }) => how === "welded");
    const held = body.devices.reduce(
      (most, { broken, a, type }) => (broken || a !== body ? most : Math.max(most, type.heldMass ?? 0)),
      0,
    );
    body.weighAtLeast(held);
    body.pinned = body.settings.frozen || merges.some(({ device }) => device.bodies.length === 1);
  }
  // Bodies that only carry each other, or that the world carries, still need a mass between them.
  if (!members.some((body) => body.massive)) members[0].massive = true;
}

/**
 * Keeps the solver's bodies and links in step with the world's bodies and devices. A change first
 * loosens the bodies that it touches, which then hold their own motion; `settle` assembles them again.
 */
export class Structure {
  readonly assemblies = new Set<Assembly>();
  /** Those that have sensors. */
  readonly sensing = new Set<Assembly>();
  readonly #loose = new Set<Body>();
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
    this.#addGround(GROUND_RIGID_ID);
  }

  add(assembly: Assembly): void {
    this.assemblies.add(assembly);
    if (assembly.sensors.length) this.sensing.add(assembly);
  }

  /** For a new body, which has no assembly yet. */
  adopt(body: Body, motion: Motion): void {
    body.loose = motion;
    this.#loose.add(body);
  }

  /** Takes apart the body's assembly. Pushes that were queued for it become velocity. */
  loosen(body: Body): void {
    if (body.loose) return;
    const { assembly } = body;
    for (const member of assembly.members) {
      for (const device of member.devices) this.unlink(device);
      this.adopt(member, assembly.motionAfter(member, assembly.pending));
    }
    this.space.remove(assembly.rigid);
    this.assemblies.delete(assembly);
    this.sensing.delete(assembly);
  }

  forget(body: Body): void {
    this.#loose.delete(body);
  }

  /** The bodies that move as one with this one, loosened. */
  loosenGroup(body: Body): Body[] {
    const group = [...reach(body, mergeOf)];
    for (const member of group) this.loosen(member);
    return group;
  }

  /** Assembles every loose body, and returns them. */
  settle(): Body[] {
    if (this.#loose.size === 0) return [];
    for (const body of this.#loose) if (body.loose) this.#assemble(this.loosenGroup(body).sort((p, q) => p.id - q.id));
    const settled = [...this.#loose];
    this.#loose.clear();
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
    for (const { assembly } of device.bodies) assembly.isLinked = !assembly.fixed;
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

  /** Joins bodies as they stand, keeping their total momentum and angular momentum. */
  #assemble(members: Body[]): void {
    castRoles(members);
    // A body that has just been added has no assembly yet.
    const former: Assembly | undefined = members[0].assembly;
    const first = members[0].loose as Motion;
    const parts = members
      .filter((body) => body.massive)
      .map(({ settings, loose }) => ({ settings, ...(loose as Motion) }));
    const mass = parts.reduce((sum, { settings }) => sum + settings.mass, 0);
    const mean = (key: "pos" | "vel") =>
      parts.reduce((sum, part) => addScaled(sum, part[key], part.settings.mass / mass), ZERO);
    const alone = members.length === 1;
    const pose = alone ? first : { pos: mean("pos"), rot: first.rot };
    for (const body of members) {
      body.offset = alone ? ORIGIN : poseToLocal(pose, body.loose as Motion);
      body.loose = undefined;
    }
    const assembly = new Assembly(this.space, this.settings, members, pose);
    this.add(assembly);
    if (former) assembly.succeed(former);
    if (alone) {
      assembly.setVelocity(first.vel, first.spin);
      return;
    }
    const momentum = parts.reduce((sum, { settings, pos, rot, vel, spin }) => {
      const own = angularMomentum(settings, rot, spin);
      return add(add(sum, own), cross(sub(pos, pose.pos), scale(vel, settings.mass)));
    }, ZERO);
    // What forces cannot move or turn takes the rest along.
    const leader = parts.find(({ settings }) => settings.kinematic);
    const spin = (leader ?? parts.find(({ settings }) => settings.fixedRotation))?.spin ?? assembly.spinFrom(momentum);
    assembly.setVelocity(leader ? add(leader.vel, cross(spin, sub(pose.pos, leader.pos))) : mean("vel"), spin);
  }
}
