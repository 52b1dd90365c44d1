/**
 * Removes ghost collisions. Jolt collides each pair of shapes alone, so a body that slides over a floor of several shapes
 * hits the edges between them. A contact near a face's edge is a ghost if another surface carries the face on past that edge.
 * The shape with the face is called the floor here, though it may be a wall, and the other shape the slider.
 */
import type { Mesh } from "../geometry/shape";
import { heightOver, type Plane } from "../geometry/solid";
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
import { RigidGeometry } from "./body-geometry";
import { type ContactSide, centreOf, clearance, contactSide, holds, rollOf } from "./contact-side";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import type { RayCaster } from "./ray-caster";
import type { LeafShape } from "./shape-cache";
import type { ShapeHit } from "./shape-hit";

/** A surface that is no more than this many units below a face is flush with it. */
const FLUSH = 0.05;
/** How far past an edge the next surface is looked for, in units. It spans Jolt's rounded edges, and a small gap. */
const SEAM_WIDTH = 0.5;
/** How deep a slider may have sunk under a face as it meets the edge, in units. A hard landing sinks it. */
const MAX_SINK = 4;
/** A fast slider that stays less than this many units under a face passes over it. The solver lets it sink half of this. */
const SKIM = 0.1;
/** Jolt makes contacts across gaps of up to this many units. */
const CONTACT_GAP = 0.8;
/** A normal that leans less than this from a face's own, in radians, is the face's. */
const LEAN = 0.002;
const SQUARE = 1 - (LEAN * LEAN) / 2;
/** A loose shape that turns faster than this, in rad/s, does not stay flush with another. */
const STEADY_SPIN = 0.02;
/** Two free bodies that move apart more slowly than this, in units/s, do not slide. */
const SLIDING_SPEED = 0.5;

const POINT = scratch();

/** The surface that a slider should feel at a seam. */
interface Seam {
  /** A point of the floor's edge. */
  readonly edge: Vec3;
  /** Along the face, and away from the floor. */
  readonly outward: Vec3;
  readonly normal: Vec3;
}

/** A height field is centred on its origin, and its first vertex is a corner. */
const isWithinBorder = ({ surface: { vertices } }: Mesh, { x, y }: Vec3): boolean =>
  Math.abs(x) < -vertices[0].x - SEAM_WIDTH && Math.abs(y) < -vertices[0].y - SEAM_WIDTH;

/** A loose shape counts only while it lies steady under a body that slides, or a heap of boxes would take twice the time. */
function mayHaveSeams({ isFree, isCompound }: RigidGeometry, rigid: JoltBody, other: JoltBody): boolean {
  if (!isFree || isCompound) return true;
  if (length(rigid.peekAngVel()) >= STEADY_SPIN || rigid.bounds[1].z > other.pos.z) return false;
  return length(sub(rigid.vel, other.vel)) > SLIDING_SPEED;
}

/** Whether a rigid can be part of the floor. Between free bodies, only their velocities tell the floor from the slider. */
function goesWith(rigid: JoltBody, floor: ContactSide, slider: ContactSide): boolean {
  if (rigid === slider.rigid) return false;
  if (rigid === floor.rigid || !floor.geometry.isFree) return true;
  const { vel } = rigid;
  return slider.geometry.isFree && length(sub(vel, floor.rigid.vel)) < length(sub(vel, slider.rigid.vel));
}

export class Seams {
  /** Where the first body is, in the world. */
  #origin = ZERO;
  #interval = 0;

  constructor(
    private readonly jolt: JoltInstance,
    private readonly hit: ShapeHit,
    private readonly rays: RayCaster,
    private readonly mayTouch: (first: LeafShape, second: LeafShape) => boolean,
  ) {}

