/** A message from another owner's chip must not stop a chip, or make its reload fail. */
import type { ChipEvent } from "../protocol/index";

export const isForeignMessage = (event: ChipEvent): boolean => event[0] === "foreignMessage";

export const withoutForeignMessages = (events: readonly ChipEvent[]): ChipEvent[] =>
  events.filter((event) => !isForeignMessage(event));
