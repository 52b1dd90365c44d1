import { METRES_PER_UNIT } from "../math/units";
import { addScaledInto, crossInto, dot, length, type Scratch, scratch, type Vec3 } from "../math/vec3";
import type { JoltInstance } from "./instance";

// Field offsets in Jolt's `CollideShapeResult`, in 4-byte words. A face starts with its vertex count, and its vertices
// start four words later. Only a `ShapeCastResult` has a fraction.
const HIT = { points: 0, axis: 8, depth: 12, subShapes: 13, secondBody: 15, faces: 16, fraction: 280 };
const FACE_WORDS = 132;
const NO_BODY = 0xffffffff;

const CORNER = scratch();
const EDGE = scratch();
const NORMAL = scratch();

/** Selects the first or the second shape of a hit. */
export type Side = 0 | 1;

/**
 * A view of the contact that Jolt passes to `OnContactValidate`. Points are in units, relative to the first body's
 * origin.
 */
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

  /** Whether the hit comes from a fast body's linear cast. The narrow phase leaves the second body's id unset. */
  get isCast(): boolean {
    return this.#words[this.#at + HIT.secondBody] !== NO_BODY;
  }

  /** The fraction of the step at which a linear cast hits. */
  get fraction(): number {
    return this.#floats[this.#at + HIT.fraction];
  }

  /** The penetration depth; negative if the shapes are separated. */
  get depth(): number {
    return this.#floats[this.#at + HIT.depth] / METRES_PER_UNIT;
  }

  subShape(side: Side): number {
    return this.#words[this.#at + HIT.subShapes + side];
  }

  point(side: Side): Vec3 {
    return this.#read(HIT.points + 4 * side, 1 / METRES_PER_UNIT);
  }

  /** The unit normal that points out of one shape. */
  normal(side: Side): Vec3 {
    return this.#read(HIT.axis, (side ? -1 : 1) / length(this.#readInto(NORMAL, HIT.axis, 1)));
  }

  /** The vertices of a shape's contact face or edge. A sphere has none. */
  face(side: Side): Vec3[] {
    const at = HIT.faces + FACE_WORDS * side;
    const corners: Vec3[] = [];
    for (let i = 1; i <= this.#words[this.#at + at]; i++) corners.push(this.#read(at + 4 * i, 1 / METRES_PER_UNIT));
    return corners;
  }

  /** The cosine of the angle between the contact normal and a shape's face normal, or 0 if the shape has no face. */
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

  /** Replaces one shape's contact point and face. Jolt clips the two faces against each other to build the manifold. */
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
