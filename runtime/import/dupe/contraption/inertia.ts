/** Chooses the inertia of the bodies whose shapes give too little. */
import { ORIGIN } from "../../../../engine/math/pose";
import { rotate } from "../../../../engine/math/quat";
import { length, projectOnPlane, scale, sub, X, Y, Z } from "../../../../engine/math/vec3";
import { reachOf } from "../models/convex";
import { UNKNOWN_PROP } from "../models/named-models";
import type { DupeConstraint } from "./constraints";
import type { DisjointSets } from "./disjoint-sets";
import type { DupeEntity } from "./entities";
import { worldFrameOf } from "./placement";

/** The longest lever, in radii of gyration. The added inertia is then at most 1% of that about the hinge. */
const MAX_LEVER_RATIO = 10;

/** An upper bound on the distance from the entity's origin to its shapes. */
const radiusOf = ({ geometry }: DupeEntity): number =>
  Math.max(...[X, Y, Z].flatMap((axis) => [1, -1].map((sign) => reachOf(geometry.shapes, ORIGIN, scale(axis, sign)))));

/**
 * Builders guide a piston with a hinge that is hundreds of units away, since its arc is nearly straight. An iterative
 * solver needs about (lever / radius of gyration)² iterations for such a hinge. A larger inertia shortens that, and adds
 * little to the inertia about the hinge, which is at least mass · lever².
 */
function radiiForLongLevers(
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

/** An anchor farther from its body than this many units is not taken to lie on the body. */
const MAX_SURFACE_ANCHOR = 100;

/** Joints are mostly made on a prop's surface, so their anchors hint at the size of a prop whose model is not known. */
function radiiFromAnchors(constraints: readonly DupeConstraint[]): Map<DupeEntity, number> {
  const distances = new Map<DupeEntity, number[]>();
  const anchored = constraints.filter(({ freedom }) => freedom !== "none" && freedom !== "any");
  for (const { entity, frame } of anchored.flatMap(({ ends }) => ends)) {
    const distance = length(frame.pos);
    if (entity?.geometry !== UNKNOWN_PROP || entity.parent || distance > MAX_SURFACE_ANCHOR) continue;
    if (!distances.get(entity)?.push(distance)) distances.set(entity, [distance]);
  }
  // A solid cube's radius of gyration is about half the distance to its corners.
  const radii = Array.from(
    distances,
    ([entity, all]) => [entity, all.sort((p, q) => p - q)[all.length >> 1] / 2] as const,
  );
  return new Map(radii.filter(([entity, radius]) => radius > radiusOf(entity)));
}

export interface Gyration {
  /** The radius of gyration, in units. */
  readonly radius: number;
  /** The report's sentence. */
  readonly reason: string;
}

export function gyrationsOf(
  constraints: readonly DupeConstraint[],
  assemblies: DisjointSets<DupeEntity>,
): Map<DupeEntity, Gyration> {
  const gyrations = new Map<DupeEntity, Gyration>();
  for (const [radii, reason] of [
    [
      radiiFromAnchors(constraints),
      "The model's size is not known, so the inertia is estimated from its joints' anchors.",
    ],
    [
      radiiForLongLevers(constraints, assemblies),
      "The body is far from its hinge, so its own inertia is raised for the solver.",
    ],
  ] as const)
    for (const [entity, radius] of radii)
      if (radius > (gyrations.get(entity)?.radius ?? 0)) gyrations.set(entity, { radius, reason });
  return gyrations;
}
