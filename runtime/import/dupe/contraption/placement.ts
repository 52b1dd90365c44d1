/** Adjusts the saved poses and frozen states, so that the scene starts with its joints closed and above the ground. */
import { misalignmentOf, nearestAllowed, type RigidFreedom } from "../../../../engine/math/alignment";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "../../../../engine/math/pose";
import { add, vec3 } from "../../../../engine/math/vec3";
import type { ImportReport } from "../../output/report";
import { reachOf } from "../models/convex";
import type { ConstraintEnd, DupeConstraint, Freedom } from "./constraints";
import { DisjointSets } from "./disjoint-sets";
import { type DupeEntity, PROP_CLASS, SEAT_CLASS } from "./entities";

/** A smaller correction, in units or degrees, is the slack that the game's solver leaves in any joint. */
const REPORTED_MOVE = 1;

/** The constraints that hold their bodies in place, with the stiffest first. */
export const RIGID_FREEDOMS: readonly Freedom[] = ["none", "hinge", "slider", "ball"];

export const worldFrameOf = ({ entity, frame }: ConstraintEnd): Pose => poseToWorld(entity?.pose ?? ORIGIN, frame);

/** The larger of the distance in units and the angle in degrees by which a rigid constraint is open. */
export function gapOf({ freedom, ends }: DupeConstraint): number {
  const [end, fixed] = ends.map(worldFrameOf);
  const { gap, tilt } = misalignmentOf(freedom as RigidFreedom, end, fixed);
  return Math.max(gap, tilt);
}

/**
 * Closes each rigid constraint of a spanning tree by moving the smaller of the two groups that it joins. The game's solver
 * does the same once the bodies can move. Parents keep their saved offsets. In the sets, undefined is the world.
 */
export function closeJoints(
  entities: readonly DupeEntity[],
  constraints: readonly DupeConstraint[],
  report: ImportReport,
): void {
  const groups = new DisjointSets<DupeEntity | undefined>();
  for (const entity of entities) if (entity.parent) groups.join(entity, entity.parent);
  for (const constraint of RIGID_FREEDOMS.flatMap((freedom) =>
    constraints.filter((each) => each.freedom === freedom),
  )) {
    const { ends, freedom, place } = constraint;
    const sets = ends.map(({ entity }) => groups.setOf(entity));
    if (sets[0] === sets[1]) continue;
    if (gapOf(constraint) > REPORTED_MOVE)
      report.guess(place, "The constraint was saved open, so one side has been moved to close it.");
    const [sizeA, sizeB] = sets.map((set) => (set === groups.setOf(undefined) ? Infinity : set.length));
    const moved = sizeA <= sizeB ? 0 : 1;
    const from = worldFrameOf(ends[moved]);
    const to = nearestAllowed(freedom as RigidFreedom, from, worldFrameOf(ends[1 - moved]));
    for (const entity of sets[moved] as DupeEntity[]) entity.pose = poseToWorld(to, poseToLocal(from, entity.pose));
    groups.join(ends[0].entity, ends[1].entity);
  }
}

/** Raises the whole dupe, with its anchors on the world, until no solid body reaches below the ground. */
export function raiseAboveGround(
  entities: readonly DupeEntity[],
  constraints: readonly DupeConstraint[],
  report: ImportReport,
): void {
  const solid = entities.filter(({ parent, collidesWith }) => !parent && collidesWith !== "nothing");
  const depth = solid.reduce(
    (deepest, { geometry, pose }) => Math.max(deepest, reachOf(geometry.shapes, pose, vec3(0, 0, -1))),
    0,
  );
  if (depth < 0.01) return;
  const raise = ({ pos, rot }: Pose): Pose => ({ pos: add(pos, vec3(0, 0, depth)), rot });
  for (const entity of entities) entity.pose = raise(entity.pose);
  for (const end of constraints.flatMap(({ ends }) => ends)) if (!end.entity) end.frame = raise(end.frame);
  report.guess("The dupe", `Its saved height would put it into the ground, so it is ${depth.toFixed(2)} units higher.`);
}

/** The entities that parents and the chosen constraints connect. */
export function groupsOf(
  entities: readonly DupeEntity[],
  constraints: readonly DupeConstraint[],
  connects: (constraint: DupeConstraint) => boolean,
): DisjointSets<DupeEntity> {
  const groups = new DisjointSets<DupeEntity>();
  for (const entity of entities) if (entity.parent) groups.join(entity, entity.parent);
  for (const [a, b] of constraints.filter(connects).map(({ ends }) => ends))
    if (a.entity && b.entity) groups.join(a.entity, b.entity);
  return groups;
}

/** Players freeze a vehicle to copy it, and unfreeze it after a paste. A contraption that is partly frozen stays so. */
export function unfreezeVehicles(
  entities: readonly DupeEntity[],
  contraptions: DisjointSets<DupeEntity>,
  report: ImportReport,
): void {
  const seats = entities.filter(({ className }) => className === SEAT_CLASS);
  for (const [members, seat] of new Map(seats.map((each) => [contraptions.setOf(each), each]))) {
    const unparented = members.filter(({ parent, className }) => !parent && className !== SEAT_CLASS);
    const props = unparented.filter(({ className }) => className === PROP_CLASS);
    if (unparented.length === 0 || !(props.length ? props : unparented).every(({ frozen }) => frozen)) continue;
    for (const member of members) member.frozen = false;
    report.guess(
      seat.place,
      "Every prop of the seat's vehicle was saved frozen, so the vehicle is unfrozen. A fixed base keeps it frozen.",
    );
  }
}
