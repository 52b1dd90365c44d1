/**
 * Builders guide a piston with a hinge that is hundreds of units away, since its arc is nearly straight. An iterative
 * solver needs about (lever / radius of gyration)² iterations for such a hinge. A larger inertia shortens that, and adds
 * little to the inertia about the hinge, which is at least mass · lever².
 */
import { ORIGIN } from "../../../../engine/math/pose";
import { rotate } from "../../../../engine/math/quat";
import { length, projectOnPlane, scale, sub, X, Y, Z } from "../../../../engine/math/vec3";
import { reachOf } from "../models/convex";
import type { DupeConstraint } from "./constraints";
import type { DisjointSets } from "./disjoint-sets";
import type { DupeEntity } from "./entities";
import { worldFrameOf } from "./placement";

/** The longest lever, in radii of gyration. The added inertia is then at most 1% of that about the hinge. */
const MAX_LEVER_RATIO = 10;

/** An upper bound on the distance from the entity's origin to its shapes. */
const radiusOf = ({ geometry }: DupeEntity): number =>
  Math.max(...[X, Y, Z].flatMap((axis) => [1, -1].map((sign) => reachOf(geometry.shapes, ORIGIN, scale(axis, sign)))));

/** The radius of gyration that each body on a long lever needs, in units. */
export function radiiForLongLevers(
  constraints: readonly DupeConstraint[],
  assemblies: DisjointSets<DupeEntity>,
): Map<DupeEntity, number> {
  const radii = new Map<DupeEntity, number>();
  for (const end of constraints.flatMap(({ freedom, ends }) => (freedom === "hinge" ? ends : []))) {
    const { entity } = end;
    if (!entity || entity.parent) continue;
    const { pos, rot } = worldFrameOf(end);
    const needed = length(projectOnPlane(sub(pos, entity.pose.pos), rotate(rot, Z))) / MAX_LEVER_RATIO;
    if (needed <= Math.max(radiusOf(entity), radii.get(entity) ?? 0)) continue;
    // Welded bodies that lie farther apart already have the inertia.
    const isNear = ({ parent, pose }: DupeEntity): boolean =>
      parent !== undefined || length(sub(pose.pos, entity.pose.pos)) < needed;
    if (assemblies.setOf(entity).every(isNear)) radii.set(entity, needed);
  }
  return radii;
}
