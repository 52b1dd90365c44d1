import { type Body, bodyById } from "./body";
import { host, parse } from "./bridge";
import { type Cancel, Handlers } from "./handlers";
import { inputChanged } from "./ports";
import { Call, type Event, Topic } from "./protocol";
import { Vec } from "./vec";

/** A body of the chip's contraption has begun to touch something. */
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
}

const collisions = new Handlers<Collision>();

/** Calls `handler` in the tick after the chip's contraption hits something, before timers and `onTick`. Vectors are in the world frame. */
export function onCollision(handler: (collision: Collision) => void): Cancel {
  host(Call.Listen, Topic.Collision);
  return collisions.add(handler);
}

/** @internal */
export function deliverEvents(): void {
  for (let json = host(Call.NextEvent); json !== undefined; json = host(Call.NextEvent)) {
    const event: Event = parse(json as string);
    if (event[0] === Topic.Input) {
      inputChanged(event[1]);
      continue;
    }
    const [, own, other, pos, normal, speed, impulse] = event;
    const body = bodyById(own) as Body;
    collisions.fire({ body, other: bodyById(other), pos: new Vec(...pos), normal: new Vec(...normal), speed, impulse });
  }
}
