/**
 * Removes ghost collisions. Jolt collides each pair of shapes separately, so a body that slides over a floor made of
 * several shapes hits the internal edges (seams) between them. A contact near a face's edge is a ghost collision if
 * another surface continues the face past that edge.
 *
 * In this file, the floor is the shape with that face (which may be a wall), and the slider is the other shape.
 */
import type { Mesh } from "../geometry/shape";
import { type Plane, signedDistance } from "../geometry/solid";
import { toLocal } from "../math/pose";
import { rotate, unrotateInto } from "../math/quat";
import {
  add,
  addScaled,
  addScaledInto,
  cross,
  dot,
  isZero,
  length,
  normalize,
  projectOnPlane,
  scale,
  scratch,
  sub,
  type Vec3,
  ZERO,
} from "../math/vec3";
import { BodyGeometry } from "./body-geometry";
import { type ContactSide, centroidOf, clearance, contactPointShift, contactSide, containsPoint } from "./contact-side";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import type { RayCaster } from "./ray-caster";
import type { LeafShape } from "./shape-cache";
import type { ShapeHit } from "./shape-hit";

/** A surface at most this many units below a face counts as flush with it. */
const MAX_STEP_DOWN = 0.05;
/** The search distance past an edge for the next surface, in units. It covers Jolt's rounded edges and a small gap. */
const SEAM_WIDTH = 0.5;
/**
 * The deepest penetration of a face, in units, at which a slider's contact is still corrected. Hard landings penetrate.
 */
const MAX_SINK = 4;
/**
 * A fast slider that stays less than this many units below a face passes over it. Jolt's penetration slop is half of
 * this.
 */
const SKIM_DEPTH = 0.1;
/** Jolt's speculative contact distance, in units. */
const CONTACT_GAP = 0.8;
/** A contact normal within this angle of a face's normal, in radians, counts as the face's normal. */
const MAX_NORMAL_ERROR = 0.002;
const FACE_COSINE = 1 - (MAX_NORMAL_ERROR * MAX_NORMAL_ERROR) / 2;
/** A dynamic shape that rotates faster than this, in rad/s, does not stay flush with another. */
const MAX_STEADY_ANG_VEL = 0.02;
/** Two dynamic bodies slide only if their relative speed exceeds this, in units/s. */
const SLIDING_SPEED = 0.5;

const POINT = scratch();

/** The surface that a slider should collide with at a seam. */
interface Seam {
  /** A point of the floor's edge. */
  readonly edge: Vec3;
  /** In the face's plane, pointing away from the floor. */
  readonly outward: Vec3;
  readonly normal: Vec3;
}

/** A height field is centred on its origin, and its first vertex is a corner. */
const isWithinBorder = ({ surface: { vertices } }: Mesh, { x, y }: Vec3): boolean =>
  Math.abs(x) < -vertices[0].x - SEAM_WIDTH && Math.abs(y) < -vertices[0].y - SEAM_WIDTH;

/**
 * A single dynamic shape counts as a floor only while it lies steady under a sliding body. Otherwise a pile of boxes
 * would take twice as long to simulate.
 */
function mayHaveSeams({ isDynamic, isCompound }: BodyGeometry, body: JoltBody, other: JoltBody): boolean {
  if (!isDynamic || isCompound) return true;
  if (length(body.peekAngVel()) >= MAX_STEADY_ANG_VEL || body.bounds[1].z > other.pos.z) return false;
  return length(sub(body.vel, other.vel)) > SLIDING_SPEED;
}

/** Whether a body can be part of the floor. If the floor is dynamic, only velocities distinguish it from the slider. */
function belongsToFloor(body: JoltBody, floor: ContactSide, slider: ContactSide): boolean {
  if (body === slider.body) return false;
  if (body === floor.body || !floor.geometry.isDynamic) return true;
  const { vel } = body;
  return slider.geometry.isDynamic && length(sub(vel, floor.body.vel)) < length(sub(vel, slider.body.vel));
}

export class GhostCollisionFilter {
  /** The first body's position in the world. */
  #origin = ZERO;
  #interval = 0;

  constructor(
    private readonly jolt: JoltInstance,
    private readonly hit: ShapeHit,
    private readonly rays: RayCaster,
    private readonly mayTouch: (first: LeafShape, second: LeafShape) => boolean,
  ) {}

