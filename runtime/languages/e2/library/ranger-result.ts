/** What a ranger found. */
import { type Entity, WORLD_ENTITY } from "./entity";
import { complain } from "./errors";
import type { Trace } from "./ranger-cast";
import { type Slot, type Table, Vector } from "./values";

function wantedTrace(trace: Trace | null): Trace | null {
  return trace ?? complain("Invalid rangerdata!", null);
}

/**
 * 1 if it is the result of a cast.
 * @e2 operator is(ranger): number
 */
export function traceIsSet(trace: Trace | null): number {
  return trace ? 1 : 0;
}

/**
 * Units from the start.
 * @e2 ranger:distance(): number
 */
export function traceDistance(trace: Trace | null): number {
  return wantedTrace(trace)?.distance ?? 0;
}

/**
 * The distance as a share of the full length.
 * @e2 ranger:fraction(): number
 */
export function traceFraction(trace: Trace | null): number {
  return wantedTrace(trace)?.fraction ?? 0;
}

/**
 * Where it stopped, in the world.
 * @e2 ranger:position(): vector
 * @e2 ranger:pos(): vector
 */
export function tracePos(trace: Trace | null): Vec {
  return wantedTrace(trace)?.pos.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * The surface's normal.
 * @e2 ranger:hitNormal(): vector
 */
export function traceNormal(trace: Trace | null): Vec {
  return wantedTrace(trace)?.hitNormal.mul(1) ?? new Vector(0, 0, 0);
}

/**
 * The body that it hit, or the world.
 * @e2 ranger:entity(): entity
 */
export function traceEntity(trace: Trace | null): Entity {
  return wantedTrace(trace)?.body ?? (trace?.hitWorld ? WORLD_ENTITY : null);
}

/**
 * 1 if it hit anything.
 * @e2 ranger:hit(): number
 */
export function traceHit(trace: Trace | null): number {
  return wantedTrace(trace)?.hit ? 1 : 0;
}

/**
 * 1 if it hit the ground or water.
 * @e2 ranger:hitWorld(): number
 */
export function traceHitWorld(trace: Trace | null): number {
  return wantedTrace(trace)?.hitWorld ? 1 : 0;
}

/**
 * 1 if it began inside what it hit.
 * @e2 ranger:startSolid(): number
 */
export function traceStartSolid(trace: Trace | null): number {
  return wantedTrace(trace)?.startSolid ? 1 : 0;
}

/**
 * Always 0: there is no sky to hit, and a ranger that starts in a solid stops there.
 * @e2 ranger:hitSky(): number
 * @e2 ranger:fractionLeftSolid(): number
 * @e2 ranger:distanceLeftSolid(): number
 */
export function traceAlwaysZero(trace: Trace | null): number {
  wantedTrace(trace);
  return 0;
}

/**
 * Always where it started: a ranger that starts in a solid stops there.
 * @e2 ranger:positionLeftSolid(): vector
 */
export function traceStart(trace: Trace | null): Vec {
  return wantedTrace(trace)?.from.mul(1) ?? new Vector(0, 0, 0);
}

/** The game's kinds of surface: each one's word, its number, and the materials that are of it. */
const SURFACE_KINDS: [word: string, code: number, materials: string][] = [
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

function surfaceKind({ hit, material }: Trace): [word: string, code: number, ...unknown[]] {
  if (!hit) return ["", 0];
  return SURFACE_KINDS.find(([, , materials]) => materials.split(" ").includes(material)) ?? ["default", 88];
}

/**
 * The kind of surface that it hit, such as "metal", "wood" or, for water, "slosh".
 * @e2 ranger:matType(): string
 */
export function traceSurface(trace: Trace | null): string {
  return wantedTrace(trace) ? surfaceKind(trace as Trace)[0] : "";
}

/**
 * The name of the material that it hit, since there are no textures.
 * @e2 ranger:hitTexture(): string
 */
export function traceTexture(trace: Trace | null): string {
  return wantedTrace(trace)?.material ?? "";
}

/**
 * Always "generic": a player has no limbs.
 * @e2 ranger:hitGroup(): string
 */
export function traceLimb(trace: Trace | null): string {
  return wantedTrace(trace) ? "generic" : "";
}

/**
 * All of it, under the game's names, such as "HitPos", "Fraction" and "Entity".
 * @e2 ranger:toTable(): table
 */
export function traceTable(given: Trace | null): Table {
  const trace = wantedTrace(given);
  if (!trace) return new Map();
  const { hit, hitWorld, from } = trace;
  const numbers = {
    Hit: hit,
    HitWorld: hitWorld,
    HitNonWorld: hit && !hitWorld,
    StartSolid: trace.startSolid,
    Fraction: trace.fraction,
    MatType: surfaceKind(trace)[1],
    ...{ FractionLeftSolid: 0, HitSky: 0, HitNoDraw: 0, HitGroup: 0, HitBox: 0, PhysicsBone: 0 },
  };
  const vectors = {
    HitPos: trace.pos,
    HitNormal: trace.hitNormal,
    Normal: trace.to.sub(from).normalized(),
    StartPos: from,
    RealStartPos: from,
  };
  return new Map<string, Slot>([
    ...Object.entries(numbers).map(([key, value]): [string, Slot] => [key, ["number", Number(value)]]),
    ...Object.entries(vectors).map(([key, value]): [string, Slot] => [key, ["vector", value.mul(1)]]),
    ["Entity", ["entity", traceEntity(trace)]],
    ["HitTexture", ["string", trace.material]],
  ]);
}