  /** Mends the hit if it is a ghost collision, or gives false if Jolt should drop it. `interval` is the step's length. */
  mend(first: JoltBody, second: JoltBody, interval: number): boolean {
    const { jolt, hit } = this;
    const secondGeometry = RigidGeometry.of(jolt, second);
    if (secondGeometry.isGround) return true;
    const firstGeometry = RigidGeometry.of(jolt, first);
    const secondIsFloor = mayHaveSeams(secondGeometry, second, first);
    // The first body is always free. Other bodies make a floor with it only for another free one: see `goesWith`.
    const firstIsFloor =
      (secondGeometry.isFree || firstGeometry.isCompound) && mayHaveSeams(firstGeometry, first, second);
    if (!(firstIsFloor || secondIsFloor) || this.#isPlain(first, second, secondGeometry)) return true;
    this.#origin = first.pos;
    this.#interval = interval;
    // A linear cast starts after a kinematic body has moved, and before a free one does.
    const travel = hit.isCast
      ? scale(sub(first.vel, secondGeometry.isFree ? second.vel : ZERO), hit.fraction * interval)
      : ZERO;
    const one = contactSide(hit, 0, first, firstGeometry, travel);
    const other = contactSide(hit, 1, second, secondGeometry, sub(second.pos, this.#origin));
    const verdict = secondIsFloor ? this.#judge(other, one) : undefined;
    return verdict ?? (firstIsFloor ? this.#judge(one, other) : undefined) ?? true;
  }

  dispose(): void {
    this.rays.dispose();
  }

  /** Whether the hit is square on a face of the second shape, with no seam near. Most are, so this makes little garbage. */
  #isPlain(first: JoltBody, second: JoltBody, geometry: RigidGeometry): boolean {
    const { hit } = this;
    const leaf = second.leafAt(hit.subShape(1));
    const { shape } = leaf.collider;
    // A ball is square on a buried triangle only if it has sunk to its centre.
    if (shape.type === "mesh" && shape.twoSided)
      return first.leafAt(hit.subShape(0)).collider.shape.type === "sphere" && hit.faceCosine(1) > SQUARE;
    const point = addScaledInto(POINT, hit.point(1), first.peek().pos, 1);
    const { pos, rot } = second.peek();
    unrotateInto(POINT, rot, addScaledInto(POINT, point, pos, -1));
    unrotateInto(POINT, leaf.pose.rot, addScaledInto(POINT, point, leaf.pose.pos, -1));
    // Within a height field, Jolt's narrow phase removes ghost collisions itself.
    if (shape.type === "mesh") return hit.faceCosine(1) > SQUARE || (!hit.isCast && isWithinBorder(shape, point));
    return geometry.solidOf(leaf).facesAt(point, MAX_SINK).length === 1 && hit.faceCosine(1) > SQUARE;
  }

  /** Whether to keep the hit, or undefined if it is not at a seam of this floor. */
  #judge(floor: ContactSide, slider: ContactSide): boolean | undefined {
    const { hit } = this;
    const faces = this.#otherFaces(floor);
    if (faces.length === 0) return undefined;
    if (hit.isCast && faces.some((face) => this.#skims(floor, slider, face))) return false;
    // The sides of a floor's shapes are flush too. The slider goes least far under the face that it slides on.
    const lowest = (face: Plane): number =>
      clearance(slider, face) + Math.min(0, this.#rise(floor, slider, face.normal));
    faces.sort((a, b) => lowest(b) - lowest(a));
    const normal = hit.normal(floor.side);
    const { point } = floor;
    const corners = slider.corners.filter((corner) => dot(sub(corner, point), normal) < CONTACT_GAP);
    for (const face of faces) {
      const cosine = dot(face.normal, normal);
      if (cosine < -0.5 || (cosine < 0.5 && corners.some((corner) => heightOver(face, corner) < -MAX_SINK))) continue;
      const seam = this.#findSeam(floor, slider, face);
      if (seam) return this.#flatten(floor, slider, seam);
    }
    return undefined;
  }

  /** The floor's faces near the hit, but for the one whose normal the hit has. */
  #otherFaces({ side, geometry, leaf, frame, corners, point }: ContactSide): Plane[] {
    const { hit } = this;
    const normal = hit.normal(side);
    const faces: Plane[] = [];
    for (const local of geometry.solidOf(leaf).facesAt(toLocal(frame, point), MAX_SINK)) {
      const up = rotate(frame.rot, local.normal);
      if (dot(up, normal) > SQUARE) continue;
      const face = { normal: up, offset: local.offset + dot(up, frame.pos) };
      // A convex shape lies under each of its faces. Of a mesh, the triangle that was hit must.
      if (leaf.collider.shape.type !== "mesh" || corners.every((corner) => heightOver(face, corner) < FLUSH))
        faces.push(face);
    }
    return faces;
  }

  /** Whether a face's plane lies between the floor and a fast slider throughout the step. */
  #skims(floor: ContactSide, slider: ContactSide, face: Plane): boolean {
    // As the cast has it, a kinematic body stands still.
    const velocityOf = ({ geometry, rigid }: ContactSide): Vec3 => (geometry.isFree ? rigid.vel : ZERO);
    const castRise = dot(face.normal, sub(velocityOf(slider), velocityOf(floor))) * this.#interval;
    const atEnd = clearance(slider, face) + (1 - this.hit.fraction) * castRise;
    return Math.min(atEnd, atEnd - this.#rise(floor, slider, face.normal)) > -SKIM;
  }

  /** How far the slider moves from the floor in this step, along a unit direction. */
  #rise(floor: ContactSide, slider: ContactSide, up: Vec3): number {
    return dot(up, sub(slider.rigid.vel, floor.rigid.vel)) * this.#interval;
  }

  /** Looks for a surface that carries a face on, on the side to which the contact's normal leans. */
  #findSeam(floor: ContactSide, slider: ContactSide, face: Plane): Seam | undefined {
    const { hit } = this;
    const normal = hit.normal(floor.side);
    const { point } = floor;
    const outward = normalize(projectOnPlane(normal, face.normal));
    const sink = -heightOver(face, point);
    const edge = addScaled(point, face.normal, sink);
    if (sink > SEAM_WIDTH && !holds(slider, addScaled(edge, outward, SEAM_WIDTH - Math.min(0, hit.depth))))
      return undefined;

    // The rays are moved along the edge, towards the face's middle, so that they do not pass beside the next shape.
    const middle = floor.corners.reduce((sum, corner) => add(sum, sub(corner, edge)), ZERO);
    const along = cross(face.normal, outward);
    const inward = dot(middle, along) < 0 ? -1 : 1;
    const beyond = addScaled(edge, outward, SEAM_WIDTH);
    const nextAt = (shift: number): Vec3 | undefined =>
      this.#surfaceAt(floor, slider, addScaled(beyond, along, inward * shift), face.normal, edge);
    const next = nextAt(FLUSH) ?? nextAt(SEAM_WIDTH);
    if (!next) return undefined;

    // Over a ridge, every normal between those of the two surfaces is real.
    const slope = dot(next, outward);
    if (slope > 0 && dot(normal, outward) < slope + LEAN && dot(normal, face.normal) > 0) return undefined;
    const up = slope > LEAN ? next : face.normal;
    return dot(sub(centreOf(slider), edge), up) > 0 ? { edge, outward, normal: up } : undefined;
  }

  /** The normal of the surface just over or under a point, if that surface is no lower than the floor's edge. */
  #surfaceAt(floor: ContactSide, slider: ContactSide, point: Vec3, up: Vec3, edge: Vec3): Vec3 | undefined {
    const from = addScaled(point, up, 2 * SEAM_WIDTH);
    const delta = scale(up, -4 * SEAM_WIDTH);
    const isMesh = floor.leaf.collider.shape.type === "mesh";
    const found = this.rays.cast(
      add(from, this.#origin),
      delta,
      (leaf, rigid) =>
        (isMesh || leaf !== floor.leaf) && goesWith(rigid, floor, slider) && this.mayTouch(slider.leaf, leaf),
    );
    if (!found || isZero(found.normal)) return undefined;
    return dot(sub(edge, addScaled(from, delta, found.fraction)), found.normal) > FLUSH ? undefined : found.normal;
  }

  /** Gives the hit the surface's normal. It is dropped if the next shape alone bears the slider. */
  #flatten(floor: ContactSide, slider: ContactSide, { edge, outward, normal }: Seam): boolean {
    const { hit } = this;
    const leaning = hit.normal(floor.side);
    const roll = rollOf(slider, leaning, normal);
    const point = add(slider.point, roll);
    if (dot(sub(point, edge), outward) > SEAM_WIDTH) return false;
    // Jolt chose the two faces for the old normal. They serve for one that is close to it.
    const keepsFaces = dot(leaning, normal) > 0.8;
    // Jolt has already taken a cast's normal. The hit is needed only to stop a slider that comes down in the seam.
    if (hit.isCast) return keepsFaces && this.#rise(floor, slider, normal) < -SKIM;
    const depth = dot(sub(edge, point), normal);
    hit.setNormal(floor.side, normal, depth);
    hit.setSide(floor.side, addScaled(point, normal, depth));
    hit.setSide(slider.side, point, keepsFaces ? slider.corners.map((corner) => add(corner, roll)) : []);
    return true;
  }
}
