/** Detects added and removed bodies. All chips that listen share one list, and one comparison with each older list. */
import type { World } from "../../../engine/world/world";
import { type GameEvent, Limit } from "../../protocol/index";

/** The ids of a world's bodies, in ascending order. */
export type BodyList = readonly number[];

interface SharedList {
  /** The world's version when the list was last found to be current. */
  version: number;
  readonly ids: BodyList;
  readonly eventsSince: WeakMap<BodyList, readonly GameEvent[]>;
}

const sharedLists = new WeakMap<World, SharedList>();

function sharedListOf(world: World): SharedList {
  const old = sharedLists.get(world);
  if (old?.version === world.version) return old;
  const ids: number[] = [];
  for (const { id } of world.bodies()) ids.push(id);
  const isSame = old?.ids.length === ids.length && old.ids.every((id, i) => id === ids[i]);
  const list = isSame ? old : { version: 0, ids, eventsSince: new WeakMap() };
  list.version = world.version;
  sharedLists.set(world, list);
  return list;
}

export const listBodies = (world: World): BodyList => sharedListOf(world).ids;

/** Removals come first. There is at most one event more than a chip can receive, which is enough for a warning. */
function compare(before: BodyList, now: BodyList): GameEvent[] {
  const removed: GameEvent[] = [];
  const added: GameEvent[] = [];
  for (let i = 0, j = 0; i < before.length || j < now.length; ) {
    if (before[i] === now[j]) {
      i++;
      j++;
    } else if (j === now.length || before[i] < now[j]) removed.push(["bodyRemoved", before[i++]]);
    else added.push(["bodyAdded", now[j++]]);
  }
  return [...removed, ...added].slice(0, Limit.GameEvents + 1);
}

/** The bodies that have been removed and added since a list was made. */
export function bodyEventsSince(world: World, before: BodyList): readonly GameEvent[] {
  const { ids, eventsSince } = sharedListOf(world);
  if (before === ids) return [];
  const events = eventsSince.get(before) ?? compare(before, ids);
  eventsSince.set(before, events);
  return events;
}
