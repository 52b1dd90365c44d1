import type { Body } from "../body/body";
import type { World } from "../world/world";
import { burn } from "./fire";
import { crush, stall, strike } from "./impacts";

export type DamageKind = "impact" | "crush" | "blast" | "bullet" | "fire" | "direct";

/** Damage that a body has taken. */
export interface DamageEvent {
  readonly id: number;
  readonly name: string;
  readonly kind: DamageKind;
  readonly amount: number;
  /** What it has left; undefined for a body that nothing destroys. */
  readonly health: number | undefined;
}

export interface DamageState {
  readonly last: readonly DamageEvent[];
  readonly recent: readonly DamageEvent[];
  readonly wrecks: ReadonlySet<string>;
}

const MAX_WRECKS = 1000;

/** Health, and what takes it. A body with none left is removed as the tick ends. */
export class Damage {
  /** What was taken in the last tick, in order. */
  lastEvents: readonly DamageEvent[] = [];
  /** The names of the newest bodies to have been destroyed. Replaced, never changed. */
  destroyedNames: ReadonlySet<string> = new Set();
  #recent: DamageEvent[] = [];

  constructor(private readonly world: World) {}

  apply(body: Body, amount: number, kind: DamageKind): void {
    const before = body.status.health;
    if (!(amount > 0) || before === 0) return;
    const health = before && Math.max(0, before - amount);
    body.setStatus({ health });
    this.#recent.push({ id: body.id, name: body.name, kind, amount, health });
  }

  beforeStep(): void {
    const { world } = this;
    for (const body of world.bodyTable.vulnerable.bodies) if (body.status.stall) stall(world, body);
  }

  afterStep(): void {
    const { world } = this;
    for (const collision of world.contacts.begun) if (!collision.sensor) strike(world, collision);
    for (const body of world.bodyTable.vulnerable.bodies) {
      if (body.status.health) crush(world, body);
      if (body.status.burnsUntil !== undefined) burn(world, body);
    }
    if (this.#recent.length) this.#clearWrecks();
    this.lastEvents = this.#recent;
    this.#recent = [];
  }

  save(): DamageState {
    return { last: this.lastEvents, recent: [...this.#recent], wrecks: this.destroyedNames };
  }

  load({ last, recent, wrecks }: DamageState): void {
    Object.assign(this, { last, wrecks });
    this.#recent = [...recent];
  }

  /** One wreck's explosive may make more, which join the list as it is walked. */
  #clearWrecks(): void {
    const { world } = this;
    const dead = new Set<Body>();
    for (const { id, health } of this.#recent) {
      const body = health === 0 && world.body(id);
      if (!body || body.status.health || dead.has(body) || isPlayer(body)) continue;
      dead.add(body);
      for (const device of body.devices) device.type.onDestroyed?.(device);
    }
    if (dead.size === 0) return;
    this.destroyedNames = new Set([...this.destroyedNames, ...Array.from(dead, ({ name }) => name)].slice(-MAX_WRECKS));
    world.edit(() => {
      for (const body of dead) world.removeBody(body);
    });
  }
}

/** A dead player stays where it falls. */
const isPlayer = (body: Body): boolean =>
  body.devices.some(({ b, setup }) => b === body && setup.typeName === "player");
