import type { VelocityLimits } from "../body/mass-properties";
import type { Water, WindArea } from "../fluids/volumes";
import type { Combine, Material } from "../geometry/materials";
import type { Vec3 } from "../math/vec3";
import type { SleepSettings } from "./sleep";

/** A scene's `world`, in the engine's terms. Its schema says what each means. */
export interface WorldSettings extends VelocityLimits {
  /** The server's nominal rate; see `trueTickRate`. */
  readonly tickrate: number;
  /** units/s², downwards. */
  readonly gravity: number;
  readonly seed: number;

  readonly materials: ReadonlyMap<string, Material>;
  readonly combine: Combine;
  /** What the plane z = 0 is made of, if it is there. */
  readonly ground: Material | undefined;

  readonly airDensity: number;
  /** kg/m³ */
  readonly airBuoyancy: number;
  /** units/s² */
  readonly dragThreshold: number;
  /** The wind at the start. */
  readonly wind: Vec3;
  readonly windAreas: readonly WindArea[];
  readonly water: readonly Water[];

  /** Undefined if nothing sleeps. */
  readonly sleep: SleepSettings | undefined;
  readonly maxTimeStep?: number;
  readonly maxSubsteps: number;
  readonly iterations: number;
  readonly stackIterations: number;
}
