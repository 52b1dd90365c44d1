import earcut from "earcut";
import { add, cross, dot, isZero, normalize, perpendicular, sub, type Vec3, ZERO } from "../math/vec3";
import type { Triangle } from "./polyhedron";

/** Triangulates a polygon, which may be concave, and keeps its winding. `corners` are indices into `vertices`. */
export function triangulate(vertices: readonly Vec3[], corners: readonly number[]): Triangle[] {
  const fan = corners.slice(2).map((last, i): Triangle => [corners[0], corners[i + 1], last]);
  if (fan.length === 1) return fan;
  const areaOf = ([a, b, c]: Triangle): Vec3 => cross(sub(vertices[b], vertices[a]), sub(vertices[c], vertices[a]));
  const areas = fan.map(areaOf);
  const normal = normalize(areas.reduce(add, ZERO));
  // A fan covers the polygon exactly unless one of its triangles has the opposite winding.
  if (isZero(normal) || areas.every((area) => dot(area, normal) >= 0)) return fan;
  const u = perpendicular(normal);
  const v = cross(normal, u);
  const indices = earcut(corners.flatMap((corner) => [dot(vertices[corner], u), dot(vertices[corner], v)]));
  // Earcut winds its triangles anticlockwise in (u, v), as the polygon is.
  return Array.from({ length: indices.length / 3 }, (_, i) => [
    corners[indices[3 * i]],
    corners[indices[3 * i + 1]],
    corners[indices[3 * i + 2]],
  ]);
}
