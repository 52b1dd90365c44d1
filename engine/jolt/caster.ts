import type Jolt from "jolt-physics";
import { type Bounds, entryFraction } from "../math/bounds";
import { ORIGIN } from "../math/pose";
import { METRES_PER_UNIT } from "../math/units";
import { add, dot, length, maxAbs, normalize, scale, sub, type Vec3, vec3, ZERO } from "../math/vec3";
import { type JoltInstance, readVector } from "./instance";
import type { JoltBody } from "./jolt-body";
import { type LeafHit, nearer, RayCaster, TIE_MARGIN, toleranceAt } from "./ray-caster";
import type { ShapeTestCounter } from "./shape-tests";

/** The kinds of work that a cast can do a great deal of. */
export type CastWork =
  /** A ray's visit to a mesh's tree node or triangle. */
  | "meshVisit"
  /** A look at the bounds of a body on a box's way. */
  | "bounds"
  /** A box's test against a triangle on its way. */
  | "triangle"
  /** A box's test against a triangle whose bounds it starts in. This may need the depth of penetration. */
  | "startTriangle"
  /** A box's test against another shape. */
  | "shape";

/** Limits the work of a cast. Its methods are never called from inside Jolt, so they may throw. */
export interface CastMeter {
  /** How much of this work the caller can still pay for. */
  affordable(work: CastWork): number;
  /** Must throw if `count` is more than is affordable. */
  pay(work: CastWork, count: number): void;
}

export interface Sweep {
  readonly from: Vec3;
  readonly delta: Vec3;
  /** If given, a world-aligned box with these half extents is cast instead of a ray. */
  readonly halfSize: Vec3 | undefined;
  readonly meter: CastMeter | undefined;
  accepts(bodyId: number): boolean;
}

export interface SweepResult {
  /** The hit's normal is zero if the cast starts inside the shape. */
  readonly hit: LeafHit | undefined;
  /** The number of shapes whose bounds the cast crossed: a deterministic measure of the work that no meter was paid for. */
  readonly shapesTested: number;
}

/** An overlap of less than this many units counts as touching. The error of Jolt's casts is a fifth of this. */
const BOX_TOLERANCE = 0.02;

/** The convex radius of a cast box, in units. Between two sharp shapes, Jolt's normal is unreliable. */
const BOX_RADIUS = 0.1;

/** A box that touches a surface slides along it, unless it moves into it at more than this angle, in radians. */
const MAX_SLIDING_ANGLE = 0.001;

/** A metered box with more tests than this on its way is cast in stages. */
const MAX_TESTS_IN_ONE_STAGE = 32;

