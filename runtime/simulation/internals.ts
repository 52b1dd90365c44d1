import type { Expectations } from "../measure/expectations";
import type { Loop } from "../measure/loop/experiment";
import type { Scene } from "../scene/schema/scene";
import type { OffRecord } from "./injection";
import type { LiveScene } from "./live-scene";
import type { Journal } from "./recording";
import type { SceneOrigin } from "./save";

/** The parts of a simulation that Tickchip's own tools may read. They are not part of the public API. */
export interface Internals {
  readonly live: LiveScene;
  readonly scene: Scene;
  readonly origin: SceneOrigin;
  readonly expectations: Expectations;
  readonly journal: Journal;
  /** The tick at which the simulation was created or resumed. */
  readonly startTick: number;
  /**
   * Builds the scene again, so that a debugger can watch the scripts' top levels. The caller must restore a snapshot
   * afterwards. Only a simulation that keeps a journal has this.
   */
  readonly repeatStart: (() => void) | undefined;
  readonly offRecord: OffRecord;
  /** The feedback loop through a signal, in the present state. Throws `InputError` for an unsuitable signal. */
  loopAt(signal: string): Loop;
}

export const internals = new WeakMap<object, Internals>();

export const internalsOf = (simulation: object): Internals => internals.get(simulation) as Internals;
