import { scale, toTriple } from "../../../engine/math/vec3";
import { type Event, Topic } from "../../guest/protocol";
import type { Arguments } from "../../sandbox/sandbox";
import { PRICE } from "../quota";
import type { Run } from "../run";

export function listen(run: Run, args: Arguments): void {
  run.require("event");
  if (args.number(1) === Topic.Collision) run.code.topics |= 1 << Topic.Collision;
}

export function nextEvent(run: Run): string | undefined {
  const collision = run.events.shift();
  if (!collision) return undefined;
  run.sandbox.charge(PRICE.event);
  const { a, b, point, normal, speed, impulse } = collision;
  const second = run.world.body(b);
  const isSecond = second !== undefined && run.chip.contraption.has(second);
  const [own, other] = isSecond ? [b, a] : [a, b];
  const inwards = toTriple(scale(normal, isSecond ? 1 : -1));
  const event: Event = [Topic.Collision, own, other, toTriple(point), inwards, speed, impulse];
  return JSON.stringify(event);
}
