import type Jolt from "jolt-physics";
import { type Bounds, entryFraction } from "../math/bounds";
import { METRES_PER_UNIT } from "../math/units";
import { add, dot, length, maxAbs, normalize, sub, type Vec3, vec3, ZERO } from "../math/vec3";
import { type JoltInstance, readVector } from "./instance";
import type { JoltBody } from "./jolt-body";
import { type LeafHit, nearer, RayCaster, TIE_MARGIN, toleranceAt } from "./ray-caster";
import type { LeafShape } from "./shape-cache";

export interface Sweep {
  readonly from: Vec3;
  readonly delta: Vec3;
  /** If given, a world-aligned box with these half extents is cast instead of a ray. */
  readonly halfSize: Vec3 | undefined;
  accepts(bodyId: number): boolean;
}

export interface SweepResult {
  /** The hit's normal is zero if the cast starts inside the shape. */
  readonly hit: LeafHit | undefined;
  /** The number of shapes whose bounds the cast crossed: a deterministic measure of the work done. */
  readonly shapesTested: number;
}

/** An overlap of less than this many units counts as touching. The error of Jolt's casts is a fifth of this. */
const BOX_TOLERANCE = 0.02;

/** The convex radius of a cast box, in units. Between two sharp shapes, Jolt's normal is unreliable. */
const BOX_RADIUS = 0.1;

/** A box that touches a surface slides along it, unless it moves into it at more than this angle, in radians. */
const MAX_SLIDING_ANGLE = 0.001;

