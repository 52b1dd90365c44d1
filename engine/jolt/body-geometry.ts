/** The exact shapes of Jolt's bodies, for queries in double precision. */
import { BoundsTree } from "../geometry/bounds-tree";
import { alignedHalfOf, type Box, boxToLocal } from "../geometry/box";
import { ConvexSolid, hullSolid, primitiveSolid } from "../geometry/convex-solid";
import { boundsOfColliders, boundsOfShape } from "../geometry/extent";
import { MeshSolid } from "../geometry/mesh-solid";
import type { Polyhedron } from "../geometry/polyhedron";
import type { Shape } from "../geometry/shape";
import type { Solid } from "../geometry/solid";
import { unrotate } from "../math/quat";
import { length, type Vec3, Z } from "../math/vec3";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import type { LeafShape } from "./shape-cache";

const GROUND = new ConvexSolid([{ normal: Z, offset: 0 }]);

/** Up to this many leaves, a linear search is faster than a tree. */
const MAX_LEAVES_WITHOUT_TREE = 4;

const solids = new WeakMap<Shape | Polyhedron, Solid>();
const geometries = new WeakMap<JoltBody, BodyGeometry>();

function solidFor(shape: Shape, isDynamic: boolean): Solid {
  const isHull = shape.type === "mesh" && isDynamic && shape.dynamicMode === "hull";
  const key = isHull ? shape.outline : shape;
  let solid = solids.get(key);
  if (!solid) {
    if (shape.type === "mesh") solid = isHull ? hullSolid(shape.outline) : new MeshSolid(shape);
    else solid = shape.type === "hull" ? hullSolid(shape.solid) : primitiveSolid(shape);
    solids.set(key, solid);
  }
  return solid;
}

/**
 * Builds what queries need of a body's meshes. For a large mesh that takes as long as many ticks, so it is done when the
 * body is created, and not in the tick of the first query.
 */
export function prepareMeshes(leaves: readonly LeafShape[], isDynamic: boolean): void {
  for (const { collider } of leaves) {
    if (collider.shape.type !== "mesh") continue;
    solidFor(collider.shape, isDynamic);
    boundsOfShape(collider.shape);
  }
}

export class BodyGeometry {
  readonly isDynamic: boolean;
  readonly isGround: boolean;
  readonly isCompound: boolean;
  /** Whether a leaf collides as triangles. A dynamic mesh is made of convex shapes instead. */
  readonly hasStaticMesh: boolean;
  /** The body's leaves, without duplicates. */
  readonly leaves: readonly LeafShape[];
  /** The distance from the body's origin to its farthest point. */
  readonly boundingRadius: number;
  #tree: BoundsTree | undefined;

  private constructor({ api }: JoltInstance, { handle, subShapes }: JoltBody) {
    this.isDynamic = handle.IsDynamic();
    this.isGround = handle.GetShape().GetSubType() === api.EShapeSubType_Plane;
    this.isCompound = subShapes.length > 1;
    this.leaves = [...new Set(subShapes)];
    this.hasStaticMesh = !this.isDynamic && this.leaves.some(({ collider }) => collider.shape.type === "mesh");
    this.boundingRadius = this.leaves.reduce(
      (farthest, { pose, collider }) =>
        Math.max(farthest, length(pose.pos) + length(collider.pose.pos) + collider.boundingRadius),
      0,
    );
  }

  static of(jolt: JoltInstance, body: JoltBody): BodyGeometry {
    let geometry = geometries.get(body);
    if (!geometry) {
      geometry = new BodyGeometry(jolt, body);
      geometries.set(body, geometry);
    }
    return geometry;
  }

  solidOf({ collider }: LeafShape): Solid {
    return this.isGround ? GROUND : solidFor(collider.shape, this.isDynamic);
  }

  /** Visits the leaves near a segment in the body's frame, as `BoundsTree.along` does. */
  along(from: Vec3, delta: Vec3, margin: number, visit: (leaf: LeafShape) => number): void {
    const { leaves } = this;
    if (leaves.length <= MAX_LEAVES_WITHOUT_TREE) {
      for (const leaf of leaves) visit(leaf);
      return;
    }
    this.#leafTree.along(from, delta, margin, (i) => visit(leaves[i]));
  }

  /**
   * Counts the leaves and the triangles whose bounds a box meets on its way along `delta`, both in the body's frame. The
   * count stops once its sum is above `limit`.
   */
  addBoxTests(tests: { shapes: number; triangles: number }, box: Box, delta: Vec3, limit: number): void {
    const visit = (index: number): boolean => {
      const leaf = this.leaves[index];
      const solid = leaf.collider.shape.type === "mesh" && this.solidOf(leaf);
      tests.shapes++;
      if (solid instanceof MeshSolid) {
        const left = limit - tests.shapes - tests.triangles;
        tests.triangles += solid.countTriangles(boxToLocal(leaf.pose, box), unrotate(leaf.pose.rot, delta), left);
      }
      return tests.shapes + tests.triangles <= limit;
    };
    if (this.leaves.length === 1) visit(0);
    else this.#leafTree.sweep(box.pos, alignedHalfOf(box), delta, visit);
  }

  get #leafTree(): BoundsTree {
    this.#tree ??= BoundsTree.around(
      this.leaves.map(({ collider, pose }) => boundsOfColliders([{ ...collider, pose }])),
    );
    return this.#tree;
  }
}
