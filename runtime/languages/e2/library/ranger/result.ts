/** Reading the result of a cast. */

import { softError } from "../core/errors";
import { type Entity, type Table, type TypedValue, Vector } from "../core/values";
import { requireBody, WORLD_ENTITY } from "../entity/entity";
import type { Trace } from "./cast";

function requireTrace(trace: Trace | null): Trace | null {
  return trace ?? softError("Invalid rangerdata!", null);
}

/**
 * 1 if the value is the result of a cast.
 * @e2 operator is(ranger): number
 */
export function traceIsValid(trace: Trace | null): number {
  return trace ? 1 : 0;
}

/**
 * The distance from the start of the cast to where it stopped, in units.
 * @e2 ranger:distance(): number
 */
export function traceDistance(trace: Trace | null): number {
  return requireTrace(trace)?.distance ?? 0;
}

/**
 * The distance that the cast travelled, as a fraction of its full length.
 * @e2 ranger:fraction(): number
 */
export function traceFraction(trace: Trace | null): number {
  return requireTrace(trace)?.fraction ?? 0;
}

/**
 * The point where the cast stopped, in the world frame.
 * @e2 ranger:position(): vector
 * @e2 ranger:pos(): vector
 */
export function tracePos(trace: Trace | null): Vec {
  return requireTrace(trace)?.pos.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * The unit normal of the surface that the cast hit, in the world frame.
 * @e2 ranger:hitNormal(): vector
 */
export function traceNormal(trace: Trace | null): Vec {
  return requireTrace(trace)?.hitNormal.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * The entity that the cast hit. For the ground or water, this is `world()`.
 * @e2 ranger:entity(): entity
 */
export function traceEntity(trace: Trace | null): Entity {
  return requireTrace(trace)?.body ?? (trace?.hitWorld ? WORLD_ENTITY : null);
}

/**
 * 1 if the cast hit anything.
 * @e2 ranger:hit(): number
 */
export function traceHit(trace: Trace | null): number {
  return requireTrace(trace)?.hit ? 1 : 0;
}

/**
 * 1 if the cast hit the ground or water.
 * @e2 ranger:hitWorld(): number
 */
export function traceHitWorld(trace: Trace | null): number {
  return requireTrace(trace)?.hitWorld ? 1 : 0;
}

/**
 * 1 if the cast started inside the solid that it hit.
 * @e2 ranger:startSolid(): number
 */
export function traceStartSolid(trace: Trace | null): number {
  return requireTrace(trace)?.startSolid ? 1 : 0;
}

/**
 * Always 0: there is no sky to hit, and a cast that starts inside a solid stops there.
 * @e2 ranger:hitSky(): number
 * @e2 ranger:fractionLeftSolid(): number
 * @e2 ranger:distanceLeftSolid(): number
 * @noEffect
 */
export function traceAlwaysZero(trace: Trace | null): number {
  requireTrace(trace);
  return 0;
}

/**
 * Always the start of the cast, because a cast that starts inside a solid stops there.
 * @e2 ranger:positionLeftSolid(): vector
 */
export function traceStart(trace: Trace | null): Vec {
  return requireTrace(trace)?.from.mul(1) ?? new Vector(0, 0, 0);
}

/** Garry's Mod's surface types: the name, the `MatType` number, and the materials that belong to the type. */
const SURFACE_TYPES: [word: string, code: number, materials: string][] = [
  ["metal", 77, "metal metal_bouncy phx iron lead gold steel aluminium"],
  ["concrete", 67, "concrete brick stone"],
  ["dirt", 68, "dirt mud rubber rubbertire phx_rubbertire paper"],
  ["flesh", 70, "flesh"],
  ["plastic", 76, "plastic"],
  ["sand", 78, "sand"],
  ["slosh", 83, "water slime"],
  ["grass", 85, "grass"],
  ["wood", 87, "wood"],
  ["glass", 89, "glass diamond ice gmod_ice"],
];

function surfaceType({ hit, material }: Pick<Trace, "hit" | "material">): [word: string, code: number, ...unknown[]] {
  if (!hit) return ["", 0];
  return SURFACE_TYPES.find(([, , materials]) => materials.split(" ").includes(material)) ?? ["default", 88];
}

/**
 * The type of surface that the cast hit, such as "metal" or "wood". Water is "slosh".
 * @e2 ranger:matType(): string
 */
export function traceSurface(trace: Trace | null): string {
  return requireTrace(trace) ? surfaceType(trace as Trace)[0] : "";
}

/**
 * Garry's Mod's number for the entity's type of surface, such as 77 for metal. An invalid entity gives −1.
 * @e2 entity:getMaterialType(): number
 */
export function entitySurfaceCode(entity: Entity): number {
  const material = requireBody(entity)?.material();
  return material === undefined ? -1 : surfaceType({ hit: true, material })[1];
}

/**
 * The name of the material that the cast hit. There are no textures.
 * @e2 ranger:hitTexture(): string
 */
export function traceTexture(trace: Trace | null): string {
  return requireTrace(trace)?.material ?? "";
}

/**
 * Always "generic": a player has no limbs.
 * @e2 ranger:hitGroup(): string
 * @noEffect
 */
export function traceHitGroup(trace: Trace | null): string {
  return requireTrace(trace) ? "generic" : "";
}

/**
 * The whole result as a table with Garry's Mod's keys, such as "HitPos", "Fraction" and "Entity".
 * @e2 ranger:toTable(): table
 */
export function traceTable(result: Trace | null): Table {
  const trace = requireTrace(result);
  if (!trace) return new Map();
  const { hit, hitWorld, from } = trace;
  const numbers = {
    Hit: hit,
    HitWorld: hitWorld,
    HitNonWorld: hit && !hitWorld,
    StartSolid: trace.startSolid,
    Fraction: trace.fraction,
    MatType: surfaceType(trace)[1],
    ...{ FractionLeftSolid: 0, HitSky: 0, HitNoDraw: 0, HitGroup: 0, HitBox: 0, PhysicsBone: 0 },
  };
  const vectors = {
    HitPos: trace.pos,
    HitNormal: trace.hitNormal,
    Normal: trace.to.sub(from).normalized(),
    StartPos: from,
    RealStartPos: from,
  };
  return new Map<string, TypedValue>([
    ...Object.entries(numbers).map(([key, value]): [string, TypedValue] => [key, ["number", Number(value)]]),
    ...Object.entries(vectors).map(([key, value]): [string, TypedValue] => [key, ["vector", value.mul(1)]]),
    ["Entity", ["entity", traceEntity(trace)]],
    ["HitTexture", ["string", trace.material]],
  ]);
}
