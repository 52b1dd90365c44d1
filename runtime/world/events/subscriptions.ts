import type { StateSlice } from "../../chip/extension";
import type { WorldDraft } from "../draft/draft";
import type { Spawned } from "../draft/spawned";

/** The fixed fuel for a subscription that records the current state of its source. */
export const SUBSCRIPTION_FUEL = 500;

export type WorldSlice = StateSlice<Spawned, WorldDraft>;

/** A run's draft of a chip's subscriptions. A call replaces `state`. */
export interface SubscriptionDraft<State> {
  readonly bodies: WorldDraft;
  state: State;
}

export const subscriptionSlice = <State>(
  name: string,
  initial: State,
  world: WorldSlice,
): StateSlice<State, SubscriptionDraft<State>> => ({
  name,
  initial,
  begin: (run, state) => ({ bodies: run.draftOf(world), state }),
  stateAfter: ({ state }) => state,
});
