/**
 * A moment in a simulation's history. A tick consists of its commands and its step. `run` counts the runs within the tick,
 * without trial runs, and `instruction` counts the instructions of the script's own functions within the run. The top
 * levels that ran when the simulation was created belong to the tick before its first.
 */
export interface Position {
  readonly tick: number;
  readonly run: number;
  readonly instruction: number;
}

/** The position before a tick's commands and runs. */
export const startOf = (tick: number): Position => ({ tick, run: -1, instruction: 0 });

export const isBetweenTicks = ({ run }: Position): boolean => run < 0;

export function isBefore(p: Position, q: Position): boolean {
  if (p.tick !== q.tick) return p.tick < q.tick;
  return p.run === q.run ? p.instruction < q.instruction : p.run < q.run;
}
