/** Writes a robot's meshes as OBJ files in units: convex hulls to collide, and a surface for each colour to draw. */
import { maxAbs, toTriple, type Vec3 } from "../../../engine/math/vec3";
import type { IndexedTriangles, Polyhedron, Triangle } from "../../scene/geometry";
import { objText, type Submesh } from "../mesh/mesh";
import { hullOf, simplified, welded } from "../mesh/surfaces";
import type { ImportOutput } from "../output/import-output";
import type { LoadedMesh, MeshLoader } from "./mesh-loader";
import type { MeshReference } from "./robot";
import { scaledBy, upright } from "./up-axis";

/** The editor opens a project of up to 1,000 files. */
const MAX_FILES = 900;

/** All the surfaces together then take about 14 MB, which a share link can hold. */
const MAX_DRAWN_TRIANGLES = 400_000;

/** The most vertices and triangles that are converted, counting a mesh again for each scale that it is used at. */
const MAX_CONVERTED = 20_000_000;

/** A mesh with more colours is drawn in one, and a mesh with more objects gets one hull. */
const MAX_COLORS = 12;
const MAX_HULLS = 64;

/** The limit of a scene's models, in units. */
const MAX_COORDINATE = 100_000;

export interface HullFile {
  readonly path: string;
  readonly hull: Polyhedron;
}

export interface SurfaceFile {
  readonly path: string;
  readonly color: string | undefined;
}

function grouped<Key>(
  submeshes: readonly Submesh[],
  keyOf: (submesh: Submesh) => Key,
  maxGroups: number,
): Map<Key | undefined, Triangle[]> {
  const used = submeshes.filter(({ triangles }) => triangles.length > 0);
  const fits = new Set(used.map(keyOf)).size <= maxGroups;
  const groups = new Map<Key | undefined, Triangle[]>();
  for (const submesh of used) {
    const key = fits ? keyOf(submesh) : undefined;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    for (const triangle of submesh.triangles) group.push(triangle);
  }
  return groups;
}

/** The largest count such that the counts, each capped at it, add up to no more than `total`. */
function fairShare(counts: readonly number[], total: number): number {
  let left = total;
  for (const [i, count] of counts.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (counts.length - i));
    if (count > share) return share;
    left -= count;
  }
  return Infinity;
}

/** One mesh at one scale. */
interface Conversion {
  readonly mesh: LoadedMesh;
  /** Undefined if the mesh is past a limit. */
  readonly vertices: readonly Vec3[] | undefined;
  readonly isMirrored: boolean;
  hulls?: HullFile[];
  surfaces?: SurfaceFile[];
}

export class MeshFiles {
  readonly #conversions = new Map<LoadedMesh, Map<string, Conversion>>();
  readonly #drawn: { path: string; place: string; surface: IndexedTriangles }[] = [];
  #converted = 0;

  constructor(
    private readonly loader: MeshLoader,
    private readonly turnsUpright: boolean,
    private readonly output: ImportOutput,
  ) {}

