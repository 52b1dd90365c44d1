/** The portable layer's visuals. A mesh is written as the path of its file, without its triangles. */
import { z } from "zod";
import type { Visual } from "../../../engine/geometry/visual";
import { color, number } from "../../../engine/math/value-schemas";
import { pose } from "../../saves/schema";
import { writePose } from "../../saves/written-values";
import { visualShapeOf } from "../../scene/resolve/visuals";
import { visualModel, visualPrimitiveKeys } from "../../scene/schema/visual";
import { writeShape } from "./shapes";

export const savedVisual = z.object({
  ...visualPrimitiveKeys,
  mesh: visualModel.optional(),
  at: pose,
  color: color.optional(),
  opacity: number(0, 1),
});

export function writeVisual({ shape, pose, color, opacity }: Visual): z.input<typeof savedVisual> {
  const rest = { at: writePose(pose), color, opacity };
  if (shape.type === "model") return { mesh: { file: shape.file, scale: shape.scale, up: shape.up }, ...rest };
  const { box, sphere, cylinder, capsule } = writeShape(shape);
  return { box, sphere, cylinder, capsule, ...rest };
}

/** Throws `InputError`. */
export const readVisual = ({ at, color, opacity, ...shape }: z.output<typeof savedVisual>): Visual => ({
  shape: visualShapeOf(shape),
  pose: at,
  color,
  opacity,
});
