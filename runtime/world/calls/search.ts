/**
 * Calls that search all bodies. The script API's searches use names and mass centres. E2's also use classes, and find
 * every body that a sphere or a box touches, as Wiremod's do.
 */
import type { BodySettings } from "../../../engine/body/body";
import { PROP_CLASS } from "../../../engine/device/entity-class";
import { boundsOfColliders, cornersOf } from "../../../engine/geometry/extent";
import { type Bounds, boundsOf } from "../../../engine/math/bounds";
import { toLocal, toWorld } from "../../../engine/math/pose";
import { isFiniteVector, length, sub, type Vec3, vec3 } from "../../../engine/math/vec3";
import { patternMatcher } from "../../../engine/queries/name-pattern";
import { defineCall } from "../../chip/call";
import { type CallParam, number, shortText, vector } from "../../chip/params";
import type { FoundBodies } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { resolvePattern } from "../../text/scoped-names";
import type { WorldDraft } from "../draft/draft";
import { QUERY_FUEL } from "../draft/prices";
import { classOf } from "./measures";

interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
}

const SEARCH = { family: "find", fuel: QUERY_FUEL.base, returns: "json" } as const;

const MAX_PATTERN = 64;

/** The fuel for each body that a search visits, for each `*` that it matches with the name, and for further steps. */
const SEARCH_FUEL = { perBody: 6, perWildcard: 4, perClass: 8, perPosition: 15, perSorted: 30 };

const pattern = shortText(MAX_PATTERN, `A pattern has at most ${MAX_PATTERN} characters`);

const sphere: CallParam<Sphere> = {
  stub: [...vector.stub, ...number.stub],
  read(args, index, draft) {
    const [centre, radius] = [vector.read(args, index, draft), args.number(index + 3)];
    if (!isFiniteVector(centre) || !(radius >= 0))
      throw new HostCallError("Expected a finite point, and a radius of 0 or more");
    return { centre, radius };
  },
};

/** The ids of the bodies whose names `accepts` returns true for, oldest first. `patterns` are those that it matches. */
function filterByName(draft: WorldDraft, patterns: string, accepts: (name: string) => boolean): number[] {
  const { world, run } = draft;
  const wildcards = patterns.split("*").length - 1;
  run.charge(world.bodyCount * (SEARCH_FUEL.perBody + SEARCH_FUEL.perWildcard * wildcards));
  const ids: number[] = [];
  for (const { id, name } of world.bodies())
    if (accepts(name) && (!draft.hasEdited(id) || draft.settingsOf(id))) ids.push(id);
  for (const id of draft.newBodies) {
    const settings = draft.settingsOf(id);
    if (settings && accepts(settings.name)) ids.push(id);
  }
  return ids;
}

/** The results of `search` in the innermost scope that has any. `search` takes a pattern for full names. */
function searchOutwards(pattern: string, scope: string, search: (fullPattern: string) => number[]): number[] {
  let ids: number[] = [];
  const fullPattern = resolvePattern(pattern, scope, (each) => {
    ids = search(each);
    return ids.length > 0;
  });
  return ids.length > 0 ? ids : search(fullPattern);
}

const findByName = (draft: WorldDraft, names: string): number[] =>
  searchOutwards(names, draft.scope, (full) => filterByName(draft, full, patternMatcher(full)));

/** The distance from a point to each body's mass centre. */
function distancesTo(draft: WorldDraft, ids: readonly number[], point: Vec3): number[] {
  draft.run.charge(ids.length * SEARCH_FUEL.perPosition);
  return ids.map((id) => length(sub(draft.massCentreOf(id), point)));
}

/** The indices of the distances that are at most `radius`, nearest first. Equal distances keep their order. */
export function nearestFirst({ run }: WorldDraft, distances: readonly number[], radius: number): number[] {
  const indices = [...distances.keys()].filter((i) => distances[i] <= radius);
  run.charge(indices.length * SEARCH_FUEL.perSorted);
  return indices.sort((p, q) => distances[p] - distances[q]);
}

