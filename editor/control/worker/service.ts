/** The Control panel's analyses. Each runs in a simulation of its own, in a worker that has no live simulation. */
import {
  bodeInSlices,
  describeMargins,
  type LinearizeOptions,
  type LinearModel,
  type LoopResponse,
  type LqrDesign,
  type LqrOptions,
  linearizeWithProgress,
  lqrWithProgress,
} from "../../../runtime/control/index";
import { isRejection } from "../../../runtime/history/index";
import { Simulation } from "../../../runtime/index";
import { codeOf, controlsOf, type DesignSignals, designSignalsOf, metersOf } from "../../../runtime/inspect/index";
import { ticksIn } from "../../../runtime/simulation/index";
import type { Files } from "../../project/project";
import { planRegulator, type RegulatorEdit, type RegulatorTarget } from "./regulator-edit";

/** The state about which a scene is analysed. */
export interface OperatingPoint {
  /** The scene's name in messages, and its text. */
  readonly name: string;
  readonly scene: string;
  readonly files: Files;
  /** The value of each slider. These values apply from tick 0. */
  readonly sliders: Readonly<Record<string, number>>;
  /** In seconds. */
  readonly at: number;
}

export interface Progress {
  readonly stage: string;
  readonly fraction: number;
}

/** Either `value` or `error` is present. */
export interface Outcome<Value> {
  readonly value?: Value;
  readonly error?: string;
  /** A message for each chip that has halted. */
  readonly faults?: readonly string[];
}

export interface MeasuredLoop extends LoopResponse {
  readonly margins: readonly (readonly [label: string, text: string])[];
}

type OnProgress = (progress: Progress) => void;

const PROGRESS_MS = 50;
const TICKS_PER_REPORT = 16;

/** Returns a function that passes on one report in each `PROGRESS_MS`, and drops the others. */
function throttled(onProgress: OnProgress | undefined): OnProgress {
  let last = -Infinity;
  return (progress) => {
    if (performance.now() - last < PROGRESS_MS) return;
    last = performance.now();
    onProgress?.(progress);
  };
}

/** Only the sliders that differ from the files are set, so a scene with no moved slider starts as it always does. */
async function start({ name, scene, files, sliders }: OperatingPoint): Promise<Simulation> {
  const sim = await Simulation.create(scene, { name, files });
  const moved = metersOf(sim)
    .flatMap(({ chip }) => controlsOf(sim, chip))
    .filter(({ signal, value }) => (sliders[signal] ?? value) !== value);
  if (moved.length === 0) return sim;
  sim.dispose();
  const set = Object.fromEntries(moved.map(({ signal }) => [signal, sliders[signal]]));
  return Simulation.create(scene, { name, files, set });
}

async function analyse<Value>(
  point: OperatingPoint,
  onProgress: OnProgress | undefined,
  work: (sim: Simulation, report: OnProgress) => Value,
): Promise<Outcome<Value>> {
  const report = throttled(onProgress);
  let sim: Simulation | undefined;
  let faults: string[] = [];
  try {
    sim = await start(point);
    for (const ticks = ticksIn(point.at, sim.tickRate); sim.ticks < ticks; ) {
      report({ stage: `Running to ${point.at} s`, fraction: sim.ticks / ticks });
      sim.step(Math.min(TICKS_PER_REPORT, ticks - sim.ticks));
    }
    faults = codeOf(sim).flatMap(({ chip, fault }) =>
      fault ? `The chip ${chip} has halted at ${fault.file}:${fault.line}: ${fault.message}` : [],
    );
    return { value: work(sim, report), faults };
  } catch (error) {
    if (isRejection(error)) return { error: error.message, faults };
    throw error;
  } finally {
    sim?.dispose();
  }
}

export const controlService = {
  signals: (point: OperatingPoint, _: unknown, onProgress?: OnProgress): Promise<Outcome<DesignSignals>> =>
    analyse(point, onProgress, designSignalsOf),

  loop: (point: OperatingPoint, loop: string, onProgress?: OnProgress): Promise<Outcome<MeasuredLoop>> =>
    analyse(point, onProgress, (sim, report) => {
      for (const slices = bodeInSlices(sim, { loop }); ; ) {
        const { done, value } = slices.next();
        if (done) return { ...value, margins: describeMargins(value) };
        report({ stage: "Measuring the loop", fraction: value });
      }
    }),

  model: (point: OperatingPoint, options: LinearizeOptions, onProgress?: OnProgress): Promise<Outcome<LinearModel>> =>
    analyse(point, onProgress, (sim, report) =>
      linearizeWithProgress(sim, options, (fraction) => report({ stage: "Linearising", fraction })),
    ),

  design: (point: OperatingPoint, options: LqrOptions, onProgress?: OnProgress): Promise<Outcome<LqrDesign>> =>
    analyse(point, onProgress, (sim, report) =>
      lqrWithProgress(sim, options, (fraction) => report({ stage: "Designing the regulator", fraction })),
    ),

  regulator: (point: OperatingPoint, target: RegulatorTarget): Promise<Outcome<RegulatorEdit>> =>
    analyse({ ...point, at: 0 }, undefined, (sim) => planRegulator(sim, point.scene, target)),
};

export type ControlService = typeof controlService;
