import { Call, type Event, Topic } from "../../protocol/index";
import { Vec } from "../math/vec";
import { type Body, bodyById } from "./body";
import { host, parse } from "./bridge";
import { type Cancel, expectFunction, Handlers } from "./handlers";
import { inputChanged } from "./ports";

/** A body of the chip's contraption has begun to touch something, or has ceased to. */
export interface Collision {
  /** The contraption's body. */
  readonly body: Body;
  /** What it touched. Null for the ground. */
  readonly other: Body | null;
  /** The middle of the contact, in the world, in units. */
  readonly pos: Vec;
  /** The other surface's unit normal in the world, which points at `body`. */
  readonly normal: Vec;
  /** How fast the two were closing along the normal, in units/s. */
  readonly speed: number;
  /** An estimate of the impulse along the normal, in kg·unit/s. */
  readonly impulse: number;
  /** Whether the two only overlap, since one of the shapes is a sensor. */
  readonly sensor: boolean;
}

/** A body of the chip's contraption has been hurt. */
export interface Damage {
  /** The body. */
  readonly body: Body;
  /** What hurt it. */
  readonly kind: "impact" | "crush" | "blast" | "bullet" | "fire" | "direct";
  /** The health that it cost, or would have if the body had any. */
  readonly amount: number;
}

/** What `body.on` can listen for. A parented body neither moves nor rotates, as it is still against its parent. */
export type BodyEvent = "move" | "rotate" | "parentChange" | "collisionChange" | "sleep" | "wake" | "remove";

const collisions = new Handlers<Collision>();
const partings = new Handlers<Collision>();
const hurts = new Handlers<Damage>();
const watches = new Map<number, Handlers<string>>();

/** Calls `handler` in the tick after the chip's contraption hits something, before timers and `onTick`. Vectors are in the world frame. */
export function onCollision(handler: (collision: Collision) => void): Cancel {
  host(Call.Listen, Topic.Collision);
  return collisions.add(handler);
}

/** Calls `handler` in the tick after a contact has ended, with its last point and normal in the world frame. The speed and the impulse are 0. */
export function onCollisionEnd(handler: (collision: Collision) => void): Cancel {
  host(Call.Listen, Topic.CollisionEnd);
  return partings.add(handler);
}

/** Calls `handler` in the tick after a body of the chip's contraption has been hurt, and has survived. */
export function onDamage(handler: (damage: Damage) => void): Cancel {
  host(Call.Listen, Topic.Damage);
  return hurts.add(handler);
}

/** @internal */
export function watchBody(id: number, event: BodyEvent, handler: () => void): Cancel {
  expectFunction(handler);
  host(Call.Listen, Topic.Body, id, event);
  const handlers = watches.get(id) ?? new Handlers();
  watches.set(id, handlers);
  return handlers.add((change) => change === event && handler());
}

function bodyChanged(id: number, change: string): void {
  const handlers = watches.get(id);
  handlers?.fire(change);
  if (change !== "remove") return;
  handlers?.clear();
  watches.delete(id);
}

/** @internal */
export function deliverEvents(): void {
  for (let json = host(Call.NextEvent); json !== undefined; json = host(Call.NextEvent)) {
    const event: Event = parse(json as string);
    if (event[0] === Topic.Input) inputChanged(event[1]);
    else if (event[0] === Topic.Body) bodyChanged(event[1], event[2]);
    else if (event[0] === Topic.Damage)
      hurts.fire({ body: bodyById(event[1]) as Body, kind: event[2] as Damage["kind"], amount: event[3] });
    else {
      const [topic, own, other, pos, normal, speed, impulse, sensor] = event;
      const ends = { body: bodyById(own) as Body, other: bodyById(other) };
      const handlers = topic === Topic.Collision ? collisions : partings;
      handlers.fire({ ...ends, pos: new Vec(...pos), normal: new Vec(...normal), speed, impulse, sensor });
    }
  }
}