/** Casts rays and boxes against Jolt's bodies. No result may depend on the order in which Jolt reports bodies. */
export class Caster {
  readonly #rays: RayCaster;
  readonly #query: Jolt.NarrowPhaseQuery;
  readonly #boxSettings: Jolt.ShapeCastSettings;
  readonly #boxHits: Jolt.CastShapeCollectorJS;
  readonly #unitScale: Jolt.Vec3;
  readonly #filters: [Jolt.BroadPhaseLayerFilter, Jolt.ObjectLayerFilter, Jolt.BodyFilterJS, Jolt.ShapeFilter];
  #sweep!: Sweep;
  #tolerance = 0;
  #candidates: JoltBody[] = [];
  #best: LeafHit | undefined;

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    bodyAt: (address: number) => JoltBody,
  ) {
    const { api } = jolt;
    this.#rays = new RayCaster(jolt, physics, bodyAt);
    this.#query = physics.GetNarrowPhaseQueryNoLock();
    this.#boxSettings = new api.ShapeCastSettings();
    // Without this, a box that starts inside a body and moves out of it hits nothing.
    this.#boxSettings.mBackFaceModeConvex = api.EBackFaceMode_CollideWithBackFaces;
    this.#boxSettings.mReturnDeepestPoint = true;
    this.#unitScale = new api.Vec3(1, 1, 1);

    const bodyFilter = new api.BodyFilterJS();
    bodyFilter.ShouldCollide = () => true;
    bodyFilter.ShouldCollideLocked = (address) => {
      const body = bodyAt(address);
      this.#candidates.push(body);
      return body.bodyIds.some(this.#sweep.accepts);
    };
    this.#filters = [new api.BroadPhaseLayerFilter(), new api.ObjectLayerFilter(), bodyFilter, new api.ShapeFilter()];

    this.#boxHits = new api.CastShapeCollectorJS();
    this.#boxHits.AddHit = (address) => this.#addHit(api.wrapPointer(address, api.ShapeCastResult));
    this.#boxHits.OnBody = () => {};
    this.#boxHits.Reset = () => {};
  }

  cast(sweep: Sweep): SweepResult {
    const { from, delta, halfSize, accepts } = sweep;
    const hit = halfSize
      ? this.#castBox(sweep, halfSize)
      : this.#rays.cast(from, delta, ({ bodyId }) => accepts(bodyId));
    const until = hit?.fraction ?? 1;
    let [crossed, passed] = [0, 0];
    for (const { bounds, subShapes } of halfSize ? this.#candidates : this.#rays.candidates) {
      if (crossesBounds(sweep, until, bounds, -BOUNDS_INSET)) crossed += subShapes.reduce(addCost, 0);
      else if (!halfSize && crossesBounds(sweep, until, bounds, NEAR_MISS)) passed++;
    }
    return { hit, shapesTested: crossed + Math.max(0, passed - FREE_NEAR_MISSES) };
  }

  dispose(): void {
    this.#rays.dispose();
    for (const object of [this.#boxSettings, this.#boxHits, this.#unitScale, ...this.#filters])
      this.jolt.api.destroy(object);
  }

  /** The box is shrunk by the tolerance, so that it clears the surfaces that it only touches. */
  #castBox(sweep: Sweep, halfSize: Vec3): LeafHit | undefined {
    const { jolt } = this;
    const { from, delta } = sweep;
    this.#sweep = sweep;
    this.#candidates = [];
    this.#best = undefined;
    this.#tolerance = BOX_TOLERANCE + toleranceAt(maxAbs(from));
    const shrink = (half: number): number => Math.min(this.#tolerance, 0.9 * half);
    const thinnest = Math.min(halfSize.x, halfSize.y, halfSize.z);
    const radius = thinnest > BOX_RADIUS + 2 * this.#tolerance ? BOX_RADIUS : 0;
    const inset = vec3(shrink(halfSize.x) + radius, shrink(halfSize.y) + radius, shrink(halfSize.z) + radius);
    this.#boxSettings.mExtraConvexRadius = radius * METRES_PER_UNIT;
    const box = new jolt.api.BoxShape(jolt.offset(sub(halfSize, inset)), 0);
    box.AddRef();
    const start = jolt.api.RMat44.prototype.sTranslation(jolt.point(from));
    this.#boxHits.ResetEarlyOutFraction();
    jolt.using(new jolt.api.RShapeCast(box, this.#unitScale, start, jolt.offset(delta)), (cast) =>
      this.#query.CastShape(cast, this.#boxSettings, jolt.point(from), this.#boxHits, ...this.#filters),
    );
    box.Release();
    const hit = this.#best as LeafHit | undefined;
    if (!hit || hit.fraction === 0) return hit;
    // The full-size box touches the surface earlier than the shrunken one.
    const { x, y, z } = hit.normal;
    const gap = dot(inset, vec3(Math.abs(x), Math.abs(y), Math.abs(z))) - radius;
    return { ...hit, fraction: Math.max(0, hit.fraction - gap / Math.abs(dot(hit.normal, delta))) };
  }

  /** Handles a hit on the body that most recently passed the filter. */
  #addHit(result: Jolt.ShapeCastResult): void {
    const leaf = this.#candidates[this.#candidates.length - 1].leafAt(result.mSubShapeID2.GetValue());
    if (!this.#sweep.accepts(leaf.bodyId)) return;
    const fraction = result.mFraction;
    const normal = normalize(readVector(result.mPenetrationAxis, -1));
    const isInside = fraction === 0 && result.mPenetrationDepth > this.#tolerance * METRES_PER_UNIT;
    const { delta } = this.#sweep;
    if (fraction === 0 && !isInside && dot(normal, delta) >= -MAX_SLIDING_ANGLE * length(delta)) return;
    this.#best = nearer(this.#best, { leaf, fraction, normal: isInside ? ZERO : normal });
    this.#boxHits.ResetEarlyOutFraction(this.#best.fraction + TIE_MARGIN);
  }
}

/**
 * Bounds are shrunk by this many units before they are counted. It exceeds single precision's error, so Jolt is certain
 * to have reported every body that is counted.
 */
const BOUNDS_INSET = 0.001 / METRES_PER_UNIT;

/**
 * A ray is also tested against bodies whose bounds it misses by less than this many units. Such near misses count as
 * tested shapes, except for the first `FREE_NEAR_MISSES`.
 */
const NEAR_MISS = 0.25;
const FREE_NEAR_MISSES = 8;

/** Whether the cast enters a box, expanded by `growth` on each side, before the fraction `until`. */
function crossesBounds(
  { from, delta, halfSize = ZERO }: Sweep,
  until: number,
  [min, max]: Bounds,
  growth: number,
): boolean {
  const margin = add(halfSize, vec3(growth, growth, growth));
  return entryFraction([sub(sub(min, margin), from), sub(add(max, margin), from)], delta, until) !== undefined;
}

/** A mesh counts as several shapes, since a cast traverses a tree of its triangles. */
const addCost = (sum: number, { collider: { shape } }: LeafShape): number =>
  sum + (shape.type === "mesh" && shape.dynamicMode !== "shell" ? 8 : 1);
