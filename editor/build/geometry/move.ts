/** Moves and rotates a selection, with its joints. */
import type { Matrix4 } from "three";
import type { JsonObject } from "../../../runtime/scene/index";
import { bodyNamed, mountedEntries, type SceneJson, withEntries } from "../refactor/scene-json";
import type { KinematicTree } from "./kinematic-tree";
import { IDENTITY, inFrame, inverse, product, withMountTransformed } from "./pose";
import { rearrange } from "./rearrange";
import type { Frames, SceneGeometry } from "./scene-geometry";

/** The entities that an edit is applied to. */
export interface Selection {
  readonly names: readonly string[];
  /** Whether the bodies that hang on a selected body are included. */
  readonly withChildren: boolean;
}

/** Whether each end of a joint moves when `nodes` do. */
export function movingEnds(
  tree: KinematicTree,
  nodes: ReadonlySet<string>,
  joint: string,
  isSelected: boolean,
): boolean[] {
  const ends = tree.nodesOf(joint);
  const moves = ends.map((node) => nodes.has(node as string));
  if (!tree.joints.get(joint)?.isTwoEnded) return moves.map(() => isSelected || moves[tree.leadingEnd(joint)]);
  if (!isSelected) return moves;
  return moves.includes(true) ? moves.map((each, end) => each || ends[end] === undefined) : [true, false];
}

/** `transform` is a rigid transform of the world, and applies to the starting pose. */
export function moveSelection(geometry: SceneGeometry, selection: Selection, transform: Matrix4): SceneJson {
  const { scene, tree } = geometry;
  const selected = new Set(selection.names);
  const nodes = tree.nodesAmong(selection.names, selection.withChildren);
  const frames = new Map<string, Frames>();
  for (const joint of tree.joints.keys()) {
    const ends = movingEnds(tree, nodes, joint, selected.has(joint));
    const changes = tree.bodiesOf(joint).map((body, end) => {
      if (ends[end] === nodes.has(tree.nodeOf(body) as string)) return IDENTITY;
      return inFrame(geometry.startingPose(body), ends[end] ? transform : inverse(transform));
    });
    if (changes.every((each) => each === IDENTITY)) continue;
    const [frameA, frameB] = geometry.framesOf(joint).map((frame, end) => product(changes[end], frame));
    frames.set(joint, [frameA, frameB]);
  }
  const mounts = new Map<string, JsonObject>();
  for (const [name, entry] of mountedEntries(scene)) {
    const carrier = bodyNamed(entry.on);
    const isCarried = nodes.has(tree.nodeOf(carrier) as string) || selected.has(carrier as string);
    if (selected.has(name) && !isCarried)
      mounts.set(name, withMountTransformed(entry, inFrame(geometry.startingPose(carrier), transform)));
  }
  const transforms = new Map([...nodes].map((node) => [node, transform]));
  const forced = new Set(
    selection.names.filter((name) => !tree.nodesOf(name).some((node) => nodes.has(node as string))),
  );
  return withEntries(rearrange(geometry, { transforms, frames, edited: nodes, forced }), mounts);
}
