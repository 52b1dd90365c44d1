import type { Chip } from "../chip/chip";
import type { Param } from "../chip/ports";
import type { ExpectationResult } from "../measure/expectations";
import type { Fault } from "../sandbox/fault";

export interface ChipReport {
  readonly status: "running" | "faulted";
  /** The newest lines, oldest first. A warning starts with `warning: `. */
  readonly log: string[];
  readonly fault?: Fault;
  /**
   * The script's path, followed by the paths of its imports. A script that is given as `source` has the path `<chip>`.
   */
  readonly files: string[];
  /** Each param's value, and its range and unit if the script gives them. */
  readonly params: Record<string, Param>;
}

/** A summary of a simulation's state. `tickchip run --json` prints this. */
export interface Report {
  readonly ticks: number;
  /** The simulated time, in seconds. */
  readonly time: number;
  readonly hash: string;
  readonly signals: Record<string, number | string>;
  readonly chips: Record<string, ChipReport>;
  readonly expectations: ExpectationResult[];
  /** The scene's `cost`, summed over the ticks so far. Absent if the scene has no `cost`. */
  readonly cost?: number;
  readonly warnings: string[];
}

export function reportChip({ fault, log, program, ports }: Chip): ChipReport {
  return {
    status: fault ? "faulted" : "running",
    log: log.lines.map(({ level, text }) => (level === "warning" ? `warning: ${text}` : text)),
    ...(fault && { fault }),
    files: [...program.fileNames()],
    params: structuredClone(Object.fromEntries(ports.params)),
  };
}
