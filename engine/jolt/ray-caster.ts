import type Jolt from "jolt-physics";
import type { RayHit } from "../geometry/solid";
import { entryFraction } from "../math/bounds";
import { poseToWorld, toLocal } from "../math/pose";
import { rotate, unrotate } from "../math/quat";
import { add, dot, isZero, maxAbs, sub, type Vec3, vec3, ZERO } from "../math/vec3";
import { RigidGeometry } from "./body-geometry";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import type { LeafShape } from "./shape-cache";

export interface LeafHit extends RayHit {
  readonly leaf: LeafShape;
}

/** Lets hits level with the best one through, since Jolt reports only those strictly nearer than its cut-off. */
export const TIE_MARGIN = 1e-6;

/** How far apart two surfaces may be and count as one, in units, given the size of their single-precision coordinates. */
export const toleranceAt = (coordinate: number): number => 0.001 + 4e-7 * coordinate;

/** The size of the largest body, in units. The broad phase must find whatever is within that body's tolerance of a ray. */
const LARGEST_REACH = 400_000;

/** More shapes than this at one point are a heap, and no seam. Comparing them takes quadratic time. */
const MAX_START_LEAVES = 16;

/** The cosine above which two normals are the same. */
const SAME_NORMAL = 0.9999;

/** A start inside a solid comes before a hit at the start. */
const rank = ({ fraction, normal }: RayHit): number => (isZero(normal) ? -1 : fraction);

/** The order in which Jolt meets bodies differs after a restore, so of equal hits the lowest body id wins. */
export const nearer = (hit: LeafHit | undefined, other: LeafHit): LeafHit =>
  hit && (rank(hit) - rank(other) || hit.leaf.bodyId - other.leaf.bodyId) <= 0 ? hit : other;

/**
 * Casts rays. Jolt only finds the bodies on the way: its own ray tests are single precision, so they pass
 * between triangles, and give points that lie inside what they hit.
 */
export class RayCaster {
  /** The rigids that the last ray came near. */
  met: JoltBody[] = [];
  readonly #query: Jolt.BroadPhaseQuery;
  readonly #cast: Jolt.AABoxCast;
  readonly #collector: Jolt.CastShapeBodyCollectorJS;
  readonly #filters: [Jolt.BroadPhaseLayerFilter, Jolt.ObjectLayerFilter];
  #from = ZERO;
  #delta = ZERO;
  #accepts!: (leaf: LeafShape, rigid: JoltBody) => boolean;
  #best: LeafHit | undefined;
  /** Hits on the edge of a face in whose plane the ray runs. */
  #grazes: LeafHit[] = [];
  /** For each leaf on whose surface the ray starts, the normals of its faces there. */
  #startFaces: { leaf: LeafShape; normals: Vec3[] }[] = [];

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    rigidAt: (address: number) => JoltBody,
  ) {
    const { api } = jolt;
    const bodies = physics.GetBodyLockInterfaceNoLock();
    this.#query = physics.GetBroadPhaseQuery();
    this.#cast = new api.AABoxCast();
    this.#filters = [new api.BroadPhaseLayerFilter(), new api.ObjectLayerFilter()];
    this.#collector = new api.CastShapeBodyCollectorJS();
    this.#collector.Reset = () => {};
    // A result begins with its body's id.
    this.#collector.AddHit = (address) =>
      this.#visit(rigidAt(api.getPointer(bodies.TryGetBody(api.wrapPointer(address, api.BodyID)))));
  }

  cast(from: Vec3, delta: Vec3, accepts: (leaf: LeafShape, rigid: JoltBody) => boolean): LeafHit | undefined {
    const { jolt } = this;
    this.#from = from;
    this.#delta = delta;
    this.#accepts = accepts;
    this.#best = undefined;
    this.#grazes = [];
    this.#startFaces = [];
    this.met = [];
    const margin = 2 * toleranceAt(maxAbs(from) + maxAbs(delta) + LARGEST_REACH);
    const half = vec3(margin, margin, margin);
    const box = this.#cast.mBox;
    box.mMin = jolt.offset(sub(from, half));
    box.mMax = jolt.offset(add(from, half));
    this.#cast.mDirection = jolt.offset(delta);
    this.#collector.ResetEarlyOutFraction();
    this.#query.CastAABox(this.#cast, this.#collector, ...this.#filters);
    return this.#startFaces.length + this.#grazes.length ? this.#bestAtSeams() : this.#best;
  }

  dispose(): void {
    for (const object of [this.#cast, this.#collector, ...this.#filters]) this.jolt.api.destroy(object);
  }

  #visit(rigid: JoltBody): void {
    this.met.push(rigid);
    const geometry = RigidGeometry.of(this.jolt, rigid);
    const pose = { pos: rigid.pos, rot: rigid.rot };
    const tolerance = toleranceAt(maxAbs(pose.pos) + Math.min(geometry.reach, LARGEST_REACH));
    // Jolt's tree may hold wider bounds than the body's own, and they must make no difference.
    const [min, max] = rigid.bounds;
    const margin = vec3(tolerance, tolerance, tolerance);
    const entry = entryFraction([sub(sub(min, margin), this.#from), sub(add(max, margin), this.#from)], this.#delta);
    if (entry === undefined) return;
    geometry.along(toLocal(pose, this.#from), unrotate(pose.rot, this.#delta), tolerance, (leaf) => {
      if (this.#accepts(leaf, rigid)) {
        const solid = geometry.solidOf(leaf);
        const frame = poseToWorld(pose, leaf.pose);
        const from = toLocal(frame, this.#from);
        const faces = entry === 0 ? solid.facesAt(from, tolerance) : [];
        if (faces.length)
          this.#startFaces.push({ leaf, normals: faces.map(({ normal }) => rotate(frame.rot, normal)) });
        const hit = solid.cast({ from, delta: unrotate(frame.rot, this.#delta), tolerance });
        if (hit) {
          const grazed = hit.grazed && rotate(frame.rot, hit.grazed);
          this.#offer({ leaf, fraction: hit.fraction, normal: rotate(frame.rot, hit.normal), grazed });
        }
      }
      return this.#best?.fraction ?? 1;
    });
  }

  #offer(hit: LeafHit): void {
    if (hit.grazed && hit.fraction > 0) this.#grazes.push(hit);
    else {
      this.#best = nearer(this.#best, hit);
      this.#collector.ResetEarlyOutFraction(this.#best.fraction + TIE_MARGIN);
    }
  }

  /** Flush solids are one: a ray along their surface hits none of them, and a ray from between two starts inside. */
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
