import { Limit } from "../../protocol/index";
import { defineCall } from "../call";
import { json, refine } from "../params";
import type { Run } from "../run";

/** A script that prints is not wrong, so switching this family off silences the log and throws no error. */
const LOG_CALL = { family: "log", ignoredWhenDisabled: true, fuel: 300 } as const;

/** The text crosses as JSON, which preserves NUL characters and lone surrogates. */
const line = refine(json, (value) => (typeof value === "string" ? value : ""));

export const LOG_CALLS = {
  logInfo: defineCall({ ...LOG_CALL, params: [line], handle: (run: Run, text) => run.log("info", text) }),

  logWarning: defineCall({ ...LOG_CALL, params: [line], handle: (run: Run, text) => run.log("warning", text) }),

  /** Logs a warning once for each line of the script that makes this call. */
  warnOnce: defineCall({
    ...LOG_CALL,
    params: [line],
    handle: (run: Run, text) => run.warn(text.slice(0, Limit.Text)),
  }),
};
