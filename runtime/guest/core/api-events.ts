import { host } from "./bridge";
import { type Cancel, expectFunction, Handlers } from "./handlers";

const handlersByEvent = new Map<string, Handlers<object>>();

/** The events that the game declares, each with its fields. A game's own types add its events to this interface. */
// biome-ignore lint/suspicious/noEmptyInterface: declarations merge into an interface, but not into a type alias.
export interface ApiEvents {}

/** Calls `handler` with the fields of each event of this name that the game sends to the chip, before timers and `onTick`. */
export function onEvent<Name extends keyof ApiEvents>(name: Name, handler: (event: ApiEvents[Name]) => void): Cancel {
  expectFunction(handler);
  host.subscribeToApiEvent(name);
  const handlers = handlersByEvent.get(name) ?? new Handlers();
  handlersByEvent.set(name, handlers);
  return handlers.add(handler as (event: object) => void);
}

/** @internal */
export function deliverApiEvent(name: string, fields: object): void {
  handlersByEvent.get(name)?.fire(fields);
}
