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
      if (event?.[0] !== "input") return event;
      const [kind, index, value] = event;
      run.arrival = value === undefined ? undefined : { port: run.script.ports.list[index], value };
      return [kind, index];
    },
  }),
};
