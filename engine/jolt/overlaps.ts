import type Jolt from "jolt-physics";
import type { Shape } from "../geometry/shape";
import { type Pose, toWorld } from "../math/pose";
import { METRES_PER_UNIT } from "../math/units";
import { add, normalize, type Vec3 } from "../math/vec3";
import { type JoltInstance, readVector } from "./instance";
import type { JoltBody } from "./jolt-body";
import { joltRotationOf, type LeafShape, type ShapeCache } from "./shape-cache";
import { createMovingFilter } from "./system";

type Filters = [Jolt.BroadPhaseLayerFilter, Jolt.ObjectLayerFilter, Jolt.BodyFilter, Jolt.ShapeFilter];

export interface Overlap {
  readonly leaf: LeafShape;
  /** The leaf's deepest point. */
  readonly point: Vec3;
  /** From the query shape towards the leaf. */
  readonly normal: Vec3;
}

/**
 * Finds the leaf shapes that a shape overlaps. The order of bodies is unspecified, but the order of each body's leaves
 * is deterministic.
 */
export class Overlaps {
  readonly #query: Jolt.NarrowPhaseQuery;
  readonly #settings: Jolt.CollideShapeSettings;
  readonly #hits: Jolt.CollideShapeCollectorJS;
  readonly #unitScale: Jolt.Vec3;
  readonly #filters: Filters;
  readonly #movingOnly: Jolt.BroadPhaseLayerFilter;
  #body!: JoltBody;
  #found: Overlap[] = [];

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    private readonly shapes: ShapeCache,
    bodyAt: (address: number) => JoltBody,
  ) {
    const { api } = jolt;
    this.#query = physics.GetNarrowPhaseQueryNoLock();
    this.#settings = new api.CollideShapeSettings();
    this.#unitScale = new api.Vec3(1, 1, 1);
    this.#filters = [
      new api.BroadPhaseLayerFilter(),
      new api.ObjectLayerFilter(),
      new api.BodyFilter(),
      new api.ShapeFilter(),
    ];
    this.#movingOnly = createMovingFilter(jolt);
    this.#hits = new api.CollideShapeCollectorJS();
    this.#hits.Reset = () => {};
    this.#hits.OnBody = (address) => {
      this.#body = bodyAt(address);
    };
    this.#hits.AddHit = (address) => {
      const hit = api.wrapPointer(address, api.CollideShapeResult);
      this.#found.push({
        leaf: this.#body.leafAt(hit.mSubShapeID2.GetValue()),
        point: readVector(hit.mContactPointOn2, METRES_PER_UNIT),
        normal: normalize(readVector(hit.mPenetrationAxis)),
      });
    };
  }

  /** `shape` must not be a mesh. */
  find(shape: Shape, pose: Pose, { skipsStatic = false } = {}): Overlap[] {
    const { jolt } = this;
    const [joltShape] = this.shapes.get(shape, true);
    const rot = joltRotationOf(shape, pose.rot);
    const centre = toWorld({ pos: pose.pos, rot }, readVector(joltShape.GetCenterOfMass(), METRES_PER_UNIT));
    const base = jolt.point(centre);
    const frame = jolt.api.RMat44.prototype.sRotationTranslation(jolt.rotation(rot), base);
    this.#found = [];
    const filters = skipsStatic ? (this.#filters.with(0, this.#movingOnly) as Filters) : this.#filters;
    this.#query.CollideShape(joltShape, this.#unitScale, frame, this.#settings, base, this.#hits, ...filters);
    return this.#found.map((overlap) => ({ ...overlap, point: add(overlap.point, centre) }));
  }

  dispose(): void {
    for (const object of [this.#settings, this.#hits, this.#unitScale, this.#movingOnly, ...this.#filters])
      this.jolt.api.destroy(object);
  }
}
