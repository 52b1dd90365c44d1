import type { Body } from "../body/body";
import { reachableBodies } from "../device/graph";
import { tuneSolver } from "./solver-effort";

/**
 * A cache of contraptions: the sets of bodies that joints connect. An entry is dropped when one of its bodies changes.
 */
export class Contraptions {
  readonly #cache = new Map<Body, ReadonlySet<Body>>();

  /** The body's contraption, including the body, sorted by id. */
  of(body: Body): ReadonlySet<Body> {
    let contraption = this.#cache.get(body);
    if (!contraption) {
      const bodies = reachableBodies(body, (device) => !device.broken && device.type.connects !== false);
      contraption = new Set([...bodies].sort((p, q) => p.id - q.id));
      for (const member of contraption) this.#cache.set(member, contraption);
    }
    return contraption;
  }

  /** Recomputes the contraptions of changed bodies, sets their solver effort, and returns any warnings. */
  update(bodies: readonly Body[], byHost: boolean): string[] {
    for (const body of bodies) this.forget(body);
    const jointed = bodies.filter((body) => body.devices.length > 0);
    // A snapshot may contain disassembled bodies. Their contraptions are tuned when they are reassembled.
    const isAssembled = (contraption: ReadonlySet<Body>): boolean => [...contraption].every((body) => body.assembly);
    const contraptions = [...new Set(jointed.map((body) => this.of(body)))].filter(isAssembled);
    return contraptions.flatMap((contraption) => tuneSolver(contraption, byHost));
  }

  /** Drops the cached entry for the body's whole contraption. */
  forget(body: Body): void {
    for (const member of this.#cache.get(body) ?? []) this.#cache.delete(member);
  }

  clear(): void {
    this.#cache.clear();
  }
}