/** The fraction of its way that a box has covered after each stage. */
const STAGES = [1 / 256, 1 / 64, 1 / 16, 1 / 4, 1 / 2, 1];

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
    bodyWithId: (id: number) => JoltBody,
    private readonly counter: ShapeTestCounter,
  ) {
    const { api } = jolt;
    this.#rays = new RayCaster(jolt, physics, bodyWithId);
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
    const { halfSize, meter } = sweep;
    if (!halfSize) return this.#castRay(sweep);
    const hit = meter ? this.#castBoxInStages(sweep, halfSize, meter) : this.#castBox(sweep, halfSize);
    let shapesTested = 0;
    for (const { bounds, subShapes } of this.#candidates)
      if (crossesBounds(sweep, hit?.fraction ?? 1, bounds, -BOUNDS_INSET)) shapesTested += subShapes.length;
    return { hit, shapesTested };
  }

  dispose(): void {
    this.#rays.dispose();
    for (const object of [this.#boxSettings, this.#boxHits, this.#unitScale, ...this.#filters])
      this.jolt.api.destroy(object);
  }

  #castRay(sweep: Sweep): SweepResult {
    const { from, delta, accepts, meter } = sweep;
    const hit = this.#rays.cast(from, delta, ({ bodyId }) => accepts(bodyId), meter?.affordable("meshVisit"));
    const until = hit?.fraction ?? 1;
    let [crossed, passed, visits] = [0, 0, 0];
    for (const { body, traversal } of this.#rays.candidates) {
      const { bounds, subShapes } = body;
      const crosses = crossesBounds(sweep, until, bounds, -BOUNDS_INSET);
      if (crosses) crossed += subShapes.length;
      else if (crossesBounds(sweep, until, bounds, NEAR_MISS)) passed++;
      // A flat mesh has no inside to its bounds. The broad phase's margin makes sure that Jolt reports such a body.
      if (traversal.visits && (crosses || crossesBounds(sweep, until, bounds, FLAT_MARGIN))) visits += traversal.visits;
    }
    if (visits) meter?.pay("meshVisit", visits);
    return { hit, shapesTested: crossed + Math.max(0, passed - FREE_NEAR_MISSES) };
  }

  /**
   * Jolt cannot stop a cast half-way, so the triangles on the box's way are paid for first. A long cast usually ends at
   * an early hit, so it is tried on longer and longer parts of its way. The result is the same as that of one cast.
   */
  #castBoxInStages(sweep: Sweep, halfSize: Vec3, meter: CastMeter): LeafHit | undefined {
    const { counter } = this;
    const { from, delta, accepts } = sweep;
    const nearby = counter.bodiesAlong(from, halfSize, delta);
    meter.pay("bounds", nearby.length);
    const bodies = nearby.filter(({ bodyIds }) => bodyIds.some(accepts));
    const box = { pos: from, rot: ORIGIN.rot, half: halfSize, radius: 0 };
    const testsUntil = (fraction: number, limit: number): { shapes: number; triangles: number } => {
      const tests = { shapes: 0, triangles: 0 };
      for (const body of bodies)
        if (tests.shapes + tests.triangles <= limit && crossesBounds(sweep, fraction, body.bounds, NEAR_MISS))
          counter.addBoxTests(tests, box, scale(delta, fraction), body, limit);
      return tests;
    };
    // A count that was cut short depends on the order of bodies, but then the meter throws whatever the count is.
    const affordableTestsUntil = (fraction: number): { shapes: number; triangles: number } => {
      const limit = meter.affordable("triangle") + meter.affordable("shape") + 1;
      const tests = testsUntil(fraction, limit);
      if (tests.shapes + tests.triangles > limit) meter.pay("triangle", limit);
      if (tests.shapes > meter.affordable("shape")) meter.pay("shape", tests.shapes);
      return tests;
    };
    const all = testsUntil(1, MAX_TESTS_IN_ONE_STAGE);
    const isShort = all.shapes + all.triangles <= MAX_TESTS_IN_ONE_STAGE;
    const atStart = isShort && all.triangles === 0 ? 0 : affordableTestsUntil(0).triangles;
    for (const fraction of isShort ? [1] : STAGES) {
      const { shapes, triangles } = isShort ? all : affordableTestsUntil(fraction);
      if (shapes === 0 && fraction < 1) continue;
      meter.pay("startTriangle", atStart);
      meter.pay("triangle", Math.max(0, triangles - atStart));
      const hit = this.#castBox(sweep, halfSize, fraction);
      if (hit || fraction === 1) return hit;
      meter.pay("shape", shapes);
    }
    return undefined;
  }

  /**
   * The box is shrunk by the tolerance, so that it clears the surfaces that it only touches. Hits beyond the fraction
   * `until` are not found.
   */
  #castBox(sweep: Sweep, halfSize: Vec3, until = 1): LeafHit | undefined {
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
    if (until < 1) this.#boxHits.ResetEarlyOutFraction(until);
    else this.#boxHits.ResetEarlyOutFraction();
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

/** In units. A mesh's traversal counts if the ray comes this near to its body's bounds. */
const FLAT_MARGIN = 0.01;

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
