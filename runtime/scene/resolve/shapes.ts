/** Creates the engine's shapes from a scene's shape keys. Each function throws `InputError` for an invalid shape. */

import { convexHullOf } from "../../../engine/geometry/hull";
import { heightField, MAX_MESH_TRIANGLES, meshShape } from "../../../engine/geometry/mesh";
import type { IndexedTriangles } from "../../../engine/geometry/polyhedron";
import { checkPrimitive, type PrimitiveEntry, primitiveOf } from "../../../engine/geometry/primitive-keys";
import type { Primitive, Shape } from "../../../engine/geometry/shape";
import { fromTriple, maxAbs, scale, vec3 } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import { type FileReader, joinPath } from "../../text/files";
import { type ModelEntry, SHAPE_KEYS, type ShapeEntry } from "../schema/body";
import { readObj } from "./obj";

const MAX_MODEL_COORDINATE = 100_000;

/** Checks that the entry has exactly one of the shape keys. Returns undefined if that shape is not a primitive. */
export function checkedPrimitiveOf(entry: PrimitiveEntry, keys: readonly string[]): Primitive | undefined {
  if (keys.filter((key) => (entry as Record<string, unknown>)[key] !== undefined).length !== 1)
    throw new InputError(`Give exactly one shape: ${keys.map((key) => `"${key}"`).join(", ")}.`);
  const problem = checkPrimitive(entry);
  if (problem) throw new InputError(problem);
  return primitiveOf(entry);
}

function readModel({ file, vertices, triangles = [] }: ModelEntry, read: FileReader): IndexedTriangles {
  if ((file === undefined) === (vertices === undefined))
    throw new InputError('A model needs either "file" or "vertices".');
  if (vertices) {
    if (triangles.length > MAX_MESH_TRIANGLES)
      throw new InputError(`A mesh has at most ${MAX_MESH_TRIANGLES} triangles.`);
    const invalid = triangles.findIndex((triangle) => triangle.some((index) => index >= vertices.length));
    if (invalid >= 0)
      throw new InputError(`Triangle ${invalid} refers to a vertex past the last, which is ${vertices.length - 1}.`);
    return { vertices: vertices.map(fromTriple), triangles };
  }
  const path = joinPath(file as string);
  if (!path) throw new InputError("A model must be in the scene's folder or below it.");
  return readObj(path, read);
}

function transformedModel(model: ModelEntry, read: FileReader): IndexedTriangles {
  const given = readModel(model, read);
  const vertices = given.vertices.map((v) => scale(model.up === "y" ? vec3(v.x, -v.z, v.y) : v, model.scale));
  if (vertices.some((vertex) => !(maxAbs(vertex) <= MAX_MODEL_COORDINATE)))
    throw new InputError(`A model's points must be within ±${MAX_MODEL_COORDINATE} units.`);
  return { vertices, triangles: given.triangles };
}

function modelShape(kind: "hull" | "mesh", model: ModelEntry, read: FileReader): Shape {
  const surface = transformedModel(model, read);
  if (kind === "hull") {
    const solid = surface.vertices.length > 3 ? convexHullOf(surface.vertices) : undefined;
    if (!solid) throw new InputError("A hull needs four points that are not in one plane, and 0.1 units of thickness.");
    return { type: "hull", solid };
  }
  const mesh = meshShape(surface);
  if (!mesh) throw new InputError('The mesh has no triangle large enough to collide with. Is its "scale" right?');
  return mesh;
}

/** Bodies that use the same model file with the same settings share one shape. So do a prefab's copies of a model. */
export class ShapeFactory {
  /** By the JSON of a file's settings, or by the identity of the list of points or heights. */
  readonly #shared = new Map<unknown, Shape>();

  constructor(private readonly read: FileReader = () => undefined) {}

  create(entry: ShapeEntry): Shape {
    const { hull, mesh, heightField: terrain } = entry;
    const primitive = checkedPrimitiveOf(entry, SHAPE_KEYS);
    if (primitive) return primitive;
    if (terrain) {
      const { heights, size } = terrain;
      const ragged = heights.findIndex((row) => row.length !== heights[0].length);
      if (ragged >= 0)
        throw new InputError(
          `Row ${ragged} has ${heights[ragged].length} heights, and row 0 has ${heights[0].length}.`,
        );
      if (Math.min(size[0] / (heights[0].length - 1), size[1] / (heights.length - 1)) < 0.1)
        throw new InputError("The heights must be at least 0.1 units apart.");
      return this.#once(heights, () => heightField(heights, size));
    }
    const given = hull ?? mesh;
    const source = typeof given === "string" ? { file: given } : Array.isArray(given) ? { vertices: given } : given;
    return this.#model(hull ? "hull" : "mesh", { scale: 1, up: "z", ...source });
  }

  #model(kind: "hull" | "mesh", model: ModelEntry): Shape {
    const key = model.file === undefined ? model.vertices : JSON.stringify([kind, model]);
    return this.#once(key, () => modelShape(kind, model, this.read));
  }

  #once(key: unknown, create: () => Shape): Shape {
    const shape = this.#shared.get(key) ?? create();
    this.#shared.set(key, shape);
    return shape;
  }
}
