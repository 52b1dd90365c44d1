/** Jolt's own shapes for one of ours. */
import type Jolt from "jolt-physics";
import { hasArea, reversed } from "../geometry/mesh";
import { barrel, type Mesh, type Primitive, type Shape } from "../geometry/shape";
import { boundsOf } from "../math/bounds";
import { addScaled, cross, length, normalize, scale, sub, type Vec3 } from "../math/vec3";
import { clamp, METRES_PER_UNIT } from "../units";
import type { JoltInstance } from "./instance";

const M = METRES_PER_UNIT;

/** Jolt rounds edges by this much, in units, which makes contacts cheaper. */
const EDGE_RADIUS = 0.25;

function primitive(jolt: JoltInstance, shape: Primitive): Jolt.Shape {
  const { api } = jolt;
  const edge = (...sizes: number[]): number => Math.min(EDGE_RADIUS, Math.min(...sizes) / 10) * M;
  switch (shape.type) {
    case "box":
      return new api.BoxShape(jolt.offset(scale(shape.size, 0.5)), edge(shape.size.x, shape.size.y, shape.size.z));
    case "cylinder":
      return new api.CylinderShape((shape.height / 2) * M, shape.radius * M, edge(shape.height, shape.radius));
    case "capsule":
      if (barrel(shape) > 0) return new api.CapsuleShape((barrel(shape) / 2) * M, shape.radius * M);
      return new api.SphereShape(shape.radius * M);
    case "sphere":
      return new api.SphereShape(shape.radius * M);
  }
}

/** Destroys the settings. It gives nothing for geometry too fine for Jolt. */
function create(jolt: JoltInstance, settings: Jolt.ShapeSettings): Jolt.Shape[] {
  return jolt.using(settings, () => {
    const result = settings.Create();
    const shapes = result.IsValid() ? [result.Get()] : [];
    shapes[0]?.AddRef();
    result.Clear();
    return shapes;
  });
}

function hull(jolt: JoltInstance, points: readonly Vec3[]): Jolt.Shape[] {
  const settings = new jolt.api.ConvexHullShapeSettings();
  settings.mMaxConvexRadius = settings.mMaxErrorConvexRadius = (EDGE_RADIUS / 5) * M;
  settings.mHullTolerance = 0.005 * M;
  for (const point of points) settings.mPoints.push_back(jolt.offset(point));
  return create(jolt, settings);
}

/** Jolt ignores a triangle from behind, so a two-sided mesh has each twice, on vertices of its own. */
function exactMesh(jolt: JoltInstance, { surface, twoSided }: Mesh): Jolt.Shape[] {
  const { api } = jolt;
  const front = surface.triangles.filter((triangle) => hasArea(surface, triangle));
  const back = twoSided ? front.map((triangle) => reversed(triangle).map((i) => i + surface.vertices.length)) : [];
  const vertices = twoSided ? [...surface.vertices, ...surface.vertices] : surface.vertices;
  const settings = new api.MeshShapeSettings();
  const { mTriangleVertices, mIndexedTriangles } = settings;
  mTriangleVertices.resize(vertices.length);
  mIndexedTriangles.resize(front.length + back.length);
  api.HEAPF32.set(
    vertices.flatMap(({ x, y, z }) => [x * M, y * M, z * M]),
    api.getPointer(mTriangleVertices.at(0)) / 4,
  );
  // After its three indices, a triangle has a material and user data.
  api.HEAPU32.set(
    [...front, ...back].flatMap((triangle) => [...triangle, 0, 0]),
    api.getPointer(mIndexedTriangles.at(0)) / 4,
  );
  settings.Sanitize();
  return create(jolt, settings);
}

/** A plate under each triangle; on a two-sided mesh, one that straddles it. */
function shell(jolt: JoltInstance, { surface, twoSided }: Mesh): Jolt.Shape[] {
  const [min, max] = boundsOf(surface.vertices);
  const depth = clamp(length(sub(max, min)) / 100, 0.1, 2);
  const outside = twoSided ? depth / 2 : 0;
  return surface.triangles
    .filter((triangle) => hasArea(surface, triangle))
    .flatMap((triangle) => {
      const [a, b, c] = triangle.map((index) => surface.vertices[index]);
      const normal = normalize(cross(sub(b, a), sub(c, a)));
      const corners = [a, b, c].flatMap((corner) =>
        [outside, outside - depth].map((d) => addScaled(corner, normal, d)),
      );
      return hull(jolt, corners);
    });
}

/** The caller owns one reference to each. */
export function solidsFor(jolt: JoltInstance, shape: Shape, moving: boolean): Jolt.Shape[] {
  if (shape.type === "hull") return hull(jolt, shape.solid.vertices);
  if (shape.type === "mesh") {
    if (!moving) return exactMesh(jolt, shape);
    return shape.moves === "shell" ? shell(jolt, shape) : hull(jolt, shape.outline.vertices);
  }
  const solid = primitive(jolt, shape);
  solid.AddRef();
  return [solid];
}
