/** The poses and the extents of a screen's objects, in a script's coordinates. */
import { atan2Deg, cosDeg, sinDeg } from "../../engine/math/trig";
import type { Pose2D, ScreenObject } from "./objects";

export const IDENTITY_2D: Pose2D = { x: 0, y: 0, angle: 0 };

/** Converts points, as x and y in turn, from a frame to its parent's. */
export function transformPoints({ x, y, angle }: Pose2D, points: readonly number[]): number[] {
  const [cos, sin] = angle === 0 ? [1, 0] : [cosDeg(angle), sinDeg(angle)];
  return points.map((each, i) => (i % 2 ? y + each * cos - points[i - 1] * sin : x + each * cos + points[i + 1] * sin));
}

/** An angle from 0 to 360. */
export const wrapAngle = (angle: number): number => angle - 360 * Math.floor(angle / 360);

export function composePoses(parent: Pose2D, child: Pose2D): Pose2D {
  const [x, y] = transformPoints(parent, [child.x, child.y]);
  return { x, y, angle: wrapAngle(parent.angle + child.angle + 180) - 180 };
}

/** Moves an object's vertices rigidly from one pose of the object to another. */
export const moveVertices = (vertices: readonly number[], from: Pose2D, to: Pose2D): number[] =>
  transformPoints(
    { x: to.x, y: to.y, angle: to.angle - from.angle },
    vertices.map((each, i) => each - (i % 2 ? from.y : from.x)),
  );

/** The mean of the vertices, which is a polygon's position. */
export function centreOf(vertices: readonly number[]): Pose2D {
  const sums = [0, 0];
  for (let i = 0; i < vertices.length; i++) sums[i % 2] += vertices[i];
  const count = Math.max(1, vertices.length / 2);
  return { x: sums[0] / count, y: sums[1] / count, angle: 0 };
}

/** As in Wiremod, the test holds only for a convex polygon, and a point on an edge is outside. */
function polygonContains(vertices: readonly number[], x: number, y: number): boolean {
  const count = vertices.length;
  const side = (i: number, px: number, py: number): number =>
    (vertices[i] - px) * (vertices[(i + 3) % count] - py) - (vertices[(i + 2) % count] - px) * (vertices[i + 1] - py);
  if (count < 6) return false;
  const winding = side(0, vertices[4], vertices[5]) > 0 ? 1 : -1;
  for (let i = 0; i < count; i += 2) if (!(winding * side(i, x, y) > 0)) return false;
  return true;
}

/**
 * Whether an object with the global pose `pose` covers a point. The outline of a box, a circle or a wedge covers its
 * inside. Lines, text and a polygon's outline cover nothing.
 */
export function containsPoint(object: ScreenObject, pose: Pose2D, topLeft: boolean, x: number, y: number): boolean {
  const { type, width, height } = object;
  if (type === "Poly") return polygonContains(moveVertices(object.vertices, object, pose), x, y);
  // Wiremod ignores a circle's angle.
  const angle = type.startsWith("Circle") ? 0 : -pose.angle;
  const [u, v] = transformPoints({ x: 0, y: 0, angle }, [x - pose.x, y - pose.y]);
  if (type.includes("Box")) {
    const [w, h] = [width / 2, height / 2];
    const [across, down] = [Math.abs(topLeft ? u - w : u), Math.abs(topLeft ? v - h : v)];
    if (!(across <= w && down <= h)) return false;
    const radius = type.startsWith("Rounded") ? Math.min(w, h, object.radius) : 0;
    const [cornerX, cornerY] = [across - w + radius, down - h + radius];
    // Wiremod measures a rounded corner against half the box's height.
    return cornerX < 0 || cornerY < 0 || cornerX * cornerX + cornerY * cornerY <= h * h;
  }
  const [p, q] = [u / width, v / height];
  if (!(p * p + q * q <= 1)) return false;
  if (!type.startsWith("Wedge")) return type.startsWith("Circle");
  const bearing = atan2Deg(q, p);
  return bearing >= 0 || bearing <= -object.size;
}
