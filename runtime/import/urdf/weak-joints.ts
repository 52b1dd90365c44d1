import { type Pose, toWorld } from "../../../engine/math/pose";
import { rotate } from "../../../engine/math/quat";
import { add, addScaled, cross, dot, scale, type Vec3, vec3 } from "../../../engine/math/vec3";
import type { ImportReport } from "../output/report";
import { GRAVITY, type Inertial } from "./robot";
import { isMoving, type TreeLink } from "./tree";

const WEIGHT_PER_KILOGRAM = vec3(0, 0, -GRAVITY);

/**
 * Reports each joint whose effort cannot hold the links that hang from it in the starting pose. The real robot then has a
 * spring or a counterweight, which URDF cannot describe. `poses` must have every link after its parent.
 */
export function reportWeakJoints(
  poses: ReadonlyMap<TreeLink, Pose>,
  inertials: ReadonlyMap<TreeLink, Inertial>,
  report: ImportReport,
): void {
  /** The mass of a link and all below it, and the sum of mass times position. */
  const subtrees = new Map<TreeLink, { mass: number; moment: Vec3 }>();
  for (const [link, pose] of [...poses].toReversed()) {
    const own = inertials.get(link) as Inertial;
    let [mass, moment] = [own.mass, scale(toWorld(pose, own.center), own.mass)];
    for (const below of link.children.flatMap((child) => subtrees.get(child) ?? []))
      [mass, moment] = [mass + below.mass, add(moment, below.moment)];
    subtrees.set(link, { mass, moment });
    const { joint } = link;
    if (!isMoving(joint) || joint.mimic) continue;
    const load =
      joint.type === "prismatic"
        ? scale(WEIGHT_PER_KILOGRAM, mass)
        : cross(addScaled(moment, pose.pos, -mass), WEIGHT_PER_KILOGRAM);
    if (Math.abs(dot(load, rotate(pose.rot, joint.axis))) > (joint.effort ?? Infinity) + joint.friction)
      report.guess(joint.place, "The effort is taken as written, though it is too weak to hold the starting pose.");
  }
}
