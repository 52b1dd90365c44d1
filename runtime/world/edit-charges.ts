import type { Body } from "../../engine/body/body";
import { WeldChange } from "../../engine/body/pending-assembly";
import { countSubShapes } from "../../engine/geometry/budget";
import type { World } from "../../engine/world/world";
import { PRICE } from "../chip/quota";

/**
 * What a run pays for rebuilding the contraptions that it edits. Its edits share one rebuild, so it pays for each
 * contraption once. It pays again after an edit that makes the engine assemble bodies early.
 */
export class EditCharges {
  readonly #paidFor = new Set<ReadonlySet<Body>>();
  #jointsPaidFor = 0;
  #regrouping = WeldChange.None;

  constructor(private readonly world: World) {}

  /** Notes an edit that can be made with up to `tolerated` regrouping, and that causes `caused`. */
  note(tolerated: WeldChange, caused: WeldChange): void {
    if (this.#regrouping > tolerated) {
      this.noteAssembly();
      this.#regrouping = WeldChange.None;
    }
    this.#regrouping = Math.max(this.#regrouping, caused);
  }

  /** Notes that the rebuild which was paid for may have been used up. */
  noteAssembly(): void {
    this.#paidFor.clear();
    this.#jointsPaidFor = 0;
  }

  /** The fuel that is due for rebuilding these bodies, when the run has made `newJoints` so far. */
  take(ids: readonly number[], newJoints: number): number {
    const { world } = this;
    let fuel = 3 * (newJoints - this.#jointsPaidFor) * PRICE.editPerThing;
    this.#jointsPaidFor = newJoints;
    for (const body of ids.flatMap((id) => world.body(id) ?? [])) {
      const contraption = world.contraptionOf(body);
      if (this.#paidFor.has(contraption)) continue;
      this.#paidFor.add(contraption);
      for (const { id, devices, settings } of contraption) {
        fuel += (1 + devices.length) * PRICE.editPerThing + countSubShapes(settings.shape) * PRICE.editPerShape;
        fuel += world.contacts.pairs.of(id).size * PRICE.editPerContact;
      }
    }
    return fuel;
  }
}
