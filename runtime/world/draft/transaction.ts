import type { Assembly } from "../../../engine/body/assembly";
import {
  type Body,
  type BodySettings,
  type BodyState,
  type BodyStatus,
  massSummaryOf,
  stateAfterPush,
} from "../../../engine/body/body";
import { fullHealth } from "../../../engine/body/traits";
import { devicesOf } from "../../../engine/device/graph";
import { addImpulses, type Impulse, type PushRequest, ZERO_IMPULSE } from "../../../engine/math/impulse";
import type { MassSummary } from "../../../engine/math/mass-summary";
import type { Motion } from "../../../engine/math/pose";
import { type Vec3, ZERO } from "../../../engine/math/vec3";
import { isRide } from "../../../engine/players/controls";
import type { World } from "../../../engine/world/world";

function impulseOf(body: Body, request: PushRequest): Impulse {
  // A push on a seated player must not reach the vehicle, which may have another owner.
  if (!body.contributesShape && devicesOf(body).some((joint) => joint.a === body && isRide(joint))) return ZERO_IMPULSE;
  return "torque" in request
    ? body.clampedAngularImpulse(request.torque)
    : body.clampedImpulse(request.impulse, request.point);
}

const NONE: readonly never[] = [];

/** Pending changes to a world. Reads through the transaction include them, and the world gets them at `commit`. */
export class WorldTransaction {
  /** The ids of the bodies that the transaction spawns. */
  newBodies: readonly number[] = NONE;
  /** The names of the joints that the transaction creates. */
  newJoints: readonly string[] = NONE;
  // Most runs only push one assembly, so each collection is created when it is first written.
  #firstPushed: Assembly | undefined;
  #firstImpulse = ZERO_IMPULSE;
  #otherImpulses: Map<Assembly, Impulse> | undefined;
  /** The future state of each spawned or edited body, and undefined for each removed body. */
  #edited: Map<number, BodyState | undefined> | undefined;
  #statuses: Map<number, BodyStatus> | undefined;
  #operations: (() => void)[] | undefined;

  /** The new transaction starts with a copy of the changes in `from`. */
  constructor(
    readonly world: World,
    from?: WorldTransaction,
  ) {
    if (!from) return;
    this.newBodies = from.newBodies;
    this.newJoints = from.newJoints;
    this.#firstPushed = from.#firstPushed;
    this.#firstImpulse = from.#firstImpulse;
    this.#otherImpulses = new Map(from.#otherImpulses);
    this.#edited = new Map(from.#edited);
    this.#statuses = new Map(from.#statuses);
    this.#operations = from.#operations?.slice();
  }

  /** Undefined if there is no such body. */
  settingsOf(id: number): BodySettings | undefined {
    return this.#edited?.has(id) ? this.#edited.get(id)?.settings : this.world.body(id)?.settings;
  }

