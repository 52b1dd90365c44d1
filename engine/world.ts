import { airDrag } from "./air-drag";
import { Assembly, type Limits, type Push } from "./assembly";
import { Body, type BodySettings, type Motion } from "./body";
import { Contacts, type ContactsState } from "./contacts";
import { Space, type SpaceState } from "./jolt/space";
import type { Material } from "./materials";
import type { Pose } from "./math/pose";
import { trueTickRate } from "./units";

export const MAX_BODIES = 16_000;

export interface WorldSettings extends Limits {
  /** The server's nominal rate; see `trueTickRate`. */
  readonly tickrate: number;
  /** units/s², downwards. */
  readonly gravity: number;
  readonly airDensity: number;
  /** What the plane z = 0 is made of, if it is there. */
  readonly ground: Material | undefined;
}

/** Code that runs round every step: before it to add forces, after it to act on the result. */
export interface Controller {
  beforeStep?(world: World): void;
  afterStep?(world: World): void;
}

export interface WorldState {
  readonly nextId: number;
  readonly bodies: readonly { id: number; settings: BodySettings; offset: Pose }[];
  readonly assemblies: readonly { rigidId: number; members: readonly number[]; pending: Push }[];
  readonly space: SpaceState;
  readonly contacts: ContactsState;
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
  /** They run in this order. */
  readonly controllers: Controller[] = [airDrag];
  readonly #bodies = new Map<number, Body>();
  readonly #byName = new Map<string, Body>();
  readonly #assemblies = new Set<Assembly>();
  #nextId = 1;

  private constructor(
    readonly settings: WorldSettings,
    readonly space: Space,
  ) {
    this.tickRate = trueTickRate(settings.tickrate);
    this.tickInterval = 1 / this.tickRate;
    this.ground = settings.ground;
    if (this.ground) space.addGround();
  }

  static async create(settings: WorldSettings): Promise<World> {
    return new World(settings, await Space.open());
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

  /** The bodies that make one machine with this one, itself included. */
  contraptionOf(body: Body): ReadonlySet<Body> {
    return new Set(body.assembly.members);
  }

  addBody(settings: BodySettings, motion: Motion): Body {
    if (this.bodyCount >= MAX_BODIES) throw new RangeError(`A world holds at most ${MAX_BODIES} bodies.`);
    const body = this.#register(new Body(this.#nextId++, settings));
    this.#assemble(body, motion);
    return body;
  }

  /** Changes a body's settings, its motion or both. Pushes that were queued for it still act. */
  changeBody(body: Body, settings: Partial<BodySettings>, motion: Partial<Motion> = {}): void {
    const before = body.motion();
    const { pending } = body.assembly;
    this.#dismantle(body.assembly);
    body.settings = { ...body.settings, ...settings };
    this.#assemble(body, { ...before, ...motion });
    body.assembly.push(pending);
    this.contacts.disturb(new Set([body.id]));
  }

  removeBody(body: Body): void {
    this.#dismantle(body.assembly);
    this.#bodies.delete(body.id);
    this.#byName.delete(body.name);
    this.contacts.disturb(new Set([body.id]));
  }

  step(): void {
    for (const controller of this.controllers) controller.beforeStep?.(this);
    for (const assembly of this.#assemblies) assembly.flush(this.settings.gravity, this.tickRate);
    this.space.step(this.tickInterval, this.contacts.onContact);
    this.contacts.endStep();
    for (const controller of this.controllers) controller.afterStep?.(this);
  }

  save(): WorldState {
    return {
      nextId: this.#nextId,
      bodies: Array.from(this.bodies(), ({ id, settings, offset }) => ({ id, settings, offset })),
      assemblies: Array.from(this.#assemblies, ({ rigid, pending }) => ({
        rigidId: this.space.idOf(rigid),
        members: rigid.bodyIds,
        pending,
      })),
      space: this.space.save(),
      contacts: this.contacts.save(),
    };
  }

  /** Builds the saved world anew, bit for bit. Every `Body` is replaced; ids stay good. */
  load(state: WorldState): void {
    this.space.clear();
    this.#bodies.clear();
    this.#byName.clear();
    this.#assemblies.clear();
    if (this.ground) this.space.addGround(GROUND_RIGID_ID);
    for (const { id, settings, offset } of state.bodies) this.#register(new Body(id, settings)).offset = offset;
    for (const { rigidId, members, pending } of state.assemblies) {
      const bodies = members.map((id) => this.body(id) as Body);
      const assembly = new Assembly(this.space, this.settings, bodies, undefined, rigidId);
      assembly.pending = pending;
      this.#assemblies.add(assembly);
    }
    this.space.load(state.space);
    this.contacts.load(state.contacts);
    this.#nextId = state.nextId;
  }

  dispose(): void {
    this.space.dispose();
  }

  #register(body: Body): Body {
    this.#bodies.set(body.id, body);
    this.#byName.set(body.name, body);
    return body;
  }

  #assemble(body: Body, motion: Motion): void {
    const assembly = new Assembly(this.space, this.settings, [body], motion);
    assembly.setVelocity(motion.vel, motion.spin);
    this.#assemblies.add(assembly);
  }

  #dismantle(assembly: Assembly): void {
    this.space.remove(assembly.rigid);
    this.#assemblies.delete(assembly);
  }
}
