/** Estimates a cast's work on a height field or a triangle mesh. Rapier neither counts nor limits that work. */
import type { Collider, Heightfield, Shape, TriMesh } from "@dimforge/rapier3d-compat";
import { boundsOf } from "../../engine/math/bounds";
import { rotate } from "../../engine/math/quat";
import { dot, sub, type Vec3, vec3, X, Y, Z } from "../../engine/math/vec3";
import { ownCorners } from "./shapes";

/** Values of Rapier's `ShapeType`. */
const TRI_MESH = 6;
const HEIGHT_FIELD = 7;

/** A side of a shape's bounding box, in the shape's own frame. */
interface Side {
  readonly axis: Vec3;
  readonly length: number;
}

/** A model of a shape, in which its triangles lie evenly on a rectangle, two in each square cell. */
interface Grid {
  readonly triangles: number;
  readonly sides: readonly Side[];
}

const abs = ({ x, y, z }: Vec3): Vec3 => vec3(Math.abs(x), Math.abs(y), Math.abs(z));

const sidesOf = (size: Vec3, axes: Vec3[]): Side[] => axes.map((axis) => ({ axis, length: dot(abs(size), axis) }));

function gridOf(shape: Shape): Grid | undefined {
  if (shape.type === HEIGHT_FIELD) {
    const { nrows, ncols, scale } = shape as Heightfield;
    return { triangles: 2 * nrows * ncols, sides: sidesOf(scale, [X, Z]) };
  }
  if (shape.type !== TRI_MESH) return undefined;
  const [min, max] = boundsOf(ownCorners(shape));
  const longestFirst = sidesOf(sub(max, min), [X, Y, Z]).sort((a, b) => b.length - a.length);
  return { triangles: (shape as TriMesh).indices.length / 3, sides: longestFirst.slice(0, 2) };
}

/**
 * The number of a collider's triangles under a world-aligned box that moves by `delta`. A ray has a `size` of zero.
 * Both vectors are in Rapier's axes and units. Other kinds of shape have no triangles.
 */
export function trianglesSwept(collider: Collider, size: Vec3, delta: Vec3): number {
  const grid = gridOf(collider.shape);
  if (!grid) return 0;
  const { triangles, sides } = grid;
  const cellSide = Math.sqrt((2 * sides[0].length * sides[1].length) / triangles);
  if (!(cellSide > 0)) return triangles;
  const rot = collider.rotation();
  const [u, v] = sides.map(({ axis, length }) => {
    const direction = rotate(rot, axis);
    const cellsIn = (distance: number): number => Math.min(distance, length) / cellSide;
    return { width: 1 + cellsIn(dot(abs(size), abs(direction))), travel: cellsIn(Math.abs(dot(delta, direction))) };
  });
  const cells = u.width * v.width + u.travel * v.width + v.travel * u.width;
  return Math.min(Math.ceil(2 * cells), triangles);
}
