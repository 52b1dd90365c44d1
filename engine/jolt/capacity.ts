/**
 * The size of each world's Jolt heap, in MiB. The heap cannot grow, so it is sized for a world that is at every limit
 * at once. docs/performance.md lists what uses the space.
 */
export const HEAP_MIB = 384;

/** Each breakable weld is a constraint in Jolt's heap. Scripts and magnets create them while the simulation runs. */
export const MAX_BREAKABLE_WELDS = 32_000;
