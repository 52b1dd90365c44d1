import type { Body } from "../body/body";
import { tuneSolver } from "./solver-effort";
import { reach } from "./structure";

/** An assembly can lose a link without being rebuilt, as when the other end is frozen. It must then be as a restore makes it. */
function forgetLostLinks(contraption: ReadonlySet<Body>): void {
  for (const { assembly } of contraption) Object.assign(assembly, { isLinked: false, substeps: 1 });
  for (const { assembly, devices } of contraption)
    if (!assembly.hasInfiniteMass && devices.some(({ constraints: links }) => links.length > 0))
      assembly.isConstrained = true;
}

/** Which bodies joints make one machine. Each answer is kept until one of its bodies changes. */
export class Contraptions {
  readonly #known = new Map<Body, ReadonlySet<Body>>();

  /** With the body itself, in the order of their ids. */
  of(body: Body): ReadonlySet<Body> {
    let contraption = this.#known.get(body);
    if (!contraption) {
      const bodies = reach(body, (device) => !device.broken && device.type.connects !== false);
      contraption = new Set([...bodies].sort((p, q) => p.id - q.id));
      for (const member of contraption) this.#known.set(member, contraption);
    }
    return contraption;
  }

  /** Finds anew the contraptions of bodies that have changed, sets the solver's effort for them, and returns warnings. */
  renew(bodies: readonly Body[], byHost: boolean): string[] {
    for (const body of bodies) this.forget(body);
    const jointed = bodies.filter((body) => body.devices.length > 0);
    // A snapshot may hold loose bodies. Their contraptions are tuned when those are assembled.
    const isAssembled = (contraption: ReadonlySet<Body>): boolean => [...contraption].every((body) => body.assembly);
    const contraptions = [...new Set(jointed.map((body) => this.of(body)))].filter(isAssembled);
    for (const contraption of contraptions) forgetLostLinks(contraption);
    return contraptions.flatMap((contraption) => tuneSolver(contraption, byHost));
  }

  /** Drops the answer for the body's whole contraption. */
  forget(body: Body): void {
    for (const member of this.#known.get(body) ?? []) this.#known.delete(member);
  }

  clear(): void {
    this.#known.clear();
  }
}
