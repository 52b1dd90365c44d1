import { CHUNK, HEAP_START } from "./layout";

/** The free address ranges of the heap below `end`, excluding the allocator's own chunk headers. */
export function* freeRanges(words: Int32Array, end: number): Iterable<[from: number, to: number]> {
  for (let chunk = HEAP_START, size = 1; size > 0 && chunk < end; chunk += size) {
    const head = words[(chunk + CHUNK.size) / 4];
    size = head & ~7;
    const [from, to] = [chunk + CHUNK.freeHeader, Math.min(chunk + size, end)];
    if (!(head & CHUNK.inUse) && to > from) yield [from, to];
  }
}