  /** Undefined if there is no such body. */
  massOf(id: number): MassSummary | undefined {
    if (!this.#edited?.has(id)) return this.world.body(id)?.massSummary;
    const settings = this.settingsOf(id);
    return settings && massSummaryOf(settings);
  }

  /** The body must exist. */
  stateOf(id: number): BodyState {
    const edited = this.#edited?.get(id);
    if (edited) return edited;
    const body = this.world.body(id) as Body;
    const impulse = this.#impulseOn(body.assembly);
    return { settings: body.settings, motion: impulse ? body.assembly.motionAfter(body, impulse) : body.motion() };
  }

  /** As `stateOf(id).motion`, but the result may be a scratch object. */
  peekMotion(id: number): Motion {
    const body = this.#edited?.has(id) ? undefined : this.world.body(id);
    return body && !this.#impulseOn(body.assembly) ? body.peekMotion() : this.stateOf(id).motion;
  }

  /** As `stateOf(id).motion.pos`, but cheaper. */
  massCentreOf(id: number): Vec3 {
    return this.#edited?.get(id)?.motion.pos ?? (this.world.body(id) as Body).pos;
  }

  /** The body must exist. */
  statusOf(id: number): BodyStatus {
    const status = this.#statuses?.get(id) ?? this.world.body(id)?.status;
    return status ?? { health: fullHealth(this.settingsOf(id) as BodySettings) };
  }

  /** Whether the transaction has spawned, edited or removed the body. */
  hasEdited(id: number): boolean {
    return this.#edited?.has(id) === true;
  }

  idNamed(name: string): number | undefined {
    const id = this.newBodies.find((each) => this.settingsOf(each)?.name === name) ?? this.world.bodyNamed(name)?.id;
    return id !== undefined && this.settingsOf(id) ? id : undefined;
  }

  /** The id that the next spawned body will get. */
  get nextId(): number {
    return this.world.nextId + this.newBodies.length;
  }

  push(id: number, request: PushRequest): void {
    const edited = this.#edited?.get(id);
    if (edited) {
      this.#setState(id, stateAfterPush(edited, request, this.world.settings));
      this.enqueueOn([id], (body) => this.world.structure.assemble(body).addImpulse(impulseOf(body, request)));
      return;
    }
    const body = this.world.body(id) as Body;
    const { assembly } = body;
    const sum = addImpulses(this.#impulseOn(assembly) ?? ZERO_IMPULSE, impulseOf(body, request));
    this.#firstPushed ??= assembly;
    if (assembly === this.#firstPushed) this.#firstImpulse = sum;
    else this.#otherImpulses = (this.#otherImpulses ?? new Map()).set(assembly, sum);
  }

  spawn(state: BodyState): number {
    const id = this.nextId;
    this.newBodies = [...this.newBodies, id];
    this.#setState(id, state);
    this.#enqueue(() => this.world.addBody(state.settings, state.motion));
    return id;
  }

  edit(id: number, settings: Partial<BodySettings>, motion: Partial<Motion>): void {
    const before = this.stateOf(id);
    const still = (settings.frozen ?? before.settings.frozen) ? { vel: ZERO, angVel: ZERO } : {};
    this.#setState(id, {
      settings: { ...before.settings, ...settings },
      motion: { ...before.motion, ...motion, ...still },
    });
    this.enqueueOn([id], (body) => this.world.changeBody(body, settings, motion));
  }

  /** Queues an operation, and records the change that it will make to the body's status. */
  setStatus(id: number, change: BodyStatus, operation: (body: Body) => void): void {
    this.#statuses ??= new Map();
    this.#statuses.set(id, { ...this.statusOf(id), ...change });
    this.enqueueOn([id], operation);
  }

  remove(id: number): void {
    this.#setState(id, undefined);
    this.enqueueOn([id], (body) => this.world.removeBody(body));
  }

  /** Queues an operation on bodies. It is skipped if one no longer exists, as when a wheel is removed with its car. */
  enqueueOn(ids: readonly number[], operation: (...bodies: Body[]) => void): void {
    this.#enqueue(() => {
      const bodies = ids.map((id) => this.world.body(id));
      if (bodies.every((body) => body !== undefined)) operation(...bodies);
    });
  }

  /** Applies the impulses, and then the queued operations in order. The operations share one rebuild. */
  commit(): void {
    this.#firstPushed?.addImpulse(this.#firstImpulse);
    if (this.#otherImpulses) for (const [assembly, impulse] of this.#otherImpulses) assembly.addImpulse(impulse);
    const operations = this.#operations;
    if (!operations) return;
    this.world.edit(() => {
      for (const operation of operations) operation();
    });
    this.world.reassemble();
  }

  #enqueue(operation: () => void): void {
    this.#operations ??= [];
    this.#operations.push(operation);
  }

  #impulseOn(assembly: Assembly): Impulse | undefined {
    return assembly === this.#firstPushed ? this.#firstImpulse : this.#otherImpulses?.get(assembly);
  }

  #setState(id: number, state: BodyState | undefined): void {
    this.#edited ??= new Map();
    this.#edited.set(id, state);
  }
}
