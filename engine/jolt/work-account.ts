/** Counts the work of a step for the bodies that somebody is charged for. */
import type { LeafShape } from "./shape-cache";

/**
 * The work of one hit of the narrow phase, relative to solving a contact. A hit on a triangle needs the removal of ghost
 * collisions. A deep hit needs the expanding polytope algorithm, which converges slowly on a curved shape.
 */
const HIT_WORK = { shallow: 1, triangle: 4, deepTriangle: 24, deep: 12, deepCurved: 48 };

/** In units. A resting body penetrates a twentieth as far. */
const DEEP_HIT = 1;

const isBoxOrSphere = ({ collider: { shape } }: LeafShape): boolean => shape.type === "box" || shape.type === "sphere";

/** One body's work in one tick. */
export class WorkAccount {
  /** One for each contact in each substep, and `HIT_WORK` for each hit. */
  work = 0;
  /** The contacts for which the other body's account was charged. */
  waivedContacts = 0;
  wasDeepInMesh = false;

  /** Ranks are compared in lexicographic order, and no two are equal. */
  constructor(
    readonly owner: string,
    readonly rank: readonly number[],
  ) {}

  /** A collision between two owners' accounts is charged to the one with the higher rank alone. */
  paysAgainst(other: WorkAccount | undefined): boolean {
    if (!other || other.owner === this.owner) return true;
    const index = this.rank.findIndex((value, i) => value !== other.rank[i]);
    return this.rank[index] > other.rank[index];
  }

  addContact(other: WorkAccount | undefined): void {
    if (this.paysAgainst(other)) this.work++;
    else this.waivedContacts++;
  }

  /** `depth` is in units. */
  addHit(other: WorkAccount | undefined, first: LeafShape, second: LeafShape, depth: number): void {
    if (!this.paysAgainst(other)) return;
    const isDeep = depth > DEEP_HIT;
    if (first.collider.shape.type === "mesh" || second.collider.shape.type === "mesh") {
      this.work += isDeep ? HIT_WORK.deepTriangle : HIT_WORK.triangle;
      this.wasDeepInMesh ||= isDeep;
    } else if (!isDeep) this.work += HIT_WORK.shallow;
    else this.work += isBoxOrSphere(first) && isBoxOrSphere(second) ? HIT_WORK.deep : HIT_WORK.deepCurved;
  }
}
