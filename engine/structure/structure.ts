import { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import { MassProperties } from "../body/mass-properties";
import { Merger } from "../body/merger";
import {
  type AssemblyPreview,
  frameMotionFrom,
  motionAt,
  PendingAssembly,
  type PendingAssemblyState,
  WeldChange,
} from "../body/pending-assembly";
import type { MergeMode } from "../device/definition";
import type { Device } from "../device/device";
import { devicesOf, devicesOn, dynamicAssemblyOf, gearsOn, reachableBodies } from "../device/graph";
import { createCompoundShape } from "../geometry/compound-shape";
import { GROUND_FILTER } from "../geometry/filter";
import type { Material } from "../geometry/materials";
import type { ConstraintEnd, ConstraintSettings } from "../jolt/constraint";
import { GROUND_ID, type JoltWorld } from "../jolt/jolt-world";
import type { VelocityLimits } from "../math/impulse";
import { type Motion, ORIGIN, type Pose, poseToLocal, poseToWorld } from "../math/pose";
import { withoutDrift } from "../math/quat";
import { hasExcessiveLever } from "./joint-warnings";

/** The ground is the first body added to the Jolt world. */
const GROUND_JOLT_BODY_ID = 0;

export const mergeModeOf = (device: Device): MergeMode | undefined =>
  device.broken ? undefined : device.type.mergeMode?.(device);

/** A geared joint's last constraint is a motor, through which its gears act during Jolt's step. */
function constraintsOf(device: Device): ConstraintSettings[] {
  const { constraints, coordinate } = device.type;
  const own = constraints?.(device) ?? [];
  if (gearsOn(device).length === 0) return own;
  return [...own, { kind: coordinate?.name === "angle" ? "angularMotor" : "linearMotor" }];
}

const weldedGroupOf = (body: Body): Body[] => [...reachableBodies(body, mergeModeOf)].sort((p, q) => p.id - q.id);

/**
 * The bodies edited since the last `reassemble`, in order. `pending` is undefined for a body that was assembled early.
 */
export type EditedBodiesState = readonly {
  readonly id: number;
  readonly pending: Readonly<PendingAssemblyState> | undefined;
}[];

/**
 * Derives from each body's welds, parents and holders whether it contributes shape and mass, and whether it is
 * anchored.
 */
export function assignWeldRoles(members: readonly Body[]): void {
  for (const body of members) {
    const merges = devicesOf(body)
      .map((device) => ({ device, mode: mergeModeOf(device) }))
      .filter(({ mode }) => mode);
    body.contributesShape = !merges.some(({ device, mode }) => mode === "parented" && device.a === body);
    body.contributesMass = body.contributesShape || merges.some(({ mode }) => mode === "welded");
    body.updateMass();
    body.anchored = merges.some(({ device }) => device.bodies.length === 1);
  }
  // An assembly needs a mass even if all of its members are parented, to each other or to the world.
  if (!members.some((body) => body.contributesMass)) members[0].contributesMass = true;
}

/**
 * Keeps Jolt's bodies and constraints consistent with the world's bodies and devices. An edit first disassembles each
 * assembly that it affects into a `PendingAssembly`. `reassemble` then builds the new assemblies.
 */
export class Structure {
  readonly assemblies = new Set<Assembly>();
  readonly withSensors = new Set<Assembly>();
  /** The bodies disassembled since the last `reassemble`. None of their devices has constraints. */
  readonly #edited = new Set<Body>();
  #newlyDisassembled: Body[] = [];
  /** The previews computed since the last edit. */
  readonly #previews = new Map<Body, AssemblyPreview>();
  #active: readonly Assembly[] = [];

  constructor(
    private readonly joltWorld: JoltWorld,
    private readonly settings: VelocityLimits & { readonly ground: Material | undefined },
  ) {
    this.#addGround();
  }

  /** The assemblies that the next step must visit, in insertion order. */
  get active(): readonly Assembly[] {
    if (this.joltWorld.activeSetChanged) this.#active = [...this.assemblies].filter(({ isIdle }) => !isIdle);
    this.joltWorld.activeSetChanged = false;
    return this.#active;
  }

  /** Removes everything but the ground. */
  clear(): void {
    this.joltWorld.clear();
    this.assemblies.clear();
    this.withSensors.clear();
    this.#edited.clear();
    this.#previews.clear();
    this.#addGround(GROUND_JOLT_BODY_ID);
  }

  add(assembly: Assembly): void {
    this.assemblies.add(assembly);
    if (assembly.sensors.length) this.withSensors.add(assembly);
  }

  /** Adds a new body, which has no assembly yet. */
  addNewBody(body: Body, motion: Motion): void {
    this.#createPending([body], { motion, weldChange: WeldChange.Split, frozenCount: 0, previous: undefined });
  }

  /** Disassembles the body's assembly, if it has one, before an edit. Pending impulses become velocity. */
  disassemble(body: Body): PendingAssembly {
    if (this.#previews.size) this.#previews.clear();
    if (body.pendingAssembly) return body.pendingAssembly;
    const { assembly } = body;
    const { members, pendingImpulse } = assembly;
    const motion = frameMotionFrom(assembly.motionAfter(body, pendingImpulse), body.offset);
    const frozenCount = members.filter(({ settings }) => settings.frozen).length;
    for (const member of members) for (const device of devicesOf(member)) this.removeConstraints(device);
    this.joltWorld.remove(assembly.joltBody);
    this.assemblies.delete(assembly);
    this.withSensors.delete(assembly);
    return this.#createPending(members, { motion, weldChange: WeldChange.None, frozenCount, previous: assembly });
  }

  /** Returns the bodies disassembled since the last call. */
  takeNewlyDisassembled(): Body[] {
    return this.#newlyDisassembled.splice(0);
  }

  forget(body: Body): void {
    this.#edited.delete(body);
  }

  /**
   * Returns the body's assembly, and builds it first if the body is disassembled. `reassemble` adds the constraints
   * later.
   */
  assemble(body: Body): Assembly {
    if (!body.pendingAssembly) return body.assembly;
    const members = weldedGroupOf(body);
    assignWeldRoles(members);
    // A body that has just been added has no assembly yet.
    const { previous } = (members[0].pendingAssembly as PendingAssembly).state;
    const merger = new Merger(members);
    for (const member of members) {
      const { pos, rot } = poseToLocal(merger.pose, member.pose);
      member.offset = members.length === 1 ? ORIGIN : { pos, rot: withoutDrift(rot) };
      member.pendingAssembly = undefined;
    }
    const assembly = new Assembly(this.joltWorld, this.settings, members, merger.pose);
    this.add(assembly);
    if (previous) assembly.inheritFrom(previous);
    const { vel, angVel } = merger.motion(assembly);
    assembly.setVelocity(vel, angVel);
    return assembly;
  }

  saveEdited(): EditedBodiesState {
    const copies = new Map<PendingAssembly | undefined, PendingAssemblyState>();
    return Array.from(this.#edited, ({ id, pendingAssembly }) => {
      if (pendingAssembly && !copies.has(pendingAssembly)) copies.set(pendingAssembly, { ...pendingAssembly.state });
      return { id, pending: copies.get(pendingAssembly) };
    });
  }

  /** The bodies and devices must be restored first. */
  loadEdited(state: EditedBodiesState, bodyWithId: (id: number) => Body): void {
    const restored = new Map<PendingAssemblyState, PendingAssembly>();
    for (const { id, pending } of state) {
      const body = bodyWithId(id);
      this.#edited.add(body);
      if (!pending) continue;
      if (!restored.has(pending)) restored.set(pending, new PendingAssembly({ ...pending }, this.#preview));
      body.pendingAssembly = restored.get(pending);
      body.assembly = pending.previous as Assembly;
      assignWeldRoles([body]);
    }
  }

  /**
   * Assembles every disassembled body, and recreates the constraints of every edited body. Returns the edited bodies.
   */
  reassemble(): Body[] {
    if (this.#edited.size === 0) return [];
    const edited = [...this.#edited];
    this.#edited.clear();
    this.#previews.clear();
    for (const body of edited) this.assemble(body);
    for (const device of devicesOn(edited)) {
      if (device.broken || dynamicAssemblyOf(device.a) === dynamicAssemblyOf(device.b)) continue;
      if (hasExcessiveLever(device)) continue;
      for (const index of constraintsOf(device).keys()) this.addConstraint(device, index);
    }
    return edited;
  }

  addConstraint(device: Device, index: number): void {
    const end = (body: Body | undefined, frame: Pose): ConstraintEnd => ({
      body: body?.assembly.joltBody.handle,
      frame: body ? poseToWorld(body.offset, frame) : frame,
    });
    const settings = constraintsOf(device)[index];
    if (settings)
      device.constraints[index] = this.joltWorld.addConstraint(
        settings,
        end(device.a, device.frameA),
        end(device.b, device.frameB),
      );
  }

  removeConstraints(device: Device): void {
    for (const constraint of device.constraints) this.joltWorld.removeConstraint(constraint);
    device.constraints = [];
  }

  #addGround(joltBodyId?: number): void {
    const material = this.settings.ground;
    if (!material) return;
    // Only the collider's material and filter are read, so its shape is arbitrary.
    const [collider] = createCompoundShape([
      { shape: { type: "sphere", radius: 1 }, material, filter: GROUND_FILTER },
    ]).colliders;
    this.joltWorld.addGround({ bodyId: GROUND_ID, collider, pose: ORIGIN }, joltBodyId);
  }

  #createPending(bodies: readonly Body[], state: PendingAssemblyState): PendingAssembly {
    const pending = new PendingAssembly(state, this.#preview);
    for (const body of bodies) {
      body.pendingAssembly = pending;
      this.#edited.add(body);
      this.#newlyDisassembled.push(body);
    }
    return pending;
  }

  /** Computes the state that `assemble` would give a body, without changing the Jolt world. */
  readonly #preview = (body: Body): AssemblyPreview => {
    if (!this.#previews.has(body)) {
      const members = weldedGroupOf(body);
      assignWeldRoles(members);
      const merger = new Merger(members);
      const offsetOf = (member: Body): Pose => poseToLocal(merger.pose, member.pose);
      const properties = new MassProperties(members, this.settings, offsetOf);
      const motion = merger.motion(properties);
      for (const member of members)
        this.#previews.set(member, { motion: motionAt(motion, offsetOf(member)), isStatic: properties.isStatic });
    }
    return this.#previews.get(body) as AssemblyPreview;
  };
}
