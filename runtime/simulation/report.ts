import type { ChipReport } from "../chip/embedding/report";
import type { ExpectationResult } from "../measure/expectations";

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
