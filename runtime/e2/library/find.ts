/** Searches. Each replaces the results, and says how many it found. None finds the chip itself. */
import { Call } from "../../guest/protocol";
import { bodyWithId, callHost } from "./bridge";
import { componentAt, componentsMap } from "./components";
import { type Entity, entityIsValid, entityName, phantoms, unlessRefused } from "./entity";
import { type Box, entityNearestPoint, entityWorldBox } from "./entity-box";
import { entityClass, entityModel } from "./entity-identity";
import { entityPos } from "./entity-pose";
import { complain } from "./errors";
import { passingFindLists } from "./find-filter";
import { chipOwner, standIn } from "./owner";
import { spawnedProps } from "./prop-register";
import { type List, Vector } from "./values";

/** As in the game, a chip saves up so many searches, and earns one more in so many seconds. */
const MOST_FINDS = 10;
const FIND_INTERVAL = 0.05;

export const finding = { results: [] as Entity[], saved: MOST_FINDS, savedAt: 0 };

export function foundEntities(): Entity[] {
  finding.results = finding.results.filter(entityIsValid);
  return finding.results;
}

/**
 * How many searches the chip may make now.
 * @e2 findCount(): number
 */
export function findsLeft(): number {
  finding.saved = Math.min(MOST_FINDS, finding.saved + (curtime() - finding.savedAt) / FIND_INTERVAL);
  finding.savedAt = curtime();
  return Math.floor(finding.saved);
}

/**
 * 1 if the chip may search now.
 * @e2 findCanQuery(): number
 */
export function findIsReady(): number {
  return Math.min(findsLeft(), 1);
}

/**
 * The most searches that a chip can save up: 10.
 * @e2 findMax(): number
 */
export function findsAtMost(): number {
  return MOST_FINDS;
}

/**
 * The seconds in which a chip earns another search: 0.05.
 * @e2 findUpdateRate(): number
 */
export function findsInterval(): number {
  return FIND_INTERVAL;
}

export function spendFind(): boolean {
  if (!findIsReady()) return complain("You cannot send a new find request yet!", false);
  finding.saved--;
  return true;
}

/** The bodies of some classes that a sphere touches. */
function bodiesFound(classes: string, { x, y, z } = new Vector(0, 0, 0), radius = Infinity): Entity[] {
  if (!(radius >= 0) || !Number.isFinite(x + y + z) || classes.length > 64) return [];
  const json = unlessRefused("[]", () => callHost(Call.FindBodies, "*", x, y, z, radius, classes) as string);
  return JSON.parse(json).map(bodyWithId);
}

function phantomsFound(): Entity[] {
  return [...phantoms.keys()].filter((key) => key !== standIn || chipOwner() === key);
}

/** The lists come first, since they cost less than a phantom's pose. */
function entitiesTouching(centre: Vec, radius: number): Entity[] {
  const near = (each: Entity): boolean => entityNearestPoint(each, centre).distance(centre) <= radius;
  return [...passingFindLists(phantomsFound()).filter(near), ...passingFindLists(bodiesFound("*", centre, radius))];
}

function search(find: () => Entity[]): number {
  if (!spendFind()) return 0;
  finding.results = find();
  return finding.results.length;
}

/**
 * Finds all whose boxes a sphere touches.
 * @e2 findInSphere(vector, number): number
 */
export function searchSphere(centre: Vec, radius: number): number {
  return search(() => entitiesTouching(centre, radius));
}

/**
 * Finds all in a cone, given by its tip, its direction, its length, and the degrees from its axis to its side.
 * @e2 findInCone(vector, vector, number, number): number
 */
export function searchCone(tip: Vec, direction: Vec, length: number, degrees: number): number {
  const [axis, least] = [direction.normalized(), Math.cos(toRad(degrees))];
  return search(() =>
    entitiesTouching(tip, length).filter((each) => entityPos(each).sub(tip).normalized().dot(axis) > least),
  );
}

export function orderedBox(corner: Vec, opposite: Vec): Box {
  const pick = (end: (a: number, b: number) => number): Vec =>
    componentsMap(corner, (part, place) => end(part, componentAt(opposite, place)));
  return [pick(Math.min), pick(Math.max)];
}

export function boxesMeet([min, max]: Box, [low, high]: Box): boolean {
  return min.x <= high.x && min.y <= high.y && min.z <= high.z && max.x >= low.x && max.y >= low.y && max.z >= low.z;
}

/**
 * Finds all that reach into the box between two corners.
 * @e2 findInBox(vector, vector): number
 */
export function searchBox(corner: Vec, opposite: Vec): number {
  const box = orderedBox(corner, opposite);
  const [centre, radius] = [corner.add(opposite).mul(0.5), corner.distance(opposite) / 2];
  return search(() => entitiesTouching(centre, radius).filter((each) => boxesMeet(entityWorldBox(each), box)));
}

/** As the game matches names: in any case, and up to the first `*`. */
function fitsWildcard(text: string, pattern: string): boolean {
  const [start, ...rest] = pattern.toLowerCase().split("*");
  return rest.length > 0 ? text.toLowerCase().startsWith(start) : text !== "" && text.toLowerCase() === start;
}

/**
 * Finds all of a class, such as "player" or "prop_physics". A `*` stands for any text.
 * @e2 findByClass(string): number
 */
export function searchClass(pattern: string): number {
  const fits = (each: Entity): boolean => fitsWildcard(entityClass(each), pattern);
  return search(() => passingFindLists([...phantomsFound().filter(fits), ...bodiesFound(pattern.toLowerCase())]));
}

/**
 * Finds the holograms and this chip's props that have a model. A `*` stands for any ending.
 * @e2 findByModel(string): number
 */
export function searchModel(pattern: string): number {
  const fits = (each: Entity): boolean => entityIsValid(each) === 1 && fitsWildcard(entityModel(each), pattern);
  return search(() => passingFindLists([...phantomsFound(), ...spawnedProps.byBody.keys()].filter(fits)));
}

/**
 * Finds all that have a name in the scene. A `*` stands for any ending.
 * @e2 findByName(string): number
 */
export function searchName(pattern: string): number {
  const fits = (each: Entity): boolean => fitsWildcard(entityName(each), pattern);
  return search(() => passingFindLists([...phantomsFound(), ...bodiesFound("*")].filter(fits)));
}

/**
 * The chip, and every body, player and hologram.
 * @e2 entities(): array
 */
export function allEntities(): List {
  return [undefined, true, ...phantomsFound(), ...bodiesFound("*")];
}
