/**
 * Calls that search all bodies. The script API's searches use names and mass centres. E2's also use classes, and find
 * every body that a sphere or a box touches, as Wiremod's do.
 */
import { boundsOfColliders, cornersOf } from "../../../engine/geometry/extent";
import { type Bounds, boundsOf } from "../../../engine/math/bounds";
import { toLocal, toWorld } from "../../../engine/math/pose";
import { isFiniteVector, length, sub, type Vec3, vec3 } from "../../../engine/math/vec3";
import { matchesPattern } from "../../../engine/queries/name-pattern";
import { defineCall } from "../../chip/call";
import { number, type Param, shortText, vector } from "../../chip/params";
import type { FoundBodies } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { QUERY_FUEL } from "../draft/prices";
import { classOf, PROP_CLASS } from "./measures";

interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
}

const SEARCH = { family: "find", fuel: QUERY_FUEL.base, returns: "json" } as const;

const MAX_PATTERN = 64;

/** The fuel for matching one character of a pattern against one body. */
const PATTERN_FUEL = 5;

const pattern = shortText(MAX_PATTERN, `A pattern has at most ${MAX_PATTERN} characters`);

const sphere: Param<Sphere> = {
  stub: [...vector.stub, ...number.stub],
  read(args, index, draft) {
    const [centre, radius] = [vector.read(args, index, draft), args.number(index + 3)];
    if (!isFiniteVector(centre) || !(radius >= 0))
      throw new HostCallError("Expected a finite point, and a radius of 0 or more");
    return { centre, radius };
  },
};

/** The ids of the bodies whose names `accepts` returns true for, oldest first. */
function filterByName(draft: WorldDraft, patternLength: number, accepts: (name: string) => boolean): number[] {
  const { world, run } = draft;
  run.charge(world.bodyCount * (QUERY_FUEL.perFiltered + PATTERN_FUEL * patternLength));
  return [...Array.from(world.bodies(), (body) => body.id), ...draft.newBodies].filter((id) => {
    const settings = draft.settingsOf(id);
    return settings && accepts(settings.name);
  });
}

const findByName = (draft: WorldDraft, names: string): number[] =>
  filterByName(draft, names.length, (name) => matchesPattern(name, names));

/** The distance from a point to a box along each axis, which is 0 where the point is within the box's range. */
function gapTo([min, max]: Bounds, point: Vec3): Vec3 {
  const [x, y, z] = (["x", "y", "z"] as const).map((k) => Math.max(0, min[k] - point[k], point[k] - max[k]));
  return vec3(x, y, z);
}

/** Whether a body's bounding box touches the sphere, or the box of `halfSize` about the sphere's centre. */
function touches(draft: WorldDraft, id: number, { centre, radius }: Sphere, halfSize?: Vec3): boolean {
  const { settings, motion } = draft.stateOf(id);
  const { colliders, boundingRadius } = settings.shape;
  const distance = length(sub(motion.pos, centre));
  if (distance > radius + 3 * boundingRadius) return false;
  if (distance <= (halfSize ? Math.min(halfSize.x, halfSize.y, halfSize.z) : radius)) return true;
  draft.run.charge((1 + colliders.length) * QUERY_FUEL.perMeasured);
  const box = boundsOfColliders(colliders);
  if (!halfSize) return length(gapTo(box, toLocal(motion, centre))) <= radius;
  const gap = gapTo(boundsOf(cornersOf(box).map((corner) => toWorld(motion, corner))), centre);
  return gap.x <= halfSize.x && gap.y <= halfSize.y && gap.z <= halfSize.z;
}

/** Both patterns are in lower case. */
function findTouching(draft: WorldDraft, names: string, classes: string, bounds: Sphere, halfSize?: Vec3): FoundBodies {
  const found: FoundBodies = { ids: [], classes: {} };
  const named = filterByName(draft, names.length + classes.length, (name) => matchesPattern(name.toLowerCase(), names));
  for (const id of named) {
    const className = classOf(draft, id);
    if (!matchesPattern(className, classes) || !touches(draft, id, bounds, halfSize)) continue;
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
    handle: (draft: WorldDraft, names, { centre, radius }) =>
      findByName(draft, names)
        .map((id) => ({ id, distance: length(sub(draft.stateOf(id).motion.pos, centre)) }))
        .filter(({ distance }) => distance <= radius)
        .sort((p, q) => p.distance - q.distance)
        .map(({ id }) => id),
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
