/** The events of a chip's run in a tick, and the guest's work in that run. */
import type { ChipEvent } from "../protocol/index";
import type { Chip } from "./chip";
import { INITIAL_STATES, type SliceStates, stateIn, withState } from "./extension";
import type { ChipPorts } from "./ports";
import type { ScriptSandbox } from "./shared-sandbox";

/** This tick's events in delivery order, and the states after their delivery. Input changes come first. */
export function collectEvents(
  chip: Chip,
  ports: ChipPorts,
  before: SliceStates,
): { events: readonly ChipEvent[]; states: SliceStates; fuel: number } {
  let events = ports.changeEvents(chip.settings.language);
  let states = before;
  let fuel = 0;
  if (states === INITIAL_STATES) return { events, states, fuel };
  for (const extension of chip.runtime.extensions) {
    const result = extension.events?.(chip, stateIn(states, extension));
    if (!result) continue;
    events = [...events, ...result[0]];
    states = withState(states, extension, result[1]);
    fuel += result[2] ?? 0;
  }
  return { events, states, fuel };
}

export function runHandlers(sandbox: ScriptSandbox): void {
  sandbox.invokeProcedure("run");
  sandbox.runJobs();
}
