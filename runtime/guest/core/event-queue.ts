import type { ChipEvent, GameEvent } from "../../protocol/index";
import { deliverApiEvent } from "./api-events";
import { host } from "./bridge";
import { deliverBodyChange, deliverCollision, deliverDamage } from "./events";
import { parseTagged } from "./game-api";
import { deliverInputChange } from "./ports";

let deliverGameEvent: ((event: GameEvent) => void) | undefined;

/** Sets the function that receives the events which the script API has no handlers for. E2's library calls this. */
export function onGameEvent(handler: (event: GameEvent) => void): void {
  deliverGameEvent = handler;
}

/** Takes each of this run's events from the host, and calls its handlers. */
export function deliverEvents(): void {
  for (let json = host.nextEvent(); json !== undefined; json = host.nextEvent()) {
    const event = parseTagged<ChipEvent>(json);
    if (event[0] === "input") deliverInputChange(event[1]);
    else if (event[0] === "bodyChange") deliverBodyChange(event[1], event[2]);
    else if (event[0] === "damage") deliverDamage(event);
    else if (event[0] === "collision" || event[0] === "collisionEnd") deliverCollision(event);
    else if (event[0] === "api") deliverApiEvent(event[1], event[2]);
    else deliverGameEvent?.(event);
  }
}
