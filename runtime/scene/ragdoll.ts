/** A ragdoll is shorthand for bodies and joints. */
import { type Pose, toWorld } from "../../engine/math/pose";
import { compose, fromAngles, fromAxisAngle, rotate, toAngles } from "../../engine/math/quat";
import type { Triple } from "../../engine/math/value-schemas";
import { add, fromTriple, length, normalize, scale, sub, toTriple, type Vec3, X } from "../../engine/math/vec3";
import type { JsonObject } from "./schema/annotations";
import type { RagdollEntry } from "./schema/ragdoll";
import { BONES, SKELETON_HEIGHT } from "./schema/skeleton";

/** Joint friction per kilogram of ragdoll. Without friction a ragdoll would never come to rest. */
const JOINT_FRICTION = 0.001;

/** Returns the ragdoll's bodies and joints by name, written as a scene file would write them. */
export function expandRagdoll(
  name: string,
  entry: RagdollEntry,
): Record<"bodies" | "joints", Record<string, JsonObject>> {
  const frame: Pose = { pos: entry.pos, rot: fromAngles(entry.angles) };
  const size = entry.height / SKELETON_HEIGHT;
  const place = (point: Triple): Vec3 => toWorld(frame, scale(fromTriple(point), size));
  const bodies: Record<string, JsonObject> = {};
  const joints: Record<string, JsonObject> = {};
  for (const { name: bone, from, to, radius, massFraction, joint } of BONES) {
    bodies[`${name}_${bone}`] = {
      capsule: { radius: radius * size, height: length(sub(place(to), place(from))) },
      pos: toTriple(scale(add(place(from), place(to)), 0.5)),
      angles: toTriple(toAngles(compose(frame.rot, fromAxisAngle(X, from[2] === to[2] ? 90 : 0)))),
      vel: toTriple(entry.vel),
      mass: entry.mass * massFraction,
      material: entry.material,
      gravity: entry.gravity[bone],
      owner: entry.owner,
    };
    if (!joint) continue;
    const { name: jointName, parent, ...limits } = joint;
    const axis = "axis" in limits ? rotate(frame.rot, fromTriple(limits.axis)) : normalize(sub(place(to), place(from)));
    joints[`${name}_${jointName}`] = {
      ...limits,
      type: "axis" in limits ? "axis" : "ballSocket",
      a: `${name}_${bone}`,
      b: `${name}_${parent}`,
      at: toTriple(place(from)),
      axis: toTriple(axis),
      friction: JOINT_FRICTION * entry.mass * size,
    };
  }
  return { bodies, joints };
}
