/** Clips a polyhedron against a plane. This runs for each floating shape in each tick, so it uses flat arrays. */
import { addScaled, dot, toTriple, type Vec3, vec3 } from "../math/vec3";
import type { Polyhedron } from "./polyhedron";

/** The part of a solid that is below a plane. */
export interface Immersion {
  /** The fraction of the solid's volume. */
  readonly fraction: number;
  /** The centroid of the part. */
  readonly centre: Vec3;
}

export interface Clippable extends Pick<Polyhedron, "volume" | "centroid"> {
  /** Three numbers for each vertex. */
  readonly coordinates: Float64Array;
  /** Three vertex indices for each triangle. */
  readonly corners: Int32Array;
}

export const clippable = ({ vertices, triangles, volume, centroid }: Polyhedron): Clippable => ({
  coordinates: new Float64Array(vertices.flatMap(toTriple)),
  corners: new Int32Array(triangles.flat()),
  volume,
  centroid,
});

/** Four numbers per vertex: its position relative to the apex, and its height above the plane. */
let vertexBuffer = new Float64Array(0);
/** The vertices of one clipped triangle: at most four, of three numbers each. */
const CLIPPED = new Float64Array(12);
/** Sums over the tetrahedra so far: the first moment (three numbers), and the volume. */
const SUMS = new Float64Array(4);

function relativeToApex(coordinates: Float64Array, apex: Vec3, up: Vec3): Float64Array {
  const size = (4 * coordinates.length) / 3;
  if (vertexBuffer.length < size) vertexBuffer = new Float64Array(size);
  const points = vertexBuffer;
  for (let from = 0, to = 0; to < size; from += 3, to += 4) {
    points[to] = coordinates[from] - apex.x;
    points[to + 1] = coordinates[from + 1] - apex.y;
    points[to + 2] = coordinates[from + 2] - apex.z;
    points[to + 3] = points[to] * up.x + points[to + 1] * up.y + points[to + 2] * up.z;
  }
  return points;
}

/** Adds the tetrahedron formed by the apex and three points. `a`, `b` and `c` are offsets into `p`. */
function addTetrahedron(p: Float64Array, a: number, b: number, c: number): void {
  const volume =
    (p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) +
      p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) +
      p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c])) /
    6;
  for (let axis = 0; axis < 3; axis++) SUMS[axis] += (p[a + axis] + p[b + axis] + p[c + axis]) * (volume / 4);
  SUMS[3] += volume;
}

/**
 * One edge of Sutherland–Hodgman clipping. Appends to `CLIPPED` the edge's first vertex if it is below the plane, and
 * the edge's intersection with the plane if there is one. Returns the new length.
 */
function clipEdge(points: Float64Array, from: number, to: number, start: number): number {
  const height = points[from + 3];
  let end = start;
  if (height < 0) for (let axis = 0; axis < 3; axis++) CLIPPED[end++] = points[from + axis];
  if (height < 0 === points[to + 3] < 0) return end;
  const fraction = height / (height - points[to + 3]);
  for (let axis = 0; axis < 3; axis++)
    CLIPPED[end++] = points[from + axis] + (points[to + axis] - points[from + axis]) * fraction;
  return end;
}

/**
 * The part where up·p < level. Each triangle is clipped, and forms tetrahedra with an apex in the plane. The cut face
 * also lies in that plane, so it adds no volume and need not be computed.
 */
export function clip(solid: Clippable, up: Vec3, level: number): Immersion {
  const { corners, centroid } = solid;
  const apex = addScaled(centroid, up, level - dot(up, centroid));
  const points = relativeToApex(solid.coordinates, apex, up);
  for (let i = 0; i < SUMS.length; i++) SUMS[i] = 0;
  for (let i = 0; i < corners.length; i += 3) {
    const a = 4 * corners[i];
    const b = 4 * corners[i + 1];
    const c = 4 * corners[i + 2];
    const under = (points[a + 3] < 0 ? 1 : 0) + (points[b + 3] < 0 ? 1 : 0) + (points[c + 3] < 0 ? 1 : 0);
    if (under === 3) addTetrahedron(points, a, b, c);
    else if (under > 0) {
      const end = clipEdge(points, c, a, clipEdge(points, b, c, clipEdge(points, a, b, 0)));
      for (let last = 6; last < end; last += 3) addTetrahedron(CLIPPED, 0, last - 3, last);
    }
  }
  const volume = SUMS[3];
  if (!(volume > 0)) return { fraction: 0, centre: apex };
  const moment = vec3(SUMS[0], SUMS[1], SUMS[2]);
  return { fraction: Math.min(1, volume / solid.volume), centre: addScaled(apex, moment, 1 / volume) };
}
