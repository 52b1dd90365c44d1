/** Searches. Each one replaces the previous results, and none finds the chip itself. */
import type { FoundBodies } from "../../../../protocol/index";
import { bodiesWithIds, host, idOfBody } from "../core/bridge";
import { recreatedAtEnd } from "../core/run";
import { type E2Array, type Entity, Vector } from "../core/values";
import type { ClassedBody } from "../entity/body-info";
import { type Box, entityNearestPoint, entityWorldBox } from "../entity/box";
import { bodiesRemoved, entityIsValid, entityName, tickStamp, trySoftly, virtualEntities } from "../entity/entity";
import { entityClass, entityModel } from "../entity/identity";
import { standIn } from "../entity/players";
import { entityPos } from "../entity/pose";
import { spawnedProps } from "../entity/spawned-props";
import { chipOwner } from "../player/owner";
import { componentAt, componentsMap } from "../vector/components";
import { applyFindLists, applyFindListsToIds } from "./filter";
import { takeFindToken } from "./rate-limit";

/**
 * A search's results: `entities`, and then the bodies in `ids`. An object for each of thousands of bodies would cost far
 * more fuel than the search, so a body stays an id until the script needs it.
 */
export interface Found {
  entities: Entity[];
  ids: number[];
  /** As in `FoundBodies`. */
  classes: Record<number, string>;
}

function foundOf(entities: Entity[]): Found {
  return { entities, ids: [], classes: {} };
}

export const findState = recreatedAtEnd(() => ({ found: foundOf([]), validatedAt: "" }));

export function setFound(entities: Entity[]): number {
  findState.found = foundOf(entities);
  return entities.length;
}

function findVersion(): string {
  return `${tickStamp()} ${bodiesRemoved}`;
}

/** The bodies with some of a search's ids. */
export function foundBodies({ classes }: Found, ids: number[]): Body[] {
  const bodies = bodiesWithIds(ids);
  for (let i = 0; i < ids.length; i++) (bodies[i] as ClassedBody).className = classes[ids[i]] ?? "prop_physics";
  return bodies;
}

function entitiesIn(found: Found): Entity[] {
  return found.ids.length > 0 ? found.entities.concat(foundBodies(found, found.ids)) : found.entities;
}

/** The last search's results that still exist. Bodies are checked in one host call, and only if one may be gone. */
export function validFound(): Found {
  const { found } = findState;
  if (found.entities.some((each) => typeof each !== "object"))
    found.entities = found.entities.filter((each) => typeof each === "object" || entityIsValid(each));
  if (findState.validatedAt === findVersion()) return found;
  findState.validatedAt = findVersion();
  const ids = found.entities.map((each) => (typeof each === "object" ? idOfBody(each as Body) : 0)).concat(found.ids);
  const removed = new Set(ids.length > 0 ? JSON.parse(host.selectRemoved(JSON.stringify(ids))) : []);
  removed.delete(0);
  if (removed.size > 0) {
    found.entities = found.entities.filter((_, i) => !removed.has(ids[i]));
    found.ids = found.ids.filter((id) => !removed.has(id));
  }
  return found;
}

export function foundEntities(): Entity[] {
  setFound(entitiesIn(validFound()));
  return findState.found.entities;
}

/**
 * `entities`, and then the bodies that match both wildcards and touch the sphere. With `halfSize`, those must also touch
 * a box around the sphere's centre.
 */
function withBodies(
  entities: Entity[],
  names: string,
  classes: string,
  centre = new Vector(0, 0, 0),
  radius = Infinity,
  halfSize?: Vec,
): Found {
  if (!(radius >= 0) || !Number.isFinite(centre.length()) || Math.max(names.length, classes.length) > 64)
    return foundOf(entities);
  const [name, className, { x, y, z }] = [names.toLowerCase(), classes.toLowerCase(), centre];
  const json = trySoftly(undefined, () =>
    halfSize
      ? host.findTouchingBox(name, className, x, y, z, radius, halfSize.x, halfSize.y, halfSize.z)
      : host.findTouchingSphere(name, className, x, y, z, radius),
  );
  return json ? { entities, ...(JSON.parse(json) as FoundBodies) } : foundOf(entities);
}

