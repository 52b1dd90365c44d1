import type { FluidSettings } from "../fluids/fluids";
import type { Combine, Material } from "../geometry/materials";
import type { VelocityLimits } from "../math/impulse";
import type { SleepSettings } from "./sleep";

/** A scene's `world` section in the engine's units. The scene schema documents each field. */
export interface WorldSettings extends VelocityLimits, FluidSettings {
  /** The server's nominal rate; see `trueTickRate`. */
  readonly tickrate: number;
  /** units/s², downwards. */
  readonly gravity: number;
  readonly seed: number;

  readonly materials: ReadonlyMap<string, Material>;
  readonly combine: Combine;
  /** The material of the ground plane z = 0, or undefined if there is no ground. */
  readonly ground: Material | undefined;

  /** Undefined if sleeping is disabled. */
  readonly sleep: SleepSettings | undefined;
  readonly maxTimeStep?: number;
  readonly maxSubsteps: number;
  readonly iterations: number;
  readonly stackIterations: number;
}
