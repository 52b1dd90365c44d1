/// <reference path="./quickhull.d.ts" />
import quickHull from "quickhull3d/dist/quickhull3d.js";
import { boundsOf } from "../math/bounds";
import { cosDeg, sinDeg } from "../math/trig";
import {
  add,
  cross,
  dot,
  length,
  normalize,
  projectOnPlane,
  scale,
  sub,
  toTriple,
  type Vec3,
  vec3,
} from "../math/vec3";
import { type Polyhedron, polyhedron, type Triangle } from "./polyhedron";

/** Jolt's limit. */
const MAX_HULL_POINTS = 256;

/** A set of points that is thinner than this many units counts as flat. */
const MIN_THICKNESS = 0.05;

const GOLDEN_ANGLE = 180 * (3 - Math.sqrt(5));

function farthest(points: readonly Vec3[], measure: (point: Vec3) => number): Vec3 {
  let [best] = points;
  let bestValue = measure(best);
  for (const point of points) {
    const value = measure(point);
    if (value > bestValue) [best, bestValue] = [point, value];
  }
  return best;
}

/**
 * Keeps the support point in each of `MAX_HULL_POINTS` directions. The directions form a Fibonacci sphere, scaled so
 * that they are evenly spread over the points' bounding box.
 */
function decimate(points: readonly Vec3[]): Vec3[] {
  const [min, max] = boundsOf(points);
  const size = add(sub(max, min), vec3(MIN_THICKNESS, MIN_THICKNESS, MIN_THICKNESS));
  const kept = Array.from({ length: MAX_HULL_POINTS }, (_, i) => {
    const z = 1 - (2 * i) / (MAX_HULL_POINTS - 1);
    const ring = Math.sqrt(1 - z * z);
    const [x, y] = [ring * cosDeg(i * GOLDEN_ANGLE), ring * sinDeg(i * GOLDEN_ANGLE)];
    const direction = vec3(x / size.x, y / size.y, z / size.z);
    return farthest(points, (point) => dot(point, direction));
  });
  return [...new Set(kept)];
}

function isFlat(points: readonly Vec3[]): boolean {
  const offsets = points.map((point) => sub(point, points[0]));
  const along = normalize(farthest(offsets, length));
  const wide = farthest(offsets, (offset) => length(projectOnPlane(offset, along)));
  const normal = normalize(cross(along, wide));
  return offsets.every((offset) => Math.abs(dot(offset, normal)) < MIN_THICKNESS);
}

/** The convex hull, with at most `MAX_HULL_POINTS` vertices. Undefined if the points are flat. */
export function convexHullOf(allPoints: readonly Vec3[]): Polyhedron | undefined {
  const points = allPoints.length > MAX_HULL_POINTS ? decimate(allPoints) : allPoints;
  if (isFlat(points)) return undefined;
  const faces: number[][] = quickHull(points.map(toTriple));
  const used = [...new Set(faces.flat())];
  const triangles = faces.map(([a, b, c]): Triangle => [used.indexOf(a), used.indexOf(b), used.indexOf(c)]);
  return polyhedron({ vertices: used.map((index) => points[index]), triangles });
}

export function boxBetween(min: Vec3, max: Vec3): Polyhedron {
  const vertices = Array.from({ length: 8 }, (_, i) =>
    vec3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z),
  );
  const sides = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  const triangles = sides.flatMap(([a, b, c, d]): Triangle[] => [
    [a, b, c],
    [a, c, d],
  ]);
  return polyhedron({ vertices, triangles });
}

/** A faceted solid of revolution about Z. The outline is a list of (radius, z) pairs, from the bottom up. */
export function lathe(outline: readonly (readonly [number, number])[], sides: number): Polyhedron {
  const vertices = outline.flatMap(([radius, z]) =>
    Array.from({ length: sides }, (_, i) =>
      add(scale(vec3(cosDeg((360 * i) / sides), sinDeg((360 * i) / sides), 0), radius), vec3(0, 0, z)),
    ),
  );
  const triangles = vertices.slice(sides).flatMap((_, low): Triangle[] => {
    const next = low - (low % sides) + ((low + 1) % sides);
    return [
      [low, next, next + sides],
      [low, next + sides, low + sides],
    ];
  });
  return polyhedron({ vertices, triangles });
}
