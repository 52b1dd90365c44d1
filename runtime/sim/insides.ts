import type { Scene } from "../scene/schema";
import type { Expectations } from "./expectations";
import type { LiveScene } from "./live-scene";

/** What the project's own tools may read of a simulation, and the library does not promise. */
export interface Insides {
  readonly live: LiveScene;
  readonly scene: Scene;
  readonly expectations: Expectations;
}

export const insides = new WeakMap<object, Insides>();

export const insidesOf = (simulation: object): Insides => insides.get(simulation) as Insides;
