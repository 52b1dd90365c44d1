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

/** With no more leaves than this, trying each is quicker than a tree. */
const FEW_LEAVES = 4;

const solids = new WeakMap<Shape | Polyhedron, Solid>();
const geometries = new WeakMap<JoltBody, RigidGeometry>();

function solidFor(shape: Shape, isFree: boolean): Solid {
  const isHull = shape.type === "mesh" && isFree && shape.moves === "hull";
  const key = isHull ? shape.outline : shape;
  let solid = solids.get(key);
  if (!solid) {
    if (shape.type === "mesh") solid = isHull ? hullSolid(shape.outline) : new MeshSolid(shape);
    else solid = shape.type === "hull" ? hullSolid(shape.solid) : primitiveSolid(shape);
    solids.set(key, solid);
  }
  return solid;
}

export class RigidGeometry {
  /** Whether forces move it. */
  readonly isFree: boolean;
  readonly isGround: boolean;
  /** Whether Jolt has it as several shapes. */
  readonly isCompound: boolean;
  /** Each of its leaves, once. */
  readonly leaves: readonly LeafShape[];
  /** From its origin to its farthest point. */
  readonly reach: number;
  #tree: BoundsTree | undefined;

  private constructor({ api }: JoltInstance, { handle, subShapes }: JoltBody) {
    this.isFree = handle.IsDynamic();
    this.isGround = handle.GetShape().GetSubType() === api.EShapeSubType_Plane;
    this.isCompound = subShapes.length > 1;
    this.leaves = [...new Set(subShapes)];
    this.reach = this.leaves.reduce(
      (most, { pose, collider: piece }) =>
        Math.max(most, length(pose.pos) + length(piece.pose.pos) + piece.boundingRadius),
      0,
    );
  }

  static of(jolt: JoltInstance, rigid: JoltBody): RigidGeometry {
    let geometry = geometries.get(rigid);
    if (!geometry) {
      geometry = new RigidGeometry(jolt, rigid);
      geometries.set(rigid, geometry);
    }
    return geometry;
  }

  solidOf({ collider: piece }: LeafShape): Solid {
    return this.isGround ? GROUND : solidFor(piece.shape, this.isFree);
  }

  /** Visits the leaves near a segment in the rigid's frame, as `BoundsTree.along` does. */
  along(from: Vec3, delta: Vec3, margin: number, visit: (leaf: LeafShape) => number): void {
    const { leaves } = this;
    if (leaves.length <= FEW_LEAVES) {
      for (const leaf of leaves) visit(leaf);
      return;
    }
    this.#tree ??= new BoundsTree(leaves.length, (i) =>
      boundsOfColliders([{ ...leaves[i].collider, pose: leaves[i].pose }]),
    );
    this.#tree.along(from, delta, margin, (i) => visit(leaves[i]));
  }
}
