/** The events that only E2 subscribes to: chat, players, added and removed bodies, and tracked bodies' collisions. */
import { collisionsInvolving } from "../../../engine/collision/contact-pairs";
import { scale, toTriple } from "../../../engine/math/vec3";
import type { World } from "../../../engine/world/world";
import { requireBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import type { Chip } from "../../chip/chip";
import type { Extension } from "../../chip/extension";
import { number } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import { type GameEvent, Limit } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { QUERY_FUEL } from "../draft/prices";
import { type BodyList, bodyEventsSince, listBodies } from "./body-list";
import type { Chat } from "./chat";
import { observePlayers, type PlayerObservations, playerEvents } from "./player-changes";
import { SUBSCRIPTION_FUEL, type SubscriptionDraft, subscriptionSlice, type WorldSlice } from "./subscriptions";

/** A chip's subscriptions, each with the last observation that it needs. */
export interface GameSubscriptions {
  readonly chat?: true;
  readonly players?: PlayerObservations;
  /** Whether the chip also receives the players' `INPUT_EVENTS`. */
  readonly playerInput?: true;
  readonly bodies?: BodyList;
  /** The ids of the bodies whose collisions the chip receives. */
  readonly tracked?: readonly number[];
}

type Draft = SubscriptionDraft<GameSubscriptions>;

const NO_SUBSCRIPTIONS: GameSubscriptions = {};

const INPUT_EVENTS: readonly GameEvent[0][] = ["key", "hold", "seat", "weapon"];

/**
 * The fuel that a listener costs in a tick: for each player, for each body of the world if any was added or removed, for
 * each tracked body, and for each event that is found.
 */
export const LISTENER_FUEL = { player: 200, body: 4, trackedBody: 50, event: 100 };

const SUBSCRIBE = { family: "event", fuel: SUBSCRIPTION_FUEL } as const;

function subscribeToPlayers(draft: Draft): void {
  const { run, world } = draft.bodies;
  run.require("find");
  run.charge(QUERY_FUEL.base + [...world.devices].length * SCAN_FUEL);
  draft.state = { ...draft.state, players: draft.state.players ?? observePlayers(world) };
}

/** The tracked bodies that still exist, except one. */
function trackedExcept({ bodies, state }: Draft, id: number): number[] {
  const others = (state.tracked ?? []).filter((each) => each !== id && bodies.settingsOf(each));
  bodies.run.charge(others.length * SCAN_FUEL);
  return others;
}

export const GAME_EVENT_CALLS = {
  subscribeToChat: defineCall({
    ...SUBSCRIBE,
    params: [],
    handle(draft: Draft) {
      draft.state = { ...draft.state, chat: true };
    },
  }),

  /** For "join", "leave", "life" and "use". E2's `runOn…` triggers use it, so it does not need the "event" family. */
  subscribeToPlayers: defineCall({ family: "find", fuel: SUBSCRIPTION_FUEL, params: [], handle: subscribeToPlayers }),

  /** As `subscribeToPlayers`, and for `INPUT_EVENTS`. */
  subscribeToPlayerInput: defineCall({
    ...SUBSCRIBE,
    params: [],
    handle(draft: Draft) {
      subscribeToPlayers(draft);
      draft.state = { ...draft.state, playerInput: true };
    },
  }),

  subscribeToBodies: defineCall({
    ...SUBSCRIBE,
    params: [],
    handle(draft: Draft) {
      const { run, world } = draft.bodies;
      run.require("find");
      run.charge(QUERY_FUEL.base + world.bodyCount * SCAN_FUEL);
      draft.state = { ...draft.state, bodies: listBodies(world) };
    },
  }),

  trackCollisions: defineCall({
    ...SUBSCRIBE,
    params: [number],
    handle(draft: Draft, id) {
      requireBody(draft.bodies, id);
      const others = trackedExcept(draft, id);
      if (others.length >= Limit.TrackedBodies)
        throw new HostCallError(`A chip may track the collisions of ${Limit.TrackedBodies} bodies`);
      draft.state = { ...draft.state, tracked: [...others, id] };
    },
  }),

  untrackCollisions: defineCall({
    ...SUBSCRIBE,
    params: [number],
    handle(draft: Draft, id) {
      draft.state = { ...draft.state, tracked: trackedExcept(draft, id) };
    },
  }),
};

/** The hardest collision comes first. The normal points at the body that was hit. */
function collisionEvents({ contacts }: World, tracked: readonly number[]): GameEvent[] {
  if (contacts.begun.length === 0) return [];
  return tracked
    .flatMap((id) => collisionsInvolving(contacts.begun, [{ id }]).flatMap((hit) => (hit.sensor ? [] : { id, ...hit })))
    .sort((p, q) => q.impulse - p.impulse)
    .map(({ id, a, b, point, normal, speed }) => [
      "trackedCollision",
      id,
      id === a ? b : a,
      toTriple(point),
      toTriple(scale(normal, id === a ? 1 : -1)),
      speed,
    ]);
}

/** The kinds of event that share a limit with another kind. */
const LIMIT_GROUPS: Partial<Record<GameEvent[0], GameEvent[0]>> = {
  hold: "key",
  leave: "join",
  bodyRemoved: "bodyAdded",
};

function withinLimits(chip: Chip, events: GameEvent[]): GameEvent[] {
  if (events.length <= Limit.GameEvents) return events;
  const counts = new Map<string, number>();
  const kept = events.filter(([kind]) => {
    const group = LIMIT_GROUPS[kind] ?? kind;
    const count = counts.get(group) ?? 0;
    counts.set(group, count + 1);
    return count < Limit.GameEvents;
  });
  if (kept.length < events.length) {
    const text = `A chip receives at most ${Limit.GameEvents} events of a kind in a tick; the rest were dropped.`;
    chip.warnOnce("gameEvents", text);
  }
  return kept;
}

export const gameEvents = (world: World, worldSlice: WorldSlice, chat: Chat): Extension<GameSubscriptions, Draft> => ({
  ...subscriptionSlice("gameEvents", NO_SUBSCRIPTIONS, worldSlice),
  calls: GAME_EVENT_CALLS,
  events(chip, state) {
    if (state === NO_SUBSCRIPTIONS) return undefined;
    const players = state.players && observePlayers(world);
    const bodies = state.bodies && listBodies(world);
    const ofPlayers = state.players && players ? playerEvents(world, state.players, players) : [];
    const ofBodies = state.bodies ? bodyEventsSince(world, state.bodies) : [];
    const events = [
      ...(state.chat ? chat.state.pending.map(({ speaker, text }): GameEvent => ["chat", speaker, text]) : []),
      ...ofPlayers.filter(([kind]) => state.playerInput || !INPUT_EVENTS.includes(kind)),
      ...ofBodies,
      ...(state.tracked ? collisionEvents(world, state.tracked) : []),
    ];
    const fuel =
      (players?.size ?? 0) * LISTENER_FUEL.player +
      (ofBodies.length > 0 ? world.bodyCount * LISTENER_FUEL.body : 0) +
      (state.tracked?.length ?? 0) * LISTENER_FUEL.trackedBody +
      events.length * LISTENER_FUEL.event;
    return [withinLimits(chip, events), { ...state, players, bodies }, fuel];
  },
});
