import type { Extension } from "../extension";
import type { Run } from "../run";
import { COMPRESSION_CALLS } from "./compression";
import { EVENT_CALLS } from "./events";
import { HOST_FUNCTION_CALLS } from "./host-functions";
import { LOG_CALLS } from "./log";
import { PASTED_CALLS } from "./pasted";
import { PORT_CALLS } from "./ports";
import { QUOTA_CALLS } from "./quota";

/** The calls that concern only the chip itself. Every runtime needs them. Their draft is the run. */
export const CORE_EXTENSION: Extension<null, Run> = {
  name: "core",
  calls: {
    ...PORT_CALLS,
    ...PASTED_CALLS,
    ...EVENT_CALLS,
    ...LOG_CALLS,
    ...QUOTA_CALLS,
    ...HOST_FUNCTION_CALLS,
    ...COMPRESSION_CALLS,
  },
  initial: null,
  begin: (run) => run,
  stateAfter: () => null,
};
