/** Receives the host's game events. The host sends a kind of event only after a host call has subscribed to it. */
import type { GameEvent } from "../../../../protocol/index";
import { bodyWithId, host, onGameEvent } from "./bridge";
import { fireEvent } from "./run";

export type GameEventHandlers = { [Event in GameEvent as Event[0]]?: (event: Event) => void };

const gameEventHandlers = new Set<GameEventHandlers>();

function dispatchGameEvent(event: GameEvent): void {
  for (const handlers of [...gameEventHandlers]) handlers[event[0]]?.(event as never);
}

/** Returns false if the handlers have been added before. */
export function addGameEventHandlers(handlers: GameEventHandlers): boolean {
  if (gameEventHandlers.has(handlers)) return false;
  onGameEvent(dispatchGameEvent);
  gameEventHandlers.add(handlers);
  return true;
}

const BODY_EVENT_HANDLERS: GameEventHandlers = {
  bodyAdded: ([, id]) => fireEvent("entityCreated", bodyWithId(id)),
  bodyRemoved: ([, id]) => fireEvent("entityRemoved", bodyWithId(id)),
};

export function subscribeToBodies(): void {
  if (addGameEventHandlers(BODY_EVENT_HANDLERS)) host.subscribeToBodies();
}
