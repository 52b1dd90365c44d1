import type { Assembly } from "../body/assembly";
import { otherBodyId } from "./contact-pairs";
import type { Contacts, ContactWorld } from "./contacts";

interface StackWorld extends Pick<ContactWorld, "body"> {
  readonly contacts: Contacts;
  readonly settings: { readonly iterations: number; readonly stackIterations: number };
}

/** One body rests on another if the z of their contact normal is at least this. */
const MIN_SUPPORT_NORMAL_Z = 0.7;

/** The number of bodies followed up or down a stack. A taller stack gets no more iterations. */
const MAX_STACK_DEPTH = 12;

/** The iteration limit for stacks with spawned bodies, so that a script cannot slow the whole world with a tower. */
const MAX_SPAWNED_ITERATIONS = 20;

/** A dynamic assembly directly above this one (`direction` 1), or directly below it (−1). */
function neighbour(world: StackWorld, own: Assembly, direction: number): Assembly | undefined {
  for (const { id } of own.members) {
    for (const pair of world.contacts.pairs.of(id)) {
      const other = world.body(otherBodyId(pair, id))?.assembly;
      const rise = pair.a === id ? pair.normal.z : -pair.normal.z;
      if (other && !other.hasInfiniteMass && !pair.sensor && direction * rise >= MIN_SUPPORT_NORMAL_Z) return other;
    }
  }
  return undefined;
}

/** One column of assemblies through this one, from the top down. */
function columnThrough(world: StackWorld, own: Assembly): Assembly[] {
  const [above, below] = [1, -1].map((direction) => {
    const line: Assembly[] = [];
    for (
      let next = neighbour(world, own, direction);
      next && line.length < MAX_STACK_DEPTH;
      next = neighbour(world, next, direction)
    )
      line.push(next);
    return line;
  });
  return [...above.reverse(), own, ...below];
}

/**
 * An iterative solver propagates weight down a stack by diffusion, like heat along a bar. So the iterations needed grow
 * with the square of the stack's height, and with the ratio of each load to the mass that supports it.
 */
function iterationsFor(column: readonly Assembly[]): number {
  let load = 0;
  let ratio = 0;
  for (const { mass } of column) {
    ratio = Math.max(ratio, load / mass);
    load += mass;
  }
  return Math.ceil(2 * column.length * (1 + ratio));
}

/** Sets Jolt's iteration count for the assemblies whose contact pairs have changed. */
export function updateStackIterations(world: StackWorld): void {
  const { begun, ended } = world.contacts;
  if (begun.length + ended.length === 0) return;
  const { iterations, stackIterations } = world.settings;
  const changed = new Set<Assembly | undefined>();
  for (const { a, b } of [...begun, ...ended]) changed.add(world.body(a)?.assembly).add(world.body(b)?.assembly);
  for (const own of changed) {
    if (!own || own.hasInfiniteMass) continue;
    const column = columnThrough(world, own);
    const wanted = Math.min(
      iterationsFor(column),
      stackIterations,
      column.some(({ spawned }) => spawned) ? MAX_SPAWNED_ITERATIONS : Infinity,
    );
    own.iterations = wanted > iterations ? wanted : 0;
  }
}
