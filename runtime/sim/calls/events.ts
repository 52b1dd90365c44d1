import type { Collision } from "../../../engine/contacts";
import { scale, toTriple } from "../../../engine/math/vec3";
import { sameValue } from "../../../engine/ports";
import { type Event, Topic } from "../../guest/protocol";
import { Refusal } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import type { Chip } from "../chip";
import { PRICE } from "../quota";
import type { Code, Run } from "../run";

export const MAX_COLLISIONS_PER_TICK = 32;

const NO_EVENTS: readonly Event[] = [];

export function listen(run: Run, args: Arguments): void {
  run.require("event");
  if (args.number(1) === Topic.Collision) {
    run.code.hearsCollisions = true;
    return;
  }
  const port = run.code.ports.list[args.number(2)];
  if (port?.direction !== "input") throw new Refusal("Only an input has onChange");
  port.heard ??= port.value;
}

function collisionEvents(chip: Chip): Event[] {
  const { contraption, host } = chip;
  let collisions = host.world.contacts.collisionsOf(contraption);
  if (collisions.length > MAX_COLLISIONS_PER_TICK) {
    chip.warnOnce(
      "events",
      `A chip is told of ${MAX_COLLISIONS_PER_TICK} collisions a tick; the weaker ones were dropped.`,
    );
    collisions = collisions.sort((p, q) => q.impulse - p.impulse).slice(0, MAX_COLLISIONS_PER_TICK);
  }
  return collisions.map(({ a, b, point, normal, speed, impulse }: Collision) => {
    const second = host.world.body(b);
    const isSecond = second !== undefined && contraption.has(second);
    const [own, other] = isSecond ? [b, a] : [a, b];
    return [Topic.Collision, own, other, toTriple(point), toTriple(scale(normal, isSecond ? 1 : -1)), speed, impulse];
  });
}

/** What the code has to be told in this tick: inputs that have changed, then collisions. With `take`, the changes count as told. */
export function eventsFor(chip: Chip, code: Code, { take }: { take: boolean }): readonly Event[] {
  let events = NO_EVENTS;
  const { list } = code.ports;
  for (let index = 0; index < list.length; index++) {
    const port = list[index];
    if (port.heard === undefined || sameValue(port.heard, port.value)) continue;
    events = [...events, [Topic.Input, index]];
    if (take) port.heard = port.value;
  }
  return code.hearsCollisions ? [...events, ...collisionEvents(chip)] : events;
}

export function nextEvent(run: Run): string | undefined {
  const event = run.events[run.eventsTold++];
  if (!event) return undefined;
  run.sandbox.charge(PRICE.event);
  return JSON.stringify(event);
}
