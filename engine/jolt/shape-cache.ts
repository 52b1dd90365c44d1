import type Jolt from "jolt-physics";
import type { Collider } from "../geometry/compound-shape";
import type { Shape } from "../geometry/shape";
import { ORIGIN, type Pose } from "../math/pose";
import { compose, fromAxisAngle, type Quat } from "../math/quat";
import { X } from "../math/vec3";
import { createJoltShapes } from "./create-shapes";
import { type JoltInstance, readVector } from "./instance";

/** One of a body's colliders, with its pose in the frame of the body's assembly. */
export interface LeafShape {
  readonly bodyId: number;
  readonly collider: Collider;
  readonly pose: Pose;
}

/** An assembly's Jolt shape, and the leaf for each of its sub-shapes. The holder owns one reference. */
export interface BodyShape {
  readonly shape: Jolt.Shape;
  readonly subShapes: readonly LeafShape[];
}

/** Jolt's cylinders and capsules lie along Y, and the engine's along Z. */
const Y_TO_Z = fromAxisAngle(X, 90);

const hasAxis = ({ type }: Shape): boolean => type === "cylinder" || type === "capsule";

/** The rotation of the Jolt shape that gives the engine's shape the rotation `rot`. */
export const joltRotationOf = (shape: Shape, rot: Quat): Quat => (hasAxis(shape) ? compose(rot, Y_TO_Z) : rot);

/** A shape's approximate use of Jolt's heap, relative to a box. Any mesh may be too large to keep unused. */
const memoryCostOf = (shape: Shape): number =>
  shape.type === "mesh" ? Number.POSITIVE_INFINITY : shape.type === "hull" ? 4 * shape.solid.vertices.length : 1;

/** Creates Jolt shapes and caches them, since a large mesh is slow to build and every edit requests it again. */
export class ShapeCache {
  readonly #cached = { exact: new Map<Shape, Jolt.Shape[]>(), movable: new Map<Shape, Jolt.Shape[]>() };
  /** The cost of the shapes created since the last `free`. `#keptCount` is the number of shapes that survived it. */
  #addedCost = 0;
  #keptCount = 0;

  constructor(private readonly jolt: JoltInstance) {}

  /** The Jolt shapes for one of the engine's. They stay valid until the next `freeIfDue`. */
  get(shape: Shape, isDynamic: boolean): Jolt.Shape[] {
    const cached = this.#cached[isDynamic ? "movable" : "exact"];
    let joltShapes = cached.get(shape);
    if (!joltShapes) {
      joltShapes = createJoltShapes(this.jolt, shape, isDynamic);
      cached.set(shape, joltShapes);
      this.#addedCost += memoryCostOf(shape);
    }
    return joltShapes;
  }

  /** Creates the shape of a Jolt body, with its centre of mass at the origin. */
  createBodyShape(leaves: readonly LeafShape[], isDynamic: boolean): BodyShape {
    const { jolt } = this;
    const parts = leaves.flatMap((leaf) =>
      this.get(leaf.collider.shape, isDynamic).map((joltShape) => ({ leaf, joltShape })),
    );
    const subShapes = parts.map(({ leaf }) => leaf);
    const [first] = subShapes;
    const isSingleShape =
      parts.length === 1 && first.pose === ORIGIN && ["box", "sphere"].includes(first.collider.shape.type);
    if (isSingleShape || parts.length === 0) {
      const shape = isSingleShape ? parts[0].joltShape : new jolt.api.EmptyShape();
      shape.AddRef();
      return { shape, subShapes };
    }
    return jolt.using(new jolt.api.StaticCompoundShapeSettings(), (settings) => {
      for (const { leaf, joltShape } of parts) {
        const { pos, rot } = leaf.pose;
        settings.AddShapeShape(jolt.offset(pos), jolt.rotation(joltRotationOf(leaf.collider.shape, rot)), joltShape, 0);
      }
      const result = settings.Create();
      const compound = result.Get();
      // Jolt computes the centre of mass for a uniform density, but each body has its own mass.
      const uniformCentre = readVector(compound.GetCenterOfMass());
      const shape = new jolt.api.OffsetCenterOfMassShape(compound, jolt.vector(uniformCentre, -1));
      shape.AddRef();
      result.Clear();
      return { shape, subShapes };
    });
  }

  /** Frees the shapes that no body uses, once enough new ones have been created. */
  freeIfDue(): void {
    if (this.#addedCost > this.#keptCount + 64) this.free();
  }

  free(): void {
    const both = Object.values(this.#cached);
    const isUsed = (joltShapes: Jolt.Shape[] = []): boolean => joltShapes[0]?.GetRefCount() > 1;
    // A mesh keeps both of its forms, so that freezing and unfreezing its body does not build it each time.
    const isUsedMesh = (shape: Shape): boolean => shape.type === "mesh" && both.some((each) => isUsed(each.get(shape)));
    for (const cached of both) {
      for (const [shape, joltShapes] of cached) {
        if (isUsed(joltShapes) || isUsedMesh(shape)) continue;
        for (const joltShape of joltShapes) joltShape.Release();
        cached.delete(shape);
      }
    }
    this.#addedCost = 0;
    this.#keptCount = this.#cached.exact.size + this.#cached.movable.size;
  }
}
