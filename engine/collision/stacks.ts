import type { Assembly } from "../body/assembly";
import type { World } from "../world/world";
import { otherBodyId } from "./contact-pairs";

/** One body lies on another if their normal's z is at least this. */
const UPRIGHT = 0.7;

/** No more iterations are to be had for a taller stack. */
const TALLEST = 12;

/** A script's own bodies ask for no more than this, or it could slow the whole world with a tower. */
const MOST_FOR_SPAWNED = 20;

/** A free assembly that lies directly on this one (`way` 1), or under it (−1). */
function neighbour(world: World, own: Assembly, way: number): Assembly | undefined {
  for (const { id } of own.members) {
    for (const touch of world.contacts.pairs.of(id)) {
      const other = world.body(otherBodyId(touch, id))?.assembly;
      const rise = touch.a === id ? touch.normal.z : -touch.normal.z;
      if (other && !other.hasInfiniteMass && !touch.sensor && way * rise >= UPRIGHT) return other;
    }
  }
  return undefined;
}

/** One line of assemblies through this one, from the top down. */
function columnThrough(world: World, own: Assembly): Assembly[] {
  const [above, below] = [1, -1].map((way) => {
    const line: Assembly[] = [];
    for (let next = neighbour(world, own, way); next && line.length < TALLEST; next = neighbour(world, next, way))
      line.push(next);
    return line;
  });
  return [...above.reverse(), own, ...below];
}

/**
 * The solver passes a weight down a stack as heat spreads along a bar. So the iterations that it needs
 * grow with the square of the stack's height, and with how much heavier the load is than what bears it.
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

/** Sets the solver's iterations for the assemblies whose touches have changed. */
export function updateStackIterations(world: World): void {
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
      column.some(({ spawned }) => spawned) ? MOST_FOR_SPAWNED : Infinity,
    );
    own.iterations = wanted > iterations ? wanted : 0;
  }
}
