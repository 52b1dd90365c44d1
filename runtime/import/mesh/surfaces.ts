/** Turns a mesh's triangles into what a scene needs: a compact surface to draw, or a convex hull to collide. */
import { add, sameVector, scale, type Vec3, vec3, X, Y, Z } from "../../../engine/math/vec3";
import { convexHullOf, type IndexedTriangles, type Polyhedron, type Triangle } from "../../scene/geometry";

/** Coordinates are rounded to a thousandth of a unit, which is 25 µm. */
const STEPS_PER_UNIT = 1000;

/** A flat mesh is thickened by this many units on each side, to reach the thickness that a hull needs. */
const PADDING = 0.1;

const snap = (value: number): number => Math.round(value * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0;
const snapped = ({ x, y, z }: Vec3): Vec3 => vec3(snap(x), snap(y), snap(z));

function hashOf({ x, y, z }: Vec3): number {
  const mix = (hash: number, value: number): number =>
    Math.imul((hash ^ (hash >>> 15)) + Math.round(value * STEPS_PER_UNIT), 0x9e3779b1);
  return mix(mix(mix(0, x), y), z) >>> 2;
}

/** Rounds the vertices, merges equal ones, and removes unused vertices and triangles that have collapsed. */
export function welded({ vertices, triangles }: IndexedTriangles): IndexedTriangles {
  const kept: Vec3[] = [];
  const byHash = new Map<number, number>();
  const newIndices = new Int32Array(vertices.length).fill(-1);
  const indexOf = (old: number): number => {
    if (newIndices[old] >= 0) return newIndices[old];
    const point = snapped(vertices[old]);
    // Linear probing. A key of text takes several times as long.
    let hash = hashOf(point);
    let index = byHash.get(hash);
    while (index !== undefined && !sameVector(kept[index], point)) index = byHash.get(++hash);
    if (index === undefined) {
      index = kept.push(point) - 1;
      byHash.set(hash, index);
    }
    newIndices[old] = index;
    return index;
  };
  const renumbered = triangles.map(([a, b, c]): Triangle => [indexOf(a), indexOf(b), indexOf(c)]);
  return { vertices: kept, triangles: renumbered.filter(([a, b, c]) => a !== b && b !== c && c !== a) };
}

/** The hull of rounded points, if a scene would accept its vertices as a hull too. */
function acceptedHullOf(points: readonly Vec3[]): Polyhedron | undefined {
  const hull = points.length > 3 ? convexHullOf(points) : undefined;
  return hull && convexHullOf(hull.vertices) && hull;
}

/** The convex hull of at least one rounded point. Points that are too flat for a hull are padded. */
export function hullOf(points: readonly Vec3[]): { hull: Polyhedron; isPadded: boolean } {
  const exact = acceptedHullOf(points);
  if (exact) return { hull: exact, isPadded: false };
  const offsets = [X, Y, Z].flatMap((axis) => [scale(axis, PADDING), scale(axis, -PADDING)]);
  const padded = points.flatMap((point) => offsets.map((offset) => snapped(add(point, offset))));
  return { hull: convexHullOf(padded) as Polyhedron, isPadded: true };
}

/** A surface with the same look and at most `count` triangles. The simplifier is loaded on first use. */
export async function simplified(surface: IndexedTriangles, count: number): Promise<IndexedTriangles> {
  const { MeshoptSimplifier: simplifier } = await import("meshoptimizer/simplifier");
  await simplifier.ready;
  const { vertices } = surface;
  const positions = Float32Array.from(vertices.flatMap(({ x, y, z }) => [x, y, z]));
  let [indices] = simplifier.simplify(Uint32Array.from(surface.triangles.flat()), positions, 3, 3 * count, 0.02);
  // Collapsing edges keeps the topology, so a mesh of many loose pieces needs clustering to get further.
  if (indices.length > 3 * count) [indices] = simplifier.simplifySloppy(indices, positions, 3, null, 3 * count, 1);
  const triangles = Array.from(
    { length: indices.length / 3 },
    (_, i): Triangle => [indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]],
  );
  return welded({ vertices, triangles });
}