  /**
   * Corrects the hit if it is a ghost collision. Returns false if Jolt should reject it. `interval` is the step's
   * length.
   */
  validate(first: JoltBody, second: JoltBody, interval: number): boolean {
    const { jolt, hit } = this;
    const secondGeometry = BodyGeometry.of(jolt, second);
    if (secondGeometry.isGround) return true;
    const firstGeometry = BodyGeometry.of(jolt, first);
    const secondIsFloor = mayHaveSeams(secondGeometry, second, first);
    // The first body is always dynamic. Other bodies form a floor with it only for a dynamic slider: see
    // `belongsToFloor`.
    const firstIsFloor =
      (secondGeometry.isDynamic || firstGeometry.isCompound) && mayHaveSeams(firstGeometry, first, second);
    if (!(firstIsFloor || secondIsFloor) || this.#isFaceContact(first, second, secondGeometry)) return true;
    this.#origin = first.pos;
    this.#interval = interval;
    // A linear cast starts after kinematic bodies have moved, and before dynamic bodies do.
    const travel = hit.isCast
      ? scale(sub(first.vel, secondGeometry.isDynamic ? second.vel : ZERO), hit.fraction * interval)
      : ZERO;
    const one = contactSide(hit, 0, first, firstGeometry, travel);
    const other = contactSide(hit, 1, second, secondGeometry, sub(second.pos, this.#origin));
    const keep = secondIsFloor ? this.#resolveAtSeam(other, one) : undefined;
    return keep ?? (firstIsFloor ? this.#resolveAtSeam(one, other) : undefined) ?? true;
  }

  dispose(): void {
    this.rays.dispose();
  }

  /**
   * Whether the hit has the normal of a face of the second shape, with no seam nearby. Most hits do, so this test
   * allocates little.
   */
  #isFaceContact(first: JoltBody, second: JoltBody, geometry: BodyGeometry): boolean {
    const { hit } = this;
    const leaf = second.leafAt(hit.subShape(1));
    const { shape } = leaf.collider;
    // A sphere has the normal of a buried triangle only if it has penetrated as far as its centre.
    if (shape.type === "mesh" && shape.twoSided)
      return first.leafAt(hit.subShape(0)).collider.shape.type === "sphere" && hit.faceCosine(1) > FACE_COSINE;
    const point = addScaledInto(POINT, hit.point(1), first.peek().pos, 1);
    const { pos, rot } = second.peek();
    unrotateInto(POINT, rot, addScaledInto(POINT, point, pos, -1));
    unrotateInto(POINT, leaf.pose.rot, addScaledInto(POINT, point, leaf.pose.pos, -1));
    // Within a height field, Jolt's narrow phase removes ghost collisions itself.
    if (shape.type === "mesh") return hit.faceCosine(1) > FACE_COSINE || (!hit.isCast && isWithinBorder(shape, point));
    return geometry.solidOf(leaf).facesAt(point, MAX_SINK).length === 1 && hit.faceCosine(1) > FACE_COSINE;
  }

  /** Returns whether to keep the hit, or undefined if the hit is not at a seam of this floor. */
  #resolveAtSeam(floor: ContactSide, slider: ContactSide): boolean | undefined {
    const { hit } = this;
    const faces = this.#otherFaces(floor);
    if (faces.length === 0) return undefined;
    if (hit.isCast && faces.some((face) => this.#skims(floor, slider, face))) return false;
    // The side faces of a floor's shapes are flush too. The face that the slider slides on is the one that it
    // penetrates least.
    const lowest = (face: Plane): number =>
      clearance(slider, face) + Math.min(0, this.#separationAlong(floor, slider, face.normal));
    faces.sort((a, b) => lowest(b) - lowest(a));
    const normal = hit.normal(floor.side);
    const { point } = floor;
    const corners = slider.corners.filter((corner) => dot(sub(corner, point), normal) < CONTACT_GAP);
    for (const face of faces) {
      const cosine = dot(face.normal, normal);
      if (cosine < -0.5 || (cosine < 0.5 && corners.some((corner) => signedDistance(face, corner) < -MAX_SINK)))
        continue;
      const seam = this.#findSeam(floor, slider, face);
      if (seam) return this.#flatten(floor, slider, seam);
    }
    return undefined;
  }

  /** The floor's faces near the hit, except the face whose normal the hit has. */
  #otherFaces({ side, geometry, leaf, frame, corners, point }: ContactSide): Plane[] {
    const { hit } = this;
    const normal = hit.normal(side);
    const faces: Plane[] = [];
    for (const local of geometry.solidOf(leaf).facesAt(toLocal(frame, point), MAX_SINK)) {
      const up = rotate(frame.rot, local.normal);
      if (dot(up, normal) > FACE_COSINE) continue;
      const face = { normal: up, offset: local.offset + dot(up, frame.pos) };
      // A convex shape lies below each of its faces. For a mesh, the triangle that was hit must lie below the face.
      if (
        leaf.collider.shape.type !== "mesh" ||
        corners.every((corner) => signedDistance(face, corner) < MAX_STEP_DOWN)
      )
        faces.push(face);
    }
    return faces;
  }

  /** Whether a face's plane lies between the floor and a fast slider throughout the step. */
  #skims(floor: ContactSide, slider: ContactSide, face: Plane): boolean {
    // Jolt's linear cast treats a kinematic body as stationary.
    const velocityOf = ({ geometry, body }: ContactSide): Vec3 => (geometry.isDynamic ? body.vel : ZERO);
    const castRise = dot(face.normal, sub(velocityOf(slider), velocityOf(floor))) * this.#interval;
    const atEnd = clearance(slider, face) + (1 - this.hit.fraction) * castRise;
    return Math.min(atEnd, atEnd - this.#separationAlong(floor, slider, face.normal)) > -SKIM_DEPTH;
  }

  /** The slider's displacement relative to the floor in this step, along a unit direction. */
  #separationAlong(floor: ContactSide, slider: ContactSide, up: Vec3): number {
    return dot(up, sub(slider.body.vel, floor.body.vel)) * this.#interval;
  }

  /** Looks for a surface that continues a face, on the side towards which the contact normal tilts. */
  #findSeam(floor: ContactSide, slider: ContactSide, face: Plane): Seam | undefined {
    const { hit } = this;
    const normal = hit.normal(floor.side);
    const { point } = floor;
    const outward = normalize(projectOnPlane(normal, face.normal));
    const sink = -signedDistance(face, point);
    const edge = addScaled(point, face.normal, sink);
    if (sink > SEAM_WIDTH && !containsPoint(slider, addScaled(edge, outward, SEAM_WIDTH - Math.min(0, hit.depth))))
      return undefined;

    // The rays are shifted along the edge towards the face's centre, so that they do not pass beside the next shape.
    const middle = floor.corners.reduce((sum, corner) => add(sum, sub(corner, edge)), ZERO);
    const along = cross(face.normal, outward);
    const inward = dot(middle, along) < 0 ? -1 : 1;
    const beyond = addScaled(edge, outward, SEAM_WIDTH);
    const nextAt = (shift: number): Vec3 | undefined =>
      this.#surfaceAt(floor, slider, addScaled(beyond, along, inward * shift), face.normal, edge);
    const next = nextAt(MAX_STEP_DOWN) ?? nextAt(SEAM_WIDTH);
    if (!next) return undefined;

    // At a ridge, every normal between those of the two surfaces is a real collision.
    const slope = dot(next, outward);
    if (slope > 0 && dot(normal, outward) < slope + MAX_NORMAL_ERROR && dot(normal, face.normal) > 0) return undefined;
    const up = slope > MAX_NORMAL_ERROR ? next : face.normal;
    return dot(sub(centroidOf(slider), edge), up) > 0 ? { edge, outward, normal: up } : undefined;
  }

  /** The normal of the surface just above or below a point, if that surface is no lower than the floor's edge. */
  #surfaceAt(floor: ContactSide, slider: ContactSide, point: Vec3, up: Vec3, edge: Vec3): Vec3 | undefined {
    const from = addScaled(point, up, 2 * SEAM_WIDTH);
    const delta = scale(up, -4 * SEAM_WIDTH);
    const isMesh = floor.leaf.collider.shape.type === "mesh";
    const found = this.rays.cast(
      add(from, this.#origin),
      delta,
      (leaf, body) =>
        (isMesh || leaf !== floor.leaf) && belongsToFloor(body, floor, slider) && this.mayTouch(slider.leaf, leaf),
    );
    if (!found || isZero(found.normal)) return undefined;
    return dot(sub(edge, addScaled(from, delta, found.fraction)), found.normal) > MAX_STEP_DOWN
      ? undefined
      : found.normal;
  }

  /** Replaces the hit's normal with the surface's. Returns false if the next shape alone supports the slider. */
  #flatten(floor: ContactSide, slider: ContactSide, { edge, outward, normal }: Seam): boolean {
    const { hit } = this;
    const oldNormal = hit.normal(floor.side);
    const roll = contactPointShift(slider, oldNormal, normal);
    const point = add(slider.point, roll);
    if (dot(sub(point, edge), outward) > SEAM_WIDTH) return false;
    // Jolt chose the two contact faces for the old normal. They remain valid for a normal that is close to it.
    const keepsFaces = dot(oldNormal, normal) > 0.8;
    // Jolt has already read a cast's normal. The hit is needed only to stop a slider that lands in the seam.
    if (hit.isCast) return keepsFaces && this.#separationAlong(floor, slider, normal) < -SKIM_DEPTH;
    const depth = dot(sub(edge, point), normal);
    hit.setNormal(floor.side, normal, depth);
    hit.setSide(floor.side, addScaled(point, normal, depth));
    hit.setSide(slider.side, point, keepsFaces ? slider.corners.map((corner) => add(corner, roll)) : []);
    return true;
  }
}
