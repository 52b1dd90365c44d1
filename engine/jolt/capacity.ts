/**
 * The size of each world's Jolt heap, in MiB. The heap cannot grow, so it has room for a world that is at every limit
 * at once. docs/performance.md lists what takes the room.
 */
export const HEAP_MIB = 384;

/** Each one is a constraint in that heap. Scripts and magnets make them while the world runs. */
export const MAX_BREAKABLE_WELDS = 32_000;

export const TOO_MANY_BREAKABLE_WELDS = `A world holds at most ${MAX_BREAKABLE_WELDS} breakable welds, counting magnets' holds`;

/** The solver ran out of room in a tick, and bodies may have passed through each other. */
export class CapacityError extends RangeError {
  override readonly name = "CapacityError";
}
