/** The exact shapes of Jolt's bodies, for queries in double precision. */
import { BoundsTree } from "../geometry/bounds-tree";
import { ConvexSolid, hullSolid, primitiveSolid } from "../geometry/convex-solid";
import { boundsOfColliders } from "../geometry/extent";
import { MeshSolid } from "../geometry/mesh-solid";
import type { Polyhedron } from "../geometry/polyhedron";
import type { Shape } from "../geometry/shape";
import type { Solid } from "../geometry/solid";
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

export class BodyGeometry {
  readonly isDynamic: boolean;
  readonly isGround: boolean;
  readonly isCompound: boolean;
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
    this.#tree ??= new BoundsTree(leaves.length, (i) =>
      boundsOfColliders([{ ...leaves[i].collider, pose: leaves[i].pose }]),
    );
    this.#tree.along(from, delta, margin, (i) => visit(leaves[i]));
  }
}
