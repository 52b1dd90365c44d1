import type { Pose } from "../math/pose";
import type { Primitive } from "./shape";

/** A mesh that is known only by its file. A simulation never reads the file. */
export interface VisualModel {
  readonly type: "model";
  /** The path of an OBJ file, from the scene's folder. */
  readonly file: string;
  /** The factor that converts the file's coordinates to units. */
  readonly scale: number;
  /** The file's axis that becomes the visual's +Z. */
  readonly up: "z" | "y";
}

/** A shape that is drawn in place of a body's colliders. The engine does not read it. */
export interface Visual {
  readonly shape: Primitive | VisualModel;
  /** Relative to the body's origin. */
  readonly pose: Pose;
  readonly color?: string;
  /** From 0 to 1. */
  readonly opacity: number;
}