/** The distance from a point to a box along each axis, which is 0 where the point is within the box's range. */
function gapTo([min, max]: Bounds, point: Vec3): Vec3 {
  const [x, y, z] = (["x", "y", "z"] as const).map((k) => Math.max(0, min[k] - point[k], point[k] - max[k]));
  return vec3(x, y, z);
}

/** Whether a body's bounding box touches the sphere, or the box of `halfSize` about the sphere's centre. */
function touches(draft: WorldDraft, id: number, { centre, radius }: Sphere, halfSize?: Vec3): boolean {
  const { colliders, boundingRadius } = (draft.settingsOf(id) as BodySettings).shape;
  const offset = sub(draft.massCentreOf(id), centre);
  const { x, y, z } = offset;
  const outside = halfSize
    ? Math.max(Math.abs(x) - halfSize.x, Math.abs(y) - halfSize.y, Math.abs(z) - halfSize.z)
    : length(offset) - radius;
  if (outside <= 0) return true;
  if (outside > 3 * boundingRadius) return false;
  draft.run.charge((1 + colliders.length) * QUERY_FUEL.perMeasured);
  const { motion } = draft.stateOf(id);
  const box = boundsOfColliders(colliders);
  if (!halfSize) return length(gapTo(box, toLocal(motion, centre))) <= radius;
  const gap = gapTo(boundsOf(cornersOf(box).map((corner) => toWorld(motion, corner))), centre);
  return gap.x <= halfSize.x && gap.y <= halfSize.y && gap.z <= halfSize.z;
}

/** Both patterns are in lower case. */
function findTouching(draft: WorldDraft, names: string, classes: string, bounds: Sphere, halfSize?: Vec3): FoundBodies {
  const found: FoundBodies = { ids: [], classes: {} };
  const matchesClass = patternMatcher(classes);
  const named = searchOutwards(names, draft.scope.toLowerCase(), (full) => {
    const matchesName = patternMatcher(full);
    return filterByName(draft, full, (name) => full === "*" || matchesName(name.toLowerCase()));
  });
  const isEverywhere = bounds.radius === Infinity && !halfSize;
  const matchesProps = matchesClass(PROP_CLASS);
  draft.run.charge(named.length * (SEARCH_FUEL.perClass + (isEverywhere ? 0 : SEARCH_FUEL.perPosition)));
  for (const id of named) {
    const className = classOf(draft, id);
    if (!(className === PROP_CLASS ? matchesProps : matchesClass(className))) continue;
    if (!isEverywhere && !touches(draft, id, bounds, halfSize)) continue;
    found.ids.push(id);
    if (className !== PROP_CLASS) found.classes[id] = className;
  }
  return found;
}

export const SEARCH_CALLS = {
  findByName: defineCall({ ...SEARCH, params: [pattern], handle: findByName }),

  /** Returns the nearest body first. */
  findInSphere: defineCall({
    ...SEARCH,
    params: [pattern, sphere],
    handle(draft: WorldDraft, names, { centre, radius }) {
      const ids = findByName(draft, names);
      return nearestFirst(draft, distancesTo(draft, ids, centre), radius).map((i) => ids[i]);
    },
  }),

  /** Takes patterns for the name and the class, and a sphere. */
  findTouchingSphere: defineCall({
    ...SEARCH,
    params: [pattern, pattern, sphere],
    handle: (draft: WorldDraft, names, classes, bounds) => findTouching(draft, names, classes, bounds),
  }),

  /** Takes patterns for the name and the class, the box's bounding sphere, and its half size. */
  findTouchingBox: defineCall({
    ...SEARCH,
    params: [pattern, pattern, sphere, vector],
    handle: (draft: WorldDraft, names, classes, bounds, half) => findTouching(draft, names, classes, bounds, half),
  }),
};
