import type { Fault } from "../../sandbox/fault";
import type { Chip } from "../chip";
import type { Param } from "../ports";

export type ReloadResult = { readonly ok: true } | { readonly ok: false; readonly fault: Fault };

export const resultOf = (fault: Fault | undefined): ReloadResult => (fault ? { ok: false, fault } : { ok: true });

/** The events about chips. `tick` is the number of ticks that were complete at the time. */
export interface ChipEvents {
  /** A chip wrote a line, or got a warning. */
  log: { chip: string; tick: number; level: "info" | "warning"; text: string };
  /** A chip halted. A refused reload halts nothing, and causes no event. */
  fault: { chip: string; tick: number; fault: Fault };
  /** A warning that is not about one chip. */
  warning: { tick: number; text: string };
}

export interface ChipReport {
  readonly status: "running" | "faulted";
  /** Present while `pause` has stopped the chip. */
  readonly paused?: true;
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

function reportChip({ fault, isPaused, log, program, ports }: Chip): ChipReport {
  return {
    status: fault ? "faulted" : "running",
    ...(isPaused && { paused: true }),
    log: log.lines.map(({ level, text }) => (level === "warning" ? `warning: ${text}` : text)),
    ...(fault && { fault }),
    files: [...program.fileNames()],
    params: structuredClone(Object.fromEntries(ports.params)),
  };
}

export const reportChips = (chips: ReadonlyMap<string, Chip>): Record<string, ChipReport> =>
  Object.fromEntries(Array.from(chips, ([name, chip]) => [name, reportChip(chip)]));
