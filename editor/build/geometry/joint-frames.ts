/** Writes a joint's anchors as local frames, so that the joint goes with its bodies. */
import type { Matrix4 } from "three";
import { isJsonObject, type JsonObject } from "../../../runtime/scene/index";
import { IDENTITY, inverse, isSamePose, positionOf, product, translation, withPose, withVector } from "./pose";
import { FRAME_KEYS, type Frames, type SceneGeometry } from "./scene-geometry";

/** The types of joint whose default anchor already follows the body. Frames would only be noise in their text. */
const ANCHORLESS_TYPES = ["weld", "parent", "noCollide", "keepUpright", "physgun"];

/** The keys in world coordinates that `frameA` and `frameB` replace in a two-ended joint. */
const ANCHOR_KEYS = ["at", "to"] as const;

/** A new two-ended joint hangs from a point in the world that is this many units above its body. */
const HANGING_HEIGHT = 64;

export const hasWorldAnchor = (joint: JsonObject): boolean => ["at", "axis", "to"].some((key) => key in joint);

const hasAnchor = (joint: JsonObject): boolean => hasWorldAnchor(joint) || FRAME_KEYS.some((key) => key in joint);

function frameEntry(written: unknown, frame: Matrix4, isTwoEnded: boolean): JsonObject {
  const entry = isJsonObject(written) ? written : { at: [0, 0, 0] };
  return isTwoEnded ? withVector(entry, "at", positionOf(frame)) : withPose(entry, "at", frame);
}

/**
 * The joint's entry with these frames in place of its anchors. An anchor that is at its default, and that follows its
 * body anyway, stays unwritten unless `isForced`.
 */
export function withFrames(geometry: SceneGeometry, joint: string, frames: Frames, isForced = false): JsonObject {
  const entry = geometry.scene.joints?.[joint] as JsonObject;
  const isTwoEnded = geometry.tree.joints.get(joint)?.isTwoEnded === true;
  const [old, bodies] = [geometry.framesOf(joint), geometry.tree.bodiesOf(joint)];
  if (!isForced && !hasAnchor(entry) && ANCHORLESS_TYPES.includes(entry.type as string)) return entry;
  const result: Record<string, unknown> = { ...entry };
  for (const [end, key] of FRAME_KEYS.entries()) {
    const followsAnyway = bodies[end] === undefined || !(ANCHOR_KEYS[end] in entry);
    if (isTwoEnded && !isForced && followsAnyway && isSamePose(old[end], frames[end])) continue;
    result[key] = frameEntry(entry[key], frames[end], isTwoEnded);
    for (const replaced of isTwoEnded ? [ANCHOR_KEYS[end]] : ["at", "axis"]) delete result[replaced];
  }
  return result;
}

/**
 * The entry of an instance, with an override for each changed frame of one of its joints. An end that has no frame is
 * given in the prefab's coordinates, and so goes with the instance.
 */
export function withFrameOverrides(
  geometry: SceneGeometry,
  joint: string,
  frames: Frames,
  instance: JsonObject,
): JsonObject {
  const old = geometry.framesOf(joint);
  let entry = instance;
  for (const [end, key] of FRAME_KEYS.entries()) {
    if (!geometry.tree.joints.get(joint)?.hasFrames[end] || isSamePose(old[end], frames[end])) continue;
    const prefix = `${joint.slice(joint.indexOf("/") + 1)}.${key}.`;
    const { at, angles } = withPose({ at: [0, 0, 0], angles: [0, 0, 0] }, "at", frames[end]);
    const others = Object.entries(entry.set ?? {}).filter(([setting]) => !setting.startsWith(prefix));
    entry = { ...entry, set: { ...Object.fromEntries(others), [`${prefix}at`]: at, [`${prefix}angles`]: angles } };
  }
  return entry;
}

/** A new joint at the origin of `a`, about that body's Z axis. A two-ended joint spans the origins of the two bodies. */
export function newJoint(
  geometry: SceneGeometry,
  { type, isTwoEnded }: { type: string; isTwoEnded: boolean },
  a: string,
  b: string | undefined,
): JsonObject {
  const entry = { type, a, b: b ?? "world" };
  if (ANCHORLESS_TYPES.includes(type)) return entry;
  const shared = product(inverse(geometry.restPose(b)), geometry.restPose(a));
  const own = b === undefined ? product(translation([0, 0, HANGING_HEIGHT]), shared) : IDENTITY;
  return {
    ...entry,
    frameA: frameEntry(undefined, IDENTITY, isTwoEnded),
    frameB: frameEntry(undefined, isTwoEnded ? own : shared, isTwoEnded),
  };
}

/**
 * The joint's entry with one end on another body. A joint with one anchor stays where it is. The end of a two-ended
 * joint goes to its new body's centre of mass, or stays where it is if it goes to the world.
 */
export function withEndOn(geometry: SceneGeometry, joint: string, end: number, body: string | undefined): JsonObject {
  const frames = geometry.framesOf(joint);
  const inWorld = product(geometry.restPose(geometry.tree.bodiesOf(joint)[end]), frames[end]);
  const moved = frames.with(end, product(inverse(geometry.restPose(body)), inWorld)) as unknown as Frames;
  const entry = { ...withFrames(geometry, joint, moved), [end ? "b" : "a"]: body ?? "world" };
  if (body === undefined || !geometry.tree.joints.get(joint)?.isTwoEnded) return entry;
  return { ...entry, [FRAME_KEYS[end]]: undefined, [ANCHOR_KEYS[end]]: undefined };
}
