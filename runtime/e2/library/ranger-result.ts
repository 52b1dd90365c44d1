/** What a ranger found. */
import type { Entity } from "./entity";
import { complain } from "./errors";
import { Vector } from "./values";

function wantedTrace(trace: RangerResult | null): RangerResult | null {
  return trace ?? complain("Invalid rangerdata!", null);
}

/**
 * 1 if it is the result of a cast.
 * @e2 operator is(ranger): number
 */
export function traceIsSet(trace: RangerResult | null): number {
  return trace ? 1 : 0;
}

/**
 * Units from the start.
 * @e2 ranger:distance(): number
 */
export function traceDistance(trace: RangerResult | null): number {
  return wantedTrace(trace)?.distance ?? 0;
}

/**
 * The distance as a share of the full length.
 * @e2 ranger:fraction(): number
 */
export function traceFraction(trace: RangerResult | null): number {
  return wantedTrace(trace)?.fraction ?? 0;
}

/**
 * Where it stopped, in the world.
 * @e2 ranger:position(): vector
 * @e2 ranger:pos(): vector
 */
export function tracePos(trace: RangerResult | null): Vec {
  return wantedTrace(trace)?.pos ?? new Vector(0, 0, 0);
}

/**
 * The surface's normal.
 * @e2 ranger:hitNormal(): vector
 */
export function traceNormal(trace: RangerResult | null): Vec {
  return wantedTrace(trace)?.hitNormal ?? new Vector(0, 0, 0);
}

/**
 * The body that it hit.
 * @e2 ranger:entity(): entity
 */
export function traceEntity(trace: RangerResult | null): Entity {
  return wantedTrace(trace)?.body ?? null;
}

/**
 * 1 if it hit anything.
 * @e2 ranger:hit(): number
 */
export function traceHit(trace: RangerResult | null): number {
  return wantedTrace(trace)?.hit ? 1 : 0;
}

/**
 * 1 if it hit the ground or water.
 * @e2 ranger:hitWorld(): number
 */
export function traceHitWorld(trace: RangerResult | null): number {
  return wantedTrace(trace)?.hitWorld ? 1 : 0;
}

/**
 * 1 if it began inside what it hit.
 * @e2 ranger:startSolid(): number
 */
export function traceStartSolid(trace: RangerResult | null): number {
  return wantedTrace(trace)?.startSolid ? 1 : 0;
}