  #verticesOf(mesh: LoadedMesh, scale: Vec3): Vec3[] | undefined {
    const { report } = this.output;
    this.#converted += mesh.submeshes.reduce((sum, { triangles }) => sum + triangles.length, mesh.vertices.length);
    if (this.#converted > MAX_CONVERTED) {
      report.drop(mesh.place, `The robot's meshes have more than ${MAX_CONVERTED} vertices and triangles in all.`);
      return undefined;
    }
    const vertices = mesh.vertices.map((point) => scaledBy(this.turnsUpright ? upright(point, mesh.up) : point, scale));
    if (vertices.every((point) => maxAbs(point) < MAX_COORDINATE - 1)) return vertices;
    report.drop(mesh.place, `It reaches beyond ${MAX_COORDINATE} units. Is its scale right?`);
    return undefined;
  }

  #convert({ filename, scale }: MeshReference): Conversion | undefined {
    const mesh = this.loader.load(filename);
    if (!mesh) return undefined;
    const byScale = this.#conversions.get(mesh) ?? new Map<string, Conversion>();
    const key = toTriple(scale).join();
    const isMirrored = scale.x * scale.y * scale.z < 0;
    const conversion = byScale.get(key) ?? { mesh, vertices: this.#verticesOf(mesh, scale), isMirrored };
    this.#conversions.set(mesh, byScale.set(key, conversion));
    return conversion;
  }

  /** The mesh's groups of triangles, each as a surface. Empty if the scene has no room for that many files. */
  #surfacesOf<Key>(
    { mesh, vertices, isMirrored }: Conversion,
    groups: Map<Key, Triangle[]>,
  ): [Key, IndexedTriangles][] {
    if (!vertices) return [];
    if (this.output.files.texts.size + groups.size > MAX_FILES) {
      this.output.report.drop(mesh.place, `An import writes at most ${MAX_FILES} meshes.`);
      return [];
    }
    return Array.from(groups, ([key, triangles]) => [
      key,
      welded({ vertices, triangles: isMirrored ? triangles.map(([a, b, c]) => [a, c, b]) : triangles }),
    ]);
  }

  /** One hull for each of an OBJ file's objects, as a convex decomposition has them. Empty if the mesh cannot be used. */
  hullsOf(reference: MeshReference): readonly HullFile[] {
    const conversion = this.#convert(reference);
    if (!conversion) return [];
    const { mesh } = conversion;
    conversion.hulls ??= this.#surfacesOf(
      conversion,
      grouped(mesh.submeshes, ({ object }) => object, MAX_HULLS),
    ).map(([, { vertices }]) => {
      const { hull, isPadded } = hullOf(vertices);
      this.output.report.guess(mesh.place, "The mesh collides as its convex hull.");
      if (isPadded)
        this.output.report.guess(mesh.place, "The mesh is too flat to collide, so its hull is 0.2 units thicker.");
      return { path: this.output.files.add(["meshes", `${mesh.name}-hull`], ".obj", objText(hull)), hull };
    });
    return conversion.hulls;
  }

  /** Empty if the mesh cannot be used. `finish` writes the files' texts. */
  surfacesOf(reference: MeshReference): readonly SurfaceFile[] {
    const conversion = this.#convert(reference);
    if (!conversion) return [];
    if (conversion.surfaces) return conversion.surfaces;
    const { name, place, submeshes, hasTexture, lacksMaterials } = conversion.mesh;
    const { files, report } = this.output;
    const groups = grouped(submeshes, ({ color }) => color, MAX_COLORS);
    if (lacksMaterials) report.drop(place, "The mesh's MTL file is missing, and its colours with it.");
    if (hasTexture) report.drop(place, "Textures are not imported.");
    if (
      groups.size === 1 &&
      groups.has(undefined) &&
      submeshes.some(({ color, triangles }) => color && triangles.length)
    )
      report.drop(place, `The mesh has more than ${MAX_COLORS} colours, so it is drawn in one.`);
    const surfaces = this.#surfacesOf(conversion, groups);
    const visible = surfaces.filter(([, { triangles }]) => triangles.length > 0);
    if (surfaces.length > 0 && visible.length === 0)
      report.drop(place, "The mesh is too small to see. Is its scale right?");
    conversion.surfaces = visible.map(([color, surface]) => {
      const path = files.add(["meshes", name], ".obj", "");
      this.#drawn.push({ path, place, surface });
      return { path, color };
    });
    return conversion.surfaces;
  }

  /** Writes the surfaces, and simplifies the largest if there are too many triangles in all. */
  async finish(): Promise<void> {
    const { files, report } = this.output;
    const share = fairShare(
      this.#drawn.map(({ surface }) => surface.triangles.length),
      MAX_DRAWN_TRIANGLES,
    );
    for (const { path, place, surface } of this.#drawn) {
      const isTooLarge = surface.triangles.length > share;
      if (isTooLarge)
        report.drop(place, `The mesh is simplified, to keep the robot within ${MAX_DRAWN_TRIANGLES} triangles.`);
      files.replace(path, objText(isTooLarge ? await simplified(surface, share) : surface));
    }
  }
}
