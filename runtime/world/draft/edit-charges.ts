import type { Body } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import { countSubShapes } from "../../../engine/geometry/budget";
import type { World } from "../../../engine/world/world";

/** The fuel for each item that a rebuild visits. */
const REBUILD_FUEL = { bodyOrDevice: 1500, newJoint: 4500, shape: 300, contact: 50 };

/**
 * Prices the rebuild of the contraptions that a run edits. A run's edits share one rebuild, so the run pays once for
 * each contraption. It pays again after an edit that forces the engine to assemble bodies early.
 */
export class EditCharges {
  readonly #paidFor = new Set<ReadonlySet<Body>>();
  #jointsPaidFor = 0;
  #pending = WeldChange.None;

  constructor(private readonly world: World) {}

  /** Records an edit that causes the change `caused`. The edit needs a rebuild first if more than `tolerated` is pending. */
  noteEdit(tolerated: WeldChange, caused: WeldChange): void {
    if (this.#pending > tolerated) {
      this.noteRebuild();
      this.#pending = WeldChange.None;
    }
    this.#pending = Math.max(this.#pending, caused);
  }

  /** Records that the rebuild which the run has paid for may have happened. */
  noteRebuild(): void {
    this.#paidFor.clear();
    this.#jointsPaidFor = 0;
  }

  /** The unpaid fuel for rebuilding these bodies, after the run has created `newJoints`. It then counts as paid. */
  takeFuelDue(ids: readonly number[], newJoints: number): number {
    const { world } = this;
    let fuel = (newJoints - this.#jointsPaidFor) * REBUILD_FUEL.newJoint;
    this.#jointsPaidFor = newJoints;
    for (const body of ids.flatMap((id) => world.body(id) ?? [])) {
      const contraption = world.contraptionOf(body);
      if (this.#paidFor.has(contraption)) continue;
      this.#paidFor.add(contraption);
      for (const { id, devices, settings } of contraption) {
        fuel += (1 + devices.length) * REBUILD_FUEL.bodyOrDevice + countSubShapes(settings.shape) * REBUILD_FUEL.shape;
        fuel += world.contacts.pairs.of(id).size * REBUILD_FUEL.contact;
      }
    }
    return fuel;
  }
}
