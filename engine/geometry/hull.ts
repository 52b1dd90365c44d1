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

/** The solver's limit. */
const MAX_HULL_POINTS = 256;

/** Points that span less than this many units across are flat. */
const MIN_THICKNESS = 0.05;

const GOLDEN_ANGLE = 180 * (3 - Math.sqrt(5));

function farthest(points: readonly Vec3[], measure: (point: Vec3) => number): Vec3 {
  let [best] = points;
  let most = measure(best);
  for (const point of points) {
    const value = measure(point);
    if (value > most) [best, most] = [point, value];
  }
  return best;
}

/** The outermost point in each of some directions, which are spread evenly after the bounds are made a cube. */
function thinOut(points: readonly Vec3[]): Vec3[] {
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
  const spokes = points.map((point) => sub(point, points[0]));
  const along = normalize(farthest(spokes, length));
  const wide = farthest(spokes, (spoke) => length(projectOnPlane(spoke, along)));
  const normal = normalize(cross(along, wide));
  return spokes.every((spoke) => Math.abs(dot(spoke, normal)) < MIN_THICKNESS);
}

/** The convex hull, of at most `MAX_HULL_POINTS` of the points. Undefined if they are flat. */
export function convexHullOf(given: readonly Vec3[]): Polyhedron | undefined {
  const points = given.length > MAX_HULL_POINTS ? thinOut(given) : given;
  if (isFlat(points)) return undefined;
  const faces: number[][] = quickHull(points.map(toTriple));
  const used = [...new Set(faces.flat())];
  const triangles = faces.map(([a, b, c]): Triangle => [used.indexOf(a), used.indexOf(b), used.indexOf(c)]);
  return polyhedron({ vertices: used.map((index) => points[index]), triangles });
}

/** A box between two corners. */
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

/** The solid of an outline turned about Z, with flat sides. The outline is (radius, z) pairs, from the bottom up. */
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