/** Applies the blacklist and the whitelist to the bodies. */
function withListedBodies(found: Found): Found {
  const ids = applyFindListsToIds(found.ids, found.classes);
  return ids ? { ...found, ids } : foundOf(found.entities.concat(applyFindLists(foundBodies(found, found.ids))));
}

/** The shapes of `selectByOrigin`, each with the meaning of its two vectors and its number. */
export type Region =
  | [shape: "cone", tip: Vec, axis: Vec, minCosine: number]
  | [shape: "sphere", centre: Vec, unused: Vec, radius: number]
  | [shape: "box", min: Vec, max: Vec, unused: 0]
  | [shape: "halfSpace", origin: Vec, normal: Vec, unused: 0];

/**
 * Keeps the results whose origins are inside a region, or else outside it. `keeps` is the same test for an entity. The
 * host tests the bodies that are still ids.
 */
export function clipByOrigin(
  found: Found,
  [shape, a, b, c]: Region,
  isInside: boolean,
  keeps: (each: Entity) => boolean,
): Found {
  const ids = JSON.stringify(found.ids);
  const kept = found.ids.length > 0 ? host.selectByOrigin(ids, shape, a.x, a.y, a.z, b.x, b.y, b.z, c, isInside) : ids;
  return { entities: found.entities.filter(keeps), ids: JSON.parse(kept), classes: found.classes };
}

function findVirtualEntities(): Entity[] {
  return [...virtualEntities.keys()].filter((key) => key !== standIn || chipOwner() === key);
}

/** The blacklist and whitelist are applied first, because they cost less fuel than a virtual entity's pose. */
function entitiesTouching(centre: Vec, radius: number): Found {
  const near = (each: Entity): boolean => entityNearestPoint(each, centre).distance(centre) <= radius;
  return withListedBodies(withBodies(applyFindLists(findVirtualEntities()).filter(near), "*", "*", centre, radius));
}

function runSearch(find: () => Found): number {
  if (!takeFindToken()) return 0;
  const found = find();
  findState.found = found;
  findState.validatedAt = findVersion();
  return found.entities.length + found.ids.length;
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
  const isInCone = (each: Entity): boolean => entityPos(each).sub(tip).normalized().dot(axis) > minCosine;
  return runSearch(() => clipByOrigin(entitiesTouching(tip, length), ["cone", tip, axis, minCosine], true, isInCone));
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
  return runSearch(() => {
    const virtual = applyFindLists(findVirtualEntities()).filter((each) => boxesOverlap(entityWorldBox(each), box));
    return withListedBodies(withBodies(virtual, "*", "*", centre, radius, box[1].sub(centre)));
  });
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
  return runSearch(() =>
    withListedBodies(withBodies(applyFindLists(findVirtualEntities().filter(matches)), "*", pattern)),
  );
}

/**
 * Finds this chip's holograms and props that have the given model. `*` matches any text. Returns the number found.
 * @e2 findByModel(string): number
 */
export function searchModel(pattern: string): number {
  const matches = (each: Entity): boolean => entityIsValid(each) === 1 && matchesWildcard(entityModel(each), pattern);
  return runSearch(() =>
    foundOf(applyFindLists([...findVirtualEntities(), ...spawnedProps.byBody.keys()].filter(matches))),
  );
}

/**
 * Finds the entities that have the given name in the scene. `*` matches any text. Returns the number found.
 * @e2 findByName(string): number
 */
export function searchName(pattern: string): number {
  const matches = (each: Entity): boolean => matchesWildcard(entityName(each), pattern);
  return runSearch(() =>
    withListedBodies(withBodies(applyFindLists(findVirtualEntities().filter(matches)), pattern, "*")),
  );
}

/**
 * An array of the chip and every body, player and hologram.
 * @e2 entities(): array
 */
export function allEntities(): E2Array {
  return ([undefined, true] as E2Array).concat(entitiesIn(withBodies(findVirtualEntities(), "*", "*")));
}
