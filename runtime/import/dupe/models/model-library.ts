/** Finds each model's geometry once, in the user's `.phy` files or else from its name. */

import { boundsOf } from "../../../../engine/math/bounds";
import { add, fromTriple, scale, sub, type Vec3, ZERO } from "../../../../engine/math/vec3";
import { convexHullOf } from "../../../scene/geometry";
import { InputError } from "../../../text/errors";
import type { ByteReader } from "../../input/files";
import { objText } from "../../mesh/mesh";
import type { OutputFiles } from "../../output/names";
import { roundedTriple } from "../../output/scene-text";
import { box, type Convex } from "./convex";
import type { Geometry } from "./geometry";
import { geometryFromName, stemOfModel, UNKNOWN_PROP } from "./named-models";
import { readPhy } from "./phy";

/** A scene's limit on the shapes of one body. */
const MAX_PIECES = 256;
/** A point within this many units of a corner of the bounds counts as that corner. */
const CORNER_TOLERANCE = 0.01;

/** The box that the points are the corners of, or their bounds if `isForced`. */
function boxOf(points: readonly Vec3[], isForced: boolean): Convex | undefined {
  const [min, max] = boundsOf(points);
  const isCorner = (point: Vec3): boolean =>
    (["x", "y", "z"] as const).every((i) => Math.min(point[i] - min[i], max[i] - point[i]) < CORNER_TOLERANCE);
  const { x, y, z } = sub(max, min);
  return isForced || (points.length === 8 && points.every(isCorner))
    ? box(x, y, z, scale(add(min, max), 0.5))
    : undefined;
}

export interface FoundModel {
  readonly geometry: Geometry | undefined;
  /** The reason that the model's `.phy` file was not used, if there is such a file. */
  readonly problem?: string;
}

export class ModelLibrary {
  readonly #found = new Map<string, FoundModel>();

  constructor(
    private readonly read: ByteReader | undefined,
    private readonly files: OutputFiles,
  ) {}

  /** `fileName` names the model's OBJ files. */
  find(model: string, fileName: string | undefined = stemOfModel(model)): FoundModel {
    const found = this.#found.get(model) ?? this.#load(model, fileName);
    this.#found.set(model, found);
    return found;
  }

  #load(model: string, fileName: string): FoundModel {
    let bytes: Uint8Array | undefined;
    try {
      bytes = this.#readPhyOf(model);
    } catch {
      return { geometry: geometryFromName(model), problem: "it cannot be opened" };
    }
    try {
      return { geometry: bytes ? this.#geometryOf(bytes, fileName) : geometryFromName(model) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { geometry: geometryFromName(model), problem: error.message };
    }
  }

  /** The user's folder may be any of the folders on the model's path, or the one above them. */
  #readPhyOf(model: string): Uint8Array | undefined {
    if (!this.read || !model.endsWith(".mdl")) return undefined;
    const parts = `${model.slice(0, -"mdl".length)}phy`.split("/");
    for (let first = 0; first < parts.length; first++) {
      const bytes = this.read(parts.slice(first).join("/"));
      if (bytes) return bytes;
    }
    return undefined;
  }

  #geometryOf(bytes: Uint8Array, fileName: string): Geometry {
    const { pieces: all, mass, material = "default" } = readPhy(bytes);
    const filled = all.filter((points) => points.length > 0);
    if (filled.length === 0) throw new InputError("it has no triangles");
    const isMerged = filled.length > MAX_PIECES;
    return {
      shapes: (isMerged ? [filled.flat()] : filled).map((points) => this.#shapeOf(points, fileName)),
      mass: mass ?? UNKNOWN_PROP.mass,
      material,
      shapeGuess: isMerged ? `The model has over ${MAX_PIECES} convex pieces, so one hull encloses them.` : undefined,
      isMassGuessed: mass === undefined,
    };
  }

  /** A piece that is a box, or is too thin for a hull, becomes its bounding box. */
  #shapeOf(exact: readonly Vec3[], fileName: string): Convex {
    const all = exact.map((point) => fromTriple(roundedTriple(point, 3)));
    const solid = all.length > 3 && !boxOf(all, false) ? convexHullOf(all) : undefined;
    if (!solid) return boxOf(all, true) as Convex;
    const { vertices: points } = solid;
    const file = this.files.add(["models", fileName], ".obj", objText(solid));
    return { type: "hull", points, file, centre: scale(points.reduce(add, ZERO), 1 / points.length) };
  }
}
