/** Converts the engine's shapes to Jolt's. */
import type Jolt from "jolt-physics";
import { hasArea, reversed } from "../geometry/mesh";
import { capsuleCylinderHeight, type Mesh, type Primitive, type Shape } from "../geometry/shape";
import { planeOf, signedDistance } from "../geometry/solid";
import { boundsOf } from "../math/bounds";
import { clamp, METRES_PER_UNIT } from "../math/units";
import { add, addScaled, length, scale, sub, type Vec3 } from "../math/vec3";
import type { JoltInstance } from "./instance";

const M = METRES_PER_UNIT;

/**
 * The convex radius of a dynamic shape, in units, which makes contacts cheaper. A static or kinematic shape has sharp
 * edges, since two rounded shapes form a groove that deflects whatever lands in it.
 */
const EDGE_RADIUS = 0.25;

/** Jolt drops a point that is within this many units of the hull of the others. */
const HULL_TOLERANCE = 0.005;

function primitive(jolt: JoltInstance, shape: Primitive, edgeRadius: number): Jolt.Shape {
  const { api } = jolt;
  const edge = (...sizes: number[]): number => Math.min(edgeRadius, Math.min(...sizes) / 10) * M;
  switch (shape.type) {
    case "box":
      return new api.BoxShape(jolt.offset(scale(shape.size, 0.5)), edge(shape.size.x, shape.size.y, shape.size.z));
    case "cylinder":
      return new api.CylinderShape((shape.height / 2) * M, shape.radius * M, edge(shape.height, shape.radius));
    case "capsule":
      if (capsuleCylinderHeight(shape) > 0)
        return new api.CapsuleShape((capsuleCylinderHeight(shape) / 2) * M, shape.radius * M);
      return new api.SphereShape(shape.radius * M);
    case "sphere":
      return new api.SphereShape(shape.radius * M);
  }
}

/** Destroys the settings. Returns no shape if the geometry is too small for Jolt. */
function create(jolt: JoltInstance, settings: Jolt.ShapeSettings): Jolt.Shape[] {
  return jolt.using(settings, () => {
    const result = settings.Create();
    const shapes = result.IsValid() ? [result.Get()] : [];
    shapes[0]?.AddRef();
    result.Clear();
    return shapes;
  });
}

function hull(jolt: JoltInstance, points: readonly Vec3[], edgeRadius = EDGE_RADIUS): Jolt.Shape[] {
  const settings = new jolt.api.ConvexHullShapeSettings();
  settings.mMaxConvexRadius = settings.mMaxErrorConvexRadius = (edgeRadius / 5) * M;
  settings.mHullTolerance = HULL_TOLERANCE * M;
  for (const point of points) settings.mPoints.push_back(jolt.offset(point));
  return create(jolt, settings);
}

/** Jolt ignores back faces, so a two-sided mesh gets a reversed copy of each triangle, with separate vertices. */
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

/** One convex plate per triangle: behind the triangle on a closed mesh, and centred on it on an open mesh. */
function shell(jolt: JoltInstance, { surface, outline, closed }: Mesh): Jolt.Shape[] {
  const [min, max] = boundsOf(surface.vertices);
  const depth = clamp(length(sub(max, min)) / 100, 0.1, 2);
  const bounding = outline.triangles.map((triangle) => planeOf(outline, triangle));
  const isWithin = (point: Vec3): boolean => bounding.every((plane) => signedDistance(plane, point) < HULL_TOLERANCE);
  return surface.triangles
    .filter((triangle) => hasArea(surface, triangle))
    .flatMap((triangle) => {
      const corners = triangle.map((index) => surface.vertices[index]);
      const { normal } = planeOf(surface, triangle);
      const raised = (height: number): Vec3[] => corners.map((corner) => addScaled(corner, normal, height));
      if (!closed) return hull(jolt, [...raised(depth / 2), ...raised(-depth / 2)]);
      // At a sharp rim the plate's back would stick out of the mesh, so the plate tapers there.
      const back = raised(-depth);
      const middle = scale(back.reduce(add), 1 / 3);
      return hull(jolt, [...corners, ...back.map((corner) => (isWithin(corner) ? corner : middle))]);
    });
}

/** The caller owns one reference to each shape. */
export function createJoltShapes(jolt: JoltInstance, shape: Shape, isDynamic: boolean): Jolt.Shape[] {
  const edgeRadius = isDynamic ? EDGE_RADIUS : 0;
  if (shape.type === "hull") return hull(jolt, shape.solid.vertices, edgeRadius);
  if (shape.type === "mesh") {
    if (!isDynamic) return exactMesh(jolt, shape);
    return shape.dynamicMode === "shell" ? shell(jolt, shape) : hull(jolt, shape.outline.vertices);
  }
  const solid = primitive(jolt, shape, edgeRadius);
  solid.AddRef();
  return [solid];
}
