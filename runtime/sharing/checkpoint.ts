import type { ChipRuntime } from "../chip/chip-runtime";
import { EMPTY_MAILBOX } from "./mailbox";
import { MESSAGES } from "./messages";

/** Returns a function that undoes all that E2 chips share from now on. It costs much less than a whole snapshot. */
export function sharingCheckpoint(runtime: ChipRuntime): () => void {
  const shared = runtime.saveShared();
  const listeners = [...runtime.chips.values()].filter((chip) => chip.stateOf(MESSAGES) !== EMPTY_MAILBOX);
  const mailboxes = listeners.map((chip) => chip.stateOf(MESSAGES));
  return () => {
    runtime.loadShared(shared);
    for (const [i, chip] of listeners.entries()) chip.setState(MESSAGES, mailboxes[i]);
  };
}
