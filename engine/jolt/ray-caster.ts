import type Jolt from "jolt-physics";
import type { RayHit, Traversal } from "../geometry/solid";
import { entryFraction } from "../math/bounds";
import { poseToWorld, toLocal } from "../math/pose";
import { rotate, unrotate } from "../math/quat";
import { add, dot, isZero, maxAbs, sub, type Vec3, vec3, ZERO } from "../math/vec3";
import { BodyGeometry } from "./body-geometry";
import { BroadPhaseCaster } from "./broad-phase";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import type { LeafShape } from "./shape-cache";

export interface LeafHit extends RayHit {
  readonly leaf: LeafShape;
}

/** Added to Jolt's early-out fraction so that ties are reported too: Jolt reports only strictly nearer hits. */
export const TIE_MARGIN = 1e-6;

/**
 * The distance, in units, within which two surfaces coincide. It grows with the error of single-precision coordinates.
 */
export const toleranceAt = (coordinate: number): number => 0.001 + 4e-7 * coordinate;

/** The size of the largest body, in units. The broad-phase query is widened by that body's tolerance. */
const MAX_BOUNDING_RADIUS = 400_000;

/** With more shapes than this at a ray's start, the seam test is skipped, since it takes quadratic time. */
const MAX_START_LEAVES = 16;

/** Two normals count as equal if their dot product exceeds this. */
const SAME_NORMAL = 0.9999;

/** A ray that starts inside a solid ranks before a hit at fraction 0. */
const rank = ({ fraction, normal }: RayHit): number => (isZero(normal) ? -1 : fraction);

/** Jolt reports bodies in a different order after a restore, so ties go to the lowest body id. */
export const nearer = (hit: LeafHit | undefined, other: LeafHit): LeafHit =>
  hit && (rank(hit) - rank(other) || hit.leaf.bodyId - other.leaf.bodyId) <= 0 ? hit : other;

/**
 * Casts rays in double precision, using only Jolt's broad phase. Jolt's own ray tests are single precision, so they
 * pass between triangles and return points inside the shape that they hit.
 */
export class RayCaster {
  /** The bodies that the broad phase reported for the last ray, each with the ray's traversal of its meshes. */
  candidates: { readonly body: JoltBody; readonly traversal: Traversal }[] = [];
  readonly #broadPhase: BroadPhaseCaster;
  #from = ZERO;
  #delta = ZERO;
  #accepts!: (leaf: LeafShape, body: JoltBody) => boolean;
  #maxVisits = Infinity;
  #best: LeafHit | undefined;
  /** Hits on the edge of a face whose plane contains the ray. */
  #grazes: LeafHit[] = [];
  /** For each leaf on whose surface the ray starts, the normals of its faces there. */
  #startFaces: { leaf: LeafShape; normals: Vec3[] }[] = [];

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    bodyWithId: (id: number) => JoltBody,
  ) {
    this.#broadPhase = new BroadPhaseCaster(jolt, physics, (id) => this.#visit(bodyWithId(id)));
  }

  /** `maxVisits` limits the traversal of each body's meshes. */
  cast(
    from: Vec3,
    delta: Vec3,
    accepts: (leaf: LeafShape, body: JoltBody) => boolean,
    maxVisits = Infinity,
  ): LeafHit | undefined {
    this.#maxVisits = maxVisits;
    this.#from = from;
    this.#delta = delta;
    this.#accepts = accepts;
    this.#best = undefined;
    this.#grazes = [];
    this.#startFaces = [];
    this.candidates = [];
    const margin = 2 * toleranceAt(maxAbs(from) + maxAbs(delta) + MAX_BOUNDING_RADIUS);
    this.#broadPhase.cast(from, vec3(margin, margin, margin), delta);
    return this.#startFaces.length + this.#grazes.length ? this.#bestAtSeams() : this.#best;
  }

  dispose(): void {
    this.#broadPhase.dispose();
  }

  #visit(body: JoltBody): void {
    const traversal = { visits: 0, limit: this.#maxVisits };
    this.candidates.push({ body, traversal });
    const geometry = BodyGeometry.of(this.jolt, body);
    const pose = { pos: body.pos, rot: body.rot };
    const tolerance = toleranceAt(maxAbs(pose.pos) + Math.min(geometry.boundingRadius, MAX_BOUNDING_RADIUS));
    // The broad phase may store looser bounds than the body's own, and that must not affect the result.
    const [min, max] = body.bounds;
    const margin = vec3(tolerance, tolerance, tolerance);
    const entry = entryFraction([sub(sub(min, margin), this.#from), sub(add(max, margin), this.#from)], this.#delta);
    if (entry === undefined) return;
    // Only this body's own hits cut its traversal short, so that the count does not depend on the order of bodies.
    let until = 1;
    geometry.along(toLocal(pose, this.#from), unrotate(pose.rot, this.#delta), tolerance, (leaf) => {
      if (this.#accepts(leaf, body)) {
        const solid = geometry.solidOf(leaf);
        const frame = poseToWorld(pose, leaf.pose);
        const from = toLocal(frame, this.#from);
        const faces = entry === 0 ? solid.facesAt(from, tolerance) : [];
        if (faces.length)
          this.#startFaces.push({ leaf, normals: faces.map(({ normal }) => rotate(frame.rot, normal)) });
        const hit = solid.cast({ from, delta: unrotate(frame.rot, this.#delta), tolerance, traversal });
        if (hit) {
          const grazed = hit.grazed && rotate(frame.rot, hit.grazed);
          if (!grazed || hit.fraction === 0) until = Math.min(until, hit.fraction);
          this.#addHit({ leaf, fraction: hit.fraction, normal: rotate(frame.rot, hit.normal), grazed });
        }
      }
      return until;
    });
  }

  #addHit(hit: LeafHit): void {
    if (hit.grazed && hit.fraction > 0) this.#grazes.push(hit);
    else {
      this.#best = nearer(this.#best, hit);
      this.#broadPhase.stopAt(this.#best.fraction + TIE_MARGIN);
    }
  }

  /**
   * Treats flush solids as one. A ray along their surface hits none of them, and a ray that starts between two of them
   * starts inside.
   */
  #bestAtSeams(): LeafHit | undefined {
    const starts = this.#startFaces.length > MAX_START_LEAVES ? [] : this.#startFaces;
    const isAlongStart = ({ grazed }: LeafHit): boolean =>
      starts.some(({ normals }) => normals.some((normal) => dot(normal, grazed as Vec3) > SAME_NORMAL));
    const flat = starts.filter(({ normals }) => normals.length === 1);
    const buried = flat
      .filter(({ normals: [own] }) => flat.some(({ normals: [other] }) => dot(own, other) < -SAME_NORMAL))
      .map(({ leaf }) => ({ leaf, fraction: 0, normal: ZERO }));
    return [...buried, ...this.#grazes.filter((hit) => !isAlongStart(hit))].reduce(nearer, this.#best);
  }
}
