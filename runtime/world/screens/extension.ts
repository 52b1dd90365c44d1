/** Gives chips the screens. A chip's state is its subscriptions to their events. */
import { ownerOfPart } from "../../../engine/device/graph";
import { isScreen, type Screen } from "../../../engine/players/screen-cursor";
import type { World } from "../../../engine/world/world";
import { defineCall } from "../../chip/call";
import type { Chip } from "../../chip/chip";
import type { Extension } from "../../chip/extension";
import { flag } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import { type GameEvent, Limit } from "../../protocol/index";
import { SUBSCRIPTION_FUEL, type WorldSlice } from "../events/subscriptions";
import { drawingOf, type ScreenSubscriptions, ScreensDraft } from "./draft";
import { OBJECT_CALLS, ownScreen, SCREEN_CALL } from "./object-calls";
import { SCREEN_CALLS } from "./screen-calls";

const NO_SUBSCRIPTIONS: ScreenSubscriptions = {};

/** The fuel that a listener costs in a tick: for each screen that it watches, and for each event that is found. */
const LISTENER_FUEL = 100;

const viewersByName = (screens: readonly Screen[]): Map<string, readonly number[]> =>
  new Map(screens.map(({ name, state }) => [name, state.viewers]));

export const SCREEN_EVENT_CALLS = {
  /** For "screenDrawn". E2's `egpRunOnQueue` uses it, so it does not need the "event" family. */
  subscribeToScreen: defineCall({
    ...SCREEN_CALL,
    fuel: SUBSCRIPTION_FUEL,
    params: [ownScreen, flag],
    handle(draft: ScreensDraft, screen, isOn) {
      if (!screen || (draft.subscriptions.revisions?.has(screen.device.name) ?? false) === isOn) return;
      const revisions = new Map(draft.subscriptions.revisions);
      draft.run.charge(revisions.size * SCAN_FUEL);
      if (isOn) revisions.set(screen.device.name, drawingOf(screen.device).revision);
      else revisions.delete(screen.device.name);
      draft.subscriptions = { ...draft.subscriptions, revisions };
    },
  }),

  subscribeToHuds: defineCall({
    family: "event",
    fuel: SUBSCRIPTION_FUEL,
    params: [],
    handle(draft: ScreensDraft) {
      draft.run.require("find");
      const huds = { version: draft.bodies.world.version, viewers: viewersByName(draft.ownScreens()) };
      draft.subscriptions = { ...draft.subscriptions, huds };
    },
  }),
};

function findEvents(world: World, chip: Chip, state: ScreenSubscriptions): [GameEvent[], ScreenSubscriptions, number] {
  const events: GameEvent[] = [];
  const ownScreens = (devices: readonly ReturnType<World["devices"]["named"]>[]): Screen[] =>
    devices.filter(isScreen).filter((screen) => ownerOfPart(screen) === chip.settings.owner);
  const named = (names: Iterable<string>): Screen[] =>
    ownScreens(Array.from(names, (name) => world.devices.named(name)));
  // In an instance, a name without the "/" could stand for another part.
  const linkTo = (name: string): string => (chip.name.includes("/") ? `/${name}` : name);
  let { revisions, huds } = state;
  let fuel = ((revisions?.size ?? 0) + (huds?.viewers.size ?? 0)) * LISTENER_FUEL;
  if (revisions) {
    const now = new Map(named(revisions.keys()).map((screen) => [screen.name, drawingOf(screen).revision]));
    for (const [name, revision] of now)
      if (revision !== revisions.get(name)) events.push(["screenDrawn", linkTo(name)]);
    revisions = now;
  }
  if (huds) {
    const devices = huds.version === world.version ? undefined : [...world.devices];
    const viewers = viewersByName(devices ? ownScreens(devices) : named(huds.viewers.keys()));
    for (const [name, now] of viewers) {
      const before = huds.viewers.get(name) ?? [];
      for (const id of before) if (!now.includes(id)) events.push(["hudConnect", linkTo(name), id, 0]);
      for (const id of now) if (!before.includes(id)) events.push(["hudConnect", linkTo(name), id, 1]);
    }
    // A restored snapshot has a new version, so only a change in the screens is charged.
    if (viewers.size !== huds.viewers.size) fuel += (devices?.length ?? 0) * SCAN_FUEL;
    huds = { version: world.version, viewers };
  }
  return [events.slice(0, Limit.GameEvents), { revisions, huds }, fuel + events.length * LISTENER_FUEL];
}

export const screensExtension = (
  world: World,
  worldSlice: WorldSlice,
): Extension<ScreenSubscriptions, ScreensDraft> => ({
  name: "screens",
  calls: { ...OBJECT_CALLS, ...SCREEN_CALLS, ...SCREEN_EVENT_CALLS },
  initial: NO_SUBSCRIPTIONS,
  begin: (run, state, from) => new ScreensDraft(run.draftOf(worldSlice), state, from),
  stateAfter: ({ subscriptions }) => subscriptions,
  commit: (draft) => draft.commit(),
  events: (chip, state) => (state === NO_SUBSCRIPTIONS ? undefined : findEvents(world, chip, state)),
});
