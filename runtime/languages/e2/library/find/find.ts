/** Searches. Each one replaces the previous results, and none finds the chip itself. */
import type { FoundBodies } from "../../../../protocol/index";
import { bodyWithId, host } from "../core/bridge";
import { recreatedAtEnd } from "../core/run";
import { type E2Array, type Entity, Vector } from "../core/values";
import { bodyClassCache } from "../entity/body-info";
import { type Box, entityNearestPoint, entityWorldBox } from "../entity/box";
import { bodiesRemoved, entityIsValid, entityName, tickStamp, trySoftly, virtualEntities } from "../entity/entity";
import { entityClass, entityModel } from "../entity/identity";
import { standIn } from "../entity/players";
import { entityPos } from "../entity/pose";
import { spawnedProps } from "../entity/spawned-props";
import { chipOwner } from "../player/owner";
import { componentAt, componentsMap } from "../vector/components";
import { applyFindLists } from "./filter";
import { takeFindToken } from "./rate-limit";

export const findState = recreatedAtEnd(() => ({ results: [] as Entity[], validatedAt: "" }));

function findVersion(): string {
  return `${tickStamp()} ${bodiesRemoved}`;
}

/** The results that still exist. Checking a body costs a host call, so bodies are checked only if one may be gone. */
export function foundEntities(): Entity[] {
  const isFresh = findState.validatedAt === findVersion();
  findState.results = findState.results.filter((each) => (isFresh && typeof each === "object") || entityIsValid(each));
  findState.validatedAt = findVersion();
  return findState.results;
}

/**
 * The bodies that match both wildcards and touch the sphere. With `halfSize`, they must also touch a box around the
 * sphere's centre.
 */
function findBodies(
  names: string,
  classes: string,
  centre = new Vector(0, 0, 0),
  radius = Infinity,
  halfSize?: Vec,
): Entity[] {
  if (!(radius >= 0) || !Number.isFinite(centre.length()) || Math.max(names.length, classes.length) > 64) return [];
  const [name, className, { x, y, z }] = [names.toLowerCase(), classes.toLowerCase(), centre];
  const json = trySoftly(undefined, () =>
    halfSize
      ? host.findTouchingBox(name, className, x, y, z, radius, halfSize.x, halfSize.y, halfSize.z)
      : host.findTouchingSphere(name, className, x, y, z, radius),
  );
  if (!json) return [];
  const found: FoundBodies = JSON.parse(json);
  return found.ids.map((id) => {
    const each = bodyWithId(id) as Body;
    bodyClassCache.set(each, found.classes[id] ?? "prop_physics");
    return each;
  });
}

function findVirtualEntities(): Entity[] {
  return [...virtualEntities.keys()].filter((key) => key !== standIn || chipOwner() === key);
}

/** The blacklist and whitelist are applied first, because they cost less fuel than a virtual entity's pose. */
function entitiesTouching(centre: Vec, radius: number): Entity[] {
  const near = (each: Entity): boolean => entityNearestPoint(each, centre).distance(centre) <= radius;
  return [
    ...applyFindLists(findVirtualEntities()).filter(near),
    ...applyFindLists(findBodies("*", "*", centre, radius)),
  ];
}

function runSearch(find: () => Entity[]): number {
  if (!takeFindToken()) return 0;
  findState.results = find();
  findState.validatedAt = findVersion();
  return findState.results.length;
}

/**
 * Finds the entities whose bounding box touches a sphere. Returns the number found.
 * @e2 findInSphere(vector, number): number
 */
export function searchSphere(centre: Vec, radius: number): number {
  return runSearch(() => entitiesTouching(centre, radius));
}

/**
 * Finds the entities in a cone, given by its tip, its direction, its length in units and its half-angle in degrees.
 * Returns the number found.
 * @e2 findInCone(vector, vector, number, number): number
 */
export function searchCone(tip: Vec, direction: Vec, length: number, degrees: number): number {
  const [axis, minCosine] = [direction.normalized(), Math.cos(toRad(degrees))];
  return runSearch(() =>
    entitiesTouching(tip, length).filter((each) => entityPos(each).sub(tip).normalized().dot(axis) > minCosine),
  );
}

export function orderedBox(corner: Vec, opposite: Vec): Box {
  const pick = (end: (a: number, b: number) => number): Vec =>
    componentsMap(corner, (component, axis) => end(component, componentAt(opposite, axis)));
  return [pick(Math.min), pick(Math.max)];
}

export function boxesOverlap([min, max]: Box, [low, high]: Box): boolean {
  return min.x <= high.x && min.y <= high.y && min.z <= high.z && max.x >= low.x && max.y >= low.y && max.z >= low.z;
}

/**
 * Finds the entities that overlap the box between two corners. Returns the number found.
 * @e2 findInBox(vector, vector): number
 */
export function searchBox(corner: Vec, opposite: Vec): number {
  const box = orderedBox(corner, opposite);
  const [centre, radius] = [corner.add(opposite).mul(0.5), corner.distance(opposite) / 2];
  return runSearch(() => [
    ...applyFindLists(findVirtualEntities()).filter((each) => boxesOverlap(entityWorldBox(each), box)),
    ...applyFindLists(findBodies("*", "*", centre, radius, box[1].sub(centre))),
  ]);
}

/** The match ignores case, and `*` matches any text. */
function matchesWildcard(text: string, pattern: string): boolean {
  return text !== "" && new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`, "i").test(text);
}

/**
 * Finds the entities of a class, such as "player" or "prop_physics". `*` matches any text. Returns the number found.
 * @e2 findByClass(string): number
 */
export function searchClass(pattern: string): number {
  const matches = (each: Entity): boolean => matchesWildcard(entityClass(each), pattern);
  return runSearch(() => applyFindLists([...findVirtualEntities().filter(matches), ...findBodies("*", pattern)]));
}

/**
 * Finds this chip's holograms and props that have the given model. `*` matches any text. Returns the number found.
 * @e2 findByModel(string): number
 */
export function searchModel(pattern: string): number {
  const matches = (each: Entity): boolean => entityIsValid(each) === 1 && matchesWildcard(entityModel(each), pattern);
  return runSearch(() => applyFindLists([...findVirtualEntities(), ...spawnedProps.byBody.keys()].filter(matches)));
}

/**
 * Finds the entities that have the given name in the scene. `*` matches any text. Returns the number found.
 * @e2 findByName(string): number
 */
export function searchName(pattern: string): number {
  const matches = (each: Entity): boolean => matchesWildcard(entityName(each), pattern);
  return runSearch(() => applyFindLists([...findVirtualEntities().filter(matches), ...findBodies(pattern, "*")]));
}

/**
 * An array of the chip and every body, player and hologram.
 * @e2 entities(): array
 */
export function allEntities(): E2Array {
  return [undefined, true, ...findVirtualEntities(), ...findBodies("*", "*")];
}
