/** Searches. Each replaces the results, and says how many it found. None finds the chip itself. */
import { Call } from "../../../protocol/index";
import type { FoundBodies } from "../../../protocol/measure-types";
import { bodyWithId, callHost } from "./bridge";
import { bodiesRemoved, type Entity, entityIsValid, entityName, phantoms, tickStamp, unlessRefused } from "./entity";
import { type Box, entityNearestPoint, entityWorldBox } from "./entity-box";
import { entityClass, entityModel } from "./entity-identity";
import { knownClasses } from "./entity-measures";
import { entityPos } from "./entity-pose";
import { spendFind } from "./find-allowance";
import { passingFindLists } from "./find-filter";
import { chipOwner, standIn } from "./player-owner";
import { spawnedProps } from "./prop-register";
import { freshAtEnd } from "./run";
import { type List, Vector } from "./values";
import { componentAt, componentsMap, componentsOf } from "./vector-components";

export const finding = freshAtEnd(() => ({ results: [] as Entity[], checked: "" }));

function findMoment(): string {
  return `${tickStamp()} ${bodiesRemoved}`;
}

/** The results that are still there. To ask after each body is dear, so it is done only if one may have gone. */
export function foundEntities(): Entity[] {
  const isFresh = finding.checked === findMoment();
  finding.results = finding.results.filter((each) => (isFresh && typeof each === "object") || entityIsValid(each));
  finding.checked = findMoment();
  return finding.results;
}

/** The bodies with some names and classes that a sphere touches, or a box of this half size within it. */
function bodiesFound(
  names: string,
  classes: string,
  centre = new Vector(0, 0, 0),
  radius = Infinity,
  half?: Vec,
): Entity[] {
  if (!(radius >= 0) || !Number.isFinite(centre.length()) || Math.max(names.length, classes.length) > 64) return [];
  const place = [...componentsOf(centre), radius, classes.toLowerCase(), ...(half ? componentsOf(half) : [])];
  const json = unlessRefused(undefined, () => callHost(Call.FindBodies, names.toLowerCase(), ...place));
  if (!json) return [];
  const found: FoundBodies = JSON.parse(json as string);
  return found.ids.map((id) => {
    const each = bodyWithId(id) as Body;
    knownClasses.set(each, found.classes[id] ?? "prop_physics");
    return each;
  });
}

function phantomsFound(): Entity[] {
  return [...phantoms.keys()].filter((key) => key !== standIn || chipOwner() === key);
}

/** The lists come first, since they cost less than a phantom's pose. */
function entitiesTouching(centre: Vec, radius: number): Entity[] {
  const near = (each: Entity): boolean => entityNearestPoint(each, centre).distance(centre) <= radius;
  return [
    ...passingFindLists(phantomsFound()).filter(near),
    ...passingFindLists(bodiesFound("*", "*", centre, radius)),
  ];
}

function search(find: () => Entity[]): number {
  if (!spendFind()) return 0;
  finding.results = find();
  finding.checked = findMoment();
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
  return search(() => [
    ...passingFindLists(phantomsFound()).filter((each) => boxesMeet(entityWorldBox(each), box)),
    ...passingFindLists(bodiesFound("*", "*", centre, radius, box[1].sub(centre))),
  ]);
}

/** In any case, with `*` for any text. */
function fitsWildcard(text: string, pattern: string): boolean {
  return text !== "" && new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`, "i").test(text);
}

/**
 * Finds all of a class, such as "player" or "prop_physics". A `*` stands for any text.
 * @e2 findByClass(string): number
 */
export function searchClass(pattern: string): number {
  const fits = (each: Entity): boolean => fitsWildcard(entityClass(each), pattern);
  return search(() => passingFindLists([...phantomsFound().filter(fits), ...bodiesFound("*", pattern)]));
}

/**
 * Finds the holograms and this chip's props that have a model. A `*` stands for any text.
 * @e2 findByModel(string): number
 */
export function searchModel(pattern: string): number {
  const fits = (each: Entity): boolean => entityIsValid(each) === 1 && fitsWildcard(entityModel(each), pattern);
  return search(() => passingFindLists([...phantomsFound(), ...spawnedProps.byBody.keys()].filter(fits)));
}

/**
 * Finds all that have a name in the scene. A `*` stands for any text.
 * @e2 findByName(string): number
 */
export function searchName(pattern: string): number {
  const fits = (each: Entity): boolean => fitsWildcard(entityName(each), pattern);
  return search(() => passingFindLists([...phantomsFound().filter(fits), ...bodiesFound(pattern, "*")]));
}

/**
 * The chip, and every body, player and hologram.
 * @e2 entities(): array
 */
export function allEntities(): List {
  return [undefined, true, ...phantomsFound(), ...bodiesFound("*", "*")];
}
