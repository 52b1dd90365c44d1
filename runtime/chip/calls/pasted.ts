import { defineCall } from "../call";
import type { Run } from "../run";

export const PASTED_CALLS = {
  /** Returns the JSON of the entry's `duped` key, or undefined if a version of the script has loaded before. */
  readPastedValues: defineCall({
    params: [],
    returns: "string?",
    handle: ({ chip }: Run) => (chip.hasState ? undefined : chip.settings.duped),
  }),
};
