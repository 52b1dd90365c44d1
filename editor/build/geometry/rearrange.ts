/** The step that all geometric edits share: changes joints' frames and roots' poses, and keeps every joint closed. */
import type { Matrix4 } from "three";
import type { JsonObject } from "../../../runtime/scene/index";
import { definingEntity, entryOf, type SceneJson, withEntries } from "../refactor/scene-json";
import { withFrameOverrides, withFrames } from "./joint-frames";
import { type End, otherEnd } from "./kinematic-tree";
import { IDENTITY, inverse, isSamePose, product, withPose } from "./pose";
import type { Frames, SceneGeometry } from "./scene-geometry";

export interface Rearrangement {
  /** A transform of the world for each root that moves. Every other node follows its joint to its parent. */
  readonly transforms?: ReadonlyMap<string, Matrix4>;
  /** The new frames of each joint whose frames change. */
  readonly frames?: ReadonlyMap<string, Frames>;
  /** The nodes whose joints must get local frames, even if nothing moves. */
  readonly edited?: ReadonlySet<string>;
  /** The joints whose frames must be written, even if they are at their defaults. */
  readonly forced?: ReadonlySet<string>;
}

/** The world pose of a joint's end after its body's node is transformed. */
const endPose = (geometry: SceneGeometry, joint: string, end: End, frames: Frames, transform = IDENTITY): Matrix4 =>
  product(transform, geometry.restPose(geometry.tree.bodiesOf(joint)[end]), frames[end]);

/** Where one end must be if the other is at `pose`. A hinge or a slider may rest away from its zero, and keeps that. */
function matchingEndPose(geometry: SceneGeometry, joint: string, end: End, pose: Matrix4): Matrix4 {
  const frames = geometry.framesOf(joint);
  const [own, other] = [end, otherEnd(end)].map((each) => endPose(geometry, joint, each, frames));
  return product(pose, inverse(other), own);
}

/** The frames with the other end's frame changed, so that the joint is closed although neither body follows it. */
export function closedFrames(
  geometry: SceneGeometry,
  joint: string,
  frames: Frames,
  leading: End,
  transforms: readonly Matrix4[] = [IDENTITY, IDENTITY],
): Frames {
  if (geometry.tree.joints.get(joint)?.isTwoEnded) return frames;
  const end = otherEnd(leading);
  const pose = matchingEndPose(geometry, joint, end, endPose(geometry, joint, leading, frames, transforms[leading]));
  const frame = product(inverse(endPose(geometry, joint, end, [IDENTITY, IDENTITY], transforms[end])), pose);
  return leading ? [frame, frames[1]] : [frames[0], frame];
}

export function rearrange(geometry: SceneGeometry, change: Rearrangement): SceneJson {
  const { scene, tree } = geometry;
  const transforms = new Map<string | undefined, Matrix4>();
  const framesOf = (joint: string): Frames => change.frames?.get(joint) ?? geometry.framesOf(joint);
  for (const [node, edge] of tree.nodes) {
    let transform = edge ? transforms.get(edge.parent) : change.transforms?.get(node);
    if (edge && change.frames?.has(edge.joint)) {
      const { joint, childEnd } = edge;
      const held = endPose(geometry, joint, otherEnd(childEnd), framesOf(joint), transform);
      const loose = endPose(geometry, joint, childEnd, framesOf(joint));
      transform = product(matchingEndPose(geometry, joint, childEnd, held), inverse(loose));
    }
    if (transform && !isSamePose(transform, IDENTITY)) transforms.set(node, transform);
  }

  const reframed = [...(change.frames?.keys() ?? [])].flatMap((joint) => tree.nodesOf(joint));
  const edited = new Set([...transforms.keys(), ...(change.edited ?? [])]);
  const roots = new Set([...edited, ...reframed].flatMap((node) => (node === undefined ? [] : tree.rootOf(node))));
  const entries = new Map<string, JsonObject>();
  // A node that only its joints have placed gets its pose written, or the joints might place it elsewhere now.
  for (const node of tree.nodes.keys()) {
    if (!roots.has(tree.rootOf(node))) continue;
    const pose = product(transforms.get(node) ?? IDENTITY, geometry.restPose(node));
    if (isSamePose(pose, geometry.writtenPose(node))) continue;
    entries.set(node, withPose(entryOf(scene, node) as JsonObject, "pos", pose));
    edited.add(node);
  }
  for (const joint of tree.joints.keys()) {
    const nodes = tree.nodesOf(joint);
    if (!change.frames?.has(joint) && !nodes.some((node) => edited.has(node))) continue;
    const moves = nodes.map((node) => transforms.get(node) ?? IDENTITY);
    const frames = closedFrames(geometry, joint, framesOf(joint), tree.leadingEnd(joint), moves);
    const owner = definingEntity(scene, joint) as string;
    const entry = entries.get(owner) ?? (entryOf(scene, owner) as JsonObject);
    const isForced = change.forced?.has(joint);
    entries.set(
      owner,
      owner === joint
        ? withFrames(geometry, joint, frames, isForced)
        : withFrameOverrides(geometry, joint, frames, entry),
    );
  }
  return withEntries(scene, entries);
}
