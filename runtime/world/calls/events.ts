import type { Body } from "../../../engine/body/body";
import { BODY_CHANGES, changesBetween, type ObservedState, observeBody } from "../../../engine/body/observed-state";
import { type Collision, collisionsInvolving } from "../../../engine/collision/contact-pairs";
import { fromPortText } from "../../../engine/math/port-text";
import { type PortValue, sameValue } from "../../../engine/math/ports";
import { scale, toTriple } from "../../../engine/math/vec3";
import type { Chip } from "../../chip/chip";
import { UNHEARD } from "../../chip/ports";
import { PRICE } from "../../chip/quota";
import type { Code, Run } from "../../chip/run";
import { type Event, Limit, NewsPort, Topic } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { suggest } from "../../text/suggestions";
import { textAt } from "./crossing";
import { newsFor } from "./news";

/** Of each kind. */
const MAX_EVENTS_PER_TICK = 32;

/** What a chip wants to hear of a body, and how the body was when it last looked. */
export interface Watch {
  readonly changes: readonly string[];
  readonly sight: ObservedState | undefined;
}

const CHANGES = [...BODY_CHANGES, "remove"];
const NO_EVENTS: readonly Event[] = [];

function watch(run: Run, id: number, change: string): void {
  const { code, world } = run;
  if (!CHANGES.includes(change))
    throw new HostCallError(`A body has no such event. ${suggest(change, CHANGES, { listAll: true })}`);
  run.body(id);
  const body = world.body(id);
  const { changes, sight } = code.watched.get(id) ?? { changes: [], sight: body && observeBody(body) };
  if (changes.length === 0 && code.watched.size >= Limit.WatchedBodies)
    throw new HostCallError(`A chip may listen to ${Limit.WatchedBodies} bodies`);
  run.sandbox.charge(PRICE.event + code.watched.size * PRICE.port);
  code.watched = new Map(code.watched).set(id, { changes: [...new Set([...changes, change])], sight });
}

export function listen(run: Run, args: Arguments): void {
  run.require("event");
  const topic = args.number(1);
  if (topic === Topic.Body) watch(run, args.number(2), textAt(args, 3));
  else if (topic === Topic.Input) {
    if (args.number(2) === NewsPort.Index) return;
    const { chip } = run;
    const port = run.code.ports.list[args.number(2)];
    if (port?.direction !== "input") throw new HostCallError("Only an input has onChange");
    const isConnecting = chip.settings.language === "e2" && !chip.hasLoaded && chip.wasGiven(port.name);
    port.heard ??= isConnecting ? UNHEARD : port.value;
  } else run.code.topics |= 1 << topic;
}

function strongest<T>(chip: Chip, all: T[], strength: (each: T) => number): T[] {
  if (all.length <= MAX_EVENTS_PER_TICK) return all;
  chip.warnOnce(
    "events",
    `A chip is told of ${MAX_EVENTS_PER_TICK} collisions or hurts a tick; the weaker ones were dropped.`,
  );
  return all.sort((p, q) => strength(q) - strength(p)).slice(0, MAX_EVENTS_PER_TICK);
}

function collisionEvents(chip: Chip, topic: Topic.Collision | Topic.CollisionEnd, all: readonly Collision[]): Event[] {
  const { contraption, host } = chip;
  return strongest(chip, collisionsInvolving(all, contraption), ({ impulse }) => impulse).map(
    ({ a, b, point, normal, speed, impulse, sensor }) => {
      const second = host.world.body(b);
      const isSecond = second !== undefined && contraption.has(second);
      const [own, other] = isSecond ? [b, a] : [a, b];
      return [topic, own, other, toTriple(point), toTriple(scale(normal, isSecond ? 1 : -1)), speed, impulse, sensor];
    },
  );
}

function damageEvents(chip: Chip): Event[] {
  const { world } = chip.host;
  const own = world.damage.lastEvents.filter(({ id }) => chip.contraption.has(world.body(id) as Body));
  return strongest(chip, own, ({ amount }) => amount).map(({ id, kind, amount }) => [Topic.Damage, id, kind, amount]);
}

function bodyEvents({ host }: Chip, code: Code, take: boolean): Event[] {
  const watched = new Map<number, Watch>();
  const events = [...code.watched].flatMap(([id, { changes, sight: before }]) => {
    const body = host.world.body(id);
    const sight = body && observeBody(body);
    if (sight) watched.set(id, { changes, sight });
    const happened = sight ? changesBetween(before, sight).filter((change) => changes.includes(change)) : ["remove"];
    return happened.map((change): Event => [Topic.Body, id, change]);
  });
  if (take) code.watched = watched;
  return events;
}

/** Only E2 can tell the Latin-1 bytes of a text from its UTF-8 bytes. */
const readsAlike = (one: PortValue, other: PortValue): boolean =>
  typeof one === "string" && typeof other === "string" && fromPortText(one) === fromPortText(other);

/** What the code has to be told in this tick, in order. With `take`, changes count as told. */
export function eventsFor(chip: Chip, code: Code, { take }: { take: boolean }): readonly Event[] {
  let events = NO_EVENTS;
  const { list } = code.ports;
  for (let index = 0; index < list.length; index++) {
    const port = list[index];
    if (port.heard === undefined || sameValue(port.heard, port.value)) continue;
    if (chip.settings.language === "e2" || !readsAlike(port.heard, port.value))
      events = [...events, [Topic.Input, index]];
    if (take) port.heard = port.value;
  }
  if (code.following) {
    const news = newsFor(chip, code, code.following, take);
    events = [...events, ...news.map((each): Event => [Topic.Input, NewsPort.Index, each])];
  }
  if (code.topics === 0 && code.watched.size === 0) return events;
  const { contacts } = chip.host.world;
  const hears = (topic: Topic): boolean => (code.topics & (1 << topic)) !== 0;
  return [
    ...events,
    ...(hears(Topic.CollisionEnd) ? collisionEvents(chip, Topic.CollisionEnd, contacts.ended) : []),
    ...(hears(Topic.Collision) ? collisionEvents(chip, Topic.Collision, contacts.begun) : []),
    ...(hears(Topic.Damage) ? damageEvents(chip) : []),
    ...bodyEvents(chip, code, take),
  ];
}

export function nextEvent(run: Run): string | undefined {
  const event = run.events[run.eventsTold++];
  if (!event) return undefined;
  run.sandbox.charge(PRICE.event);
  return JSON.stringify(event);
}
