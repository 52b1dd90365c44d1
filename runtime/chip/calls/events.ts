import { defineCall } from "../call";
import type { Run } from "../run";

const DELIVERY_FUEL = 500;

export const EVENT_CALLS = {
  /** Returns the run's next `ChipEvent`, or undefined when none is left. */
  nextEvent: defineCall({
    params: [],
    returns: "json?",
    handle(run: Run) {
      const event = run.events[run.eventsDelivered++];
      if (event) run.charge(DELIVERY_FUEL);
      return event;
    },
  }),
};
