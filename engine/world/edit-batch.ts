import { type Body, devicesOn } from "../body/body";
import type { Device } from "../device/device";
import type { LooseState } from "../structure/structure";
import type { World } from "./world";

/** Contraptions with more bodies and joint ends than this are worth rebuilding once for many edits. */
const MOST_REBUILT_AT_ONCE = 100;

export interface EditBatchState {
  readonly loose: LooseState;
  readonly removed: readonly number[];
  readonly byHost: boolean;
  readonly isDeferred: boolean;
}

/** Whether the contraptions of these bodies are large together. It looks at no more of them than it must. */
function areLarge(bodies: Iterable<Body>): boolean {
  const found = new Set(bodies);
  let size = 0;
  for (const body of found) {
    size += 1 + body.devices.length;
    if (size > MOST_REBUILT_AT_ONCE) return true;
    for (const device of body.devices) for (const other of device.bodies) found.add(other);
  }
  return false;
}

/**
 * The edits for which the solver's bodies and links have yet to be rebuilt. A rebuild takes time in proportion to the
 * contraptions that were touched, so n edits of one contraption must share a rebuild.
 *
 * A rebuild rounds poses and chooses Jolt's body ids. So only edits and steps may cause one, and never a read:
 * a recording holds no reads, and would reach another hash.
 */
export class EditBatch {
  #removed: number[] = [];
  /** Devices that are yet to give their first reading. */
  #unmeasured: Device[] = [];
  #byHost = false;
  #isInEdit = false;
  #mayDefer = false;
  #isDeferred = false;

  constructor(private readonly world: World) {}

  /** Whether some bodies are loose, or lack their links, between edits. */
  get isDeferred(): boolean {
    return this.#isDeferred;
  }

  noteRemoved(body: Body): void {
    this.#removed.push(body.id);
  }

  noteAdded(device: Device): void {
    this.#unmeasured.push(device);
  }

  edit<T>(change: () => T, byHost: boolean): T {
    if (this.#isInEdit) return change();
    this.#isInEdit = true;
    this.#byHost ||= byHost;
    try {
      return change();
    } finally {
      this.#isInEdit = false;
      const loosened = this.world.structure.takeNewlyLoose();
      this.#isDeferred = this.#mayDefer && (this.#isDeferred || areLarge(loosened));
      if (this.#isDeferred) this.#wakeNeighbours(loosened);
      else this.#rebuild();
    }
  }

  defer(changes: () => void): void {
    this.#mayDefer = true;
    try {
      changes();
    } finally {
      this.#mayDefer = false;
    }
  }

  settle(): void {
    if (this.#isDeferred) this.#rebuild();
  }

  save(): EditBatchState {
    const loose = this.world.structure.saveLoose();
    return { loose, removed: [...this.#removed], byHost: this.#byHost, isDeferred: this.#isDeferred };
  }

  load({ loose, removed, byHost, isDeferred }: EditBatchState): void {
    this.world.structure.loadLoose(loose, (id) => this.world.body(id) as Body);
    this.#removed = [...removed];
    this.#byHost = byHost;
    this.#isDeferred = isDeferred;
  }

  /** The rebuild wakes them too, but `asleep` can be read before that. */
  #wakeNeighbours(bodies: readonly Body[]): void {
    for (const body of bodies) {
      const held = body.devices.flatMap(({ broken, type, bodies }) =>
        broken || type.connects === false ? [] : bodies,
      );
      for (const other of [...held, ...this.world.contacts.bodiesTouching(body.id)])
        if (other && !other.pendingAssembly) other.assembly.joltBody.wake();
    }
  }

  #rebuild(): void {
    const { structure, joltWorld: space, contraptions, devices, contacts } = this.world;
    const [removed, byHost] = [this.#removed.splice(0), this.#byHost];
    this.#byHost = this.#isDeferred = false;
    const settled = structure.reassemble();
    space.freeUnusedShapes();
    for (const warning of contraptions.renew(settled, byHost)) this.world.onWarning(warning);
    for (const device of this.#unmeasured.splice(0)) if (devices.named(device.name)) device.type.measure?.(device);
    // A sleeper does not notice that what holds it has been moved.
    for (const device of devicesOn(settled)) if (!device.broken && device.type.connects !== false) device.wake();
    contacts.invalidate([...removed, ...settled.map(({ id }) => id)]);
  }
}
