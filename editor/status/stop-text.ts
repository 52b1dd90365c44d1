import type { Stop, StopReason } from "../../runtime/debug/index";

const CAUSES: Record<StopReason, string> = {
  breakpoint: "Paused on a breakpoint",
  step: "Paused",
  fault: "Paused on a fault",
  signal: "Paused on a signal condition",
  pause: "Paused",
  start: "Paused at the start of the history",
  end: "Paused at the end of the recording",
};

/** One sentence on where the debugger has stopped, and why. */
export function describeStop({ reason, tick, chip, frames: [frame] }: Stop): string {
  return frame
    ? `${CAUSES[reason]} at ${frame.file}:${frame.line}, in ${chip}'s run of tick ${tick}.`
    : `${CAUSES[reason]}, before the chips run in tick ${tick}.`;
}
