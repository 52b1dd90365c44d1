import type { Body } from "../body/body";
import { type Blast, explode } from "./blast";
import type { DamageContext } from "./context";
import { burn } from "./fire";
import { applyCrushDamage, applyImpactDamage, stall } from "./impacts";

export type DamageKind = "impact" | "crush" | "blast" | "bullet" | "fire" | "direct";

/** One instance of damage to a body. */
export interface DamageEvent {
  readonly id: number;
  readonly name: string;
  readonly kind: DamageKind;
  readonly amount: number;
  /** The remaining health, or undefined for an indestructible body. */
  readonly health: number | undefined;
}

export interface DamageState {
  readonly lastEvents: readonly DamageEvent[];
  readonly pendingEvents: readonly DamageEvent[];
  readonly destroyedNames: ReadonlySet<string>;
}

const MAX_DESTROYED_NAMES = 1000;

/** Applies damage to bodies. A body whose health reaches 0 is removed at the end of the tick. */
export class Damage {
  /** The damage events of the last tick, in order. */
  lastEvents: readonly DamageEvent[] = [];
  /** The names of the most recently destroyed bodies. The set is replaced, never mutated. */
  destroyedNames: ReadonlySet<string> = new Set();
  #pendingEvents: DamageEvent[] = [];

  constructor(private readonly world: DamageContext) {}

  apply(body: Body, amount: number, kind: DamageKind): void {
    const before = body.status.health;
    if (!(amount > 0) || before === 0 || (before && kind !== "direct" && hasGodMode(body))) return;
    const health = before && Math.max(0, before - amount);
    body.setStatus({ health });
    this.#pendingEvents.push({ id: body.id, name: body.name, kind, amount, health });
  }

  /** Damages, pushes and ignites the bodies within a blast's radius. */
  explode(blast: Blast): void {
    explode(this.world, blast);
  }

  beforeStep(): void {
    const { world } = this;
    for (const body of world.bodyTable.damageable.bodies) if (body.status.stall) stall(world, body);
  }

  afterStep(): void {
    const { world } = this;
    for (const collision of world.contacts.begun) if (!collision.sensor) applyImpactDamage(world, collision);
    for (const body of world.bodyTable.damageable.bodies) {
      if (body.status.health) applyCrushDamage(world, body);
      if (body.status.burnsUntil !== undefined) burn(world, body);
    }
    if (this.#pendingEvents.length) this.#removeDestroyed();
    this.lastEvents = this.#pendingEvents;
    this.#pendingEvents = [];
  }

  save(): DamageState {
    return {
      lastEvents: this.lastEvents,
      pendingEvents: [...this.#pendingEvents],
      destroyedNames: this.destroyedNames,
    };
  }

  load({ lastEvents, pendingEvents, destroyedNames }: DamageState): void {
    Object.assign(this, { lastEvents, destroyedNames });
    this.#pendingEvents = [...pendingEvents];
  }

  /** An explosive on a destroyed body may destroy more bodies. Their events are appended during the loop. */
  #removeDestroyed(): void {
    const { world } = this;
    const dead = new Set<Body>();
    for (const { id, health } of this.#pendingEvents) {
      const body = health === 0 && world.body(id);
      if (!body || body.status.health || dead.has(body) || isPlayer(body)) continue;
      dead.add(body);
      world.devices.notifyDestroyed(body);
    }
    if (dead.size === 0) return;
    this.destroyedNames = new Set(
      [...this.destroyedNames, ...Array.from(dead, ({ name }) => name)].slice(-MAX_DESTROYED_NAMES),
    );
    world.edit(() => {
      for (const body of dead) world.removeBody(body);
    });
  }
}

const hasGodMode = (body: Body): boolean =>
  body.devices.some(({ b, state }) => b === body && (state as { modes?: { god?: boolean } }).modes?.god);

/** A dead player's body is not removed. */
const isPlayer = (body: Body): boolean =>
  body.devices.some(({ b, setup }) => b === body && setup.typeName === "player");
