/** The script API's events: collisions and damage on the chip's contraption, and changes to chosen bodies. */
import type { Body } from "../../../engine/body/body";
import { BODY_CHANGES, observeBody } from "../../../engine/body/observed-state";
import { type Collision, collisionsInvolving } from "../../../engine/collision/contact-pairs";
import { scale, toTriple } from "../../../engine/math/vec3";
import type { World } from "../../../engine/world/world";
import { requireBody } from "../../bodies/params";
import { defineCall, type HostCall } from "../../chip/call";
import type { Chip } from "../../chip/chip";
import type { Extension } from "../../chip/extension";
import { number, refine, text } from "../../chip/params";
import { type ChipEvent, Limit } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { suggest } from "../../text/suggestions";
import { chipContraption } from "../draft/lookup";
import { type BodyObservations, changesSince } from "./body-changes";
import { SUBSCRIPTION_FUEL, type SubscriptionDraft, subscriptionSlice, type WorldSlice } from "./subscriptions";

interface Subscriptions {
  readonly collision?: true;
  readonly collisionEnd?: true;
  readonly damage?: true;
  /** The changes that the chip has subscribed to, by body id. */
  readonly changes: ReadonlyMap<number, readonly string[]>;
  /** The last observation of each body in `changes`. */
  readonly observations: BodyObservations;
}

type Draft = SubscriptionDraft<Subscriptions>;

const NO_SUBSCRIPTIONS: Subscriptions = { changes: new Map(), observations: new Map() };

/** For each kind of event. */
const MAX_EVENTS_PER_TICK = 32;

const FUEL_PER_WATCHED_BODY = 50;

const CHANGES = [...BODY_CHANGES, "remove"];

const changeName = refine(text, (name) => {
  if (!CHANGES.includes(name))
    throw new HostCallError(`A body has no such event. ${suggest(name, CHANGES, { listAll: true })}`);
  return name;
});

const subscription = (kind: "collision" | "collisionEnd" | "damage"): HostCall<Draft> =>
  defineCall({
    family: "event",
    params: [],
    handle(draft: Draft) {
      draft.state = { ...draft.state, [kind]: true };
    },
  });

export const BODY_EVENT_CALLS = {
  subscribeToCollisions: subscription("collision"),

  subscribeToCollisionEnds: subscription("collisionEnd"),

  subscribeToDamage: subscription("damage"),

  subscribeToBodyChange: defineCall({
    family: "event",
    fuel: SUBSCRIPTION_FUEL,
    params: [number, changeName],
    handle(draft: Draft, id, change) {
      const { changes, observations } = draft.state;
      requireBody(draft.bodies, id);
      const old = changes.get(id);
      if (!old && changes.size >= Limit.WatchedBodies)
        throw new HostCallError(`A chip may listen to ${Limit.WatchedBodies} bodies`);
      draft.bodies.run.charge(changes.size * FUEL_PER_WATCHED_BODY);
      const body = draft.bodies.world.body(id);
      draft.state = {
        ...draft.state,
        changes: new Map(changes).set(id, [...new Set([...(old ?? []), change])]),
        observations: old ? observations : new Map(observations).set(id, body && observeBody(body)),
      };
    },
  }),
};

function strongest<T>(chip: Chip, all: T[], strength: (each: T) => number): T[] {
  if (all.length <= MAX_EVENTS_PER_TICK) return all;
  chip.warnOnce(
    "events",
    `A chip receives at most ${MAX_EVENTS_PER_TICK} collision or damage events of a kind in a tick; the weaker ones were dropped.`,
  );
  return all.sort((p, q) => strength(q) - strength(p)).slice(0, MAX_EVENTS_PER_TICK);
}

function collisionEvents(
  world: World,
  chip: Chip,
  kind: "collision" | "collisionEnd",
  all: readonly Collision[],
): ChipEvent[] {
  const contraption = chipContraption(world, chip);
  return strongest(chip, collisionsInvolving(all, contraption), ({ impulse }) => impulse).map(
    ({ a, b, point, normal, speed, impulse, sensor }) => {
      const ownsSecond = contraption.has(world.body(b) as Body);
      const [own, other] = ownsSecond ? [b, a] : [a, b];
      return [kind, own, other, toTriple(point), toTriple(scale(normal, ownsSecond ? 1 : -1)), speed, impulse, sensor];
    },
  );
}

function damageEvents(world: World, chip: Chip): ChipEvent[] {
  const own = world.damage.lastEvents.filter(({ id }) => chipContraption(world, chip).has(world.body(id) as Body));
  return strongest(chip, own, ({ amount }) => amount).map(({ id, kind, amount }) => ["damage", id, kind, amount]);
}

/** A removed body's subscriptions end with its "remove" event. */
function changeEvents(world: World, state: Subscriptions): [ChipEvent[], Subscriptions] {
  if (state.changes.size === 0) return [[], state];
  const { changes, observations } = changesSince(world, state.changes.keys(), state.observations);
  const events = changes
    .filter(([id, change]) => change === "remove" || state.changes.get(id)?.includes(change))
    .map(([id, change]): ChipEvent => ["bodyChange", id, change]);
  const remaining = new Map([...state.changes].filter(([id]) => observations.has(id)));
  return [events, { ...state, changes: remaining, observations }];
}

export const bodyEvents = (world: World, worldSlice: WorldSlice): Extension<Subscriptions, Draft> => ({
  ...subscriptionSlice("bodyEvents", NO_SUBSCRIPTIONS, worldSlice),
  calls: BODY_EVENT_CALLS,
  events(chip, state) {
    if (state === NO_SUBSCRIPTIONS) return undefined;
    const [changes, next] = changeEvents(world, state);
    const events = [
      ...(state.collisionEnd ? collisionEvents(world, chip, "collisionEnd", world.contacts.ended) : []),
      ...(state.collision ? collisionEvents(world, chip, "collision", world.contacts.begun) : []),
      ...(state.damage ? damageEvents(world, chip) : []),
      ...changes,
    ];
    return [events, next];
  },
});
