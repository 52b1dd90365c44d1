import { ChipRuntime } from "../../runtime/standalone/index";

/** A standalone runtime at 60 ticks a second. A chip is given as its source, or as its options. */
export async function runtimeWith(chips, options = {}) {
  const runtime = await ChipRuntime.create({ tickRate: 60, ...options });
  for (const [name, chip] of Object.entries(chips))
    runtime.add(name, typeof chip === "string" ? { source: chip } : chip);
  return runtime;
}

export const logOf = (runtime, chip = "chip") => runtime.report().chips[chip].log;

export const faultIn = (runtime, chip = "chip") => runtime.report().chips[chip].fault;
