import type Jolt from "jolt-physics";
import { type Bounds, entryInto } from "../math/bounds";
import { add, normalize, sub, type Vec3, vec3 } from "../math/vec3";
import { METRES_PER_UNIT } from "../units";
import { type JoltInstance, readVector } from "./instance";
import type { Rigid } from "./rigid";
import type { Leaf } from "./shapes";

export interface Sweep {
  readonly from: Vec3;
  readonly delta: Vec3;
  /** Half the size of a world-aligned box to sweep in place of a ray. */
  readonly halfSize: Vec3 | undefined;
  accepts(bodyId: number): boolean;
}

export interface SweepHit {
  readonly leaf: Leaf;
  readonly fraction: number;
  readonly normal: Vec3;
}

export interface SweepResult {
  readonly hit: SweepHit | undefined;
  /** The shapes whose bounds lay on the way: a measure of the work done that is the same on every machine. */
  readonly shapesMet: number;
}

/** Lets hits level with the best one through, since Jolt reports only those strictly nearer than its cut-off. */
const TIE_MARGIN = 1e-6;

/**
 * Casts rays and boxes against Jolt's bodies. The order in which Jolt meets bodies depends on its
 * tree, which differs after a restore, so nothing here may: of equal hits, the lowest body id wins.
 */
export class Caster {
  readonly #query: Jolt.NarrowPhaseQuery;
  readonly #ray: Jolt.RRayCast;
  readonly #raySettings: Jolt.RayCastSettings;
  readonly #rayHits: Jolt.CastRayCollectorJS;
  readonly #boxSettings: Jolt.ShapeCastSettings;
  readonly #boxHits: Jolt.CastShapeCollectorJS;
  readonly #unitScale: Jolt.Vec3;
  readonly #filters: [Jolt.BroadPhaseLayerFilter, Jolt.ObjectLayerFilter, Jolt.BodyFilterJS, Jolt.ShapeFilter];
  #sweep!: Sweep;
  #met: Rigid[] = [];
  #best: SweepHit | undefined;

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    rigidAt: (address: number) => Rigid,
  ) {
    const { api } = jolt;
    this.#query = physics.GetNarrowPhaseQueryNoLock();
    this.#ray = new api.RRayCast();
    this.#raySettings = new api.RayCastSettings();
    this.#boxSettings = new api.ShapeCastSettings();
    // Without this, a box that starts inside a body and moves out of it hits nothing.
    this.#boxSettings.mBackFaceModeConvex = api.EBackFaceMode_CollideWithBackFaces;
    this.#unitScale = new api.Vec3(1, 1, 1);

    const bodyFilter = new api.BodyFilterJS();
    bodyFilter.ShouldCollide = () => true;
    bodyFilter.ShouldCollideLocked = (address) => {
      const rigid = rigidAt(address);
      this.#met.push(rigid);
      return rigid.bodyIds.some(this.#sweep.accepts);
    };
    this.#filters = [new api.BroadPhaseLayerFilter(), new api.ObjectLayerFilter(), bodyFilter, new api.ShapeFilter()];

    this.#rayHits = new api.CastRayCollectorJS();
    this.#rayHits.AddHit = (address) => {
      const { mFraction, mSubShapeID2 } = api.wrapPointer(address, api.RayCastResult);
      this.#offer(this.#rayHits, mSubShapeID2, mFraction, (rigid) =>
        readVector(rigid.handle.GetWorldSpaceSurfaceNormal(mSubShapeID2, this.#ray.GetPointOnRay(mFraction))),
      );
    };
    this.#boxHits = new api.CastShapeCollectorJS();
    this.#boxHits.AddHit = (address) => {
      const hit = api.wrapPointer(address, api.ShapeCastResult);
      this.#offer(this.#boxHits, hit.mSubShapeID2, hit.mFraction, () =>
        normalize(readVector(hit.mPenetrationAxis, -1)),
      );
    };
    for (const collector of [this.#rayHits, this.#boxHits]) {
      collector.OnBody = () => {};
      collector.Reset = () => {};
    }
  }

  cast(sweep: Sweep): SweepResult {
    this.#sweep = sweep;
    this.#met = [];
    this.#best = undefined;
    if (sweep.halfSize) this.#castBox(sweep, sweep.halfSize);
    else this.#castRay(sweep);
    const hit = this.#best as SweepHit | undefined;
    let shapesMet = 0;
    for (const rigid of this.#met) {
      if (crossesBounds(sweep, hit?.fraction ?? 1, rigid.bounds)) shapesMet += rigid.subShapes.reduce(addEffort, 0);
    }
    return { hit, shapesMet };
  }

  dispose(): void {
    const owned = [this.#ray, this.#raySettings, this.#rayHits, this.#boxSettings, this.#boxHits, this.#unitScale];
    for (const object of [...owned, ...this.#filters]) this.jolt.api.destroy(object);
  }

  #castRay({ from, delta }: Sweep): void {
    this.#ray.mOrigin = this.jolt.point(from);
    this.#ray.mDirection = this.jolt.offset(delta);
    this.#rayHits.ResetEarlyOutFraction();
    this.#query.CastRay(this.#ray, this.#raySettings, this.#rayHits, ...this.#filters);
  }

  #castBox({ from, delta }: Sweep, halfSize: Vec3): void {
    const { jolt } = this;
    const box = new jolt.api.BoxShape(jolt.offset(halfSize), 0);
    box.AddRef();
    const start = jolt.api.RMat44.prototype.sTranslation(jolt.point(from));
    this.#boxHits.ResetEarlyOutFraction();
    jolt.using(new jolt.api.RShapeCast(box, this.#unitScale, start, jolt.offset(delta)), (cast) =>
      this.#query.CastShape(cast, this.#boxSettings, jolt.point(from), this.#boxHits, ...this.#filters),
    );
    box.Release();
  }

  /** Considers a hit on the body that last passed the filter. */
  #offer(
    collector: Jolt.CastRayCollector | Jolt.CastShapeCollector,
    subShape: Jolt.SubShapeID,
    fraction: number,
    normalOn: (rigid: Rigid) => Vec3,
  ): void {
    const rigid = this.#met[this.#met.length - 1];
    const leaf = rigid.leafAt(subShape.GetValue());
    const { bodyId } = leaf;
    const best = this.#best;
    const beaten = best && (best.fraction < fraction || (best.fraction === fraction && best.leaf.bodyId <= bodyId));
    if (beaten || !this.#sweep.accepts(bodyId)) return;
    this.#best = { leaf, fraction, normal: normalOn(rigid) };
    collector.ResetEarlyOutFraction(fraction + TIE_MARGIN);
  }
}

/** A margin in units, wider than single precision's error, so that Jolt is sure to have met whatever is counted. */
const GRAZE = 0.001 / METRES_PER_UNIT;

/** Whether the sweep, up to `until`, passes well inside a box. */
function crossesBounds({ from, delta, halfSize = vec3(0, 0, 0) }: Sweep, until: number, [min, max]: Bounds): boolean {
  const margin = sub(halfSize, vec3(GRAZE, GRAZE, GRAZE));
  return entryInto([sub(sub(min, margin), from), sub(add(max, margin), from)], delta, until) !== undefined;
}

/** A mesh counts as several shapes, since a cast walks a tree of its triangles. */
const addEffort = (sum: number, { piece: { shape } }: Leaf): number =>
  sum + (shape.type === "mesh" && shape.moves !== "shell" ? 8 : 1);
