/**
 * Counts the tests that Jolt's narrow phase would make, without making them. A test is one shape against another shape
 * or against one triangle. The counts come from bounding boxes alone, and do not depend on the order of bodies.
 */
import type Jolt from "jolt-physics";
import { type Box, boxOfCollider, boxToLocal, boxToWorld } from "../geometry/box";
import { type Bounds, contains, entryFraction } from "../math/bounds";
import { unrotate } from "../math/quat";
import { add, maxAbs, type Vec3, vec3, ZERO } from "../math/vec3";
import { BodyGeometry } from "./body-geometry";
import { BroadPhaseCaster } from "./broad-phase";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import type { LeafShape } from "./shape-cache";

export interface ShapeTests {
  shapes: number;
  triangles: number;
}

/** The broad phase is asked for a box that is larger by this many units, and by this fraction of its coordinates. */
const BROAD_PHASE_MARGIN = { absolute: 0.5, relative: 1e-6 };

/** Whether a world-aligned box meets the bounds on its way along `delta`. */
function sweepMeets(centre: Vec3, half: Vec3, delta: Vec3, { 0: min, 1: max }: Bounds): boolean {
  const low = vec3(min.x - half.x - centre.x, min.y - half.y - centre.y, min.z - half.z - centre.z);
  const high = vec3(max.x + half.x - centre.x, max.y + half.y - centre.y, max.z + half.z - centre.z);
  return contains([low, high], ZERO) || entryFraction([low, high], delta) !== undefined;
}

/** Each counting method stops soon after its count has passed `limit`. */
export class ShapeTestCounter {
  readonly #broadPhase: BroadPhaseCaster;
  #found: JoltBody[] = [];

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    bodyWithId: (id: number) => JoltBody,
  ) {
    this.#broadPhase = new BroadPhaseCaster(jolt, physics, (id) => this.#found.push(bodyWithId(id)));
  }

  /** The bodies whose bounds a world-aligned box meets on its way along `delta`, in no order. The ground is left out. */
  bodiesAlong(centre: Vec3, half: Vec3, delta: Vec3, { skipsStatic = false } = {}): JoltBody[] {
    const { jolt } = this;
    const margin = BROAD_PHASE_MARGIN.absolute + BROAD_PHASE_MARGIN.relative * (maxAbs(centre) + maxAbs(delta));
    this.#found = [];
    this.#broadPhase.cast(centre, add(half, vec3(margin, margin, margin)), delta, skipsStatic);
    return this.#found.filter(
      (body) => !BodyGeometry.of(jolt, body).isGround && sweepMeets(centre, half, delta, body.bounds),
    );
  }

  /** Adds the tests between a body and a box that moves along `delta`. */
  addBoxTests(tests: ShapeTests, box: Box, delta: Vec3, body: JoltBody, limit: number): void {
    const pose = { pos: body.pos, rot: body.rot };
    BodyGeometry.of(this.jolt, body).addBoxTests(tests, boxToLocal(pose, box), unrotate(pose.rot, delta), limit);
  }

  /** The tests between two bodies whose bounds meet, when the first moves along `delta`. There is at least one. */
  betweenBodies(first: JoltBody, second: JoltBody, delta: Vec3, margin: number, limit: number): ShapeTests {
    const [one, other] = [BodyGeometry.of(this.jolt, first), BodyGeometry.of(this.jolt, second)];
    if (!one.isCompound && !other.isCompound && !one.hasStaticMesh && !other.hasStaticMesh)
      return { shapes: 1, triangles: 0 };
    // Each leaf of the simpler body is looked up in the other body's trees.
    const swaps = one.hasStaticMesh || (!other.hasStaticMesh && first.subShapes.length > second.subShapes.length);
    const [probe, target] = swaps ? [second, first] : [first, second];
    const { leaves } = swaps ? other : one;
    const tests = { shapes: 0, triangles: 0 };
    const travel = swaps ? vec3(-delta.x, -delta.y, -delta.z) : delta;
    for (const leaf of leaves) {
      if (tests.shapes + tests.triangles > limit) break;
      this.addBoxTests(tests, boxOfLeaf(probe, leaf, margin), travel, target, limit);
    }
    // A concave mesh is one leaf with a sub-shape for each triangle.
    if (tests.shapes > 0) tests.triangles += probe.subShapes.length - leaves.length;
    tests.shapes = Math.max(1, tests.shapes);
    return tests;
  }

  dispose(): void {
    this.#broadPhase.dispose();
  }
}

/** The bounding box, in the world, of a body's leaf or sensor. `margin` is added on every side. */
export const boxOfLeaf = (body: JoltBody, { collider, pose }: LeafShape, margin: number): Box =>
  boxToWorld({ pos: body.pos, rot: body.rot }, boxOfCollider(collider.shape, pose, margin));
