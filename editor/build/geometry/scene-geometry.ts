/**
 * The poses of a scene's entities. A scene's text describes its rest pose, in which every joint is closed. The keys
 * `angle` and `length` turn the rest pose into the starting pose, which is the one that the view shows.
 */
import type { Matrix4 } from "three";
import type { Layouts } from "../../../runtime/inspect/index";
import { isJsonObject } from "../../../runtime/scene/index";
import { entryOf, type SceneJson } from "../refactor/scene-json";
import { type End, KinematicTree } from "./kinematic-tree";
import { IDENTITY, inverse, isSamePose, type Placement, poseIn, poseOf, positionOf, product, rounded } from "./pose";

export const FRAME_KEYS = ["frameA", "frameB"] as const;

/** A joint's frames on `a` and on `b`, each relative to its body's origin. */
export type Frames = readonly [Matrix4, Matrix4];

export class SceneGeometry {
  readonly tree: KinematicTree;

  constructor(
    readonly scene: SceneJson,
    readonly layouts: Layouts,
  ) {
    this.tree = new KinematicTree(scene, layouts.rest);
  }

  /** The same geometry, for an edit that is given in the rest pose. */
  get atRest(): SceneGeometry {
    return new SceneGeometry(this.scene, { ...this.layouts, starting: this.layouts.rest });
  }

  /** The pose that a node's keys state. */
  writtenPose(node: string): Matrix4 {
    return poseIn(entryOf(this.scene, node), "pos");
  }

  /**
   * The pose of a body's origin at rest, which differs from the written pose if a joint has moved the body. A ragdoll
   * and an instance are at their written poses.
   */
  restPose(name: string | undefined): Matrix4 {
    if (name === undefined) return IDENTITY;
    const placement = this.layouts.rest.bodies.get(name);
    const written = this.tree.nodes.has(name) ? this.writtenPose(name) : undefined;
    if (!placement) return written ?? IDENTITY;
    return written && isSamePose(written, poseOf(placement)) ? written : poseOf(placement);
  }

  startingPose(body: string | undefined): Matrix4 {
    if (body === undefined) return IDENTITY;
    const [rest, starting] = [this.layouts.rest, this.layouts.starting].map(({ bodies }) =>
      poseOf(bodies.get(body) as Placement),
    );
    return isSamePose(rest, starting) ? this.restPose(body) : starting;
  }

  /** The frames in effect, whichever keys the joint is written with. */
  framesOf(joint: string): Frames {
    const [entry, { rest }] = [entryOf(this.scene, joint), this.layouts];
    const [frameA, frameB] = this.tree.bodiesOf(joint).map((body, end) => {
      const written = entry?.[FRAME_KEYS[end]];
      if (isJsonObject(written)) return poseIn(written, "at");
      const origin = body === undefined ? IDENTITY : poseOf(rest.bodies.get(body) as Placement);
      return product(inverse(origin), poseOf(rest.devices.get(joint)?.ends[end] as Placement));
    });
    return [frameA, frameB];
  }

  /** A joint's anchor, relative to the body at one of its ends. */
  anchorOn(joint: string, end: End): number[] {
    return rounded(positionOf(this.framesOf(joint)[end]).toArray());
  }
}
