import { defineCall, type HostCall } from "../call";
import type { Run } from "../run";

/** `perf()` turns false at this fraction of the fuel, to leave room for the work between two checks. */
const PERF_FRACTION = 0.9;

const perfLimit = ({ kind, fuel, chip }: Run): number =>
  PERF_FRACTION * (kind === "load" ? fuel : Math.min(fuel, chip.settings.quota.soft));

const gauge = (handle: (run: Run) => number): HostCall<Run> => defineCall({ params: [], returns: "number", handle });

export const QUOTA_CALLS = {
  fuelUsed: gauge(({ sandbox }) => sandbox.fuelUsed),

  fuelLeft: gauge(({ sandbox }) => sandbox.fuelLeft),

  memoryLeft: gauge(({ memory, sandbox }) => Math.max(0, memory - sandbox.liveBytes)),

  /** The fuel that the run may use before `perf()` turns false. */
  perfLimit: gauge(perfLimit),

  /** The unused part of `perfLimit`. Unlike `fuelUsed`, this leaves out compiling, which has a grant of its own. */
  perfLeft: gauge((run) => perfLimit(run) - (run.fuel - run.sandbox.fuelLeft)),
};
