/** Reads the mesh files that a robot names, each of them once. */
import { latin1toString } from "@exodus/bytes/single-byte.js";
import { isFiniteVector } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import { folderOf } from "../../text/files";
import { quote } from "../../text/suggestions";
import { LocatedError } from "../input/located-error";
import type { ImportSource } from "../input/source";
import { readCollada } from "../mesh/collada";
import type { Mesh } from "../mesh/mesh";
import { readObj } from "../mesh/obj";
import { readStl } from "../mesh/stl";
import type { ImportReport } from "../output/report";
import { type FoundFile, findFile, packageOf } from "./packages";

export const MAX_MESH_BYTES = 64 << 20;

/** The limit for all of a robot's mesh files together. */
const MAX_TOTAL_BYTES = 256 << 20;

const MAX_SHOWN_PATH = 200;

const READERS = new Map<string, (file: FoundFile) => Mesh>([
  ["stl", ({ bytes }) => readStl(bytes)],
  ["dae", ({ bytes }) => readCollada(bytes)],
  [
    "obj",
    ({ bytes, path, read }) =>
      readObj(bytes, (name) => (/\.mtl$/i.test(name) ? read(folderOf(path) + name) : undefined)),
  ],
]);

export interface LoadedMesh extends Mesh {
  /** The file's name, without its folder and extension. */
  readonly name: string;
  /** The file as a report names it. */
  readonly place: string;
}

/** A long path keeps its end, which is the part that tells files apart. */
const placeOf = (filename: string): string =>
  `mesh ${JSON.stringify(filename.length > MAX_SHOWN_PATH ? `…${filename.slice(-MAX_SHOWN_PATH)}` : filename)}`;

export class MeshLoader {
  readonly #byFilename = new Map<string, LoadedMesh | undefined>();
  readonly #byKey = new Map<string, LoadedMesh>();
  #totalBytes = 0;

  constructor(
    private readonly source: ImportSource,
    private readonly report: ImportReport,
  ) {}

  /** Undefined if the file is missing or damaged, which the report then says. */
  load(filename: string): LoadedMesh | undefined {
    if (!this.#byFilename.has(filename)) {
      this.#byFilename.set(filename, undefined);
      try {
        this.#byFilename.set(filename, this.#read(filename));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const line = error instanceof LocatedError ? `, line ${error.position.line}` : "";
        this.report.drop(placeOf(filename) + line, error.message);
      }
    }
    return this.#byFilename.get(filename);
  }

  #read(filename: string): LoadedMesh {
    const [name, extension = ""] =
      filename
        .trim()
        .split(/[/\\]/)
        .at(-1)
        ?.split(/\.(?=[^.]*$)/) ?? [];
    const reader = READERS.get(extension.toLowerCase());
    if (!reader) throw new InputError("Only STL, OBJ and DAE meshes are read.");
    if (this.#totalBytes > MAX_TOTAL_BYTES)
      throw new InputError(`The robot's meshes are larger than the limit of ${MAX_TOTAL_BYTES >> 20} MB in all.`);
    const file = findFile(filename, this.source);
    if (!file) {
      const other = packageOf(filename);
      const advice = other ? ` If it is in another package, give --package ${quote(other).slice(1, -1)}=FOLDER.` : "";
      throw new InputError(`There is no such file in the robot's package.${advice}`);
    }
    const place = placeOf(file.path.split("/").slice(-2).join("/"));
    if (file.isGuess)
      this.report.guess(placeOf(filename), "Nothing is at that path, so a file whose path ends the same way is used.");
    const known = this.#byKey.get(file.key);
    if (known) return known;
    if (file.bytes.length > MAX_MESH_BYTES)
      throw new InputError(`It is larger than the limit of ${MAX_MESH_BYTES >> 20} MB.`);
    if (latin1toString(file.bytes.subarray(0, 24)).includes("git-lfs"))
      throw new InputError('It is a Git LFS pointer. Run "git lfs pull" to get the mesh.');
    this.#totalBytes += file.bytes.length;
    const mesh = { ...reader(file), name, place };
    if (!mesh.vertices.every(isFiniteVector)) throw new InputError("A vertex is not three finite numbers.");
    if (!mesh.submeshes.some(({ triangles }) => triangles.length)) throw new InputError("It has no triangles.");
    this.#byKey.set(file.key, mesh);
    return mesh;
  }
}
