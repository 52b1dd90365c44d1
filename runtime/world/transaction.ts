import type { Assembly } from "../../engine/body/assembly";
import { type Body, type BodySettings, type BodyState, type BodyStatus, stateAfterPush } from "../../engine/body/body";
import { fullHealth } from "../../engine/body/traits";
import type { PushRequest } from "../../engine/math/impulse";
import { addImpulses, type Impulse, ZERO_IMPULSE } from "../../engine/math/impulse";
import type { Port, PortValue } from "../../engine/math/ports";
import type { Motion } from "../../engine/math/pose";
import { ZERO } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";

const pushOf = (body: Body, shove: PushRequest): Impulse =>
  "torque" in shove ? body.clampedAngularImpulse(shove.torque) : body.clampedImpulse(shove.impulse, shove.point);

const NONE: readonly never[] = [];

/** What a run has asked for. The run reads it back at once; the world sees none of it before `commit`. */
export class Changes {
  // Most runs only push one assembly, so each collection is made when it is first written.
  #firstPushed: Assembly | undefined;
  #firstPush = ZERO_IMPULSE;
  #otherPushes: Map<Assembly, Impulse> | undefined;
  #outputs: Map<Port, PortValue> | undefined;
  /** Bodies that the run has spawned or edited, as they will be; undefined for one that it has removed. */
  #drafts: Map<number, BodyState | undefined> | undefined;
  #conditions: Map<number, BodyStatus> | undefined;
  /** Edits, in order. */
  #acts: (() => void)[] | undefined;
  /** The ids of the bodies that the run has spawned, and the names of the joints that it has made. */
  spawned: readonly number[] = NONE;
  joined: readonly string[] = NONE;

  constructor(private readonly world: World) {}

  /** A copy to go on from, which leaves this as it is. */
  fork(): Changes {
    const copy = Object.assign(new Changes(this.world), { spawned: this.spawned, joined: this.joined });
    copy.#firstPushed = this.#firstPushed;
    copy.#firstPush = this.#firstPush;
    copy.#otherPushes = new Map(this.#otherPushes);
    copy.#outputs = new Map(this.#outputs);
    copy.#drafts = new Map(this.#drafts);
    copy.#conditions = new Map(this.#conditions);
    copy.#acts = this.#acts?.slice();
    return copy;
  }

  settingsOf(id: number): BodySettings | undefined {
    return this.#drafts?.has(id) ? this.#drafts.get(id)?.settings : this.world.body(id)?.settings;
  }

  view(id: number): BodyState | undefined {
    if (this.#drafts?.has(id)) return this.#drafts.get(id);
    const body = this.world.body(id);
    if (!body) return undefined;
    const push = this.#pushOn(body.assembly);
    return { settings: body.settings, motion: push ? body.assembly.motionAfter(body, push) : body.motion() };
  }

  /** The body itself, if it is there and the run has done nothing to it. */
  untouched(id: number): Body | undefined {
    const body = this.#drafts?.has(id) ? undefined : this.world.body(id);
    return body && !this.#pushOn(body.assembly) ? body : undefined;
  }

  /** Whether the run has spawned, edited or removed the body. */
  hasEdited(id: number): boolean {
    return this.#drafts?.has(id) === true;
  }

  /** The body must be there. */
  conditionOf(id: number): BodyStatus {
    const own = this.#conditions?.get(id) ?? this.world.body(id)?.status;
    return own ?? { health: fullHealth(this.settingsOf(id) as BodySettings) };
  }

  /** Queues an act that will bring about this change in a body's condition. */
  befall(id: number, change: BodyStatus, act: (body: Body) => void): void {
    this.#conditions ??= new Map();
    this.#conditions.set(id, { ...this.conditionOf(id), ...change });
    this.onBodies([id], act);
  }

  idNamed(name: string): number | undefined {
    const id = this.spawned.find((each) => this.settingsOf(each)?.name === name) ?? this.world.bodyNamed(name)?.id;
    return id !== undefined && this.settingsOf(id) ? id : undefined;
  }

  push(id: number, shove: PushRequest): void {
    const draft = this.#drafts?.get(id);
    if (draft) {
      this.#draft(id, stateAfterPush(draft, shove, this.world.settings));
      this.onBodies([id], (body) => this.world.structure.assemble(body).addImpulse(pushOf(body, shove)));
      return;
    }
    const body = this.world.body(id) as Body;
    const { assembly } = body;
    const sum = addImpulses(this.#pushOn(assembly) ?? ZERO_IMPULSE, pushOf(body, shove));
    this.#firstPushed ??= assembly;
    if (assembly === this.#firstPushed) this.#firstPush = sum;
    else this.#otherPushes = (this.#otherPushes ?? new Map()).set(assembly, sum);
  }

  /** The id that the next spawned body will get. */
  get nextId(): number {
    return this.world.nextId + this.spawned.length;
  }

  spawn(view: BodyState): number {
    const id = this.nextId;
    this.spawned = [...this.spawned, id];
    this.#draft(id, view);
    this.later(() => this.world.addBody(view.settings, view.motion));
    return id;
  }

  edit(id: number, settings: Partial<BodySettings>, motion: Partial<Motion>): void {
    const before = this.view(id) as BodyState;
    const still = (settings.frozen ?? before.settings.frozen) ? { vel: ZERO, angVel: ZERO } : {};
    this.#draft(id, {
      settings: { ...before.settings, ...settings },
      motion: { ...before.motion, ...motion, ...still },
    });
    this.onBodies([id], (body) => this.world.changeBody(body, settings, motion));
  }

  remove(id: number): void {
    this.#draft(id, undefined);
    this.onBodies([id], (body) => this.world.removeBody(body));
  }

  later(act: () => void): void {
    this.#acts ??= [];
    this.#acts.push(act);
  }

  /** Queues an act on bodies. It is skipped if one has gone by then, as a wheel goes with its car. */
  onBodies(ids: readonly number[], act: (...bodies: Body[]) => void): void {
    this.later(() => {
      const bodies = ids.map((id) => this.world.body(id));
      if (bodies.every((body) => body !== undefined)) act(...bodies);
    });
  }

  write(port: Port, value: PortValue): void {
    this.#outputs ??= new Map();
    this.#outputs.set(port, value);
  }

  read(port: Port): PortValue {
    return this.#outputs?.get(port) ?? port.value;
  }

  commit(): void {
    this.#firstPushed?.addImpulse(this.#firstPush);
    if (this.#otherPushes) for (const [assembly, push] of this.#otherPushes) assembly.addImpulse(push);
    if (this.#outputs) for (const [port, value] of this.#outputs) port.value = value;
    const acts = this.#acts;
    if (!acts) return;
    this.world.edit(() => {
      for (const act of acts) act();
    });
    this.world.reassemble();
  }

  #pushOn(assembly: Assembly): Impulse | undefined {
    return assembly === this.#firstPushed ? this.#firstPush : this.#otherPushes?.get(assembly);
  }

  #draft(id: number, state: BodyState | undefined): void {
    this.#drafts ??= new Map();
    this.#drafts.set(id, state);
  }
}
