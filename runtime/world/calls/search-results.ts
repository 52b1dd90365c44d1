/** Calls that sort and filter the results of E2's searches by position, which is too slow to do in the guest. */
import { contains } from "../../../engine/math/bounds";
import { addScaled, dot, length, normalize, sub, type Vec3, Z } from "../../../engine/math/vec3";
import { HULL } from "../../../engine/players/controls";
import { defineCall } from "../../chip/call";
import { flag, number, numberList, refine, text, vector } from "../../chip/params";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { QUERY_FUEL } from "../draft/prices";
import { classOf } from "./measures";
import { nearestFirst } from "./search";

/** The fuel for finding one body's origin. */
const ORIGIN_FUEL = 40;

/** As in Garry's Mod, a player's origin is at its feet. */
function originOf(draft: WorldDraft, id: number): Vec3 {
  const { pos } = draft.originOf(id);
  return classOf(draft, id) === "player" ? addScaled(pos, Z, -HULL.z / 2) : pos;
}

type RegionTest = (point: Vec3, a: Vec3, b: Vec3, c: number) => boolean;

const REGIONS: Readonly<Record<string, RegionTest>> = {
  cone: (point, tip, axis, minCosine) => dot(normalize(sub(point, tip)), axis) > minCosine,
  sphere: (point, centre, _, radius) => length(sub(point, centre)) <= radius,
  box: (point, min, max) => contains([min, max], point),
  halfSpace: (point, origin, normal) => dot(sub(point, origin), normal) > 0,
};

const region = refine(text, (name) => {
  if (!Object.hasOwn(REGIONS, name)) throw new HostCallError("There is no such region");
  return REGIONS[name];
});

export const SEARCH_RESULT_CALLS = {
  /**
   * Takes a list, a point and a count. An item is a body's id, or the negative of a distance that the guest has measured.
   * Returns the indices of that many items, nearest origin first. Removed bodies are left out.
   */
  rankByDistance: defineCall({
    fuel: QUERY_FUEL.base,
    params: [numberList, vector, number],
    returns: "json",
    handle(draft: WorldDraft, items, point, count) {
      draft.run.charge(items.length * ORIGIN_FUEL);
      // The sort needs numbers that can be compared, so a point that is not a number leaves the order alone.
      const distances = items.map((item) => {
        if (item <= 0) return -item;
        return draft.settingsOf(item) ? length(sub(originOf(draft, item), point)) || 0 : Number.NaN;
      });
      const least = distances.reduce((min, each) => (Number.isNaN(each) ? min : Math.min(min, each)), Infinity);
      return nearestFirst(draft, distances, count === 1 ? least : Infinity).slice(0, count);
    },
  }),

  /** Takes ids, a region's name and its parameters. Returns the ids whose origins are inside it, or else outside it. */
  selectByOrigin: defineCall({
    fuel: QUERY_FUEL.base,
    params: [numberList, region, vector, vector, number, flag],
    returns: "json",
    handle(draft: WorldDraft, ids, test, a, b, c, isInside) {
      draft.run.charge(ids.length * ORIGIN_FUEL);
      return ids.filter((id) => draft.settingsOf(id) && test(originOf(draft, id), a, b, c) === isInside);
    },
  }),
};
