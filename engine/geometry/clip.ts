/** The part of a polyhedron that is under a plane. It runs for each floating shape in each tick, so it works on plain numbers. */
import { addScaled, dot, toTriple, type Vec3, vec3 } from "../math/vec3";
import type { Polyhedron } from "./polyhedron";

/** How much of a solid is under a plane. */
export interface Immersion {
  /** The share of its volume. */
  readonly fraction: number;
  /** The centre of that part. */
  readonly centre: Vec3;
}

export interface Clippable extends Pick<Polyhedron, "volume" | "centroid"> {
  /** Three numbers for each vertex. */
  readonly coordinates: Float64Array;
  /** Three indices of vertices for each triangle. */
  readonly corners: Int32Array;
}

export const clippable = ({ vertices, triangles, volume, centroid }: Polyhedron): Clippable => ({
  coordinates: new Float64Array(vertices.flatMap(toTriple)),
  corners: new Int32Array(triangles.flat()),
  volume,
  centroid,
});

/** Four numbers for each vertex: its place from the apex, and its height above the plane. */
let placed = new Float64Array(0);
/** The corners of what is left of one triangle: at most four, of three numbers each. */
const UNDER = new Float64Array(12);
/** Over the tetrahedra so far: the first moment, and the volume. */
const SUMS = new Float64Array(4);

function place(coordinates: Float64Array, apex: Vec3, up: Vec3): Float64Array {
  const size = (4 * coordinates.length) / 3;
  if (placed.length < size) placed = new Float64Array(size);
  const points = placed;
  for (let from = 0, to = 0; to < size; from += 3, to += 4) {
    points[to] = coordinates[from] - apex.x;
    points[to + 1] = coordinates[from + 1] - apex.y;
    points[to + 2] = coordinates[from + 2] - apex.z;
    points[to + 3] = points[to] * up.x + points[to + 1] * up.y + points[to + 2] * up.z;
  }
  return points;
}

/** Adds the tetrahedron from the apex to three points, each given by where its numbers start. */
function addTetrahedron(p: Float64Array, a: number, b: number, c: number): void {
  const volume =
    (p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) +
      p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) +
      p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c])) /
    6;
  for (let axis = 0; axis < 3; axis++) SUMS[axis] += (p[a + axis] + p[b + axis] + p[c + axis]) * (volume / 4);
  SUMS[3] += volume;
}

/** Appends to `UNDER` an edge's start if that is under the plane, and where it crosses if it does. It returns the new end. */
function clipEdge(points: Float64Array, from: number, to: number, start: number): number {
  const height = points[from + 3];
  let end = start;
  if (height < 0) for (let axis = 0; axis < 3; axis++) UNDER[end++] = points[from + axis];
  if (height < 0 === points[to + 3] < 0) return end;
  const share = height / (height - points[to + 3]);
  for (let axis = 0; axis < 3; axis++)
    UNDER[end++] = points[from + axis] + (points[to + axis] - points[from + axis]) * share;
  return end;
}

/**
 * The part where up·p < level. Each triangle is clipped to it, and joined to an apex in the plane;
 * the cut face lies in that plane too, so it adds no volume and need not be found.
 */
export function clip(solid: Clippable, up: Vec3, level: number): Immersion {
  const { corners, centroid } = solid;
  const apex = addScaled(centroid, up, level - dot(up, centroid));
  const points = place(solid.coordinates, apex, up);
  for (let i = 0; i < SUMS.length; i++) SUMS[i] = 0;
  for (let i = 0; i < corners.length; i += 3) {
    const a = 4 * corners[i];
    const b = 4 * corners[i + 1];
    const c = 4 * corners[i + 2];
    const under = (points[a + 3] < 0 ? 1 : 0) + (points[b + 3] < 0 ? 1 : 0) + (points[c + 3] < 0 ? 1 : 0);
    if (under === 3) addTetrahedron(points, a, b, c);
    else if (under > 0) {
      const end = clipEdge(points, c, a, clipEdge(points, b, c, clipEdge(points, a, b, 0)));
      for (let last = 6; last < end; last += 3) addTetrahedron(UNDER, 0, last - 3, last);
    }
  }
  const volume = SUMS[3];
  if (!(volume > 0)) return { fraction: 0, centre: apex };
  const moment = vec3(SUMS[0], SUMS[1], SUMS[2]);
  return { fraction: Math.min(1, volume / solid.volume), centre: addScaled(apex, moment, 1 / volume) };
}
