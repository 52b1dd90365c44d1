import { METRES_PER_UNIT } from "../math/units";
import { addScaledInto, crossInto, dot, length, type Scratch, scratch, type Vec3 } from "../math/vec3";
import type { JoltInstance } from "./instance";

// Where Jolt's CollideShapeResult keeps things, in 4-byte words. A face is its length, and four words on its points.
// Only a ShapeCastResult has a fraction.
const HIT = { points: 0, axis: 8, depth: 12, subShapes: 13, secondBody: 15, faces: 16, fraction: 280 };
const FACE_WORDS = 132;
const NO_BODY = 0xffffffff;

const CORNER = scratch();
const EDGE = scratch();
const NORMAL = scratch();

/** Which of a hit's two shapes is meant. */
export type Side = 0 | 1;

/** A contact between two shapes that Jolt offers for validation. Points are in units, from the first body's origin. */
export class ShapeHit {
  readonly #floats: Float32Array;
  readonly #words: Uint32Array;
  #at = 0;

  constructor({ api }: JoltInstance) {
    this.#floats = api.HEAPF32;
    this.#words = api.HEAPU32;
  }

  moveTo(address: number): void {
    this.#at = address / 4;
  }

  /** Whether it comes from a fast body's linear cast. The narrow phase leaves the second body's id out. */
  get isCast(): boolean {
    return this.#words[this.#at + HIT.secondBody] !== NO_BODY;
  }

  /** The share of the step at which a linear cast hits. */
  get fraction(): number {
    return this.#floats[this.#at + HIT.fraction];
  }

  /** Negative across a gap. */
  get depth(): number {
    return this.#floats[this.#at + HIT.depth] / METRES_PER_UNIT;
  }

  subShape(side: Side): number {
    return this.#words[this.#at + HIT.subShapes + side];
  }

  point(side: Side): Vec3 {
    return this.#read(HIT.points + 4 * side, 1 / METRES_PER_UNIT);
  }

  /** The unit normal out of one shape. */
  normal(side: Side): Vec3 {
    return this.#read(HIT.axis, (side ? -1 : 1) / length(this.#readInto(NORMAL, HIT.axis, 1)));
  }

  /** The corners of the face, or the ends of the edge, with which a shape touches. A ball has none. */
  face(side: Side): Vec3[] {
    const at = HIT.faces + FACE_WORDS * side;
    const corners: Vec3[] = [];
    for (let i = 1; i <= this.#words[this.#at + at]; i++) corners.push(this.#read(at + 4 * i, 1 / METRES_PER_UNIT));
    return corners;
  }

  /** The cosine of the angle between a shape's normal and that of its face, or 0 if it has no face. */
  faceCosine(side: Side): number {
    const at = HIT.faces + FACE_WORDS * side;
    if (this.#words[this.#at + at] < 3) return 0;
    const corner = this.#readInto(CORNER, at + 4, 1);
    addScaledInto(EDGE, this.#readInto(EDGE, at + 8, 1), corner, -1);
    addScaledInto(NORMAL, this.#readInto(NORMAL, at + 12, 1), corner, -1);
    crossInto(NORMAL, EDGE, NORMAL);
    const axis = this.#readInto(EDGE, HIT.axis, 1);
    return Math.abs(dot(NORMAL, axis)) / (length(NORMAL) * length(axis));
  }

  /** Gives one shape's side of the contact another point and face. Jolt clips the two faces to find the contact's points. */
  setSide(side: Side, point: Vec3, face?: readonly Vec3[]): void {
    this.#write(HIT.points + 4 * side, point, METRES_PER_UNIT);
    if (!face) return;
    const at = HIT.faces + FACE_WORDS * side;
    this.#words[this.#at + at] = face.length;
    for (const [i, corner] of face.entries()) this.#write(at + 4 * (i + 1), corner, METRES_PER_UNIT);
  }

  /** The normal points out of the shape on `side`. */
  setNormal(side: Side, normal: Vec3, depth: number): void {
    this.#write(HIT.axis, normal, side ? -1 : 1);
    this.#floats[this.#at + HIT.depth] = depth * METRES_PER_UNIT;
  }

  #read(word: number, factor: number): Vec3 {
    return this.#readInto(scratch(), word, factor);
  }

  #readInto(out: Scratch, word: number, factor: number): Vec3 {
    const at = this.#at + word;
    out.x = this.#floats[at] * factor;
    out.y = this.#floats[at + 1] * factor;
    out.z = this.#floats[at + 2] * factor;
    return out;
  }

  /** Jolt keeps a copy of z in a vector's fourth word. */
  #write(word: number, { x, y, z }: Vec3, factor: number): void {
    this.#floats.set([x * factor, y * factor, z * factor, z * factor], this.#at + word);
  }
}
