import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { devicesOf, devicesOn } from "../device/graph";
import type { EditedBodiesState } from "../structure/structure";
import type { World } from "./world";

/** A rebuild may be deferred if the edited contraptions have more bodies and joint ends than this. */
const MAX_IMMEDIATE_REBUILD = 100;

export interface EditBatchState {
  readonly edited: EditedBodiesState;
  readonly removed: readonly number[];
  readonly byHost: boolean;
  readonly isDeferred: boolean;
}

/** Whether the contraptions of these bodies together exceed the limit. The search stops as soon as they do. */
function areLarge(bodies: Iterable<Body>): boolean {
  const found = new Set(bodies);
  let size = 0;
  for (const body of found) {
    size += 1 + body.devices.length;
    if (size > MAX_IMMEDIATE_REBUILD) return true;
    for (const device of devicesOf(body)) for (const other of device.bodies) found.add(other);
  }
  return false;
}

/**
 * The edits whose Jolt bodies and constraints have not been rebuilt yet. A rebuild takes time proportional to the size
 * of the edited contraptions, so many edits of one contraption must share a rebuild.
 *
 * A rebuild rounds poses and allocates Jolt body ids, so it affects the state hash. Only edits and steps may cause one.
 * A read must not, because a recording contains no reads and its replay would diverge.
 */
export class EditBatch {
  #removed: number[] = [];
  /** The new devices whose `measure` has not run yet. */
  #unmeasured: Device[] = [];
  #byHost = false;
  #isInEdit = false;
  #mayDefer = false;
  #isDeferred = false;

  constructor(private readonly world: World) {}

  /**
   * Whether a rebuild has been deferred, so that bodies may be disassembled or lack their constraints between edits.
   */
  get isDeferred(): boolean {
    return this.#isDeferred;
  }

  recordRemoved(body: Body): void {
    this.#removed.push(body.id);
  }

  recordAdded(device: Device): void {
    this.#unmeasured.push(device);
  }

  edit<T>(change: () => T, byHost: boolean): T {
    if (this.#isInEdit) return change();
    this.#isInEdit = true;
    this.#byHost ||= byHost;
    const earlierCount = this.#unmeasured.length;
    try {
      return change();
    } catch (error) {
      // A failed edit may have added a sensor without the joint that the sensor reads.
      this.#unmeasured.splice(earlierCount);
      throw error;
    } finally {
      this.#isInEdit = false;
      const disassembled = this.world.structure.takeNewlyDisassembled();
      this.#isDeferred = this.#mayDefer && (this.#isDeferred || areLarge(disassembled));
      if (this.#isDeferred) this.#wakeNeighbours(disassembled);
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

  reassemble(): void {
    if (this.#isDeferred) this.#rebuild();
  }

  save(): EditBatchState {
    const edited = this.world.structure.saveEdited();
    return { edited, removed: [...this.#removed], byHost: this.#byHost, isDeferred: this.#isDeferred };
  }

  load({ edited, removed, byHost, isDeferred }: EditBatchState): void {
    this.world.structure.loadEdited(edited, (id) => this.world.body(id) as Body);
    this.#removed = [...removed];
    this.#byHost = byHost;
    this.#isDeferred = isDeferred;
  }

  /** The rebuild also wakes these neighbours, but `asleep` can be read before the rebuild. */
  #wakeNeighbours(bodies: readonly Body[]): void {
    for (const body of bodies) {
      const joined = devicesOf(body).flatMap(({ broken, type, bodies }) =>
        broken || type.connects === false ? [] : bodies,
      );
      for (const other of [...joined, ...this.world.contacts.bodiesTouching(body.id)])
        if (other && !other.pendingAssembly) other.assembly.joltBody.wake();
    }
  }

  #rebuild(): void {
    const { structure, joltWorld, contraptions, devices, contacts } = this.world;
    const [removed, byHost] = [this.#removed.splice(0), this.#byHost];
    this.#byHost = this.#isDeferred = false;
    const rebuilt = structure.reassemble();
    joltWorld.freeUnusedShapes();
    for (const warning of contraptions.update(rebuilt, byHost)) this.world.onWarning(warning);
    devices.measure(this.#unmeasured.splice(0).filter((device) => devices.named(device.name) === device));
    // Jolt does not wake a sleeping body when the body at the other end of its joint is moved.
    for (const device of devicesOn(rebuilt)) if (!device.broken && device.type.connects !== false) device.wake();
    contacts.invalidate([...removed, ...rebuilt.map(({ id }) => id)]);
  }
}
