import type Jolt from "jolt-physics";
import type { Collider } from "../geometry/compound-shape";
import type { Shape } from "../geometry/shape";
import { ORIGIN, type Pose } from "../math/pose";
import { compose, fromAxisAngle, type Quat } from "../math/quat";
import { X } from "../math/vec3";
import { solidsFor } from "./create-shapes";
import { type JoltInstance, readVector } from "./instance";

/** One of a body's shapes, placed in the frame of the rigid group that it belongs to. */
export interface LeafShape {
  readonly bodyId: number;
  readonly collider: Collider;
  readonly pose: Pose;
}

/** A rigid group's collision shape, and which leaf each of its sub-shapes stands for. The holder owns one reference. */
export interface BodyShape {
  readonly shape: Jolt.Shape;
  readonly subShapes: readonly LeafShape[];
}

/** Jolt's cylinders and capsules stand along Y; ours along Z. */
const STAND_UP = fromAxisAngle(X, 90);

const stands = ({ type }: Shape): boolean => type === "cylinder" || type === "capsule";

/** How Jolt's own shape is turned, for ours to be turned by `rot`. */
export const turnOf = (shape: Shape, rot: Quat): Quat => (stands(shape) ? compose(rot, STAND_UP) : rot);

/** About how much of Jolt's memory a shape takes, in boxes. Any mesh may take too much to keep unused. */
const weightOf = (shape: Shape): number =>
  shape.type === "mesh" ? Number.POSITIVE_INFINITY : shape.type === "hull" ? 4 * shape.solid.vertices.length : 1;

/** Builds collision shapes. Each of ours is made once and shared, since a large mesh takes long and every edit asks again. */
export class ShapeCache {
  readonly #made = { exact: new Map<Shape, Jolt.Shape[]>(), movable: new Map<Shape, Jolt.Shape[]>() };
  /** The weight of the shapes made since the unused ones were last freed, and how many were kept then. */
  #fresh = 0;
  #kept = 0;

  constructor(private readonly jolt: JoltInstance) {}

  /** Jolt's shapes for one of ours. They stay good until the next `tidy`. */
  solids(shape: Shape, moving: boolean): Jolt.Shape[] {
    const made = this.#made[moving ? "movable" : "exact"];
    let solids = made.get(shape);
    if (!solids) {
      solids = solidsFor(this.jolt, shape, moving);
      made.set(shape, solids);
      this.#fresh += weightOf(shape);
    }
    return solids;
  }

  /** With its mass centre at the origin. */
  collider(leaves: readonly LeafShape[], moving: boolean): BodyShape {
    const { jolt } = this;
    const parts = leaves.flatMap((leaf) => this.solids(leaf.collider.shape, moving).map((solid) => ({ leaf, solid })));
    const subShapes = parts.map(({ leaf }) => leaf);
    const [first] = subShapes;
    const plain = parts.length === 1 && first.pose === ORIGIN && ["box", "sphere"].includes(first.collider.shape.type);
    if (plain || parts.length === 0) {
      const shape = plain ? parts[0].solid : new jolt.api.EmptyShape();
      shape.AddRef();
      return { shape, subShapes };
    }
    return jolt.using(new jolt.api.StaticCompoundShapeSettings(), (settings) => {
      for (const { leaf, solid } of parts) {
        const { pos, rot } = leaf.pose;
        settings.AddShapeShape(jolt.offset(pos), jolt.rotation(turnOf(leaf.collider.shape, rot)), solid, 0);
      }
      const result = settings.Create();
      const compound = result.Get();
      // Jolt puts the mass centre where an even density would; the bodies have masses of their own.
      const evenCentre = readVector(compound.GetCenterOfMass());
      const shape = new jolt.api.OffsetCenterOfMassShape(compound, jolt.vector(evenCentre, -1));
      shape.AddRef();
      result.Clear();
      return { shape, subShapes };
    });
  }

  /** Now and then, frees what no body uses. */
  tidy(): void {
    if (this.#fresh > this.#kept + 64) this.free();
  }

  free(): void {
    for (const made of Object.values(this.#made)) {
      for (const [shape, solids] of made) {
        if (solids[0]?.GetRefCount() > 1) continue;
        for (const solid of solids) solid.Release();
        made.delete(shape);
      }
    }
    this.#fresh = 0;
    this.#kept = this.#made.exact.size + this.#made.movable.size;
  }
}
