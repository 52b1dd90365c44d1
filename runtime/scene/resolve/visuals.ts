/** A body's visuals. Loading a scene reads none of their files, so a run without a view pays nothing for them. */
import type { IndexedTriangles } from "../../../engine/geometry/polyhedron";
import type { Visual, VisualModel } from "../../../engine/geometry/visual";
import { fromAngles } from "../../../engine/math/quat";
import { fromTriple, maxAbs } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import { type FileReader, joinPath } from "../../text/files";
import { type VisualEntry, visualPrimitiveKeys } from "../schema/visual";
import { readObj } from "./obj";
import { checkedPrimitiveOf } from "./shapes";

const MAX_VISUAL_TRIANGLES = 500_000;

/** The view holds coordinates in single precision, and squares them. */
const MAX_FILE_COORDINATE = 1e9;

const SHAPE_KEYS = [...Object.keys(visualPrimitiveKeys), "mesh"];

function modelOf(mesh: NonNullable<VisualEntry["mesh"]>): VisualModel {
  const model = typeof mesh === "string" ? ({ file: mesh, scale: 1, up: "z" } as const) : mesh;
  const file = joinPath(model.file);
  if (!file) throw new InputError("A model must be in the scene's folder or below it.");
  return { type: "model", ...model, file };
}

/** Throws `InputError`. */
export function visualShapeOf(entry: Omit<VisualEntry, "at" | "angles" | "opacity">): Visual["shape"] {
  return checkedPrimitiveOf(entry, SHAPE_KEYS) ?? modelOf(entry.mesh as string);
}

/** Throws `InputError`. */
export const resolveVisual = (entry: VisualEntry): Visual => ({
  shape: visualShapeOf(entry),
  pose: { pos: fromTriple(entry.at), rot: fromAngles(entry.angles) },
  color: entry.color,
  opacity: entry.opacity,
});

/** The triangles of a visual's file, in the file's own coordinates. Throws `InputError`. */
export function readVisualMesh(path: string, read: FileReader): IndexedTriangles {
  const mesh = readObj(path, read, MAX_VISUAL_TRIANGLES);
  if (mesh.triangles.length === 0) throw new InputError(`${path} has no faces.`);
  if (mesh.vertices.some((vertex) => !(maxAbs(vertex) <= MAX_FILE_COORDINATE)))
    throw new InputError(`${path} has a coordinate beyond ±${MAX_FILE_COORDINATE}.`);
  return mesh;
}
