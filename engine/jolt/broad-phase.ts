import type Jolt from "jolt-physics";
import { add, sub, type Vec3 } from "../math/vec3";
import type { JoltInstance } from "./instance";
import { createMovingFilter } from "./system";

/** Casts world-aligned boxes through Jolt's broad phase. */
export class BroadPhaseCaster {
  readonly #query: Jolt.BroadPhaseQuery;
  readonly #cast: Jolt.AABoxCast;
  readonly #collector: Jolt.CastShapeBodyCollectorJS;
  readonly #allLayers: Jolt.BroadPhaseLayerFilter;
  readonly #movingOnly: Jolt.BroadPhaseLayerFilter;
  readonly #allObjects: Jolt.ObjectLayerFilter;

  /** A cast calls `visit` from inside Jolt, in no order, with Jolt's id of each body whose bounds the box may meet. */
  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    visit: (id: number) => void,
  ) {
    const { api } = jolt;
    this.#query = physics.GetBroadPhaseQuery();
    this.#cast = new api.AABoxCast();
    this.#allLayers = new api.BroadPhaseLayerFilter();
    this.#movingOnly = createMovingFilter(jolt);
    this.#allObjects = new api.ObjectLayerFilter();
    this.#collector = new api.CastShapeBodyCollectorJS();
    this.#collector.Reset = () => {};
    // A result begins with its body's id.
    this.#collector.AddHit = (address) => visit(api.HEAPU32[address / 4]);
  }

  cast(centre: Vec3, half: Vec3, delta: Vec3, skipsStatic = false): void {
    const { jolt } = this;
    const box = this.#cast.mBox;
    box.mMin = jolt.offset(sub(centre, half));
    box.mMax = jolt.offset(add(centre, half));
    this.#cast.mDirection = jolt.offset(delta);
    this.#collector.ResetEarlyOutFraction();
    const layers = skipsStatic ? this.#movingOnly : this.#allLayers;
    this.#query.CastAABox(this.#cast, this.#collector, layers, this.#allObjects);
  }

  /** Ends the current cast at this fraction of its way. Call this from `visit`. */
  stopAt(fraction: number): void {
    this.#collector.ResetEarlyOutFraction(fraction);
  }

  dispose(): void {
    for (const object of [this.#cast, this.#collector, this.#allLayers, this.#movingOnly, this.#allObjects])
      this.jolt.api.destroy(object);
  }
}
