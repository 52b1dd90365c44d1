import type { PushRequest } from "../../engine/math/impulse";
import type { MassSummary } from "../../engine/math/mass-summary";
import type { Motion, Pose } from "../../engine/math/pose";
import type { Vec3 } from "../../engine/math/vec3";
import type { Run } from "../chip/run";
import type { BodyInfo } from "../protocol/index";

export interface BodyProperties {
  readonly name: string;
  readonly owner: string;
}

export interface Ray {
  readonly from: Vec3;
  readonly to: Vec3;
  /** The full size of an axis-aligned box to sweep instead of a ray. */
  readonly hull: Vec3 | undefined;
  readonly hitGround: boolean;
  readonly hitWater: boolean;
  /** Whether the ray can hit the chip's own contraption. */
  readonly hitSelf: boolean;
  /** `accepts` gives the same answer for all the bodies that are not in this set. */
  readonly listed: ReadonlySet<number>;
  accepts(id: number): boolean;
}

/** A miss has the full distance, a fraction of 1, and the ray's end as `pos`. */
export interface RayResult {
  readonly hit: boolean;
  readonly fraction: number;
  readonly distance: number;
  readonly pos: Vec3;
  readonly normal: Vec3;
  /** Undefined for the ground, for water and for a miss. */
  readonly body: { readonly id: number } | undefined;
  readonly material: { readonly name: string } | undefined;
  readonly startSolid: boolean;
  /** The number of shapes that the query tested. The run pays for each. */
  readonly shapesTested: number;
}

/**
 * The rigid bodies as one run sees them, in units, kilograms and seconds. Reads include the run's own pushes. The
 * simulated bodies do not change until the run is committed. A method that takes an id needs an existing body, unless
 * it says otherwise.
 */
export interface PhysicsDraft {
  readonly run: Run;
  /** Throws `HostCallError` if no body has the name. */
  find(name: string): number;
  /** Undefined if there is no such body. */
  settingsOf(id: number): BodyProperties | undefined;
  /** Undefined if there is no such body. */
  massOf(id: number): MassSummary | undefined;
  describe(id: number): Omit<BodyInfo, "name" | "owner" | "mine">;
  /** The motion of the mass centre. The result may be a scratch object, which the next call overwrites. */
  peekMotion(id: number): Motion;
  /** The pose of the body's frame. */
  originOf(id: number): Pose;
  push(id: number, request: PushRequest): void;
  cast(ray: Ray): RayResult;
}
