import { clamp } from "../../engine/math/units";
import { SCAN_FUEL } from "../chip/quota";
import type { Run } from "../chip/run";
import { ScreenLimit, ScreenParent } from "../protocol/index";
import { VALUE_FUEL, withPose } from "./edits";
import { composePoses, IDENTITY_2D } from "./geometry";
import {
  type CoordinateSystem,
  copyObject,
  countVertices,
  type Drawing,
  type Frame,
  isSameObject,
  type Pose2D,
  type ScreenObject,
} from "./objects";

/** The fuel for each ancestor of an object whose pose is needed. */
const ANCESTOR_FUEL = 100;

/** One run's changes to one screen's drawing. Each method charges the run for its work. */
export class DrawingDraft {
  coordinates: CoordinateSystem;
  frames: readonly Frame[];
  /** Whether the run has changed the objects, or saved them. */
  hasDrawn = false;
  /** By index, including the hidden objects. */
  #objects: (ScreenObject | undefined)[] = [];
  /** The indices of the visible objects, from the bottom to the top. */
  #order: number[] = [];
  #vertexCount = 0;
  #mayHaveHidden = false;

  constructor(
    private readonly run: Run,
    private readonly before: Drawing,
  ) {
    this.coordinates = before.coordinates;
    this.frames = before.frames;
    this.#fill(before.objects, before.hidden);
  }

  /** Finds a hidden object too. */
  get(index: number): ScreenObject | undefined {
    return this.#objects[index];
  }

  get count(): number {
    return this.#order.length;
  }

  /** The visible objects, from the bottom to the top. */
  list(): ScreenObject[] {
    this.run.charge(this.count * SCAN_FUEL);
    return this.#visible();
  }

  /** An object's place in the order, from 1 at the bottom. 0 for a hidden or missing object. */
  orderOf(index: number): number {
    this.run.charge(this.count / 4);
    return this.#order.indexOf(index) + 1;
  }

  /** Adds an object on top, or replaces the object that has its index. Returns false if the screen has no room. */
  put(object: ScreenObject): boolean {
    const old = this.#objects[object.index];
    if (old && isSameObject(old, object)) return true;
    const vertexCount = this.#vertexCount + (object.vertices.length - (old?.vertices.length ?? 0)) / 2;
    if (vertexCount > ScreenLimit.ScreenVertices) {
      this.run.warn(`A screen may have ${ScreenLimit.ScreenVertices} vertices in all, so an object was not drawn.`);
      return false;
    }
    const { coordinates } = this;
    this.#objects[object.index] =
      object.coordinates === coordinates ? object : Object.assign(copyObject(object), { coordinates });
    if (!old) this.#order.push(object.index);
    this.#vertexCount = vertexCount;
    this.hasDrawn = true;
    return true;
  }

  /** Whether the index belongs to a hidden object. The search is skipped on a screen that has none. */
  isHidden(index: number): boolean {
    return this.#mayHaveHidden && this.#objects[index] !== undefined && this.orderOf(index) === 0;
  }

  /** The object's children stay where they are on the screen, and lose their parent. */
  hide(index: number): void {
    const order = this.orderOf(index);
    if (order === 0) return;
    this.run.charge(this.#objects.length);
    for (const each of this.#objects) if (each?.parent === index) this.setParent(each, ScreenParent.None);
    this.#order.splice(order - 1, 1);
    this.hasDrawn = true;
    this.#mayHaveHidden = true;
  }

  /** Puts a hidden object on top. */
  show(index: number): void {
    if (!this.isHidden(index)) return;
    this.#order.push(index);
    this.hasDrawn = true;
  }

  remove(index: number): void {
    const mayHaveHidden = this.#mayHaveHidden;
    this.hide(index);
    this.#mayHaveHidden = mayHaveHidden;
    this.#vertexCount -= (this.#objects[index]?.vertices.length ?? 0) / 2;
    this.#objects[index] = undefined;
    this.hasDrawn = true;
  }

  replaceAll(objects: readonly ScreenObject[]): void {
    this.#fill(objects, []);
    this.hasDrawn = true;
  }

  /** Moves an object to a place in the order, or with a `side` of 1 or −1, just above or below the object `target`. */
  reorder(index: number, target: number, side: number): void {
    const from = this.orderOf(index);
    if (from === 0 || (side !== 0 && (target === index || this.orderOf(target) === 0))) return;
    this.#order.splice(from - 1, 1);
    const place = side === 0 ? Math.round(target) || 1 : this.orderOf(target) + Number(side > 0);
    this.#order.splice(clamp(place - 1, 0, this.count), 0, index);
    this.hasDrawn = true;
  }

  /** Whether the object `index` may have this parent: one that is visible, and is not the object or its descendant. */
  canParent(index: number, parent: number): boolean {
    if (parent <= ScreenParent.None) return true;
    const object = this.#objects[parent];
    return (
      object !== undefined && !this.isHidden(parent) && this.#lineage(object).every((each) => each.index !== index)
    );
  }

  /** An object keeps its coordinates when it gains a parent, and keeps its place on the screen when it loses one. */
  setParent(object: ScreenObject, parent: number): void {
    if (object.parent === parent || !this.canParent(object.index, parent)) return;
    this.run.charge(object.vertices.length * VALUE_FUEL);
    this.put({ ...(parent === ScreenParent.None ? withPose(object, this.globalPose(object)) : object), parent });
  }

  /** As on Wiremod's server, the cursor is at (0, 0), and a tracker is not projected. */
  globalPose(object: ScreenObject): Pose2D {
    if (object.parent === ScreenParent.None) return object;
    return this.#lineage(object).reduceRight(composePoses, IDENTITY_2D);
  }

  /** The drawing after the run. */
  result(): Drawing {
    const { before, coordinates, frames, hasDrawn } = this;
    if (!hasDrawn)
      return coordinates === before.coordinates && frames === before.frames
        ? before
        : { ...before, coordinates, frames };
    const visible = this.#mayHaveHidden ? new Set(this.#order) : undefined;
    const hidden = visible ? this.#objects.flatMap((each) => (each && !visible.has(each.index) ? each : [])) : [];
    return { objects: this.#visible(), hidden, coordinates, frames, revision: before.revision + 1 };
  }

  #visible(): ScreenObject[] {
    return this.#order.map((index) => this.#objects[index] as ScreenObject);
  }

  #fill(objects: readonly ScreenObject[], hidden: readonly ScreenObject[]): void {
    this.run.charge((objects.length + hidden.length) * SCAN_FUEL);
    this.#objects = new Array(ScreenLimit.Objects + 1).fill(undefined);
    this.#order = [];
    for (const object of objects) {
      // A damaged save may repeat an index.
      if (!this.#objects[object.index]) this.#order.push(object.index);
      this.#objects[object.index] = object;
    }
    for (const object of hidden) this.#objects[object.index] ??= object;
    this.#vertexCount = countVertices(objects) + countVertices(hidden);
    this.#mayHaveHidden = hidden.length > 0;
  }

  /** The object, and then its ancestors. The length is bounded, because a damaged save may have a cycle. */
  #lineage(object: ScreenObject): ScreenObject[] {
    const lineage = [object];
    for (let each = this.#objects[object.parent]; each && lineage.length < ScreenLimit.Objects; ) {
      lineage.push(each);
      each = this.#objects[each.parent];
    }
    this.run.charge(lineage.length * ANCESTOR_FUEL);
    return lineage;
  }
}
