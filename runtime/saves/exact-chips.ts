/** Converts the chips of a snapshot to the data of the exact layer, and back. */
import { ORIGIN } from "../../engine/math/pose";
import type { ChipState } from "../chip/chip";
import type { ChipRuntime, ChipRuntimeState } from "../chip/chip-runtime";
import { INITIAL_STATES } from "../chip/extension";
import { Log, type LogData } from "../chip/log";
import { type ChipPort, ChipPorts } from "../chip/ports";
import { withoutSpareBytes } from "../sandbox/images";
import type { Constants } from "./exact-codec";
import { restoreProgram } from "./programs";

interface ExactChip extends Omit<ChipState, "script" | "log"> {
  readonly sources: ReadonlyMap<string, string>;
  readonly size: number;
  readonly ports: readonly ChipPort[];
  readonly params: ChipPorts["params"];
  readonly arrivals: ChipPorts["arrivals"];
  readonly log: LogData;
}

export interface ExactChips extends Omit<ChipRuntimeState, "chips"> {
  readonly chips: readonly ExactChip[];
}

export const chipConstants = ({ extensions }: ChipRuntime): Constants =>
  new Map<string, unknown>([
    ["origin", ORIGIN],
    ["initial states", INITIAL_STATES],
    ...extensions.map(({ name, initial }): [string, unknown] => [`initial ${name}`, initial]),
  ]);

export const writeExactChips = ({ chips, ...rest }: ChipRuntimeState): ExactChips => ({
  ...rest,
  chips: chips.map(({ script: { program, ports }, log, image, ...plain }) => ({
    ...plain,
    image: image && withoutSpareBytes(image),
    sources: program.sources,
    size: program.size,
    ports: ports.list,
    params: ports.params,
    arrivals: ports.arrivals,
    log: log.data,
  })),
});

/** Throws for an image whose addresses or sizes are out of range. */
export const readExactChips = ({ chips, ...rest }: ExactChips, runtime: ChipRuntime): ChipRuntimeState => ({
  ...rest,
  chips: chips.map(({ sources, size, ports, params, arrivals, log, ...plain }) => {
    const { settings, image, fault } = plain;
    if (image) runtime.sandbox.admit(image);
    const program = restoreProgram(runtime, settings, sources, { withLines: image !== undefined && !fault });
    program.size = size;
    return { ...plain, script: { program, ports: ChipPorts.from(ports, params, arrivals) }, log: Log.from(log) };
  }),
});
