/** Wavefront OBJ files. Only vertices and faces are read. */

import { MAX_MESH_TRIANGLES } from "../../../engine/geometry/mesh";
import { triangulate } from "../../../engine/geometry/polygon";
import type { IndexedTriangles, Triangle } from "../../../engine/geometry/polyhedron";
import { fromTriple, type Vec3 } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import { type FileReader, normaliseText, readFile } from "../../text/files";
import { DECIMAL } from "../../text/numbers";
import { MAX_MODEL_BYTES } from "../../text/project-files";
import { quote } from "../../text/suggestions";

/** Throws `InputError`. `onOther` gets each statement but `v` and `f`, with the number of triangles before it. */
export function parseObj(
  text: string,
  file: string,
  maxTriangles = MAX_MESH_TRIANGLES,
  onOther?: (kind: string, words: string[], triangleCount: number) => void,
): IndexedTriangles {
  const vertices: Vec3[] = [];
  const triangles: Triangle[] = [];
  let statement = "";
  for (const [i, line] of normaliseText(text).split("\n").entries()) {
    const fail = (cause: string): never => {
      throw new InputError(`${file}:${i + 1}: ${cause}`);
    };
    const content = line.split("#", 1)[0].trimEnd();
    statement += content.endsWith("\\") ? `${content.slice(0, -1)} ` : content;
    if (content.endsWith("\\")) continue;
    const [kind, ...words] = statement.trim().split(/\s+/);
    statement = "";
    if (kind === "v") {
      const numbers = words.slice(0, 3);
      if (numbers.length < 3 || !numbers.every((word) => DECIMAL.test(word))) fail("A vertex needs three numbers.");
      vertices.push(fromTriple(numbers.map(Number)));
    } else if (kind === "f") {
      if (words.length < 3) fail("A face needs three vertices or more.");
      const corners = words.map((word) => {
        const given = Number(/^-?\d+(?=\/|$)/.exec(word)?.[0]);
        const index = given < 0 ? vertices.length + given : given - 1;
        return vertices[index]
          ? index
          : fail(`There is no vertex ${quote(word)}: ${vertices.length} come before this line.`);
      });
      if (triangles.length + corners.length - 2 > maxTriangles) fail(`A mesh has at most ${maxTriangles} triangles.`);
      for (const triangle of triangulate(vertices, corners)) triangles.push(triangle);
    } else onOther?.(kind, words, triangles.length);
  }
  if (vertices.length === 0) throw new InputError(`${file} has no vertices. Is it an OBJ file?`);
  return { vertices, triangles };
}

/** Throws `InputError`. */
export function readObj(path: string, read: FileReader, maxTriangles?: number): IndexedTriangles {
  const text = readFile(path, read);
  if (text.length > MAX_MODEL_BYTES)
    throw new InputError(`${path} is larger than the limit of ${MAX_MODEL_BYTES >> 20} MB.`);
  return parseObj(text, path, maxTriangles);
}
