import { CHUNK, HEAP_START } from "./layout";

/** The stretches of the heap, up to `end`, that the allocator has free and keeps nothing of its own in. */
export function* freeRanges(words: Int32Array, end: number): Iterable<[from: number, to: number]> {
  for (let chunk = HEAP_START, size = 1; size > 0 && chunk < end; chunk += size) {
    const head = words[(chunk + CHUNK.size) / 4];
    size = head & ~7;
    const [from, to] = [chunk + CHUNK.freeHeader, Math.min(chunk + size, end)];
    if (!(head & CHUNK.inUse) && to > from) yield [from, to];
  }
}
