/** Triangle meshes and height fields. */
import { boundsOf } from "../math/bounds";
import { add, cross, length, sub, type Vec3, vec3 } from "../math/vec3";
import { boxBetween, convexHullOf } from "./hull";
import { type IndexedTriangles, type Polyhedron, polyhedron, type Triangle } from "./polyhedron";
import type { Mesh } from "./shape";

export const MAX_MESH_TRIANGLES = 131_072;

/** A mesh with more triangles uses its convex hull for mass and buoyancy, and for collisions while it is dynamic. */
const MAX_CONCAVE_TRIANGLES = 1000;

/** Jolt discards a triangle whose area is below about this, in unit². */
const MIN_AREA = 0.002;

/** Merges coincident vertices, which mesh files repeat along seams, and drops unused ones. */
function mergeVertices({ vertices, triangles }: IndexedTriangles): IndexedTriangles {
  const merged: Vec3[] = [];
  const byPosition = new Map<string, number>();
  const known: number[] = [];
  const indexOf = (old: number): number => {
    const { x, y, z } = vertices[old];
    const position = `${x} ${y} ${z}`;
    if (!byPosition.has(position)) byPosition.set(position, merged.push(vertices[old]) - 1);
    return byPosition.get(position) as number;
  };
  const renumber = (old: number): number => (known[old] ??= indexOf(old));
  const kept = triangles
    .map(([a, b, c]): Triangle => [renumber(a), renumber(b), renumber(c)])
    .filter(([a, b, c]) => a !== b && b !== c && c !== a);
  return { vertices: merged, triangles: kept };
}

/** Whether the surface encloses a volume: each edge must be traversed equally often in both directions. */
function isClosed({ vertices, triangles }: IndexedTriangles): boolean {
  const balance = new Map<number, number>();
  for (const triangle of triangles) {
    for (const [corner, from] of triangle.entries()) {
      const to = triangle[(corner + 1) % 3];
      const edge = Math.min(from, to) * vertices.length + Math.max(from, to);
      balance.set(edge, (balance.get(edge) ?? 0) + (from < to ? 1 : -1));
    }
  }
  return [...balance.values()].every((count) => count === 0);
}

export const hasArea = ({ vertices }: IndexedTriangles, [a, b, c]: Triangle): boolean =>
  length(cross(sub(vertices[b], vertices[a]), sub(vertices[c], vertices[a]))) > 2 * MIN_AREA;

export const reversed = ([a, b, c]: Triangle): Triangle => [a, c, b];

/** A substitute volume for a mesh that has none: its bounding box, padded to at least one unit thick. */
function paddedBounds(vertices: readonly Vec3[]): Polyhedron {
  const [min, max] = boundsOf(vertices);
  const margin = vec3(0.5, 0.5, 0.5);
  return boxBetween(sub(min, margin), add(max, margin));
}

/** Undefined if every triangle is degenerate. A closed mesh may have either winding. */
export function meshShape(input: IndexedTriangles): Mesh | undefined {
  let surface = mergeVertices(input);
  if (!surface.triangles.some((triangle) => hasArea(surface, triangle))) return undefined;
  const { vertices, triangles } = surface;
  const hull = convexHullOf(vertices);
  const filled = hull && isClosed(surface) ? polyhedron(surface) : undefined;
  const closed = hull !== undefined && filled !== undefined && Math.abs(filled.volume) > 1e-6 * hull.volume;
  if (closed && filled.volume < 0) surface = { vertices, triangles: triangles.map(reversed) };
  const outline = hull ?? paddedBounds(vertices);
  const small = triangles.length <= MAX_CONCAVE_TRIANGLES;
  const solid = closed && small ? polyhedron(surface) : outline;
  const concave = small && (!closed || solid.volume < 0.999 * outline.volume);
  return {
    type: "mesh",
    surface,
    solid,
    outline,
    closed,
    twoSided: true,
    dynamicMode: concave ? "shell" : hull ? "hull" : "never",
  };
}

/** Each row runs along X, and successive rows advance along Y. The grid is centred on the origin. */
export function heightField(rows: readonly (readonly number[])[], [width, depth]: readonly number[]): Mesh {
  const columns = rows[0].length;
  const vertices = rows.flatMap((row, j) =>
    row.map((z, i) => vec3(width * (i / (columns - 1) - 0.5), depth * (j / (rows.length - 1) - 0.5), z)),
  );
  const triangles = vertices.slice(columns).flatMap((_, i): Triangle[] =>
    (i + 1) % columns === 0
      ? []
      : [
          [i, i + 1, i + columns + 1],
          [i, i + columns + 1, i + columns],
        ],
  );
  const solid = paddedBounds(vertices);
  return {
    type: "mesh",
    surface: { vertices, triangles },
    solid,
    outline: solid,
    closed: false,
    twoSided: false,
    dynamicMode: "never",
  };
}
