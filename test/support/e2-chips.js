import { ChipRuntime } from "../../runtime/standalone/index";

/** A runtime without a world. Each chip is E2 source, or a chip's options with `source`. */
export async function e2Chips(chips, options) {
  const runtime = await ChipRuntime.create({ tickRate: 50, ...options });
  for (const [name, chip] of Object.entries(chips)) addE2(runtime, name, chip);
  return runtime;
}

export const addE2 = (runtime, name, chip) =>
  runtime.add(name, { language: "e2", ...(typeof chip === "string" ? { source: chip } : chip) });

/** A chip's log lines, and then its fault's message if it has one. */
export function outputOf(runtime, name) {
  const { log, fault } = runtime.inspect(name);
  return [...log.map(({ text }) => text), ...(fault ? [`fault: ${fault.message}`] : [])];
}
