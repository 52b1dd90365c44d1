/**
 * Tools disagree about a COLLADA file whose up axis is not Z. Bullet turns the mesh upright, as COLLADA specifies. RViz
 * leaves it, and robots that were drawn for RViz rely on that. The links' centres of mass show which was meant.
 */
import { boundsOf } from "../../../engine/math/bounds";
import { toWorld } from "../../../engine/math/pose";
import { add, length, scale, sub, type Vec3, vec3 } from "../../../engine/math/vec3";
import type { Mesh } from "../mesh/mesh";
import type { ImportReport } from "../output/report";
import type { LoadedMesh, MeshLoader } from "./mesh-loader";
import type { Link } from "./robot";

/** The meshes are left as they are only if that brings them this much nearer to the centres of mass. */
const CLEARLY_NEARER = 0.8;

export const upright = ({ x, y, z }: Vec3, up: Mesh["up"]): Vec3 =>
  up === "y" ? vec3(x, -z, y) : up === "x" ? vec3(-y, -z, x) : vec3(x, y, z);

export const scaledBy = (point: Vec3, { x, y, z }: Vec3): Vec3 => vec3(point.x * x, point.y * y, point.z * z);

/** Whether to turn the robot's meshes so that each one's up axis is Z. */
export function turnsMeshesUpright(links: readonly Link[], loader: MeshLoader, report: ImportReport): boolean {
  const middles = new Map<LoadedMesh, Vec3>();
  let [turned, unturned] = [0, 0];
  for (const { inertial, visuals, collisions } of links) {
    for (const { shape, pose } of [...visuals, ...collisions]) {
      const mesh = shape.type === "mesh" ? loader.load(shape.filename) : undefined;
      if (shape.type !== "mesh" || !mesh?.up || mesh.up === "z") continue;
      const middle = middles.get(mesh) ?? scale(add(...boundsOf(mesh.vertices)), 0.5);
      middles.set(mesh, middle);
      if (!inertial) continue;
      const distanceOf = (point: Vec3): number =>
        length(sub(toWorld(pose, scaledBy(point, shape.scale)), inertial.center));
      turned += distanceOf(upright(middle, mesh.up));
      unturned += distanceOf(middle);
    }
  }
  const turns = !(unturned < CLEARLY_NEARER * turned);
  for (const { place } of middles.keys())
    report.guess(
      place,
      turns
        ? "The file's up axis is not Z, so the mesh is turned upright."
        : "The file's up axis is ignored, as in RViz, since the mesh then fits its link's centre of mass better.",
    );
  return turns;
}
