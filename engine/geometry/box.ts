/** Oriented bounding boxes. */
import { type Pose, poseToLocal, poseToWorld, toWorld } from "../math/pose";
import { rotate } from "../math/quat";
import { add, scale, type Vec3, vec3 } from "../math/vec3";
import { boundsOfShape } from "./extent";
import type { Shape } from "./shape";

/** The points within `radius` of a box. `pos` is the box's centre, and `half` has its half extents. */
export interface Box extends Pose {
  readonly half: Vec3;
  readonly radius: number;
}

/** `margin` is added on every side. A sphere's box is the same at every rotation. */
export function boxOfCollider(shape: Shape, pose: Pose, margin: number): Box {
  const { pos, rot } = pose;
  if (shape.type === "sphere") return { pos, rot, half: vec3(0, 0, 0), radius: shape.radius + margin };
  const [min, max] = boundsOfShape(shape);
  const half = vec3((max.x - min.x) / 2, (max.y - min.y) / 2, (max.z - min.z) / 2);
  return { pos: toWorld(pose, scale(add(min, max), 0.5)), rot, half, radius: margin };
}

const withPose = ({ half, radius }: Box, { pos, rot }: Pose): Box => ({ pos, rot, half, radius });

export const boxToWorld = (frame: Pose, box: Box): Box => withPose(box, poseToWorld(frame, box));

export const boxToLocal = (frame: Pose, box: Box): Box => withPose(box, poseToLocal(frame, box));

/** The half extents of the axis-aligned box around an oriented one. */
export function alignedHalfOf({ rot, half, radius }: Box): Vec3 {
  const a = rotate(rot, vec3(half.x, 0, 0));
  const b = rotate(rot, vec3(0, half.y, 0));
  const c = rotate(rot, vec3(0, 0, half.z));
  const { abs } = Math;
  return vec3(
    radius + abs(a.x) + abs(b.x) + abs(c.x),
    radius + abs(a.y) + abs(b.y) + abs(c.y),
    radius + abs(a.z) + abs(b.z) + abs(c.z),
  );
}
