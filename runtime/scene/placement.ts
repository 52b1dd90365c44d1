/** Converts an entity's settings from its prefab's frame to the world's. Every function throws `SceneError`. */
import { ORIGIN, type Pose, poseToWorld, toWorld } from "../../engine/math/pose";
import { compose, fromAngles, rotate, shortestArc, toAngles } from "../../engine/math/quat";
import type { Triple } from "../../engine/math/value-schemas";
import { fromTriple, isZero, toTriple, type Vec3, Z } from "../../engine/math/vec3";
import { JOINT_TYPES } from "../../engine/world/catalogue";
import type { ChipEntry } from "../chip/entry/schema";
import { type Entity, withKeys } from "./entities";
import type { JsonObject } from "./schema/annotations";
import type { BodyEntry } from "./schema/body";
import type { FrameEntry, JointEntry, PartEntry } from "./schema/device";
import type { FlatKind } from "./schema/kinds";

const isRotated = ({ rot }: Pose): boolean => !isZero(rot);

/** Without a rotation, the angles stay exactly as written. */
const anglesIn = (frame: Pose, angles: Vec3): Triple =>
  toTriple(isRotated(frame) ? toAngles(compose(frame.rot, fromAngles(angles))) : angles);

const pointIn = (frame: Pose, point: Vec3): Triple => toTriple(toWorld(frame, point));

const directionIn = (frame: Pose, direction: Vec3): Triple => toTriple(rotate(frame.rot, direction));

/** `angVelVector` and `inertia` are in the body's own axes, so they need no change. */
function placeBody(body: Entity<BodyEntry>, frame: Pose): Entity {
  const { entry, written } = body;
  const placed = withKeys("bodies", body, {
    pos: pointIn(frame, entry.pos),
    angles: anglesIn(frame, entry.angles),
    ...(written.vel !== undefined && { vel: directionIn(frame, entry.vel) }),
  });
  return { ...placed, hasDefaultPosition: written.pos === undefined, hasDefaultAngles: written.angles === undefined };
}

function placeJoint(joint: Entity<JointEntry>, frame: Pose): Entity {
  const { type, a, b, at, to, axis, frameA, frameB } = joint.entry;
  if (JOINT_TYPES[type].joints) return joint;
  const worldFrame = (own: FrameEntry): JsonObject => ({
    at: pointIn(frame, own.at),
    angles: anglesIn(frame, own.angles),
  });
  return withKeys("joints", joint, {
    ...(at && { at: pointIn(frame, at) }),
    ...(to && { to: pointIn(frame, to) }),
    ...(axis && !frameA && !frameB && { axis: directionIn(frame, axis) }),
    ...(frameA && a === "world" && { frameA: worldFrame(frameA) }),
    ...(frameB && b === "world" && { frameB: worldFrame(frameB) }),
  });
}

/** A part or a chip on a body moves with that body. */
function placeMounted(kind: "parts" | "chips", mounted: Entity<PartEntry | ChipEntry>, frame: Pose): Entity {
  const { on, at, direction } = mounted.entry;
  if (on !== "world") return mounted;
  const { aim } = mounted.entry as { aim?: Triple };
  // A player stays upright, and turns by its aim.
  if (aim) return withKeys(kind, mounted, { at: pointIn(frame, at), aim: anglesIn(frame, fromTriple(aim)) });
  const placed = withKeys(kind, mounted, { at: pointIn(frame, at) });
  return isRotated(frame) ? { ...placed, rotation: compose(frame.rot, shortestArc(Z, direction)) } : placed;
}

/** The world pose of an instance that is at `pos` and `angles` in `frame`. */
export const poseOfInstance = (frame: Pose, { pos, angles }: { pos: Vec3; angles: Vec3 }): Pose =>
  poseToWorld(frame, { pos, rot: fromAngles(angles) });

/** `frame` is the prefab's frame, in the world. The scene's own entities have the frame `ORIGIN`. */
export function place(kind: FlatKind, entity: Entity, frame: Pose): Entity {
  if (frame === ORIGIN) return entity;
  if (kind === "bodies") return placeBody(entity as Entity<BodyEntry>, frame);
  if (kind === "joints") return placeJoint(entity as Entity<JointEntry>, frame);
  return placeMounted(kind, entity as Entity<PartEntry | ChipEntry>, frame);
}
