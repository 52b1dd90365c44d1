/** Finds the bodies that start inside each other, and that the solver would force apart. */
import { toWorld } from "../../../../engine/math/pose";
import { addScaled, dot, length, normalize, scale, sub, type Vec3, X, Y, Z } from "../../../../engine/math/vec3";
import { InputError } from "../../../text/errors";
import { type Convex, reachOf, supportOf } from "../models/convex";
import type { DisjointSets } from "./disjoint-sets";
import type { DupeEntity } from "./entities";

/** Each shape shrinks by this many units, so that bodies which only touch do not count. */
const INSET = 0.25;
const MAX_ITERATIONS = 48;
/** The limit on comparisons of bounds. A comparison of two shapes counts as `SHAPE_TEST_WORK` of them. */
const MAX_WORK = 40_000_000;
const SHAPE_TEST_WORK = 100;

/** Gilbert's algorithm: it approaches the point of the Minkowski difference that is nearest to the origin. */
function shapesOverlap(p: DupeEntity, shapeP: Convex, q: DupeEntity, shapeQ: Convex): boolean {
  let nearest = sub(toWorld(p.pose, shapeP.centre), toWorld(q.pose, shapeQ.centre));
  for (let i = 0; i < MAX_ITERATIONS && length(nearest) > 1e-6; i++) {
    const away = normalize(nearest);
    const support = sub(supportOf(shapeP, p.pose, scale(away, -1), INSET), supportOf(shapeQ, q.pose, away, INSET));
    if (dot(support, away) > -INSET / 2) return false;
    const step = sub(support, nearest);
    nearest = addScaled(nearest, step, -dot(nearest, step) / dot(step, step));
  }
  return true;
}

interface Bounded {
  readonly entity: DupeEntity;
  readonly min: number[];
  readonly max: number[];
}

function withBounds(entity: DupeEntity): Bounded {
  const reach = (along: Vec3): number => reachOf(entity.geometry.shapes, entity.pose, along) - INSET;
  return { entity, min: [X, Y, Z].map((axis) => -reach(scale(axis, -1))), max: [X, Y, Z].map(reach) };
}

/** The index of the axis along which the bodies are most spread out. */
function widestAxis(bodies: readonly Bounded[]): number {
  const spreads = [0, 1, 2].map((i) => {
    const starts = bodies.map(({ min }) => min[i]);
    return Math.max(...starts) - Math.min(...starts);
  });
  return spreads.indexOf(Math.max(...spreads));
}

/** The pairs of solid bodies in different assemblies that overlap. `counts` chooses the pairs to test. */
export function overlappingPairs(
  entities: readonly DupeEntity[],
  assemblies: DisjointSets<DupeEntity>,
  counts: (p: DupeEntity, q: DupeEntity) => boolean,
): [DupeEntity, DupeEntity][] {
  const bodies = entities.filter(({ parent, collidesWith }) => !parent && collidesWith === "all").map(withBounds);
  const axis = widestAxis(bodies);
  bodies.sort((p, q) => p.min[axis] - q.min[axis]);
  const pairs: [DupeEntity, DupeEntity][] = [];
  let work = 0;
  for (const [i, { entity: p, min, max }] of bodies.entries()) {
    for (let j = i + 1; j < bodies.length && bodies[j].min[axis] < max[axis]; j++) {
      if (++work > MAX_WORK)
        throw new InputError("The dupe is too large: too many of its bodies lie in the same place.");
      const other = bodies[j];
      const q = other.entity;
      if (min.some((low, k) => low > other.max[k] || other.min[k] > max[k])) continue;
      if (assemblies.setOf(p) === assemblies.setOf(q) || !counts(p, q)) continue;
      const [shapesP, shapesQ] = [p.geometry.shapes, q.geometry.shapes];
      work += SHAPE_TEST_WORK * shapesP.length * shapesQ.length;
      if (shapesP.some((shapeP) => shapesQ.some((shapeQ) => shapesOverlap(p, shapeP, q, shapeQ)))) pairs.push([p, q]);
    }
  }
  return pairs;
}
