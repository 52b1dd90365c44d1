import { CHUNK, HEAP_START } from "./layout";

/** The free chunks of the heap below `end`, without their first `skipped` bytes. The default skips the allocator's header. */
export function* freeRanges(
  words: Int32Array,
  end: number,
  skipped = CHUNK.freeHeader,
): Iterable<[from: number, to: number]> {
  for (let chunk = HEAP_START, size = 1; size > 0 && chunk < end; chunk += size) {
    const head = words[(chunk + CHUNK.size) / 4];
    size = head & ~7;
    const [from, to] = [chunk + skipped, Math.min(chunk + size, end)];
    if (!(head & CHUNK.inUse) && to > from) yield [from, to];
  }
}
