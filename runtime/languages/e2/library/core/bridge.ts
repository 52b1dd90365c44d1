/** Direct access to the host, for what the script API lacks or does too slowly. No E2 script can name any of it. */
import type { GameEvent, HostStubs, Slot } from "../../../../protocol/index";

/** A handle to one of the objects of a game's API. */
export interface ApiHandle {
  id(): string | number;
  isValid(): boolean;
  toJSON(): { handle: string };
}

interface Bridge {
  readonly apiFunctions: Readonly<Record<string, (...args: unknown[]) => unknown>>;
  readonly Handle: new () => ApiHandle;
  readonly host: HostStubs;
  readonly shared: Float64Array;
  bodyById(id: number): Body | null;
  bodiesByIds(ids: readonly number[]): Body[];
  readVec(id: number, window: Slot, slot: Slot): Vec;
  vecAt(slot: Slot): Vec;
  persistVariables(names: readonly string[], read: () => unknown[]): unknown[];
  onGameEvent(handler: (event: GameEvent) => void): void;
}

/** The parameter of the function that the build evaluates the library in. */
declare const bridge: Bridge;

/** The host calls. The build replaces each `host.NAME(…)` with a call of one function by id, so always write it so. */
export const host = bridge.host;
export const sharedNumbers = bridge.shared;
export const bodyWithId = bridge.bodyById;
export const bodiesWithIds = bridge.bodiesByIds;
export const readBodyVector = bridge.readVec;
export const vectorInSlot = bridge.vecAt;
export const persistVariables = bridge.persistVariables;
export const onGameEvent = bridge.onGameEvent;
export const gameFunctions = bridge.apiFunctions;
export const HandleClass = bridge.Handle;

/** The script API's types omit a body's id. */
export type IdentifiedBody = Body & { readonly id: number };

export function idOfBody(target: Body): number {
  return (target as IdentifiedBody).id;
}
