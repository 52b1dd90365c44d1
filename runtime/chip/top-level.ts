/** Runs a script's top level, and the trial run that decides whether a reload stands. Neither changes the chip. */

import { Slot, type Start } from "../protocol/index";
import type { Fault } from "../sandbox/fault";
import type { Image } from "../sandbox/sandbox";
import type { Chip, LoadedScript } from "./chip";
import { digest } from "./digest";
import { collectEvents, runHandlers } from "./due-run";
import { INITIAL_STATES, withState } from "./extension";
import { withoutForeignMessages } from "./foreign-messages";
import type { LogLine } from "./log";
import { fuelAllowance, type QuotaUsage } from "./quota";
import { Run } from "./run";

/** A top level that has finished, and is not yet committed. */
export interface SuccessfulLoad {
  readonly run: Run;
  readonly fault?: undefined;
  readonly image: Image;
  readonly due: number;
  readonly usage: QuotaUsage;
}

export interface FailedLoad {
  readonly run: Run;
  readonly fault: Fault;
}

export function runTopLevel(
  chip: Chip,
  script: LoadedScript,
  persisted: string | undefined,
): SuccessfulLoad | FailedLoad {
  const { sandbox, clock, seed, functions, extensions } = chip.runtime;
  const { quota, name, language } = chip.settings;
  const { program } = script;
  const tick = clock.tickCount;
  const start: Start = {
    forE2: language === "e2",
    persisted,
    functions: Object.fromEntries(functions.signatures),
    api: chip.runtime.apiArities,
  };
  const states = extensions.reduce(
    (kept, each) => (each.stateForReload ? withState(kept, each, each.stateForReload(chip.stateOf(each))) : kept),
    INITIAL_STATES,
  );
  const run = new Run(chip, script, "load", quota.load, states);
  const fault = run.execute(sandbox.template, () => {
    sandbox.seedRandom(BigInt(`0x${digest([seed, name, tick])}`));
    sandbox.invoke("start", JSON.stringify(start));
    sandbox.compile();
    for (const text of program.warnings) run.log("warning", text);
    sandbox.evaluate();
    sandbox.runJobs();
  });
  program.seal();
  if (fault) return { run, fault };
  return {
    run,
    image: sandbox.saveAfterLoad(program.sources.get(program.entry) as string),
    due: sandbox.shared[Slot.Due],
    usage: { debt: 0, paidUpTo: tick, fuel: sandbox.fuelUsed, memory: sandbox.liveBytes },
  };
}

/** Returns the trial's fault and log lines if it faults. The next tick repeats a successful trial's lines. */
export function runTrial(
  chip: Chip,
  { run: load, image, usage }: SuccessfulLoad,
): { fault: Fault; lines: LogLine[] } | undefined {
  const fuel = fuelAllowance(usage, chip.settings.quota, chip.runtime.clock.tickCount);
  const { events, states } = collectEvents(chip, load.script.ports, load.statesAfter());
  const trial = new Run(chip, load.script, "trial", fuel, states, load);
  trial.events = withoutForeignMessages(events);
  const fault = trial.execute(image, runHandlers);
  return fault && { fault, lines: trial.lines };
}
