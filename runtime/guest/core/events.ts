import type { ChipEvent } from "../../protocol/index";
import { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host } from "./bridge";
import { type Cancel, expectFunction, Handlers } from "./handlers";

/** The start or the end of a contact between a body of the chip's contraption and another body or the ground. */
export interface Collision {
  /** The contraption's body. */
  readonly body: Body;
  /** The other body, or null for the ground. */
  readonly other: Body | null;
  /** The centre of the contact in the world frame, in units. */
  readonly pos: Vec;
  /** The other surface's unit normal in the world frame. The normal points towards `body`. */
  readonly normal: Vec;
  /** The closing speed along the normal, in units/s. */
  readonly speed: number;
  /** An estimate of the impulse along the normal, in kg·unit/s. */
  readonly impulse: number;
  /** True if one of the shapes is a sensor, so that the bodies only overlap. */
  readonly sensor: boolean;
}

/** Damage to a body of the chip's contraption. */
export interface Damage {
  /** The damaged body. */
  readonly body: Body;
  /** The cause of the damage. */
  readonly kind: "impact" | "crush" | "blast" | "bullet" | "fire" | "direct";
  /** The health lost. For an indestructible body, this is the health that it would have lost. */
  readonly amount: number;
}

/** The events of `body.on`. Motion is relative to the parent, so a parented body gets no `move` or `rotate` events. */
export type BodyEvent = "move" | "rotate" | "parentChange" | "collisionChange" | "sleep" | "wake" | "remove";

const collisions = new Handlers<Collision>();
const collisionEnds = new Handlers<Collision>();
const damages = new Handlers<Damage>();
const bodyChanges = new Map<number, Handlers<string>>();

/** Calls `handler` in the tick after the chip's contraption hits something, before timers and `onTick`. Vectors are in the world frame. */
export function onCollision(handler: (collision: Collision) => void): Cancel {
  host.subscribeToCollisions();
  return collisions.add(handler);
}

/**
 * Calls `handler` in the tick after a contact ends. The point and the normal are the contact's last, in the world
 * frame. The speed and the impulse are 0.
 */
export function onCollisionEnd(handler: (collision: Collision) => void): Cancel {
  host.subscribeToCollisionEnds();
  return collisionEnds.add(handler);
}

/** Calls `handler` in the tick after a body of the chip's contraption takes damage and survives. */
export function onDamage(handler: (damage: Damage) => void): Cancel {
  host.subscribeToDamage();
  return damages.add(handler);
}

/** @internal */
export function watchBody(id: number, event: BodyEvent, handler: () => void): Cancel {
  expectFunction(handler);
  host.subscribeToBodyChange(id, event);
  const handlers = bodyChanges.get(id) ?? new Handlers();
  bodyChanges.set(id, handlers);
  return handlers.add((change) => change === event && handler());
}

/** @internal */
export function deliverBodyChange(id: number, change: string): void {
  const handlers = bodyChanges.get(id);
  handlers?.fire(change);
  if (change !== "remove") return;
  handlers?.clear();
  bodyChanges.delete(id);
}

/** @internal */
export function deliverDamage([, id, kind, amount]: Extract<ChipEvent, { 0: "damage" }>): void {
  damages.fire({ body: bodyById(id) as Body, kind: kind as Damage["kind"], amount });
}

/** @internal */
export function deliverCollision(event: Extract<ChipEvent, { 0: "collision" | "collisionEnd" }>): void {
  const [kind, own, other, pos, normal, speed, impulse, sensor] = event;
  const bodies = { body: bodyById(own) as Body, other: bodyById(other) };
  const handlers = kind === "collision" ? collisions : collisionEnds;
  handlers.fire({ ...bodies, pos: new Vec(...pos), normal: new Vec(...normal), speed, impulse, sensor });
}
