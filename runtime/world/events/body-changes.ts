/** Detects changes to bodies between ticks. Both `Simulation.on` and a script's `body.on` use this. */
import type { Body } from "../../../engine/body/body";
import { type BodyChange, changesBetween, type ObservedState, observeBody } from "../../../engine/body/observed-state";
import type { World } from "../../../engine/world/world";

/** By id. A body that did not exist yet has undefined. */
export type BodyObservations = ReadonlyMap<number, ObservedState | undefined>;

export const observeBodies = (bodies: Iterable<Body>): BodyObservations =>
  new Map(Array.from(bodies, (body) => [body.id, observeBody(body)]));

/** Observes the bodies again, and lists their changes in the order of `ids`. */
export function changesSince(
  world: World,
  ids: Iterable<number>,
  before: BodyObservations,
): { changes: [id: number, change: BodyChange | "remove"][]; observations: BodyObservations } {
  const observations = new Map<number, ObservedState>();
  const changes: [number, BodyChange | "remove"][] = [];
  for (const id of ids) {
    const body = world.body(id);
    if (!body) {
      changes.push([id, "remove"]);
      continue;
    }
    const now = observeBody(body);
    observations.set(id, now);
    for (const change of changesBetween(before.get(id), now)) changes.push([id, change]);
  }
  return { changes, observations };
}
