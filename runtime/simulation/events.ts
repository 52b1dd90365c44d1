import { BODY_CHANGES, type BodyChange } from "../../engine/body/observed-state";
import type { Collision } from "../../engine/collision/contact-pairs";
import type { DamageKind } from "../../engine/damage/damage";
import type { Triple } from "../../engine/math/value-schemas";
import { toTriple } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import { EventQueue } from "../chip/embedding/event-queue";
import type { ChipEvents } from "../chip/embedding/report";
import { type BodyObservations, changesSince, observeBodies } from "../world/events/body-changes";

/** `a` is `"world"` for the ground. The normal points from `a` to `b`. `sensor` is true if the two only overlap. */
interface Contact {
  tick: number;
  a: string;
  b: string;
  pos: Triple;
  normal: Triple;
  speed: number;
  impulse: number;
  sensor: boolean;
}

/** The events of `Simulation.on`. `tick` is the number of ticks that were complete at the time. */
export interface SimulationEvents extends ChipEvents, Record<BodyChange, { tick: number; body: string }> {
  /** Two bodies began to touch. */
  collision: Contact;
  /** Two bodies stopped touching. The point and the normal are the contact's last. The speed and the impulse are 0. */
  collisionEnd: Contact;
  /** A body took damage. `health` is its remaining health, and is absent for an indestructible body. */
  damage: { tick: number; body: string; kind: DamageKind; amount: number; health?: number };
}

/** A simulation's event queue, which also collects the events of each step of the world. */
export class SimulationEventQueue extends EventQueue<SimulationEvents> {
  /** Undefined while no listener wants changes to bodies. */
  #observations: BodyObservations | undefined;

  constructor(private readonly world: World) {
    super(["log", "fault", "warning", "collision", "collisionEnd", "damage", ...BODY_CHANGES]);
  }

  override on<K extends keyof SimulationEvents>(kind: K, listener: (event: SimulationEvents[K]) => void): () => void {
    const off = super.on(kind, listener);
    if (!this.#observations) this.resetObservations();
    return off;
  }

  /** Adds the events of the world's last step. */
  addStepEvents(): void {
    const { tickCount: tick, contacts, damage } = this.world;
    this.#addContacts("collisionEnd", contacts.ended);
    this.#addContacts("collision", contacts.begun);
    for (const { name: body, kind, amount, health } of damage.lastEvents)
      this.add("damage", { tick, body, kind, amount, ...(health !== undefined && { health }) });
    if (this.#observations && this.#wantsBodyChanges) this.#addBodyChanges(this.#observations);
    else this.#observations = undefined;
  }

  /** Makes the current state the baseline against which changes to bodies are detected. */
  resetObservations(): void {
    this.#observations = this.#wantsBodyChanges ? observeBodies(this.world.bodies()) : undefined;
  }

  get #wantsBodyChanges(): boolean {
    return BODY_CHANGES.some((change) => this.hasListeners(change));
  }

  #addContacts(kind: "collision" | "collisionEnd", collisions: readonly Collision[]): void {
    if (!this.hasListeners(kind)) return;
    const tick = this.world.tickCount;
    for (const { names, point, normal, speed, impulse, sensor } of collisions) {
      const [a, b] = names;
      this.add(kind, { tick, a, b, pos: toTriple(point), normal: toTriple(normal), speed, impulse, sensor });
    }
  }

  #addBodyChanges(before: BodyObservations): void {
    const { world } = this;
    const ids = Array.from(world.bodies(), ({ id }) => id);
    const { changes, observations } = changesSince(world, ids, before);
    this.#observations = observations;
    for (const [id, change] of changes)
      this.add(change as BodyChange, { tick: world.tickCount, body: world.body(id)?.name as string });
  }
}
