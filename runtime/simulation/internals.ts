import type { Expectations } from "../measure/expectations";
import type { Scene } from "../scene/schema/scene";
import type { LiveScene } from "./live-scene";
import type { Journal } from "./recording";

/** What the project's own tools may read of a simulation, and the library does not promise. */
export interface Internals {
  readonly live: LiveScene;
  readonly scene: Scene;
  readonly expectations: Expectations;
  readonly journal: Journal;
}

export const internals = new WeakMap<object, Internals>();

export const internalsOf = (simulation: object): Internals => internals.get(simulation) as Internals;
