import { z } from "zod";
import { finish, measureLoop } from "../measure/loop/measurement";
import type { LoopMeasurement, LoopResponse } from "../measure/loop/response";
import { pushedAxes, wiredNumbers } from "../simulation/injection";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { validateOptions } from "../text/validate";

export interface BodeOptions {
  /**
   * The point at which the loop is measured: a wired input, or a component of a body's `appliedForce` or
   * `appliedTorque`, which stands for the chips' pushes on that axis.
   */
  readonly loop: string;
  /** The amplitude of the injected signal, in the unit of `loop`. By default, the measurement searches for the best. */
  readonly amplitude?: number;
}

const optionsSchema = z.strictObject({ loop: z.string(), amplitude: z.number().min(1e-12).max(1e15).optional() });

/** A chip on a timer may push in only some ticks. */
const TICKS_TO_FIND_PUSHES = 32;

function* responseOf(slices: Generator<number, LoopMeasurement, void>): Generator<number, LoopResponse, void> {
  return (yield* slices).response;
}

/**
 * As `bode`, but each call of `next` does one short slice of the work, and yields the progress from 0 to 1. The result is
 * that of the simulation's state at this call. The simulation may be used between slices, and the work may be abandoned.
 */
export function bodeInSlices(sim: Simulation, options: BodeOptions): Generator<number, LoopResponse, void> {
  const { loop, amplitude } = validateOptions("bode", options, optionsSchema);
  return responseOf(measureLoop(internalsOf(sim).loopAt(loop), amplitude));
}

/**
 * Measures the frequency response and the stability margins of a feedback loop, with the chips running. The loop first
 * settles from the present state, and the rest of the timeline is left out. The simulation is not changed. Throws
 * `InputError` for a signal that is unknown or is in no loop.
 */
export const bode = (sim: Simulation, options: BodeOptions): LoopResponse => finish(bodeInSlices(sim, options));

/** The signals at which a loop is likely to be: the axes on which the chips are pushing, and the wired inputs. */
export function loopSignals(sim: Simulation): string[] {
  const { live, offRecord } = internalsOf(sim);
  return [...pushedAxes(live, offRecord, TICKS_TO_FIND_PUSHES), ...wiredNumbers(live)];
}
