import {
  BODY_CHANGES,
  type BodyChange,
  changesBetween,
  type ObservedState,
  observeBody,
} from "../../engine/body/observed-state";
import type { DamageKind } from "../../engine/damage/damage";
import type { Triple } from "../../engine/math/value-schemas";
import { toTriple } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import type { Fault } from "../sandbox/fault";
import { InputError } from "../text/errors";
import { suggest } from "../text/suggestions";

/** `a` is `"world"` for the ground. The normal points from `a` to `b`. `sensor` tells that the two only overlap. */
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

/** What `Simulation.on` can listen for. `tick` is the number of steps that were done at the time. */
export interface SimulationEvents extends Record<BodyChange, { tick: number; body: string }> {
  /** A chip wrote a line, or was warned. */
  log: { chip: string; tick: number; level: "info" | "warning"; text: string };
  /** A chip halted. A reload that fails halts nothing, and is not told here. */
  fault: { chip: string; tick: number; fault: Fault };
  /** Two bodies began to touch. */
  collision: Contact;
  /** They ceased to. The place and the normal are their last; the speed and the impulse are 0. */
  collisionEnd: Contact;
  /** A body was hurt. `health` is what it has left, and is absent if nothing destroys it. */
  damage: { tick: number; body: string; kind: DamageKind; amount: number; health?: number };
  /** Something is amiss in the scene as a whole. */
  warning: { tick: number; text: string };
}

type Kind = keyof SimulationEvents;
type Listener<K extends Kind> = (event: SimulationEvents[K]) => void;

const KINDS: Kind[] = ["log", "fault", "warning", "collision", "collisionEnd", "damage", ...BODY_CHANGES];

/** Holds events until the simulation is between ticks, when a listener may do as it likes. */
export class Events {
  readonly #listeners = Object.fromEntries(KINDS.map((kind) => [kind, new Set()])) as { [K in Kind]: Set<Listener<K>> };
  /** Every body as it was last seen, while anyone listens for changes. */
  #sights: Map<number, ObservedState> | undefined;
  #queue: [Kind, unknown][] = [];
  #delivered = 0;

  constructor(private readonly world: World) {}

  on<K extends Kind>(kind: K, listener: Listener<K>): () => void {
    if (!Object.hasOwn(this.#listeners, kind)) {
      throw new InputError(`There is no such event. ${suggest(String(kind), Object.keys(this.#listeners))}`);
    }
    this.#listeners[kind].add(listener);
    this.#sights ??= this.#look();
    return () => void this.#listeners[kind].delete(listener);
  }

  add<K extends Kind>(kind: K, event: SimulationEvents[K]): void {
    this.#queue.push([kind, event]);
  }

  /** What the world's last step gave. */
  addStep(): void {
    const { tickCount: tick, contacts, damage } = this.world;
    for (const [kind, collisions] of [
      ["collisionEnd", contacts.ended],
      ["collision", contacts.begun],
    ] as const) {
      if (this.#listeners[kind].size === 0) continue;
      for (const {
        names: [a, b],
        point,
        normal,
        speed,
        impulse,
        sensor,
      } of collisions)
        this.add(kind, { tick, a, b, pos: toTriple(point), normal: toTriple(normal), speed, impulse, sensor });
    }
    for (const { name: body, kind, amount, health } of damage.lastEvents)
      this.add("damage", { tick, body, kind, amount, ...(health !== undefined && { health }) });
    const before = this.#sights;
    this.lookAfresh();
    for (const [id, sight] of this.#sights ?? []) {
      const body = this.world.body(id)?.name as string;
      for (const change of changesBetween(before?.get(id), sight)) this.add(change, { tick, body });
    }
  }

  /** Changes count from now. */
  lookAfresh(): void {
    this.#sights = this.#look();
  }

  /** Gives a function that drops the events that are added from now on. */
  checkpoint(): () => void {
    const { length } = this.#queue;
    return () => {
      this.#queue.length = length;
    };
  }

  /** A listener may cause more events, and deliver them; each is still heard once, in order. */
  deliver(): void {
    while (this.#delivered < this.#queue.length) {
      const [kind, event] = this.#queue[this.#delivered++];
      for (const listener of this.#listeners[kind]) listener(event as never);
    }
    this.#queue = [];
    this.#delivered = 0;
  }

  #look(): Map<number, ObservedState> | undefined {
    if (!BODY_CHANGES.some((change) => this.#listeners[change].size)) return undefined;
    return new Map(Array.from(this.world.bodies(), (body) => [body.id, observeBody(body)]));
  }
}
