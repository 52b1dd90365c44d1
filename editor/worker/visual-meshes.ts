/** Turns the OBJ files of visuals into arrays that the page can draw without further work. */
import { readVisualMesh } from "../../runtime/scene/index";
import { createFileReader, InputError } from "../../runtime/text/index";
import type { Files } from "../project/project";

/** Three numbers for each corner of each triangle, in the file's own coordinates. */
export interface VisualMesh {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
}

export type MeshResult = VisualMesh | { readonly problem: string };

/** Faces that meet at a larger angle than 35° keep a sharp edge. */
const COS_CREASE = 0.82;

/** Smoothing takes time in the square of the number of faces at a vertex, so a vertex with more stays sharp. */
const MAX_SMOOTHED_FACES = 32;

function shade({ vertices, triangles }: ReturnType<typeof readVisualMesh>): VisualMesh {
  const facesAt = vertices.map((): number[] => []);
  const faces = triangles.map((corners, face) => {
    for (const vertex of corners) facesAt[vertex].push(face);
    const [a, b, c] = corners.map((vertex) => vertices[vertex]);
    const [ux, uy, uz, vx, vy, vz] = [b.x - a.x, b.y - a.y, b.z - a.z, c.x - a.x, c.y - a.y, c.z - a.z];
    const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
    return { x, y, z, length: Math.sqrt(x * x + y * y + z * z) };
  });
  const [positions, normals] = [0, 1].map(() => new Float32Array(9 * triangles.length));
  let at = 0;
  for (const [face, corners] of triangles.entries()) {
    const own = faces[face];
    for (const vertex of corners) {
      // A face's vector is as long as twice its area, so the sum weights each face by its area.
      let [x, y, z] = [0, 0, 0];
      for (const neighbour of facesAt[vertex].length > MAX_SMOOTHED_FACES ? [face] : facesAt[vertex]) {
        const other = faces[neighbour];
        if (own.x * other.x + own.y * other.y + own.z * other.z < COS_CREASE * own.length * other.length) continue;
        x += other.x;
        y += other.y;
        z += other.z;
      }
      const [point, length] = [vertices[vertex], Math.sqrt(x * x + y * y + z * z)];
      positions.set([point.x, point.y, point.z], at);
      normals.set(length > 0 ? [x / length, y / length, z / length] : [0, 0, 1], at);
      at += 3;
    }
  }
  return { positions, normals };
}

function load(path: string, files: Files): MeshResult {
  try {
    return shade(readVisualMesh(path, createFileReader(files)));
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

/** The meshes outlast a simulation, because each change in the Build panel starts a new one. */
export class VisualMeshes {
  readonly #byPath = new Map<string, { readonly text: string | undefined; readonly result: MeshResult }>();

  /** The result is the same object for as long as the file's text stays the same. */
  get(path: string, files: Files): MeshResult {
    const known = this.#byPath.get(path);
    if (known && known.text === files[path]) return known.result;
    const result = load(path, files);
    this.#byPath.set(path, { text: files[path], result });
    return result;
  }

  /** Frees the meshes whose files are not among these. */
  keepOnly(files: Files): void {
    for (const [path, { text }] of this.#byPath) if (files[path] !== text) this.#byPath.delete(path);
  }
}
