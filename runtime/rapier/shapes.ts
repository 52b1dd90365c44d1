/** Measures and makes Rapier's shapes without importing Rapier, which the game has loaded. */
import type { Cuboid, RigidBody, Shape, World } from "@dimforge/rapier3d-compat";
import { type Bounds, boundsOf } from "../../engine/math/bounds";
import { toWorld } from "../../engine/math/pose";
import type { Quat } from "../../engine/math/quat";
import { add, scale, sub, type Vec3, vec3 } from "../../engine/math/vec3";

/** The fields of the classes that derive from `Shape`. Capsules, cylinders and cones lie along Y. */
interface ShapeFields {
  readonly halfExtents?: Vec3;
  readonly radius?: number;
  readonly halfHeight?: number;
  readonly borderRadius?: number;
  readonly vertices?: Float32Array;
  readonly shapes?: readonly Shape[];
  readonly positions?: readonly Vec3[];
  readonly rotations?: readonly Quat[];
}

/** Rapier's `ShapeType.Capsule`. A capsule's `halfHeight` leaves out its caps. */
const CAPSULE = 2;

const cornersOf = ([min, max]: Bounds): Vec3[] =>
  [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => vec3(x, y, z))));

/** Points whose bounding box is the shape's, without its border. Empty for terrain and other unmeasured shapes. */
function extremesOf(shape: Shape): Vec3[] {
  const { halfExtents, radius, halfHeight, vertices, shapes, positions = [], rotations = [] } = shape as ShapeFields;
  if (shapes) return shapes.flatMap((child, i) => placedCorners(child, positions[i], rotations[i]));
  if (vertices)
    return Array.from({ length: vertices.length / 3 }, (_, i) =>
      vec3(vertices[3 * i], vertices[3 * i + 1], vertices[3 * i + 2]),
    );
  if (halfExtents) return [scale(halfExtents, -1), halfExtents];
  if (radius === undefined) return [];
  const half = vec3(radius, (halfHeight ?? radius) + (shape.type === CAPSULE ? radius : 0), radius);
  return [scale(half, -1), half];
}

/** A mesh may have millions of vertices, and a script may ask for its bounds in every tick. */
const cornersByShape = new WeakMap<Shape, readonly Vec3[]>();

/** The corners of a shape's bounding box, in the shape's own frame. */
export function ownCorners(shape: Shape): readonly Vec3[] {
  const known = cornersByShape.get(shape);
  if (known) return known;
  const points = extremesOf(shape);
  if (points.length === 0) return [];
  const [min, max] = boundsOf(points);
  const { borderRadius = 0 } = shape as ShapeFields;
  const border = vec3(borderRadius, borderRadius, borderRadius);
  const corners = cornersOf([sub(min, border), add(max, border)]);
  // Rapier resizes the other shapes in place.
  if ("vertices" in shape) cornersByShape.set(shape, corners);
  return corners;
}

/** The corners of a shape's bounding box, in the frame in which the shape has this pose. */
const placedCorners = (shape: Shape, pos: Vec3, rot: Quat): Vec3[] =>
  ownCorners(shape).map((corner) => toWorld({ pos, rot }, corner));

/** The corners of the bounding boxes of a body's solid colliders, in the body's frame. */
export function colliderCorners(body: RigidBody): Vec3[] {
  return Array.from({ length: body.numColliders() }, (_, i) => body.collider(i))
    .filter((collider) => !collider.isSensor())
    .flatMap((each) =>
      placedCorners(each.shape, each.translationWrtParent() as Vec3, each.rotationWrtParent() as Quat),
    );
}

type RawShape = ReturnType<Shape["intoRaw"]>;
type RawShapeClass = { cuboid(x: number, y: number, z: number): RawShape };

const rawShapeClasses = new WeakMap<World, RawShapeClass>();

/**
 * A box for `castShape`, which calls only `intoRaw`. A raw shape must come from the world's own copy of Rapier, so its
 * class is taken from one of the world's colliders. Undefined if the world has none.
 */
export function boxFor(world: World, { x, y, z }: Vec3): Shape | undefined {
  let rawClass = rawShapeClasses.get(world);
  if (!rawClass) {
    const colliders = world.colliders.getAll();
    const simplest = colliders.find((collider) => collider.shapeType() <= CAPSULE) ?? colliders[0];
    if (!simplest) return undefined;
    const raw = simplest.shape.intoRaw();
    rawClass = raw.constructor as unknown as RawShapeClass;
    raw.free();
    rawShapeClasses.set(world, rawClass);
  }
  return { intoRaw: () => rawClass.cuboid(Math.abs(x) / 2, Math.abs(y) / 2, Math.abs(z) / 2) } as Cuboid;
}
